//! A position as the network sees it.

use bytemuck::{Pod, Zeroable};

use crate::board::{Bitboard, Color, Position};

const MAN: i32 = 100;
const KING: i32 = 230;
/// The squares of the first, third, fifth and seventh rank, for both sides.
const ODD_RANKS: u64 = 0x0F0F_0F0F_0F0F_0F0F;

/// The men, then the kings. The low half of a word is the side to move's and the high half the other side's, with a
/// bit for each square. The board is turned for Black, so the side to move always plays up it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Inputs(pub [u64; 2]);

impl Inputs {
    /// The number of kinds of position, each of which has later layers of its own.
    pub const KINDS: usize = 8;

    /// The inputs of a position.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let black = position.turn() == Color::Black;
        let word = |own: Bitboard, foe: Bitboard| {
            let word = u64::from(own.packed()) | u64::from(foe.packed()) << 32;
            std::hint::select_unpredictable(black, word.reverse_bits().rotate_left(32), word)
        };
        let (pieces, kings) = (word(position.own(), position.foe()), word(position.kings(), position.kings()));
        Self([pieces & !kings, pieces & kings])
    }

    /// The worth of the pieces, wherever they stand.
    #[inline(always)]
    pub fn material(self) -> i32 {
        let lead = |word: u64| (word as u32).count_ones() as i32 - (word >> 32).count_ones() as i32;
        MAN * lead(self.0[0]) + KING * lead(self.0[1])
    }

    /// The kind of position: by who has a king or, if nobody has, by the number of men and who has the opposition.
    /// That is a parity, which a small network cannot work out for itself.
    #[inline(always)]
    pub fn kind(self) -> usize {
        let [men, kings] = self.0;
        if kings != 0 {
            return usize::from(kings as u32 != 0) + 2 * usize::from(kings >> 32 != 0) - 1;
        }
        let opposition = (men & ODD_RANKS).count_ones() as usize % 2;
        match men.count_ones() {
            ..=10 => 3 + opposition,
            11..=16 => 5 + opposition,
            _ => 7,
        }
    }
}
