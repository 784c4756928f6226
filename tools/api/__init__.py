"""The public interface, read from the source: docs/reference.md, and the list of what is promised."""
