//! How many kings and men each side has.

use std::fmt;

use crate::board::{Bitboard, Position};

/// One side's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Army {
    /// The number of kings.
    pub kings: u8,
    /// The number of men.
    pub men: u8,
}

impl Army {
    #[inline(always)]
    fn of(pieces: Bitboard, kings: Bitboard) -> Self {
        Self { kings: (pieces & kings).len() as u8, men: (pieces - kings).len() as u8 }
    }

    /// The number of kings and men.
    #[inline(always)]
    pub const fn pieces(self) -> u32 {
        (self.kings + self.men) as u32
    }

    /// Every army of `pieces` pieces.
    fn all(pieces: u8) -> impl Iterator<Item = Self> + Clone {
        (0..=pieces).map(move |men| Self { kings: pieces - men, men })
    }

    /// Whether losses and crownings can turn this army into `other`.
    const fn can_become(self, other: Self) -> bool {
        other.men <= self.men && other.pieces() <= self.pieces()
    }
}

/// The armies of the side to move and of the side that waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material {
    /// The side to move.
    pub own: Army,
    /// The side that waits.
    pub foe: Army,
}

impl Material {
    /// The material of a position.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        Self { own: Army::of(position.own(), position.kings()), foe: Army::of(position.foe(), position.kings()) }
    }

    /// Every material of at most `pieces` pieces in which both sides have one. Each comes after all that it leads
    /// to, apart from its own [`Material::swapped`].
    pub fn up_to(pieces: u32) -> Vec<Self> {
        let mut all = Vec::new();
        for own in (1..pieces as u8).flat_map(Army::all) {
            all.extend((1..=(pieces - own.pieces()) as u8).flat_map(Army::all).map(|foe| Self { own, foe }));
        }
        all.sort_by_key(|material| (material.pieces(), material.own.men + material.foe.men));
        all
    }

    /// The number of pieces on the board.
    #[inline(always)]
    pub const fn pieces(self) -> u32 {
        self.own.pieces() + self.foe.pieces()
    }

    /// The same armies with the other side to move.
    pub const fn swapped(self) -> Self {
        Self { own: self.foe, foe: self.own }
    }

    /// Whether a game can go from this material to `other`, with either side to move.
    pub fn leads_to(self, other: Self) -> bool {
        [other, other.swapped()].iter().any(|next| self.own.can_become(next.own) && self.foe.can_become(next.foe))
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}K+{}m v {}K+{}m", self.own.kings, self.own.men, self.foe.kings, self.foe.men)
    }
}
