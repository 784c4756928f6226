"""Seeded random endings, for the tests of the engine and of the solved endings."""

from shashki import SQUARES, Game, InvalidPositionError, Position, endgame


def random_position(rng, pieces):
    """`pieces` is a string such as "WWwB"."""
    while True:
        try:
            placed = dict(zip(rng.sample(SQUARES, len(pieces)), pieces, strict=True))
            return Position.from_pieces(placed, rng.choice(["white", "black"]))
        except InvalidPositionError:
            continue


def wander(rng, game, plies, keep=lambda _: True):
    """Play random moves that allow no capture and that `keep` likes, for as long as there are some."""
    for _ in range(plies):
        moves = [move for move in game.legal_moves() if keep(move) and is_quiet(game.position.play(move))]
        if not moves:
            return
        game.push(rng.choice(moves))


def is_quiet(position):
    return not any(move.captured for move in position.legal_moves())


def longest_defence(game: Game):
    return next(iter(endgame.moves(game.position)))
