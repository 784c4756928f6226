//! What a search starts from, and what it gives back.

use std::time::Duration;

use super::score::{self, Score};
use super::{Counts, DrawRules};
use crate::board::{Move, Position};
use crate::endgame::Prober;

/// A position with all that the draw rules need to know of the game so far.
#[derive(Clone, Debug)]
pub struct Root {
    /// The position to search.
    pub position: Position,
    /// The positions since the last capture or man's move, oldest first, without `position`.
    pub earlier: Vec<Position>,
    /// The counts at `position`.
    pub counts: Counts,
    /// The rule set.
    pub rules: DrawRules,
    /// The solved endings that guide the search. They never decide how a game ends.
    pub prober: Prober,
}

impl Root {
    /// A game that starts at `position`, searched with only the endings in memory.
    pub fn new(position: Position, rules: DrawRules) -> Self {
        Self { position, earlier: Vec::new(), counts: Counts::default(), rules, prober: Prober::default() }
    }

    /// Goes on by a legal move.
    pub fn push(&mut self, mv: Move) {
        let next = self.position.play(mv);
        self.counts = self.rules.advance(self.counts, &self.position, mv, &next);
        self.earlier.push(self.position);
        if self.counts.king_plies == 0 {
            self.earlier.clear();
        }
        self.position = next;
    }

    /// Whether the game ends here in a draw. `keep_going` is as for [`Prober::probe`].
    pub fn is_draw(&self, keep_going: &mut dyn FnMut() -> bool) -> bool {
        let position = &self.position;
        let solved = || Prober::default().probe(position, keep_going);
        position.can_move() && (self.times_seen(position) >= 3 || self.rules.is_draw(position, self.counts, solved))
    }

    /// The positions that would end the game by standing once more.
    pub(super) fn seen_twice(&self) -> Vec<Position> {
        self.earlier.iter().copied().filter(|position| self.times_seen(position) >= 2).collect()
    }

    fn times_seen(&self, position: &Position) -> usize {
        self.earlier.iter().chain([&self.position]).filter(|seen| *seen == position).count()
    }
}

/// A move and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// At least one move.
    pub moves: Vec<Move>,
    /// For the side to move at the root.
    pub score: Score,
}

impl Line {
    /// The plies to a win that the draw counts allow, or minus the plies to such a loss.
    pub fn win_in(&self) -> Option<i32> {
        score::distance(self.score)
    }
}

/// What a search has found so far.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The best lines, best first.
    pub lines: Vec<Line>,
    /// The deepest iteration completed.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
}
