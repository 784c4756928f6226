"""Threads, processes and Ctrl-C."""

import multiprocessing
import os
import random
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from shashki import Engine, EngineBusyError, Game, IllegalMoveError, Position, ShashkiError

PATIENCE = 120  # Seconds. Only a failing test waits so long.


def searched(game):
    analysis = Engine(hash_mb=1, seed=1).analyse(game, nodes=20_000)
    return analysis.lines, analysis.nodes


def games():
    found = [Game() for _ in range(7)]
    for game, move in zip(found, Position().legal_moves(), strict=True):
        game.push(move)
    return [*found, Game("W:WKa1,Kc1,Ke1:BKh4")]


@contextmanager
def searching(engine):
    """A search that runs in another thread until the block ends."""
    started, stop = threading.Event(), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(engine.analyse, Game(), stop=stop, progress=lambda _: started.set())
        try:
            assert started.wait(PATIENCE)
            yield search
        finally:
            stop.set()
    assert search.result().move in Position().legal_moves()


def python(code, *arguments):
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture
def eager_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


def test_one_engine_searches_while_another_does():
    expected = searched(Game())
    with searching(Engine(hash_mb=1)) as other:
        assert searched(Game()) == expected
        assert other.running()


def test_engines_in_threads_give_what_they_give_alone():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(searched, games())) == list(map(searched, games()))


def test_a_busy_engine_says_so_and_is_usable_afterwards():
    engine = Engine(hash_mb=1)
    calls = [engine.clear, lambda: engine.play(Game(), 1), lambda: next(engine.think(Game()))]
    with searching(engine):
        for call in calls:
            with pytest.raises(EngineBusyError):
                call()
    assert engine.analyse(Game(), depth=3).depth == 3


def test_a_callback_cannot_start_a_search_in_its_own_engine():
    engine = Engine(hash_mb=1)
    with pytest.raises(EngineBusyError):
        engine.analyse(Game(), depth=5, progress=lambda _: engine.analyse(Game(), depth=1))


def test_a_shared_engine_gives_the_right_answer_or_a_clear_error(eager_threads):
    engine = Engine(hash_mb=1, seed=1)

    def attempt(game):
        try:
            return engine.analyse(game, nodes=20_000).lines == searched(game)[0]
        except EngineBusyError:
            return None

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(attempt, games() * 8)) - {None} == {True}


def test_a_shared_game_loses_no_move_that_it_accepted(eager_threads):
    game = Game()

    def meddle(seed):
        rng, plies = random.Random(seed), 0
        for _ in range(3000):
            moves = game.legal_moves()
            try:
                if moves and rng.random() < 0.6:
                    game.push(rng.choice(moves))
                    plies += 1
                else:
                    game.pop()
                    plies -= 1
            except ShashkiError as error:
                expected = ("game_changed", "game_over", "nothing_to_undo")
                assert isinstance(error, IllegalMoveError) or error.code in expected
        return plies

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(meddle, range(4))) == len(game.moves)
    replay = Game()
    for move in game.moves:
        replay.push(move)
    assert (replay.position, replay.outcome, replay.countdowns) == (game.position, game.outcome, game.countdowns)


SOLVE_FROM_THREADS = """
from concurrent.futures import ThreadPoolExecutor
from shashki import Position, endgame
positions = [Position(fen) for fen in ["W:WKa1,Kc1,Ke1:BKh4", "W:WKa1,c3:BKh4,h6", "B:Wa1,c3,e3:BKh4"] * 3]
with ThreadPoolExecutor(9) as pool:
    print(list(pool.map(endgame.probe, positions)) == list(map(endgame.probe, positions)))
"""


def test_threads_may_all_be_the_first_to_need_an_ending():
    assert python(SOLVE_FROM_THREADS) == "True"


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_games_and_results_cross_between_processes(method):
    Engine(hash_mb=1, threads=2).analyse(Game(), time=0.01)  # A child must not miss its parent's threads.
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert list(pool.map(searched, games(), timeout=PATIENCE)) == list(map(searched, games()))
        with pytest.raises(IllegalMoveError) as refusal:
            pool.submit(Game.push, Game(), "a1-b2").result(PATIENCE)
    assert refusal.value.details["move"] == "a1-b2"


FORK_WHILE_SOLVING = """
import multiprocessing, threading, time
from shashki import Position, endgame
threading.Thread(target=endgame.prepare).start()
time.sleep(0.05)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(endgame.probe, [Position("W:WKa1,Kc1,Ke1:BKh4")]).get(60).result)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_while_a_thread_solves_endings_solves_them_itself():
    assert python(FORK_WHILE_SOLVING) == "win"


# The timer counts CPU time, so however busy the machine is, it goes off inside the call.
INTERRUPT = """
import signal, sys
from shashki import *
from shashki import endgame, pdn, review, tables
engine, game = Engine(hash_mb=1, threads=2), Game()
signal.signal(signal.SIGVTALRM, signal.default_int_handler)
try:
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.03)
    exec(compile(sys.argv[1], "call", "exec"))
except KeyboardInterrupt:
    print(engine.analyse(game, depth=4).depth, game.position.perft(4), len(game.moves))
    print(endgame.probe(Position("W:WKa1,Kc1,Ke1:BKh4")).result)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs interval timers")
@pytest.mark.parametrize(
    "call",
    [
        "engine.analyse(game, time=10_000)",
        "engine.play(game, nodes=10**14)",
        "list(engine.think(game, slice_nodes=10**14))",
        "game.position.perft(20)",
        "endgame.prepare()",
        "tables.build(5)",
        "review.moves(pdn.loads('1. c3-d4 *')[0], engine=engine, time=10_000)",
        "pdn.loads('1. c3-d4 f6-e5 2. d4:f6 *\\n' * 10**6)",
    ],
)
def test_ctrl_c_stops_a_long_call_and_leaves_its_objects_usable(call):
    assert python(INTERRUPT, call).split() == ["4", "1469", "0", "win"]
