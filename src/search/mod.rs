//! Finding the best move under the game's own rules.

mod deepen;
mod draws;
mod ending;
mod engine;
mod limits;
mod order;
mod proof;
mod root;
mod score;
mod selective;
mod table;
mod tree;
mod watch;

pub use draws::{Counts, DrawRules};
pub use engine::{Engine, Search};
pub use limits::{Clock, LEVELS, Limits, MAX_DEPTH};
pub use root::{Line, Report, Root};
pub use score::Score;
pub use watch::Observer;
