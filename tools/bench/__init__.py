"""Benchmarks: `python -m tools.bench NAME…`.

Each module whose name has no leading underscore is one benchmark. The first line of its docstring
says what it measures, and its `run(peers)` prints the figures.
"""
