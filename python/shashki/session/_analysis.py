"""What the rules and the engine say of a position on the analysis board."""

from collections.abc import Generator

from shashki import Analysis, Color, Game, Line, Position, endgame
from shashki.session._engine import (
    EVERY_MOVE,
    PROOF_NODES,
    SLICE_NODES,
    SLICE_SECONDS,
    conclude,
    prepare,
    shared_engine,
)
from shashki.session._json import Json, countdowns_json, move_json, outcome_json, position_json
from shashki.session._lines import game_at_end, written_line

REQUESTS = ("state", "think")

LINES = 3
PLIES_SHOWN = 10
SOLVED_PIECES = 4
# Little changes after this, and a phone's battery is spared.
SECONDS = 15


def state(line: Json) -> Json:
    """Moves can be made after a draw too, as they can in a record."""
    game = game_at_end(line)
    return {
        "position": position_json(game.position),
        "outcome": outcome_json(game.outcome),
        "countdowns": countdowns_json(game),
    }


def think(line: Json) -> Generator[Json | None, None, Json]:
    """The best lines, as each depth is reached. In a solved ending, the result of every move."""
    game = game_at_end(line)
    if len(game.position.pieces()) <= SOLVED_PIECES:
        return (yield from _solve(game))
    if not endgame.prepare(time=SLICE_SECONDS):
        # Only the first position waits for the endings, and it gets a glance meanwhile.
        yield _analysis_json(game.position, shared_engine().analyse(game, time=SLICE_SECONDS, lines=LINES))
        yield from prepare()
    depth = 0
    for analysis in shared_engine().think(game, time=SECONDS, lines=LINES, slice_nodes=SLICE_NODES):
        yield _analysis_json(game.position, analysis) if analysis.depth > depth else None
        depth = analysis.depth
    return _analysis_json(game.position, analysis)


def _solve(game: Game) -> Generator[None, None, Json]:
    """The tables ignore the draw counts, so the engine says which of their wins come in time."""
    yield from prepare()
    slices = shared_engine().think(game, nodes=PROOF_NODES, lines=EVERY_MOVE, slice_nodes=SLICE_NODES)
    analysis = yield from conclude(slices)
    ideal = endgame.moves(game.position) or {}
    lines = [
        _line_json(game.position, line) | {"tooSlow": line.score == 0 and ideal[line.move].result != "draw"}
        for line in analysis.lines
    ]
    return {"solved": True, "depth": analysis.depth, "lines": lines}


def _analysis_json(position: Position, analysis: Analysis) -> Json:
    return {"solved": False, "depth": analysis.depth, "lines": [_line_json(position, line) for line in analysis.lines]}


def _line_json(position: Position, line: Line) -> Json:
    sign = 1 if position.turn is Color.WHITE else -1
    return {
        "score": sign * line.score,
        "winIn": line.win_in and (abs(line.win_in) + 1) // 2,
        "first": move_json(position, line.move),
        "moves": written_line(position, line.moves[:PLIES_SHOWN]),
    }
