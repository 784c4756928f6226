//! What a quiet position is worth, in hundredths of a man, to the side to move: its material, and what a small
//! network has learned to add to that. docs/engine.md describes the network and its training.

mod evaluator;
mod inputs;
pub mod network;

pub use evaluator::Evaluator;
pub use inputs::Inputs;
pub use network::Network;

use crate::board::Position;

/// The worth of the pieces, wherever they stand.
#[inline(always)]
pub fn material(position: &Position) -> i32 {
    Inputs::of(position).material()
}
