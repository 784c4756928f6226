"""Nodes a second of the search, on one core.

Peer `hub`: an engine that speaks the Hub protocol and reports `nodes`.
"""

from contextlib import closing

from shashki import Engine, Position, endgame
from shashki._hub.client import HubProcess
from shashki._hub.notation import write_position
from tools.bench._measure import Peers, compare, speed
from tools.bench._positions import middlegames

HASH_MB = 64
SECONDS = 0.4


def run(peers: Peers) -> None:
    positions = middlegames()
    endgame.prepare()

    def ours() -> int:
        engine = Engine(hash_mb=HASH_MB, seed=1, tables="memory")
        return sum(engine.analyse(position, time=SECONDS).nodes for position in positions)

    trial = (lambda: speed(lambda: _peer(peers["hub"], positions))) if "hub" in peers else None
    compare("nodes/s", lambda: speed(ours), trial, target=1.5)


def _peer(command: list[str], positions: list[Position]) -> int:
    total = 0
    with closing(HubProcess(command)) as peer:
        peer.send("hub", f"set-param name=hash value={HASH_MB}", "init")
        for position in positions:
            peer.send(f"pos pos={write_position(position)}", f"level move-time={SECONDS}", "go think")
            total += max(int(arguments.get("nodes", 0)) for _, arguments in peer.listen("done", 60))
    return total
