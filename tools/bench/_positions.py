"""The positions that searches are timed on."""

import random

from shashki import Position


def middlegames() -> list[Position]:
    """The start, and seeded quiet positions of equal material with fewer and fewer pieces."""
    rng = random.Random(1)
    return [Position(), *(_reach(pieces, rng) for pieces in (11, 10, 9, 8, 7))]


def _reach(pieces: int, rng: random.Random) -> Position:
    position = Position()
    while True:
        # Sorted, so that the order in which moves are generated does not change the set.
        moves = sorted(position.legal_moves(), key=str)
        material = sorted(position.pieces().values())
        if material == ["b"] * pieces + ["w"] * pieces and len(moves) > 3 and not moves[0].captured:
            return position
        position = position.play(rng.choice(moves)) if moves else Position()
