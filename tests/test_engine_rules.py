"""The engine plays for the result under the game's own rules."""

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from endings import longest_defence, random_position, wander
from shashki import BULGARIAN, IDF, Color, Engine, Game, Position, Reason, Rules, endgame

DATA = Path(__file__).parent / "data"
ENDINGS = ["WB", "WWB", "WwB", "wwwB", "WwwB", "WWWB", "WWWWB", "WWWwB", "WwwBb", "WwwBbb", "Wbbb", "WBBB"]


def rows(name):
    return [line.split("\t") for line in (DATA / name).read_text().splitlines()]


def check_draws_agree(game, next_move):
    """Follow the game with the search's own counts, from its start and as handed over before each move."""
    followed = game._root()
    while not game.outcome:
        handed = game._root()
        move = game.push(next_move())
        drawn = game.outcome is not None and game.outcome.winner is None
        assert (followed.push(move), handed.push(move)) == (drawn, drawn), (game.start, game.moves)
    return game.outcome.reason


def test_the_search_sees_a_draw_just_where_the_game_declares_one():
    rng, reasons = random.Random(1), Counter()
    for pieces in ENDINGS * 12:
        for rules in (BULGARIAN, IDF, replace(IDF, balance_plies=(9, 14), three_kings_moves=4)):
            game = Game(random_position(rng, pieces), rules)

            def next_move(game=game):
                trial = game.copy()
                wander(rng, trial, 1)
                return trial.pop() if trial.position != game.position else rng.choice(game.legal_moves())

            reasons[check_draws_agree(game, next_move)] += 1
    assert set(reasons) >= set(Reason) - {Reason.NO_MOVES, Reason.RESIGNATION, Reason.TIME, Reason.AGREEMENT}


def test_the_search_sees_every_listed_ending():
    for rules, fen, moves, reason in rows("game_endings.tsv"):
        assert check_draws_agree(Game(fen, Rules.named(rules)), iter(moves.split()).__next__) == reason


def play_out(game, engine, defend):
    """The engine has the move. What it announces is what it must do."""
    attacker, deadline = game.position.turn, None
    while not game.outcome:
        analysis = engine.analyse(game, nodes=1_000_000 if deadline is None else 1)
        if deadline is not None:
            assert analysis.win_in is not None
            assert len(game.moves) + analysis.win_in <= deadline
        if analysis.win_in is not None and analysis.win_in > 0:
            deadline = len(game.moves) + analysis.win_in
        game.push(analysis.move)
        if not game.outcome:
            game.push(defend(game))
    assert deadline is None or (game.outcome.winner == attacker and len(game.moves) <= deadline)
    return game.outcome.winner == attacker


@pytest.mark.parametrize("row", rows("solved_endings.tsv"), ids=lambda row: row[0])
def test_the_longest_wins_are_converted(row):
    assert play_out(Game(row[5]), Engine(hash_mb=1), longest_defence)


@pytest.mark.parametrize("rules", [BULGARIAN, IDF], ids=lambda rules: rules.name)
def test_a_win_is_announced_just_when_the_counts_allow_it(rules):
    rng, results = random.Random(2), Counter()
    defender = Engine(hash_mb=1)
    for pieces in ["WWWB", "WWwB", "WwwB"] * 40:
        game = Game(random_position(rng, pieces), rules)
        wander(rng, game, rng.randrange(10, 24), lambda move, game=game: game.position.piece_at(move.start).isupper())
        if game.outcome or endgame.probe(game.position).result != "win":
            continue
        announced = Engine(hash_mb=1).analyse(game, nodes=1_000_000)
        if announced.win_in or announced.score == 0:
            won = play_out(game, Engine(hash_mb=1), lambda game: defender.play(game, nodes=100_000))
            assert won == bool(announced.win_in)
            results[won] += 1
    assert min(results[True], results[False]) >= 3


@pytest.mark.parametrize("tables", [True, False])
def test_the_losing_side_steers_into_a_repetition(tables):
    game = Game("W:WKc1,Ke1,Kg1,h2:BKb8")
    for move in ["c1-d2", "b8-a7", "d2-c1", "a7-b8", "c1-d2", "b8-a7", "d2-c1"]:
        game.push(move)
    analysis = Engine(tables=tables).analyse(game, depth=6)
    assert (str(analysis.move), analysis.score, analysis.win_in) == ("a7-b8", 0, None)


def test_the_winning_side_moves_a_man_before_the_king_moves_run_out():
    game = Game("W:WKc1,Ke1,a3,h2,h4,a5:BKh8", replace(BULGARIAN, king_plies=5))
    for move in ["c1-d2", "h8-a1", "d2-c1", "a1-g7"]:
        game.push(move)
    analysis = Engine().analyse(game, depth=6)
    assert game.position.piece_at(analysis.move.start) == "w"
    assert analysis.score > 0


def test_a_bare_position_that_counts_as_drawn_still_has_a_move():
    position = Position("W:WKc1:BKh2")
    assert position.turn == Color.WHITE
    assert endgame.probe(position.play(Engine().play(position, 8))).result == "draw"
