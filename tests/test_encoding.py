"""Planes, masks and actions. Trained networks depend on these layouts, so they must never change."""

import random
import subprocess
import sys

import numpy as np
import pytest

import reference
from shashki import SQUARES, Game, IllegalMoveError, Position, encoding

SHARED_ENDS = Position("W:WKf6:BKf2,a3,b4,Kd4,f4,d6,c7,e7,Kf8,h8")


def turned(position):
    """The same position for the other colour."""
    pieces = {SQUARES[31 - SQUARES.index(square)]: piece for square, piece in position.pieces().items()}
    swapped = {square: piece.translate(str.maketrans("wWbB", "bBwW")) for square, piece in pieces.items()}
    return Position.from_pieces(swapped, position.turn.opponent)


@pytest.fixture(scope="module")
def positions():
    rng = random.Random(1)
    boards = [reference.random_board(rng, rng.randint(1, 6), rng.randint(1, 12), rng.random()) for _ in range(1500)]
    return [Position(), SHARED_ENDS, *(Position.from_pieces(board, "white") for board in boards)]


def test_planes_hold_own_men_own_kings_then_the_opponents(positions):
    expected = np.zeros((len(positions), 8, 8, 7), np.float32)
    for planes, position in zip(expected, positions, strict=True):
        for square, piece in position.pieces().items():
            planes[int(square[1]) - 1, "abcdefgh".index(square[0]), "wWbB".index(piece)] = 1
    np.testing.assert_array_equal(encoding.planes(positions), expected, strict=True)


def test_black_sees_what_white_would(positions):
    black = [turned(position) for position in positions]
    np.testing.assert_array_equal(encoding.planes(black), encoding.planes(positions))
    for ours, theirs in zip(positions, black, strict=True):
        for move in ours.legal_moves():
            assert theirs.play(encoding.move(theirs, encoding.action(ours, move))) == turned(ours.play(move))


def test_the_mask_has_one_action_for_each_legal_move(positions):
    masks = encoding.masks(positions)
    for position, mask in zip(positions, masks, strict=True):
        actions = {encoding.action(position, move): move for move in position.legal_moves()}
        assert sorted(actions) == list(np.flatnonzero(mask))
        assert len(actions) == len(position.legal_moves())
        assert all(encoding.move(position, action) == move for action, move in actions.items())
    assert masks[:, 1024:].any(axis=1).sum() > 10, "too few cases of captures with the same ends"


def test_an_action_is_its_start_and_end():
    assert encoding.action(Position(), "c3-d4") == 32 * SQUARES.index("c3") + SQUARES.index("d4") == 301


def test_of_captures_with_the_same_ends_the_larger_keeps_the_pair():
    position = Position("W:WKa1:Bb2,g3,b4,b6")
    actions = {str(move): encoding.action(position, move) for move in position.legal_moves()}
    assert actions == {"a1:c3:a5:c7:h2": 7, "a1:d4:a7": 24, "a1:e5:h2": 1024}


def test_a_game_adds_its_counts_and_has_no_actions_once_ended():
    game = Game("W:WKc1,Ke1,Kg1:BKh8")
    for move in ["c1-a3", "h8-a1", "a3-f8"]:
        game.push(move)
    of_game, of_position = encoding.planes([game, game.position])
    np.testing.assert_allclose(of_game[..., 4:], np.broadcast_to([3 / 30, 3 / 120, 2 / 5], (8, 8, 3)))
    np.testing.assert_array_equal(of_game[..., :4], of_position[..., :4])
    assert not of_position[..., 4:].any()
    game.agree_draw()
    assert list(encoding.masks([game, game.position]).sum(axis=1)) == [0, 7]


def test_a_batch_is_any_iterable_and_may_be_empty():
    assert encoding.planes(Position() for _ in range(5000)).shape == (5000, *encoding.SHAPE)
    assert encoding.planes([]).shape == (0, *encoding.SHAPE)
    assert encoding.masks([]).shape == (0, encoding.ACTIONS)


@pytest.mark.parametrize("batch", [Position(), "W:Wa1:Bh8", ["W:Wa1:Bh8"], [None]])
@pytest.mark.parametrize("encode", [encoding.planes, encoding.masks])
def test_a_batch_of_anything_else_is_refused(encode, batch):
    with pytest.raises(TypeError, match=r"(?i)position"):
        encode(batch)


@pytest.mark.parametrize("action", [0, -1, 1152, pytest.param(10**5000, id="huge"), 301.0, None, "c3-d4"])
def test_an_illegal_action_is_refused_with_the_legal_ones(action):
    with pytest.raises(IllegalMoveError, match="301"):
        encoding.move(Position(), action)


@pytest.mark.parametrize(("module", "missing", "extra"), [("encoding", "numpy", "numpy"), ("env", "pettingzoo", "env")])
def test_a_missing_extra_says_what_to_install(module, missing, extra):
    code = f"import sys; sys.modules['{missing}'] = None; import shashki.{module}"
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert f'needs {missing}: run `pip install ".[{extra}]"`' in error
