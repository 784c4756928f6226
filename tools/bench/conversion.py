"""1,000 random won five-piece positions, played against the tables' best defence.

It needs the tables: `shashki tables build --pieces 5`.
"""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from shashki import SQUARES, Engine, Game, InvalidPositionError, Position, endgame, tables
from tools.bench._measure import Peers, at_most, show

GAMES = 1000
NODES = 1_000_000
AT_ONCE, LATER, NEVER = "announced at once", "announced later", "never announced"


def run(peers: Peers) -> None:
    if tables.plan(pieces=5).materials:
        show("not run", "it needs `shashki tables build --pieces 5`")
        return
    results = Counter(map(_play, islice(_won_positions(random.Random(1)), GAMES)))
    for (announced, won), games in sorted(results.items(), reverse=True):
        show(f"{announced}, and {'won' if won else 'drawn'}", str(games))
    at_most("announced, and not won", results[AT_ONCE, False] + results[LATER, False], 0)


def _won_positions(rng: random.Random) -> Iterator[Position]:
    while True:
        pieces = {square: rng.choice("wWbB") for square in rng.sample(SQUARES, 5)}
        try:
            position = Position.from_pieces(pieces)
        except InvalidPositionError:
            continue
        if not Game(position).outcome and (solved := endgame.probe(position)) and solved.result == "win":
            yield position


def _play(start: Position) -> tuple[str, bool]:
    """When a win was first announced, and whether the game was won."""
    game, announced = Game(start), NEVER
    # The defender too knows the counts, and takes any draw that they offer.
    attacker, defender = Engine(hash_mb=1), Engine(hash_mb=1)
    while not game.outcome:
        attacking = game.position.turn is start.turn
        found = (attacker if attacking else defender).analyse(game, nodes=NODES)
        if announced == NEVER and attacking and (found.win_in or 0) > 0:
            announced = LATER if game.moves else AT_ONCE
        game.push(found.move)
    return announced, game.outcome.winner is start.turn
