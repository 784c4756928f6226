"""Fuzz targets for every parser. docs/contributing.md says how to run them."""
