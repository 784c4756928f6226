//! An unchecked arrangement of pieces, and the checks that make it a position.

use thiserror::Error;

use super::{Bitboard, Color, Piece, Position, Square};

/// The most pieces that one side can have.
pub const MAX_PIECES: u32 = 12;

/// Why an arrangement is not a position.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum SetupError {
    /// A square is given twice.
    #[error("{0} is given twice: a square holds one piece")]
    SquareTwice(Square),
    /// A side has more than [`MAX_PIECES`].
    #[error("{} has {} pieces: a side has at most {MAX_PIECES}", .0.name(), .1)]
    TooManyPieces(Color, u32),
    /// A man stands where it would have been crowned.
    #[error("the {color} man on {square} stands on the rank that crowns it: make it a king (K{square})", color = .0.name(), square = .1)]
    UncrownedMan(Color, Square),
}

/// Pieces being put on a board.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    sides: [Bitboard; 2],
    kings: Bitboard,
}

impl Setup {
    /// Puts a piece on an empty square.
    pub fn put(&mut self, square: Square, piece: Piece) -> Result<(), SetupError> {
        if (self.sides[0] | self.sides[1]).contains(square) {
            return Err(SetupError::SquareTwice(square));
        }
        self.sides[piece.color as usize] |= Bitboard::of(square);
        if piece.king {
            self.kings |= Bitboard::of(square);
        }
        Ok(())
    }

    /// The position with `turn` to move.
    pub fn finish(self, turn: Color) -> Result<Position, SetupError> {
        for color in [Color::White, Color::Black] {
            let pieces = self.sides[color as usize];
            if pieces.len() > MAX_PIECES {
                return Err(SetupError::TooManyPieces(color, pieces.len()));
            }
            let uncrowned = (pieces - self.kings) & color.crown_rank();
            if uncrowned.any() {
                return Err(SetupError::UncrownedMan(color, uncrowned.first()));
            }
        }
        Ok(Position::from_parts(self.sides[turn as usize], self.sides[turn.opponent() as usize], self.kings, turn))
    }
}
