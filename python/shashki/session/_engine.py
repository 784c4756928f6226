"""Requests that search. Each is a generator, so that the worker can drop it between slices."""

from collections.abc import Generator, Iterator
from functools import cache

from shashki import LEVELS, Analysis, Clock, Color, Engine, endgame
from shashki.session._json import Json, move_json, read_game

REQUESTS = ("move", "judge_draw", "prepare")

HASH_MB = 32
# About ten milliseconds on a laptop, which is how long a new request may have to wait.
SLICE_NODES = 40_000
SLICE_SECONDS = 0.01

# Enough to tell whether a win in a solved ending fits within the draw counts.
PROOF_NODES = 3_000_000
EVERY_MOVE = 100

DRAW_OFFER_NODES = 600_000
# In hundredths of a man: the engine takes a draw when it stands this much worse, and in a level
# position once the opening is over.
CLEARLY_WORSE = -60
LEVEL = 15
OPENING_PIECES = 14


@cache
def shared_engine() -> Engine:
    """One engine for every request, so that its hash table lasts from move to move."""
    return Engine(hash_mb=HASH_MB)


def conclude(slices: Iterator[Analysis]) -> Generator[None, None, Analysis]:
    """Run a search to its end, pausing between slices."""
    analysis = next(slices)
    for later in slices:
        analysis = later
        yield
    return analysis


def move(
    game: Json, level: int | None = None, seconds: float | None = None, clock: Json | None = None
) -> Generator[None, None, Json]:
    played = read_game(game)
    if len(forced := played.legal_moves()) == 1:
        return move_json(played.position, forced[0])
    # With no clock running, this is the time for what would otherwise stall a slice of a deep search.
    if level in (None, LEVELS[-1]) and not clock:
        yield from prepare()
    own_clock = Clock(**clock) if clock else None
    analysis = yield from conclude(
        shared_engine().think(played, level=level, time=seconds, clock=own_clock, slice_nodes=SLICE_NODES)
    )
    return move_json(played.position, analysis.move)


def judge_draw(game: Json, by: str) -> Generator[None, None, str]:
    """What the engine says to a draw that the side `by` offers."""
    played = read_game(game)
    yield from prepare()
    slices = shared_engine().think(played, nodes=DRAW_OFFER_NODES, slice_nodes=SLICE_NODES)
    analysis = yield from conclude(slices)
    score = -analysis.score if played.position.turn is Color(by) else analysis.score
    if score <= CLEARLY_WORSE:
        return "accepted"
    if score < -CLEARLY_WORSE and len(played.position.pieces()) > OPENING_PIECES:
        return "too_early"
    return "accepted" if score <= LEVEL else "playing_on"


def prepare() -> Iterator[None]:
    """Solve the small endings, in slices. A search that meets an unsolved one cannot be stopped for half a second."""
    while not endgame.prepare(time=SLICE_SECONDS):
        yield
