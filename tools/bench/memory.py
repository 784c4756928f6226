"""Peak memory of a process that solves every four-piece ending and fills its hash table."""

import resource
import sys
import threading
from pathlib import Path

from shashki import Engine, endgame
from tools.bench._measure import Peers, at_most, in_new_process
from tools.bench._positions import middlegames


def run(peers: Peers) -> None:
    for hash_mb in (16, 64):
        at_most(f"with a table of {hash_mb} MB", in_new_process(peak, hash_mb), hash_mb + 60, " MB")


def peak(hash_mb: int) -> float:
    engine = Engine(hash_mb=hash_mb, seed=1, tables="memory")
    for position in middlegames():
        # Stopped from outside: a search with a known small limit would use only part of the table.
        stop = threading.Event()
        threading.Timer(0.5, stop.set).start()
        engine.analyse(position, stop=stop)
    # Last, so that the solver's working space comes on top of a full table.
    endgame.prepare()
    if sys.platform == "linux":
        # Linux's ru_maxrss starts from the parent's, so it is of no use in a child.
        status = Path("/proc/self/status").read_text(encoding="utf-8")
        return int(status.partition("VmHWM:")[2].split()[0]) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
