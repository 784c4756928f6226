"""Nodes a second of the search on two threads, beside one. It needs two idle cores."""

from functools import partial

from shashki import Engine, endgame
from tools.bench._measure import Peers, at_least, interleave, scaled, show
from tools.bench._positions import middlegames

SECONDS = 0.2


def run(peers: Peers) -> None:
    positions = middlegames()
    endgame.prepare()

    def by_the_wall_clock(threads: int) -> float:
        engine = Engine(threads=threads, tables="memory")
        found = [engine.analyse(position, time=SECONDS) for position in positions]
        return sum(each.nodes for each in found) / sum(each.time for each in found)

    one, two = interleave(partial(by_the_wall_clock, 1), partial(by_the_wall_clock, 2))
    show("one thread, and two", f"{scaled(one)} and {scaled(two)} nodes/s")
    at_least("ratio", two / one, 1.8)
