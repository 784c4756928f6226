"""The review of a game, and of a second try at one of its moves."""

from collections.abc import Generator, Iterator

from shashki import review
from shashki.pdn import Node
from shashki.review import MoveReview
from shashki.review._steps import Limits, _Reviewer
from shashki.session._engine import SLICE_NODES, prepare, shared_engine
from shashki.session._json import Json, diagram_json, move_json
from shashki.session._lines import game_at_end, read_line, written_line

REQUESTS = ("moves", "retry")


def moves(line: Json) -> Iterator[Json | None]:
    """Each move's review comes as progress. It is the same as that of `shashki review`."""
    yield from prepare()
    for step in review.steps(read_line(line), slice_nodes=SLICE_NODES):
        yield _review_json(step) if step else None


def retry(line: Json, move: str) -> Generator[None, None, Json]:
    """The review of one more move at the end of the line, with the draw counts as they stand there."""
    game = game_at_end(line)
    tried = Node(game.position).add(move)
    steps = _Reviewer(shared_engine(), SLICE_NODES).run(game, [tried], Limits(None, None, None).checked())
    while not (step := next(steps)):
        yield
    return _review_json(step) | {"after": diagram_json(tried.position)}


def _review_json(step: MoveReview) -> Json:
    after = step.position.play(step.move)
    return {
        "ply": step.ply,
        "score": step.score,
        "winIn": step.win_in and (abs(step.win_in) + 1) // 2,
        "verdict": step.verdict,
        "best": move_json(step.position, step.better[0]) if step.better else None,
        "better": written_line(step.position, step.better),
        "answer": move_json(after, step.reply[0]) if step.reply else None,
        "reply": written_line(after, step.reply),
    }
