//! Looking a position up.

use super::{MEMORY_PIECES, Material, Value, memory};
use crate::board::Position;

/// One thread's way into the solved endings.
#[derive(Clone, Default)]
pub struct Prober {}

impl Prober {
    /// Whether it is worth probing a position. This is cheap enough for every node of a search.
    #[inline(always)]
    pub fn covers(&self, position: &Position) -> bool {
        position.occupied().len() <= MEMORY_PIECES
    }

    /// The value of a position in which the side that waits has a piece, if it is known. An ending that is not yet
    /// in memory is solved for as long as `keep_going` says yes.
    #[inline(always)]
    pub fn probe(&mut self, position: &Position, keep_going: &mut dyn FnMut() -> bool) -> Option<Value> {
        if position.own().is_empty() {
            return Some(Value::LOST);
        }
        if position.foe().is_empty() || !self.covers(position) {
            return None;
        }
        Some(memory::table(Material::of(position), keep_going)?.get(position))
    }
}
