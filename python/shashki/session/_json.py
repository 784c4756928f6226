"""The package's objects as the page sees them. web/src/python/api.ts has the same shapes."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from shashki import Color, Game, Move, Outcome, Position, Reason, Rules
from shashki.errors import ShashkiError

Json = dict[str, Any]


class SessionError(ShashkiError):
    """A refusal that only the page shows. Its words are in errors.strings.json, under `code`."""

    def __init__(self, code: str, **details: str) -> None:
        super().__init__(code, code, details)


def refusal_json(error: ShashkiError) -> Json:
    return {"code": error.code, "details": error.details, "message": str(error)}


def squares_between(start: str, end: str) -> list[str] | None:
    """The squares strictly between two others, or None if they share no diagonal."""
    files, ranks = ord(end[0]) - ord(start[0]), int(end[1]) - int(start[1])
    distance = abs(files)
    if distance == 0 or distance != abs(ranks):
        return None
    return [
        f"{chr(ord(start[0]) + step * files // distance)}{int(start[1]) + step * ranks // distance}"
        for step in range(1, distance)
    ]


def captured_along(move: Move, path: tuple[str, ...]) -> list[str]:
    """What a move takes, in the order of one of its routes."""
    crossed = (square for leg in pairwise(path) for square in squares_between(*leg) or ())
    return [square for square in crossed if square in move.captured]


def move_json(position: Position, move: Move) -> Json:
    far_rank = "8" if position.turn is Color.WHITE else "1"
    routes = [
        {
            "path": path,
            "captured": captured_along(move, path),
            "crownedAt": [square[1] for square in path].index(far_rank) if move.promotes else None,
        }
        for path in move.routes
    ]
    short = position.format_move(move)
    return {"text": str(move), "short": short, "before": position.fen(), "routes": routes}


def diagram_json(position: Position) -> Json:
    return {"fen": position.fen(), "turn": position.turn, "pieces": position.pieces()}


def position_json(position: Position, *, playable: bool = True) -> Json:
    moves = position.legal_moves() if playable else ()
    return diagram_json(position) | {"moves": [move_json(position, move) for move in moves]}


def plies_json(position: Position, moves: Iterable[Move]) -> list[Json]:
    """A line of play, with the diagram after each move."""
    plies = []
    for move in moves:
        after = position.play(move)
        plies.append({"move": move_json(position, move), "after": diagram_json(after)})
        position = after
    return plies


def outcome_json(outcome: Outcome | None) -> Json | None:
    return None if outcome is None else {"winner": outcome.winner, "reason": outcome.reason}


def countdowns_json(game: Game) -> list[Json]:
    return [{"reason": each.reason, "movesLeft": each.moves_left} for each in game.countdowns]


def read_game(spec: Json) -> Game:
    """The game that a `GameSpec` describes."""
    game = Game(spec.get("start"), Rules.named(spec.get("rules", "bulgarian")))
    for move in spec.get("moves", ()):
        game.push(move)
    # A flag can fall, on the page, just as the last move is being made.
    if (declared := spec.get("declared")) and game.outcome is None:
        if declared["winner"] is None:
            game.agree_draw()
        elif declared["reason"] == Reason.TIME:
            game.lose_on_time(Color(declared["winner"]).opponent)
        else:
            game.resign(Color(declared["winner"]).opponent)
    return game
