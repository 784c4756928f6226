//! Choosing a move when the root itself is a solved ending.

use std::cmp::Reverse;

use super::proof::{Prover, Verdict};
use super::score::{self, DRAW, Score};
use super::{Counts, Line, Root};
use crate::board::{Move, Position};
use crate::endgame::Value;
use crate::eval::material;

struct Choice {
    mv: Move,
    next: Position,
    counts: Counts,
    /// Of `next`, for the opponent.
    value: Value,
    verdict: Verdict,
}

impl Choice {
    fn score(&self) -> Score {
        let size = match (self.verdict, self.value.plies()) {
            (Verdict::Wins(plies), _) => score::win_in(usize::from(plies) + 1),
            (Verdict::Unknown, Some(plies)) => score::likely_win_in(usize::from(plies) + 1),
            _ => DRAW,
        };
        if self.value.is_loss() { size } else { -size }
    }

    /// The score if the counts were ignored.
    fn ideal(&self) -> Score {
        let size = self.value.plies().map_or(DRAW, |plies| score::win_in(usize::from(plies) + 1));
        if self.value.is_loss() { size } else { -size }
    }
}

/// The best `wanted` lines, or `None` if the ending is not solved.
pub(super) fn best_lines(root: &Root, wanted: usize, prover: &mut Prover) -> Option<Vec<Line>> {
    let value = prover.value(&root.position)?;
    let mut choices = Vec::new();
    for (mv, value) in prover.moves(&root.position)? {
        let next = root.position.play(mv);
        let counts = root.rules.advance(root.counts, &root.position, mv, &next);
        choices.push(Choice { mv, next, counts, value, verdict: prover.recall(&next, counts, value) });
    }
    if !(value.is_win() && choices.iter().any(|choice| score::distance(choice.score()) > Some(0))) {
        prover.make_room();
    }

    for place in 0..choices.len() {
        // The counts can only lengthen a win, but they can turn a loss into a draw.
        let hope = if choices[place].value.is_loss() { choices[place].ideal() } else { DRAW };
        let as_good = choices.iter().filter(|other| other.verdict != Verdict::Unknown && other.score() >= hope).count();
        if as_good < wanted {
            let choice = &mut choices[place];
            choice.verdict = prover.prove(&choice.next, choice.counts, choice.value);
        }
    }

    // Among draws, one that is a win without the counts comes first: the opponent must still find the way.
    choices.sort_by_cached_key(|choice| Reverse((choice.score(), choice.ideal(), trickiness(choice, prover))));
    if score::distance(choices[0].score()) > Some(0) {
        prover.follow(choices[0].next);
    }
    let line = |choice: &Choice| Line { moves: expected_play(root, choice, prover), score: choice.score() };
    Some(choices.iter().take(wanted).map(line).collect())
}

/// For a drawn position: the share of replies that lose, in hundredths, plus the material after the best of them.
fn trickiness(choice: &Choice, prover: &mut Prover) -> Score {
    let Some(replies) = (choice.value == Value::DRAW).then(|| prover.moves(&choice.next)).flatten() else { return 0 };
    let losing = replies.iter().filter(|(_, value)| value.is_win()).count();
    let holding = replies.iter().filter(|(_, value)| !value.is_win());
    let worst = holding.map(|&(reply, _)| material(&choice.next.play(reply))).min().unwrap_or(0);
    (100 * losing / replies.len().max(1)) as Score + worst
}

/// The move and, if it is proved to win or lose, the best play of both sides to the end.
fn expected_play(root: &Root, choice: &Choice, prover: &mut Prover) -> Vec<Move> {
    let (mut line, mut position, mut counts) = (vec![choice.mv], choice.next, choice.counts);
    let (mut verdict, mut attacking) = (choice.verdict, choice.value.is_win());
    while let Verdict::Wins(left @ 1..) = verdict {
        let moves = prover.moves(&position).unwrap_or_default().into_iter();
        let proved = moves.filter(|(_, value)| value.is_loss() == attacking).filter_map(|(mv, value)| {
            let next = position.play(mv);
            let counts = root.rules.advance(counts, &position, mv, &next);
            match prover.recall(&next, counts, value) {
                Verdict::Wins(plies) if plies < left => Some((plies, mv, next, counts)),
                _ => None,
            }
        });
        let best = if attacking { proved.min_by_key(|step| step.0) } else { proved.max_by_key(|step| step.0) };
        let Some((plies, mv, next, next_counts)) = best else { break };
        line.push(mv);
        (position, counts, verdict, attacking) = (next, next_counts, Verdict::Wins(plies), !attacking);
    }
    line
}
