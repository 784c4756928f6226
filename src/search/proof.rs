//! Whether a win in a solved ending survives the draw counts.
//!
//! The tables ignore the counts. A win that is shorter than what they leave is safe. Any other needs a proof: a
//! winning move for the attacker and every move of the defender, until the rest of the way is short enough.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::watch::Watch;
use super::{Counts, DrawRules, Root};
use crate::board::{Move, Position};
use crate::endgame::{Prober, Value};

/// The most positions remembered, which keeps each map near 10 MB.
const CAPACITY: usize = 220_000;
/// No proof is followed further, which bounds the stack.
const MAX_PLIES: usize = 400;

/// The counts that can take a win away. A win holds with any lower counts, and a failure with any higher ones.
#[derive(Clone, Copy)]
struct Spent {
    king_plies: u16,
    balance_plies: u16,
}

impl Spent {
    fn within(self, other: Self) -> bool {
        self.king_plies <= other.king_plies && self.balance_plies <= other.balance_plies
    }
}

/// The wins proved so far, with their lengths. Kept from move to move, they make sure that a win once announced is
/// carried through however little time is left.
#[derive(Default)]
pub(super) struct Proofs {
    rules: Option<DrawRules>,
    /// The positions that the game had seen twice, which these proofs keep away from.
    avoided: Vec<Position>,
    /// The position after the last winning move given. While a game follows a proof the win gets ever shorter, so
    /// it cannot come back to a position that it has passed since.
    followed: Option<Position>,
    wins: HashMap<u64, SmallVec<[(Spent, u16); 2]>>,
}

/// What the counts leave of a won position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The winner can end the game within this many plies.
    Wins(u16),
    /// The loser can reach a draw.
    Drawn,
    /// Time or memory ran out.
    Unknown,
}

/// Proves the wins that follow from one root.
pub(super) struct Prover<'a, 'w> {
    rules: DrawRules,
    proofs: &'a mut Proofs,
    failures: HashMap<u64, SmallVec<[Spent; 4]>>,
    seen_twice: Vec<Position>,
    path: Vec<Position>,
    prober: Prober,
    watch: &'a mut Watch<'w>,
}

impl<'a, 'w> Prover<'a, 'w> {
    pub(super) fn new(root: &Root, proofs: &'a mut Proofs, watch: &'a mut Watch<'w>) -> Self {
        let seen_twice = root.seen_twice();
        let following = proofs.followed.is_some_and(|last| last == root.position || root.earlier.last() == Some(&last));
        if proofs.rules != Some(root.rules)
            || !(following || seen_twice.iter().all(|seen| proofs.avoided.contains(seen)))
        {
            *proofs = Proofs { rules: Some(root.rules), avoided: seen_twice.clone(), ..Proofs::default() };
        }
        let (failures, path, prober) = (HashMap::new(), Vec::new(), root.prober.clone());
        Self { rules: root.rules, proofs, failures, seen_twice, path, prober, watch }
    }

    /// Makes room, at the cost of all that was proved, if little is left.
    pub(super) fn make_room(&mut self) {
        if self.proofs.wins.len() > CAPACITY / 2 {
            self.proofs.wins.clear();
        }
    }

    /// Notes the position after a move that is proved to win.
    pub(super) fn follow(&mut self, next: Position) {
        self.proofs.followed = Some(next);
    }

    /// The value of a position with the counts ignored.
    pub(super) fn value(&mut self, position: &Position) -> Option<Value> {
        self.prober.probe(position, &mut || self.watch.may_solve())
    }

    /// The moves of a position, best first, each with the value of the position after it.
    pub(super) fn moves(&mut self, position: &Position) -> Option<Vec<(Move, Value)>> {
        let valued = position.legal_moves().into_iter().map(|mv| Some((mv, self.value(&position.play(mv))?)));
        let mut moves: Vec<_> = valued.collect::<Option<_>>()?;
        moves.sort_by_key(|(_, value)| value.merit());
        Some(moves)
    }

