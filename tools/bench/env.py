"""Random play through the PettingZoo environment, with planes and a mask at every step.

Peers `py-draughts` and `open-spiel`: a Python interpreter that has that package installed.
"""

import random
from functools import partial
from pathlib import Path

from shashki import Game, encoding
from shashki.env import env
from tools.bench._measure import Peers, at_least, interleave, output, scaled, show, speed

GAMES = 1000
PEER_SCRIPT = Path(__file__).with_name("_env_peers.py")


def steps() -> int:
    rng, made, total = random.Random(1), env(), 0
    for _ in range(GAMES):
        made.reset()
        for _agent in made.agent_iter():
            _observation, _reward, terminated, _truncated, info = made.last()
            made.step(None if terminated else rng.choice(info["legal_actions"]))
            total += not terminated
    return total


def batches() -> int:
    rng, game = random.Random(1), Game()
    while not game.outcome:
        game.push(rng.choice(game.legal_moves()))
    batch = rng.choices(game.positions, k=1024)
    return sum(min(len(encoding.planes(batch)), len(encoding.masks(batch))) for _ in range(300))


def run(peers: Peers) -> None:
    def peer(name: str) -> float:
        return float(output(*peers[name], "-I", str(PEER_SCRIPT), name))

    names = [name for name in ("py-draughts", "open-spiel") if name in peers]
    ours, *theirs = interleave(partial(speed, steps), *(partial(peer, name) for name in names), rounds=9)
    for name, value in zip(["shashki", *names], [ours, *theirs], strict=True):
        show(name, f"{scaled(value)} steps/s")
    if theirs:
        at_least("ratio to the fastest", ours / max(theirs), 5)
    show("planes and masks, in batches of 1,024", f"{scaled(speed(batches))} positions/s")
