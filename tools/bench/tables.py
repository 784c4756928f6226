"""Building the five-piece tables, and searching with them. Takes minutes, and needs two idle cores."""

import os
import random
import resource
import time
from tempfile import TemporaryDirectory

from shashki import Engine, Game, Position, endgame, tables
from tools.bench._measure import Peers, at_least, at_most, cpu_time, in_new_process, interleave, show, speed
from tools.bench.endings import solve_all

POSITIONS_UP_TO_FOUR = 6_408_836
SEARCHED_PIECES = 8


def run(peers: Peers) -> None:
    at_four = in_new_process(solve_all) / POSITIONS_UP_TO_FOUR
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        one, two = in_new_process(build, first, 1), in_new_process(build, second, 2)
        at_five = one["cpu"] / one["positions"]
        show("a position, at four and five pieces", f"{at_four * 1e9:.0f} and {at_five * 1e9:.0f} ns")
        at_most("ratio", at_five / at_four, 3)
        show("five pieces, on one thread and two", f"{one['wall']:.1f} and {two['wall']:.1f} s")
        at_least("ratio", one["wall"] / two["wall"], 1.7)
        at_most("peak memory", max(one["memory"], two["memory"]) / 1e6, 1000, " MB")
        show("files", f"{one['bytes'] / 1e6:.1f} MB")
        at_most("bytes a position", one["bytes"] / one["positions"], 0.5)
        with_files, without = in_new_process(search, first)
        show("nodes/s at eight pieces, with and without", f"{with_files / 1e6:.1f} and {without / 1e6:.1f} M")
        at_least("ratio", with_files / without, 0.7)


def build(folder: str, threads: int) -> dict[str, float]:
    os.environ["SHASHKI_TABLES"] = folder
    endgame.prepare()
    wall, cpu = time.perf_counter(), cpu_time()
    plan = tables.build(pieces=5, threads=threads)
    return {
        "wall": time.perf_counter() - wall,
        "cpu": cpu_time() - cpu,
        "memory": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024,
        "positions": plan.positions,
        "bytes": sum(file.stat().st_size for file in plan.folder.iterdir()),
    }


def search(folder: str) -> list[float]:
    os.environ["SHASHKI_TABLES"] = folder
    endgame.prepare()
    rng = random.Random(1)
    # New positions in every round, so that the cache of blocks is no warmer than in a game.
    rounds = [[_late_position(rng) for _ in range(10)] for _ in range(5)]

    def nodes_a_second(engine: Engine, positions: list[Position]) -> float:
        return speed(lambda: sum(engine.analyse(position, time=0.1).nodes for position in positions))

    first, second = iter(rounds), iter(rounds)
    return interleave(
        lambda: nodes_a_second(Engine(), next(first)), lambda: nodes_a_second(Engine(tables="memory"), next(second))
    )


def _late_position(rng: random.Random) -> Position:
    """One with four pieces a side and no capture due, from a game between two middling players."""
    engine = Engine(hash_mb=1, seed=rng.getrandbits(32), tables=False)
    while True:
        game = Game()
        while not game.outcome:
            sides = sorted(piece.lower() for piece in game.position.pieces().values())
            if len(sides) == 2 * sides.count("w") == SEARCHED_PIECES and not game.legal_moves()[0].captured:
                return game.position
            game.push(engine.play(game, level=5))
