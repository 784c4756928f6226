"""Makes the network of the evaluation, from self-play alone. docs/engine.md describes the method."""
