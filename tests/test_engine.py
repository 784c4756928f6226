import math
import random
import threading

import pytest

from shashki import LEVELS, Clock, Color, Engine, EngineBusyError, Game, GameOverError, InvalidArgumentError, Position


def summary(analysis):
    return analysis.lines, analysis.depth, analysis.nodes


def middlegames(count):
    rng = random.Random(2)
    while count:
        game = Game()
        while not game.outcome and len(game.moves) < 20:
            game.push(rng.choice(game.legal_moves()))
        if not game.outcome:
            count -= 1
            yield game


def shortest_win(position, plies):
    """Whether the side to move can win within `plies`, by plain minimax."""
    return plies > 0 and any(
        all(shortest_win(after.play(reply), plies - 2) for reply in after.legal_moves())
        for after in map(position.play, position.legal_moves())
    )


def test_a_seed_and_a_node_limit_repeat_a_search_whatever_came_before():
    used = Engine(seed=1, threads=2)
    used.analyse(Position(), time=0.02)
    for game in middlegames(3):
        assert summary(used.analyse(game, nodes=50_000)) == summary(Engine(seed=1).analyse(game, nodes=50_000))


def test_limits_are_kept():
    assert Engine().analyse(Position(), depth=7).depth == 7
    assert 20_000 <= Engine().analyse(Position(), nodes=20_000).nodes <= 20_050


@pytest.mark.parametrize("limit", [{"nodes": 1}, {"time": 1e-9}, {"clock": Clock(0)}])
def test_the_smallest_limit_still_gives_every_line(limit):
    analysis = Engine().analyse(Position(), lines=99, **limit)
    assert {line.move for line in analysis.lines} == set(Position().legal_moves())


@pytest.mark.parametrize("threads", [1, 3])
def test_lines_are_legal_distinct_and_best_first(threads):
    for game in middlegames(10):
        lines = Engine(threads=threads).analyse(game, depth=8, lines=3).lines
        assert len({line.move for line in lines}) == min(3, len(game.legal_moves()))
        assert [line.score for line in lines] == sorted((line.score for line in lines), reverse=True)
        for line in lines:
            played = game.copy()
            assert [played.push(move) for move in line.moves] == list(line.moves)


def test_announced_wins_agree_with_plain_minimax():
    rng, found = random.Random(3), 0
    for _ in range(60):
        game = Game()
        while not game.outcome:
            game.push(rng.choice(game.legal_moves()))
        position = game.positions[-6]
        plies = next((plies for plies in (1, 3, 5) if shortest_win(position, plies)), None)
        win_in = Engine(hash_mb=1, tables=False).analyse(position, depth=14).win_in
        assert win_in == plies or (plies is None and (win_in is None or not 0 < win_in <= 5))
        found += plies is not None
    assert found > 10


def test_slices_go_on_from_one_another():
    slices = list(Engine().think(Position(), depth=13, slice_nodes=2000))
    assert len(slices) > 5
    assert [part.nodes for part in slices] == sorted({part.nodes for part in slices})
    assert slices[-1].depth == 13


def test_progress_is_told_of_each_depth():
    depths = []
    Engine().analyse(Position(), depth=6, progress=lambda analysis: depths.append(analysis.depth))
    assert depths == [1, 2, 3, 4, 5, 6]


def test_a_search_with_no_limit_ends_when_it_is_stopped():
    stop = threading.Event()
    analysis = Engine().analyse(Position(), stop=stop, progress=lambda found: found.depth == 5 and stop.set())
    assert 5 <= analysis.depth < 60


def test_a_callback_that_raises_stops_the_search_and_leaves_the_engine_usable():
    engine = Engine()
    with pytest.raises(EngineBusyError):
        engine.analyse(Position(), depth=99, progress=lambda _: engine.play(Position(), 1))
    assert engine.analyse(Position(), depth=3).depth == 3


def test_low_levels_vary_their_play_and_a_seed_repeats_it():
    def first_moves():
        engine = Engine(seed=5)
        return [engine.play(Position(), level=2) for _ in range(20)]

    assert len(set(first_moves())) >= 4
    assert first_moves() == first_moves()


def test_a_higher_level_beats_a_lower_one():
    engine = Engine(seed=1)
    for strong in Color:
        game = Game()
        while not game.outcome:
            game.push(engine.play(game, level=6 if game.position.turn == strong else 1))
        assert game.outcome.winner == strong


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win_in_one(level):
    assert str(Engine(seed=1).play(Position("W:Wa1,c1,g1:Ba3"), level)) == "a1-b2"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("level", value) for value in (0, 9, -1, 2.5, "3", True, 10**5000)],
        *[("time", value) for value in (0, -1, math.nan, math.inf, 1e300, "1")],
        *[("depth", value) for value in (0, -1, 101, math.nan)],
        *[("nodes", value) for value in (0, -1, 10**30)],
        ("clock", 5),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_bad_limit_is_named_in_one_line(name, value):
    with pytest.raises(InvalidArgumentError, match=f"^{name} must be [^\n]+$"):
        Engine().play(Position("W:Wc3:Bd4"), **{name: value})


@pytest.mark.parametrize(("name", "value"), [("hash_mb", 0), ("hash_mb", 10**9), ("threads", -1), ("seed", "x")])
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(InvalidArgumentError, match=f"^{name} must be"):
        Engine(**{name: value})


def test_a_finished_game_is_not_searched():
    game = Game()
    game.resign(Color.WHITE)
    for finished in (game, Position("W:Wh2:Bg3,f4"), Position("W:Wh2:B")):
        with pytest.raises(GameOverError):
            Engine().analyse(finished, depth=1)
