"""Memory over 100,000 games in one process. Every hundredth has moves of the engine, and goes through PDN."""

import random

from shashki import Engine, Game, endgame, pdn
from tools.bench._measure import Peers, at_most, in_new_process, peak_megabytes, show

COUNTS = (10_000, 100_000)


def peaks() -> list[float]:
    endgame.prepare()
    rng, engine, found = random.Random(1), Engine(hash_mb=1, seed=1, tables="memory"), []
    for number in range(1, COUNTS[-1] + 1):
        game, searched = Game(), number % 100 == 0
        while not game.outcome:
            game.push(engine.play(game, nodes=100) if searched else rng.choice(game.legal_moves()))
        if searched:
            pdn.loads(pdn.dumps(game))
        if number in COUNTS:
            found.append(peak_megabytes())
    return found


def run(peers: Peers) -> None:
    found = in_new_process(peaks)
    for count, peak in zip(COUNTS, found, strict=True):
        show(f"after {count:,} games", f"{peak:.1f} MB")
    at_most("memory for ten times the games", found[1] / found[0], 1.1, "×")
