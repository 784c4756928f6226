import random
from pathlib import Path

import pytest

from endings import random_position
from shashki import Position, endgame
from shashki.endgame import Solution

ROWS = [line.split("\t") for line in (Path(__file__).parent / "data/solved_endings.tsv").read_text().splitlines()]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_the_longest_win_of_each_material(row):
    assert endgame.probe(Position(row[5])) == Solution("win", int(row[4]))


@pytest.mark.parametrize(
    ("fen", "solution"),
    [
        ("W:WKc1:BKh2", Solution("draw", None)),
        ("B:WKh8:BKg7", Solution("win", 3)),
        ("W:W:Ba7,c7,e7,g7,b8", Solution("loss", 0)),
        ("B:W:Ba7,c7,e7,g7,b8", Solution("win", 0)),
        ("W:Wh2:Bg3,f4", Solution("loss", 0)),
        (Position().fen(), None),
    ],
)
def test_probe(fen, solution):
    assert endgame.probe(Position(fen)) == solution


def test_the_best_listed_move_gives_the_value_of_the_position():
    rng = random.Random(1)
    for pieces in ["WWWB", "wwbb", "WwBb", "Wbb", "wBBb"] * 100:
        position = random_position(rng, pieces)
        listed = endgame.moves(position)
        assert set(listed) == set(position.legal_moves())
        assert next(iter(listed.values()), Solution("loss", 0)) == endgame.probe(position)


def test_no_moves_are_listed_where_some_are_unsolved():
    assert endgame.moves(Position()) is None


def test_prepare_can_be_done_in_slices():
    while not endgame.prepare(time=0.001):
        pass
    assert endgame.prepare()
