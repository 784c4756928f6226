"""The request of the position editor."""

from shashki import Game, Position
from shashki.session._json import Json, SessionError, diagram_json, outcome_json

REQUESTS = ("check",)


def check(fen: str | None = None, pieces: dict[str, str] | None = None, turn: str = "white") -> Json:
    """The position that a FEN or a layout of pieces makes, and whether a game there is already over."""
    position = Position.from_pieces(pieces or {}, turn) if fen is None else Position(fen)
    if not position.pieces():
        raise SessionError("empty_board")
    return diagram_json(position) | {"outcome": outcome_json(Game(position).outcome)}
