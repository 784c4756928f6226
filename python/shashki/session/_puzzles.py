"""Requests about puzzles. The page keeps the solver's rating and history, and sends what a choice needs."""

from collections.abc import Generator
from datetime import date
from random import Random

from shashki import Game, Position
from shashki.puzzles import _refutation
from shashki.puzzles._material import settle
from shashki.puzzles._table import Row, collection
from shashki.puzzles._themes import Theme, positions_along
from shashki.session._engine import SLICE_NODES, conclude, shared_engine
from shashki.session._json import Json, SessionError, diagram_json, move_json

REQUESTS = ("choose", "refute")

NEAREST = 25
DAILY_PLIES = 5


def choose(wish: Json) -> Json:
    if "id" in wish and wish["id"] not in collection():
        raise SessionError("no_puzzle")
    return _puzzle_json(
        collection()[wish["id"]] if "id" in wish else _daily(**wish) if "day" in wish else _next(**wish)
    )


def refute(start: str, moves: list[str]) -> Generator[None, None, Json]:
    """The answer to the last of `moves`, which is not the solution's."""
    game = Game(start)
    for move in moves:
        game.push(move)
    if game.outcome:
        return {"moves": [], "menLost": 0, "gameLost": False}
    answer = yield from conclude(shared_engine().think(game, nodes=_refutation.NODES, slice_nodes=SLICE_NODES))
    found = _refutation.refutation(Position(start), game.position, answer)
    shown = list(map(move_json, positions_along(game.position, found.moves), found.moves))
    return {"moves": shown, "menLost": found.men_lost, "gameLost": found.game_lost}


def _next(rating: float, theme: str | None, seen: list[str], missed: list[str], seed: int) -> Row:
    """The first of the `missed` that fits the theme, or else one near the rating that has not been `seen`."""
    fitting = {name: row for name, row in collection().items() if theme is None or theme in row.themes}
    if again := next((name for name in missed if name in fitting), None):
        return fitting[again]
    chance, known = Random(seed), set(seen)
    rows = [row for name, row in fitting.items() if name not in known] or list(fitting.values())
    chance.shuffle(rows)
    rows.sort(key=lambda row: abs(row.difficulty - rating))
    return chance.choice(rows[: min(NEAREST, 1 + len(rows) // 4)])


def _daily(day: str) -> Row:
    """The same for everyone on a date, and no puzzle twice until all that qualify have had their day."""
    sacrifices = (row for row in collection().values() if Theme.SACRIFICE in row.themes)
    rows = sorted(row for row in sacrifices if len(row.moves.split()) >= DAILY_PLIES)
    return rows[date.fromisoformat(day).toordinal() % len(rows)]


def _puzzle_json(row: Row) -> Json:
    puzzle = row.puzzle()
    aftermath, _ = settle(positions_along(puzzle.position, puzzle.solution)[-1])
    return {
        "id": row.id,
        "start": diagram_json(puzzle.position),
        "solution": [str(move) for move in puzzle.solution],
        "aftermath": [str(move) for move in aftermath],
        "gain": puzzle.gain,
        "themes": row.themes,
        "difficulty": row.difficulty,
    }
