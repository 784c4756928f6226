//! The totals of a table.

use crate::board::Position;
use crate::endgame::index::Placements;
use crate::endgame::{Material, Value};

/// How the positions of a material end for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The positions won.
    pub won: u64,
    /// The positions drawn.
    pub drawn: u64,
    /// The positions lost.
    pub lost: u64,
    /// The plies of the longest win.
    pub longest: u64,
    /// The first entry that takes so long.
    pub(super) longest_entry: u64,
}

impl Summary {
    /// Counts an entry that comes after all those counted.
    #[inline(always)]
    pub(super) fn count(&mut self, entry: usize, value: Value) {
        self.won += u64::from(value.is_win());
        self.drawn += u64::from(value == Value::DRAW);
        self.lost += u64::from(value.is_loss());
        if value.is_win() & (u64::from(value.0) > self.longest) {
            (self.longest, self.longest_entry) = (value.0.into(), entry as u64);
        }
    }

    /// The totals of these entries and of `later` ones.
    pub(super) fn and(self, later: Self) -> Self {
        let longer = if later.longest > self.longest { later } else { self };
        Self { won: self.won + later.won, drawn: self.drawn + later.drawn, lost: self.lost + later.lost, ..longer }
    }

    /// A position, with White to move, that has the longest win of the material summed up here.
    pub fn longest_win(&self, material: Material) -> Option<Position> {
        let (entry, mut found) = (self.longest_entry as usize, None);
        Placements::new(material).each(entry..entry.saturating_add(1), |_, position| found = Some(*position));
        found.filter(|_| self.won > 0)
    }
}
