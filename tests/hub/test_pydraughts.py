import sysconfig

import draughts
import pytest
from draughts.engine import HubEngine, Limit


@pytest.fixture(scope="module")
def engine():
    engine = HubEngine([sysconfig.get_path("scripts") + "/shashki", "hub"])
    engine.init()
    yield engine
    engine.quit()
    engine.p.communicate()


@pytest.mark.parametrize(
    ("fen", "white", "black"),
    [
        ("startpos", Limit(nodes=20_000), Limit(depth=1)),
        ("startpos", Limit(time=0.2, inc=0.002), Limit(movetime=0.002)),
        ("B:Wa3,c3,Kg1:Bh6,f8,Kb8", Limit(depth=4), Limit(depth=4)),
    ],
)
def test_whole_games_with_no_option_set(engine, caplog, fen, white, black):
    board = draughts.Board(variant="russian", fen=fen)
    while not board.is_over():
        # It raises on a move, or a move to ponder, that its own rules do not allow.
        board.push(engine.play(board, white if board.turn == draughts.WHITE else black, ponder=False).move)
    assert len(board.move_stack) > 2
    assert not caplog.records


def test_both_see_the_same_board(engine):
    board = draughts.Board(variant="russian", fen="W:Wb6,a1:Bc7,f6")
    played = engine.play(board, Limit(depth=3), ponder=False)
    assert played.move.pdn_move[:2] == "b6"
    assert played.info["score"] == {"win": 1}
