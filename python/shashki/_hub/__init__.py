"""The Hub protocol, version 2, from both ends. docs/hub.md describes what is spoken."""
