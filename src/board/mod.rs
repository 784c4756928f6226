//! Squares, positions and legal moves.

mod bitboard;
mod captures;
mod movegen;
mod moves;
mod perft;
mod position;
mod routes;
mod setup;
mod square;

pub use bitboard::{Bitboard, Direction};
pub use moves::{Move, MoveList};
pub use position::{Color, Piece, Position};
pub use routes::Route;
pub use setup::{MAX_PIECES, Setup, SetupError};
pub use square::Square;
