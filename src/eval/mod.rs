//! What a quiet position is worth, in hundredths of a man, to the side to move.

use crate::board::{Bitboard, Direction, Position};

const MAN: i32 = 100;
const KING: i32 = 250;
/// c3, e3, d4, f4, c5, e5, d6 and f6.
const CENTRE: Bitboard = Bitboard(1 << 10 | 1 << 11 | 1 << 15 | 1 << 16 | 1 << 19 | 1 << 20 | 1 << 24 | 1 << 25);
/// c1, e1 and g1, which keep the other side from a king.
const GUARDS: Bitboard = Bitboard(0b1110);
/// Files a to d.
const LEFT: Bitboard = Bitboard(0b0110_0011 * (1 | 1 << 9 | 1 << 18 | 1 << 27));

/// The worth of a position.
#[inline(always)]
pub fn evaluate(position: &Position) -> i32 {
    let (us, them) = (position.turn(), position.turn().opponent());
    let pieces = position.occupied().len() as i32;
    let side = |men: Bitboard, kings: Bitboard, empty: Bitboard| {
        let count = |set: Bitboard| set.len() as i32;
        let advanced =
            count(men & Bitboard::rank(4)) + 2 * count(men & Bitboard::rank(5)) + 4 * count(men & Bitboard::rank(6));
        let steps = count(men.step(Direction::UpLeft) & empty) + count(men.step(Direction::UpRight) & empty);
        MAN * count(men)
            + KING * count(kings)
            + 20 * count(kings & Bitboard::MAIN_ROAD).min(1)
            + 5 * count(men & CENTRE)
            + count(men & GUARDS) * pieces / 3
            + advanced * (26 - pieces) / 4
            + 2 * steps
            - 2 * (count(men & LEFT) - count(men - LEFT)).abs()
    };
    let (own, foe, kings, empty) = (position.own(), position.foe(), position.kings(), position.empty());
    let score = side(us.view(own - kings), us.view(own & kings), us.view(empty))
        - side(them.view(foe - kings), them.view(foe & kings), them.view(empty));
    // A king holds the draw against a small lead.
    let (leader, trailer) = if score > 0 { (own, foe) } else { (foe, own) };
    if (trailer & kings).any() && leader.len() <= 3 { score / 4 } else { score }
}
