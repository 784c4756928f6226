//! Iterative deepening over the moves of the root.

use std::cmp::Reverse;

use super::score::{self, INFINITE, Score};
use super::tree::Tree;
use super::{Limits, Line, Report};
use crate::board::Move;
use crate::cpu::Cpu;

#[derive(Clone)]
struct Candidate {
    line: Line,
    /// What this move gets on top of its score, so that play varies.
    whim: Score,
}

impl Candidate {
    fn appeal(&self) -> Score {
        self.line.score + if score::is_decisive(self.line.score) { 0 } else { self.whim }
    }
}

/// The state of a search between iterations. It can be left in the middle of one, which then starts again.
#[derive(Clone)]
pub(super) struct Deepening {
    /// Best first.
    candidates: Vec<Candidate>,
    limits: Limits,
    depth: u32,
    /// The iterations for which the best move has stayed the same.
    settled: u32,
}

impl Deepening {
    /// Takes each legal move with its whim.
    pub(super) fn new(moves: impl Iterator<Item = (Move, Score)>, limits: Limits) -> Self {
        let candidates = moves.map(|(mv, whim)| Candidate { line: Line { moves: vec![mv], score: 0 }, whim }).collect();
        Self { candidates, limits, depth: 0, settled: 0 }
    }

    /// The lines and the depth. The caller knows the rest.
    pub(super) fn report(&self) -> Report {
        let lines = self.candidates.iter().take(self.limits.lines).map(|candidate| candidate.line.clone()).collect();
        Report { lines, depth: self.depth, ..Report::default() }
    }

    /// Deepens until the watch stops it (false) or there is no point in going on (true).
    pub(super) fn run(&mut self, tree: &mut Tree<impl Cpu>) -> bool {
        loop {
            tree.watch.obliged = self.depth == 0;
            let best = self.candidates[0].line.moves[0];
            if !self.iterate(tree) {
                return false;
            }
            self.depth += 1;
            self.settled = if self.candidates[0].line.moves[0] == best { self.settled + 1 } else { 0 };

            tree.watch.obliged = false;
            let report =
                Report { nodes: tree.watch.look(), elapsed: tree.watch.budget.started.elapsed(), ..self.report() };
            tree.watch.observer.progress(&report);
            let seen_to_the_end =
                |line: &Line| line.win_in().is_some_and(|plies| plies.unsigned_abs() + 4 <= self.depth);
            let patience = 150 - 10 * self.settled.min(8);
            if self.depth >= self.limits.depth
                || (self.limits.depth == super::MAX_DEPTH && report.lines.iter().all(seen_to_the_end))
                || self.limits.aim.is_some_and(|aim| report.elapsed >= aim * patience / 100)
            {
                return true;
            }
        }
    }

    /// Searches one ply deeper, and says whether that was completed.
    fn iterate(&mut self, tree: &mut Tree<impl Cpu>) -> bool {
        let wanted = self.limits.lines.min(self.candidates.len());
        let mut fresh: Vec<Candidate> = Vec::with_capacity(wanted + 1);
        for (place, candidate) in self.candidates.iter().enumerate() {
            let to_beat = (place >= wanted).then(|| fresh[wanted - 1].appeal());
            let found = self.search_move(tree, candidate, place, to_beat);
            if tree.watch.stopped {
                break;
            }
            if let Some(found) = found {
                fresh.push(found);
                fresh.sort_by_key(|candidate| Reverse(candidate.appeal()));
            }
        }
        // Once the old best lines have been searched again, anything that beat them is worth keeping.
        if fresh.len() >= wanted {
            self.candidates.retain(|old| fresh.iter().all(|new| new.line.moves[0] != old.line.moves[0]));
            self.candidates.splice(..0, fresh);
        }
        !tree.watch.stopped
    }

    /// The move with its exact score, unless its appeal is no more than `to_beat`.
    fn search_move(
        &self,
        tree: &mut Tree<impl Cpu>,
        old: &Candidate,
        place: usize,
        to_beat: Option<Score>,
    ) -> Option<Candidate> {
        let (mv, depth) = (old.line.moves[0], self.depth as i32);
        let child = tree.child(&tree.root, mv);
        let floor = to_beat.map_or(-INFINITE, |appeal| appeal - if score::is_decisive(appeal) { 0 } else { old.whim });
        if to_beat.is_some() {
            let reduced = (depth >= 4 && place >= self.limits.lines + 2).then_some(depth - 1);
            if reduced
                .into_iter()
                .chain([depth])
                .any(|depth| -tree.search::<false>(&child, depth, -floor - 1, -floor) <= floor)
            {
                return None;
            }
        }

        // A narrow window round the expected score is quicker, and is widened if the score falls outside.
        let expected = if to_beat.is_some() { floor } else { old.line.score };
        let mut width = if depth < 4 { INFINITE } else { 18 };
        let (mut alpha, mut beta) = ((expected - width).max(floor), (expected + width).min(INFINITE));
        loop {
            let score = -tree.search::<true>(&child, depth, -beta, -alpha);
            width = (width * 2).min(INFINITE);
            if tree.watch.stopped || score <= floor {
                return None;
            } else if score <= alpha {
                alpha = (score - width).max(floor);
            } else if score >= beta {
                beta = (score + width).min(INFINITE);
            } else {
                let moves = [&[mv], tree.reply_line()].concat();
                return Some(Candidate { line: Line { moves, score }, whim: old.whim });
            }
        }
    }
}
