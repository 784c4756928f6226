"""Peak memory of a process that solves every four-piece ending and fills its hash table."""

import threading

from shashki import Engine, endgame
from tools.bench._measure import Peers, at_most, in_new_process, peak_megabytes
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
    return peak_megabytes()
