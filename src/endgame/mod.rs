//! Solved endings: the exact result of a position, with the draw counts ignored.

mod index;
mod material;
mod memory;
mod prober;
mod solve;
mod value;

pub use index::Layout;
pub use material::{Army, Material};
pub use memory::{MEMORY_PIECES, prepare, table};
pub use prober::Prober;
pub use solve::Table;
pub use value::Value;
