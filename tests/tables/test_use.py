"""Probes and the engine use the tables that are there. The rules do not."""

import random

import pytest

from endings import longest_defence, random_position, wander
from shashki import BULGARIAN, IDF, Engine, Game, Position, Reason, Rules, endgame, tables

# Thirteen of the fifteen moves that four kings have against one.
DAWDLED = (
    "W:WKd2,Kf2,Kf4,Kh4:BKc1",
    "f2-e3 c1-b2 e3-a7 b2-h8 d2-e3 h8-a1 e3-c1 a1-h8 c1-d2 h8-b2 a7-b8 b2-a3 h4-g5 a3-f8 d2-a5 f8-a3 g5-d8 a3-c5 "
    "f4-h2 c5-d4 a5-e1 d4-b2 e1-h4 b2-c1 b8-g3 c1-a3",
)


def test_the_best_listed_move_gives_the_value_of_the_position(table_folder):
    rng = random.Random(1)
    for pieces in ["WWWWB", "WWWWb", "WBBBB", "wBBBB"] * 200:
        position = random_position(rng, pieces)
        assert next(iter(endgame.moves(position).values()), endgame.Solution("loss", 0)) == endgame.probe(position)
    assert endgame.probe(Position("W:WKa1,Kc1,Ke1:BKf8,Kh8")) is None


def test_the_longest_wins_are_as_long_as_the_totals_say(table_folder):
    for summary in (summary for table in tables.info() for summary in table.summaries):
        assert endgame.probe(summary.longest_position) == endgame.Solution("win", summary.longest_win)


def may_still_win(game):
    """Whether White can force a capture, of either side, before the count runs out. It takes that to win."""
    if game.outcome or game.moves[-1].captured:
        return not game.outcome or game.outcome.winner == "white"

    def after(move):
        following = game.copy()
        following.push(move)
        return may_still_win(following)

    return (any if game.position.turn == "white" else all)(map(after, game.legal_moves()))


def test_the_engine_takes_a_longer_win_where_the_shortest_runs_out_of_moves(table_folder):
    game, engine = Game(DAWDLED[0]), Engine(hash_mb=1)
    for move in DAWDLED[1].split():
        game.push(move)
    shortest = endgame.probe(game.position)
    assert (shortest.result, game.countdowns[0].reason, game.countdowns[0].moves_left) == ("win", Reason.THREE_KINGS, 2)
    for move in (move for move, solution in endgame.moves(game.position).items() if solution == shortest):
        game.push(move)
        assert not may_still_win(game)
        game.pop()

    announced = engine.analyse(game, nodes=1_000_000).win_in
    assert announced > shortest.plies
    deadline = len(game.moves) + announced
    while not game.outcome:
        game.push(engine.play(game, nodes=1_000_000) if game.position.turn == "white" else longest_defence(game))
    assert game.outcome.winner == "white"
    assert len(game.moves) <= deadline


def test_a_win_that_the_count_takes_away_is_not_announced(table_folder):
    game = Game("W:WKa1,Kb2,Kd2,Kb4:BKa3", Rules("hasty", three_kings_moves=1))
    assert endgame.probe(game.position).result == "win"
    analysis = Engine(hash_mb=1).analyse(game, nodes=1_000_000)
    assert (analysis.win_in, analysis.score) == (None, 0)


@pytest.mark.parametrize("rules", [BULGARIAN, IDF], ids=lambda rules: rules.name)
def test_how_a_game_ends_does_not_depend_on_the_tables(rules, table_folder, tmp_path, monkeypatch):
    def games():
        rng, ends = random.Random(1), []
        for pieces in ["WWWWB", "WWWWb"] * 50:
            game = Game(random_position(rng, pieces), rules)
            wander(rng, game, 200)
            ends.append((game.moves, game.outcome, game.countdowns))
        return ends

    with_tables = games()
    assert any(outcome and outcome.reason is Reason.THREE_KINGS for _, outcome, _ in with_tables)
    for path in table_folder.iterdir():
        path.write_bytes(b"Whatever reads this fails.")
    for folder in (tmp_path / "none", table_folder):
        monkeypatch.setenv("SHASHKI_TABLES", str(folder))
        assert games() == with_tables
