"""Calls the functions of `_py_draughts.py` in the peer's own interpreter."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tools.bench._measure import Peers

SCRIPT = Path(__file__).with_name("_py_draughts.py")


@contextmanager
def py_draughts(peers: Peers) -> Iterator[Callable[..., Any] | None]:
    """Gives `call(name, *arguments)`, or None if there is no such peer."""
    if "py-draughts" not in peers:
        yield None
        return
    # -I keeps this folder, whose modules have common names, off the peer's path.
    command = [*peers["py-draughts"], "-I", str(SCRIPT)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:

        def call(*request: object) -> Any:
            assert peer.stdout
            print(json.dumps(request), file=peer.stdin, flush=True)
            return json.loads(peer.stdout.readline())

        yield call
