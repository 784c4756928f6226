//! How many kings and men each side has.

use std::fmt;

use super::index::choose;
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

    /// Each [`Material::ending`] of at most `pieces` pieces, after all that it leads to.
    pub fn endings(pieces: u32) -> impl Iterator<Item = Self> {
        Self::up_to(pieces).into_iter().filter(|&material| material == material.ending())
    }

    /// The number of pieces on the board.
    #[inline(always)]
    pub const fn pieces(self) -> u32 {
        self.own.pieces() + self.foe.pieces()
    }

    /// The number of ways to place the pieces.
    pub fn positions(self) -> u64 {
        let choose = |n: usize, k: u8| choose(n, k.into()) as u64;
        let Self { own, foe } = self;
        // Men on their owner's first rank are never in the other side's way.
        let men = |at_home: u8| {
            let out = own.men - at_home;
            choose(4, at_home) * choose(24, out) * choose(28 - usize::from(out), foe.men)
        };
        let free = 32 - usize::from(own.men + foe.men);
        (0..=own.men).map(men).sum::<u64>() * choose(free, own.kings) * choose(free - usize::from(own.kings), foe.kings)
    }

    /// The same armies with the other side to move.
    pub const fn swapped(self) -> Self {
        Self { own: self.foe, foe: self.own }
    }

    /// The one of this and its [`Material::swapped`] that stands for both: the stronger side comes first.
    #[inline(always)]
    pub fn ending(self) -> Self {
        if (self.own.pieces(), self.own.kings) >= (self.foe.pieces(), self.foe.kings) { self } else { self.swapped() }
    }

    /// This material and, unless the armies are equal, its [`Material::swapped`].
    pub fn both_turns(self) -> impl Iterator<Item = Self> {
        [self, self.swapped()].into_iter().take(if self.own == self.foe { 1 } else { 2 })
    }

    /// A number below `base` to the fourth that no other material has, if every count is below `base`.
    #[inline(always)]
    pub(super) fn number(self, base: u32) -> usize {
        let digit = |number: usize, count: u8| number * base as usize + usize::from(count);
        digit(digit(digit(self.own.kings.into(), self.own.men), self.foe.kings), self.foe.men)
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
