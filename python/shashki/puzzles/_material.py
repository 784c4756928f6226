"""Counting pieces, which measures a combination whatever the engine's evaluation may think."""

from shashki import Color, Move, Position

KING_IN_MEN = 3

_WORTH = {"w": 1, "W": KING_IN_MEN, "b": -1, "B": -KING_IN_MEN}


def lead(position: Position, side: Color) -> int:
    """By how many men `side` is ahead."""
    white = sum(_WORTH[piece] for piece in position.pieces().values())
    return white if side is Color.WHITE else -white


def must_capture(position: Position) -> bool:
    """Whether the side to move has a capture."""
    moves = position.legal_moves()
    return bool(moves and moves[0].captured)


def settle(position: Position) -> tuple[tuple[Move, ...], Position]:
    """The captures that are pending, each side taking the most that it can, and the position after them."""
    if not must_capture(position):
        return (), position
    lines = []
    for move in position.legal_moves():
        rest, end = settle(position.play(move))
        lines.append(((move, *rest), end))
    return max(lines, key=lambda line: lead(line[1], position.turn))


def gain(start: Position, end: Position) -> int:
    """The men that the side to move at `start` has won by `end`, leaving out what it must give back at once."""
    side = start.turn
    return min(lead(end, side), lead(settle(end)[1], side)) - lead(start, side)
