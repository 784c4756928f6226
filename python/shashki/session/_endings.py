"""Requests of the endgame trainer. The engine judges, because it knows what the draw counts leave of a solved win."""

from collections.abc import Generator, Iterator
from random import Random

from shashki import Analysis, Game, Line, Position, _drills, endgame
from shashki._drills import MAIN_ROAD, Goal
from shashki.session._engine import EVERY_MOVE, PROOF_NODES, SLICE_NODES, conclude, shared_engine
from shashki.session._json import Json, SessionError, diagram_json, move_json, read_game

REQUESTS = ("drill", "question", "judge", "hint")

DECISIVE = 10_000


def drill(topic: str, goal: Goal, seed: int, fen: str | None = None) -> Generator[None, None, Json]:
    """A fresh position, or else the one that a link names, with whatever goal it has."""
    if fen is None:
        return _task_json(*(yield from _first_sound(_drills.positions(topic, goal, Random(seed)))))
    position = Position(fen)
    solved = endgame.probe(position)
    if solved is None or solved.result == "loss":
        raise SessionError("no_drill")
    return _task_json(position, (yield from _search(Game(position))).lines[0])


def question(seed: int) -> Generator[None, None, Json]:
    position, best = yield from _first_sound(_drills.questions(Random(seed)))
    return _task_json(position, best) | {"best": move_json(position, best.move), "topic": _drills.topic_of(position)}


def judge(game: Json, goal: Goal) -> Generator[None, None, Json]:
    """The reply to the learner's last move, or how that move has thrown the result away."""
    played = read_game(game)
    if played.outcome:
        standing, reply = (1 if played.outcome.winner else 0), None
    else:
        answer = yield from _search(played)
        standing, reply = -_standing(answer.score), move_json(played.position, answer.move)
    if standing >= (1 if goal == "win" else 0):
        return {"reply": reply, "slip": None}
    solved = endgame.probe(played.position)
    too_slow = standing == 0 and solved is not None and solved.result == "loss"
    played.pop()
    better = yield from _advice(played)
    kind = "too_slow" if too_slow else "lost" if standing else "drawn"
    return {"reply": reply, "slip": {"kind": kind, "better": move_json(played.position, better.move)}}


def hint(game: Json) -> Generator[None, None, Json]:
    played = read_game(game)
    return move_json(played.position, (yield from _advice(played)).move)


def _standing(score: int) -> int:
    """1 for a win, 0 for a draw and -1 for a loss."""
    return (score > DECISIVE) - (score < -DECISIVE)


def _search(game: Game, lines: int = 1) -> Generator[None, None, Analysis]:
    return conclude(shared_engine().think(game, nodes=PROOF_NODES, lines=lines, slice_nodes=SLICE_NODES))


def _advice(game: Game) -> Generator[None, None, Line]:
    """The quickest win. Among draws, one that keeps to the main road, which is the method worth learning."""
    best = (yield from _search(game)).lines[0]
    if _standing(best.score):
        return best
    holding = [line for line in (yield from _search(game, EVERY_MOVE)).lines if not _standing(line.score)]
    return next((line for line in holding if line.move.end in MAIN_ROAD), best)


def _first_sound(positions: Iterator[Position]) -> Generator[None, None, tuple[Position, Line]]:
    """The first position that is a plain draw, or a win that is proved to fit within the draw counts."""
    while True:
        position = next(positions)
        best = (yield from _search(Game(position))).lines[0]
        if best.win_in or endgame.probe(position) == endgame.Solution("draw", None):
            return position, best


def _task_json(position: Position, best: Line) -> Json:
    return {
        "start": diagram_json(position),
        "goal": "win" if _standing(best.score) > 0 else "hold",
        "winIn": (best.win_in + 1) // 2 if best.win_in else None,
    }
