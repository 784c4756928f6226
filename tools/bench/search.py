"""Nodes a second of the search, on one core.

Peer `hub`: an engine that speaks the Hub protocol and reports `nodes`.
"""

import re
import subprocess

from shashki import Engine, Position, endgame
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
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        assert peer.stdout
        print(f"hub\nset-param name=hash value={HASH_MB}\ninit", file=peer.stdin)
        for position in positions:
            squares = [f + r for r in "87654321" for f in "abcdefgh" if (ord(f) + int(r)) % 2 == 0]
            text = position.turn[0].upper() + "".join(position.piece_at(s) or "e" for s in squares)
            print(f"pos pos={text}\nlevel move-time={SECONDS}\ngo think", file=peer.stdin, flush=True)
            nodes = 0
            for line in peer.stdout:
                if found := re.search(r"\bnodes=(\d+)", line):
                    nodes = int(found[1])
                if line.startswith("done"):
                    break
            total += nodes
    return total
