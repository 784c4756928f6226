"""Requests about a game and its moves."""

from shashki import Position
from shashki.session._json import (
    Json,
    countdowns_json,
    diagram_json,
    move_json,
    outcome_json,
    plies_json,
    position_json,
    read_game,
)

REQUESTS = ("state", "parse", "attempt")


def state(game: Json) -> Json:
    played = read_game(game)
    return {
        "start": diagram_json(played.start),
        "plies": plies_json(played.start, played.moves),
        "position": position_json(played.position, playable=played.outcome is None),
        "outcome": outcome_json(played.outcome),
        "countdowns": countdowns_json(played),
    }


def parse(fen: str, text: str) -> Json:
    position = Position(fen)
    return move_json(position, position.parse_move(text))


def attempt(fen: str, path: list[str]) -> Json:
    """The move along `path`, or the rule that its last step breaks."""
    from shashki.session._refusals import explain

    position = Position(fen)
    for move in position.legal_moves():
        if tuple(path) in move.routes:
            return move_json(position, move)
    raise explain(position, tuple(path))
