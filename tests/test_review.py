from concurrent.futures import ThreadPoolExecutor

import pytest

from shashki import Game, InvalidArgumentError, pdn, review
from shashki.review import Verdict

NODES = 30_000
# White's third move allows g5-h4, which gives two men for five.
TRAP = "1. e3-d4 h6-g5 2. f2-e3 d6-c5 3. c3-b4"


def record_of(text):
    return pdn.loads(text)[0]


def test_a_blunder_and_its_refutation():
    reviews = review.moves(record_of(f"{TRAP} g5-h4 4. b4:d6 h4:f2 5. e1:g3 c7:h4"), nodes=NODES)
    assert [each.ply for each in reviews] == list(range(10))
    blunder = reviews[4]
    assert (blunder.verdict, str(blunder.reply[0])) == (Verdict.BLUNDER, "g5-h4")
    assert blunder.chances < -0.9
    assert abs(blunder.best_score) < 100
    assert blunder.better[0] in set(blunder.position.legal_moves()) - {blunder.move}
    assert [(each.verdict, each.better) for each in reviews[5:]] == [(None, ())] * 5


def test_a_missed_shot():
    missed = review.moves(record_of(f"{TRAP} f6-e5"), nodes=NODES)[-1]
    assert missed.verdict is Verdict.MISSED_SHOT
    assert [move.end for move in missed.better[:5]] == ["h4", "d6", "f2", "g3", "h4"]


def test_a_quiet_win_thrown_away_is_a_blunder_and_the_end_has_its_score():
    game = Game("W:WKa1,Kb2,Kc3:BKc1")
    game.push("c3-d2")
    game.push("c1:h6")
    first, _ = review.moves(game, nodes=NODES)
    assert (first.verdict, first.best_win_in is None, first.win_in) == (Verdict.BLUNDER, False, None)
    (last,) = review.moves(record_of('[FEN "B:Wd4:Be5"] e5:c3'), nodes=NODES)
    assert (last.chances, last.win_in, last.verdict, last.reply) == (-1, 0, None, ())


def test_slices_give_the_same_review():
    record = record_of(TRAP)
    steps = list(review.steps(record, nodes=NODES, slice_nodes=5000))
    assert steps.count(None) > 30
    assert [each.verdict for each in steps if each] == [each.verdict for each in review.moves(record, nodes=NODES)]


def test_set_ups_and_play_past_a_draw():
    shuffle = " c1-d2 b8-a7 d2-c1 a7-b8" * 3
    record = record_of(f'1. cd4 /FEN "W:WKc1,Ke1:BKb8,Kf8"/ {shuffle}')
    reviews = review.moves(record, nodes=2000)
    assert [each.move for each in reviews] == record.moves
    assert review.moves(Game()) == []


def test_annotation_keeps_what_was_there_and_can_be_repeated():
    record = record_of(f"{TRAP}!? {{My idea.}} (3. g3-h4) f6-e5")
    before = pdn.dumps(record)
    (annotated,) = review.archive([record], nodes=NODES)
    assert pdn.dumps(record) == before
    *_, blunder, missed = annotated.mainline()
    assert (blunder.mark, missed.mark) == ("!?", "?")
    assert blunder.comment.startswith("My idea. [%eval -")
    assert missed.comment.endswith("] Missed shot: g5-h4 was better.")
    assert [str(child.move) for child in missed.parent.children] == ["f6-e5", "g5-h4"]
    assert all("eval" in node.commands for node in annotated.mainline())
    assert list(review.archive(pdn.loads(pdn.dumps(annotated)), nodes=NODES)) == [annotated]


def test_an_executor_changes_nothing():
    records = pdn.loads(f"{TRAP} * 1. cd4 * 1. ab4 ba5 *")
    with ThreadPoolExecutor(2) as executor:
        assert list(review.archive(records, executor=executor, depth=5)) == list(review.archive(records, depth=5))


def test_bad_arguments_are_refused_at_once():
    for call in (
        lambda: review.steps(Game(), nodes=-1),
        lambda: review.archive([], time=float("nan")),
        lambda: review.moves("1. cd4"),
        lambda: review.annotate(record_of("1. cb4"), review.moves(record_of("1. cd4"), depth=1)),
    ):
        with pytest.raises(InvalidArgumentError):
            call()