    /// The verdict as far as it is known without a search.
    pub(super) fn recall(&mut self, position: &Position, counts: Counts, value: Value) -> Verdict {
        let Some(plies) = value.plies() else { return Verdict::Drawn };
        if plies == 0 {
            return Verdict::Wins(0);
        }
        if self.rules.plies_left(position, counts) == 0 || self.seen_twice.contains(position) {
            return Verdict::Drawn;
        }
        if u16::from(plies) <= self.rules.safe_plies(position, counts) && !self.may_repeat(position, plies) {
            return Verdict::Wins(plies.into());
        }
        let (key, spent) = (position.key(), self.spent(position, counts));
        let proofs = self.proofs.wins.get(&key).into_iter().flatten();
        if let Some(plies) = proofs.filter(|(proved, _)| spent.within(*proved)).map(|(_, plies)| *plies).min() {
            return Verdict::Wins(plies);
        }
        let failed = self.failures.get(&key).into_iter().flatten().any(|failed| failed.within(spent));
        if failed { Verdict::Drawn } else { Verdict::Unknown }
    }

    /// The verdict, searching for it if need be.
    pub(super) fn prove(&mut self, position: &Position, counts: Counts, value: Value) -> Verdict {
        let known = self.recall(position, counts, value);
        let full = self.proofs.wins.len().max(self.failures.len()) >= CAPACITY || self.path.len() >= MAX_PLIES;
        if known != Verdict::Unknown || full || self.watch.tick() {
            return known;
        }
        // Coming back to a position with higher counts gains the attacker nothing.
        if self.path.contains(position) {
            return Verdict::Drawn;
        }
        self.path.push(*position);
        let verdict = self.prove_moves(position, counts, value.is_win());
        self.path.pop();

        let spent = self.spent(position, counts);
        match verdict {
            Verdict::Wins(plies) => {
                let proofs = self.proofs.wins.entry(position.key()).or_default();
                proofs.retain(|(old, longer)| !(old.within(spent) && *longer >= plies));
                proofs.push((spent, plies));
            }
            Verdict::Drawn => {
                let failures = self.failures.entry(position.key()).or_default();
                failures.retain(|old| !spent.within(*old));
                failures.push(spent);
            }
            Verdict::Unknown => {}
        }
        verdict
    }

    fn prove_moves(&mut self, position: &Position, counts: Counts, attacking: bool) -> Verdict {
        let Some(moves) = self.moves(position) else { return Verdict::Unknown };
        let mut longest = 0;
        for (mv, value) in moves.into_iter().take_while(|(_, value)| !attacking || value.is_loss()) {
            let next = position.play(mv);
            match self.prove(&next, self.rules.advance(counts, position, mv, &next), value) {
                Verdict::Wins(plies) if attacking => return Verdict::Wins(plies + 1),
                Verdict::Wins(plies) => longest = longest.max(plies),
                Verdict::Drawn if attacking => {}
                verdict => return verdict,
            }
        }
        if attacking { Verdict::Drawn } else { Verdict::Wins(longest + 1) }
    }

    fn spent(&self, position: &Position, counts: Counts) -> Spent {
        let balance_runs = self.rules.balance_left(position, counts).is_some();
        Spent { king_plies: counts.king_plies, balance_plies: if balance_runs { counts.balance_plies } else { 0 } }
    }

    /// Whether the shortest win could pass through a position that the game has seen twice.
    fn may_repeat(&mut self, position: &Position, plies: u8) -> bool {
        let fixed = |position: &Position| (position.occupied() - position.kings(), position.kings().len());
        (0..self.seen_twice.len()).any(|place| {
            let twice = self.seen_twice[place];
            fixed(&twice) == fixed(position)
                && self.proofs.avoided.contains(&twice)
                && self.value(&twice).is_none_or(|value| value.plies().is_some_and(|end| end < plies))
        })
    }
}
