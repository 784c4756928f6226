//! The 32 dark squares.

use std::fmt;

/// A dark square, held as its bit in a [`Bitboard`](super::Bitboard).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The length of a table indexed by [`Square::bit`].
    pub const BITS: usize = 64;

    /// Every square, in the order a1, c1, e1, g1, b2, ... h8.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..32).map(Self::from_index)
    }

    /// The square at `index` (below 32) in [`Square::all`].
    pub const fn from_index(index: usize) -> Self {
        Self((index + (index + 4) / 8) as u8)
    }

    /// The square on a file and a rank, both counted from 0, unless it is light or off the board.
    pub const fn from_coordinates(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 && (file + rank).is_multiple_of(2) {
            Some(Self::from_index((rank * 4 + file / 2) as usize))
        } else {
            None
        }
    }

    /// The square with a PDN number: 1 is b8 and 32 is g1.
    pub fn from_number(number: u32) -> Option<Self> {
        let index = number.checked_sub(1).filter(|index| *index < 32)? as usize;
        Some(Self::from_index((7 - index / 4) * 4 + index % 4))
    }

    #[inline(always)]
    pub(super) const fn from_bit(bit: u32) -> Self {
        Self(bit as u8)
    }

    /// Its bit in a bitboard. The mask spares tables their bounds check.
    #[inline(always)]
    pub const fn bit(self) -> usize {
        self.0 as usize % Self::BITS
    }

    /// Its place in [`Square::all`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 - (self.0 + 4) / 9) as usize
    }

    /// The rank, from 0.
    pub const fn rank(self) -> u8 {
        (self.index() / 4) as u8
    }

    /// The file, from 0.
    pub const fn file(self) -> u8 {
        (self.index() % 4) as u8 * 2 + self.rank() % 2
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
