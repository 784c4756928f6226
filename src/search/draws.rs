//! The draw rules, as data that the game hands over. Repetition is left to those who know the earlier positions.

use crate::board::{Bitboard, Move, Position};
use crate::endgame::Value;

/// The limits of a rule set. docs/rules.md explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRules {
    /// Plies of king moves without a capture.
    pub king_plies: u16,
    /// Moves of three or more kings against a lone king.
    pub three_kings_moves: u16,
    /// Moves of the stronger side under the main-road and two-piece rules.
    pub lone_king_moves: u16,
    /// Whether the three pieces against a king on the main road must include a king.
    pub main_road_needs_king: bool,
    /// Whether the two-piece rule holds.
    pub two_pieces: bool,
    /// Plies of unchanged balance with four or five pieces, and with six or seven, if that rule holds.
    pub balance_plies: Option<(u16, u16)>,
}

/// How far a game has gone towards the draw rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// King moves in a row without a capture.
    pub king_plies: u16,
    /// Plies since the last capture or crowning.
    pub balance_plies: u16,
    /// The five-move count.
    pub lone_king_moves: u16,
}

/// The pieces of a side that faces a lone king, and that king.
#[inline(always)]
fn against_lone_king(position: &Position) -> Option<(Bitboard, Bitboard)> {
    let lone = |side: Bitboard| side.len() == 1 && (side & position.kings()).any();
    if lone(position.foe()) {
        Some((position.own(), position.foe()))
    } else if lone(position.own()) {
        Some((position.foe(), position.own()))
    } else {
        None
    }
}

impl DrawRules {
    /// The default rule set, for Rust callers that have no game to ask.
    pub const BULGARIAN: Self = Self {
        king_plies: 30,
        three_kings_moves: 15,
        lone_king_moves: 5,
        main_road_needs_king: false,
        two_pieces: false,
        balance_plies: None,
    };

    /// The counts after `mv` has turned `before` into `after`.
    #[inline(always)]
    pub fn advance(&self, counts: Counts, before: &Position, mv: Move, after: &Position) -> Counts {
        // No rule runs without a king, and the crowning that brings one starts the balance afresh.
        if before.kings().is_empty() || mv.is_capture() {
            return Counts::default();
        }
        let stronger_moved = before.own().len() > 1;
        Counts {
            king_plies: if before.kings().contains(mv.from()) { counts.king_plies.saturating_add(1) } else { 0 },
            balance_plies: if before.promotes(mv) { 0 } else { counts.balance_plies.saturating_add(1) },
            lone_king_moves: if self.counts_five(after) {
                counts.lone_king_moves.saturating_add((stronger_moved && self.counts_five(before)).into())
            } else {
                0
            },
        }
    }

    /// Whether a position in which the side to move has a move is drawn. `solved` gives its value where that matters.
    #[inline(always)]
    pub fn is_draw(&self, position: &Position, counts: Counts, solved: impl FnOnce() -> Option<Value>) -> bool {
        if position.kings().is_empty() {
            return false;
        }
        let two_lone_kings = position.occupied() == position.kings() && position.occupied().len() == 2;
        self.plies_left(position, counts) == 0
            || ((two_lone_kings || counts.lone_king_moves >= self.lone_king_moves) && solved() == Some(Value::DRAW))
    }

    /// The plies until a rule that can end a won game does so, if no count starts again.
    #[inline(always)]
    pub fn plies_left(&self, position: &Position, counts: Counts) -> u16 {
        let king_moves = self.king_plies.saturating_sub(counts.king_plies);
        self.balance_left(position, counts).map_or(king_moves, |balance| balance.min(king_moves))
    }

    /// The plies within which every win is safe from the counts, whatever is captured or crowned on the way.
    #[inline(always)]
    pub fn safe_plies(&self, position: &Position, counts: Counts) -> u16 {
        let after_change = self.balance_plies.map_or(u16::MAX, |(few, more)| few.min(more));
        self.plies_left(position, counts).min(self.three_kings_moves.saturating_mul(2)).min(after_change)
    }

    /// The plies left under the rules that count from the last change of balance, if one is running.
    #[inline(always)]
    pub fn balance_left(&self, position: &Position, counts: Counts) -> Option<u16> {
        let kings = position.kings();
        let three_kings =
            against_lone_king(position).filter(|&(strong, _)| (strong & kings).len() >= 3).map(|(strong, _)| {
                let moved_first = (strong == position.own()) == counts.balance_plies.is_multiple_of(2);
                self.three_kings_moves.saturating_mul(2).saturating_sub(moved_first.into())
            });
        let both_have_kings = (position.own() & kings).any() && (position.foe() & kings).any();
        let balance = match (self.balance_plies, position.occupied().len()) {
            (Some((limit, _)), 4 | 5) | (Some((_, limit)), 6 | 7) if both_have_kings => Some(limit),
            _ => None,
        };
        let limit = match (three_kings, balance) {
            (Some(a), Some(b)) => a.min(b),
            (a, b) => a.or(b)?,
        };
        Some(limit.saturating_sub(counts.balance_plies))
    }

    /// Whether the five-move count runs in a position.
    #[inline(always)]
    fn counts_five(&self, position: &Position) -> bool {
        against_lone_king(position).is_some_and(|(strong, lone)| {
            let has_king = (strong & position.kings()).any();
            match strong.len() {
                3 => (lone & Bitboard::MAIN_ROAD).any() && (has_king || !self.main_road_needs_king),
                2 => self.two_pieces && has_king,
                _ => false,
            }
        })
    }
}
