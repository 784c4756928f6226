"""Runs a Python target under atheris. The targets do not import it, so the tests can try them on their seeds."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory


def fuzz(target: Callable[[bytes], None], seeds: Iterable[bytes]) -> None:
    """The command line goes to libFuzzer."""
    import atheris

    atheris.instrument_all()
    with TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, corpus], target)
        atheris.Fuzz()
