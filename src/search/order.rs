//! Which move to try first.

use smallvec::SmallVec;

use crate::board::{Move, Position, Square};

const LIMIT: i32 = 1 << 13;

/// How often each step has been the best of late.
#[derive(Clone)]
pub(super) struct History {
    /// By side, start and end.
    steps: [[[i16; Square::BITS]; Square::BITS]; 2],
}

impl History {
    pub(super) fn new() -> Self {
        Self { steps: [[[0; Square::BITS]; Square::BITS]; 2] }
    }

    #[inline(always)]
    fn merit(&self, position: &Position, mv: Move) -> i32 {
        self.steps[position.turn() as usize][mv.from().bit()][mv.to().bit()].into()
    }

    /// Moves a step's merit towards the limit on the side of `bonus`, by less the nearer it is.
    #[inline(always)]
    pub(super) fn reward(&mut self, position: &Position, mv: Move, bonus: i32) {
        let merit = &mut self.steps[position.turn() as usize][mv.from().bit()][mv.to().bit()];
        *merit += (bonus - i32::from(*merit) * bonus.abs() / LIMIT) as i16;
    }
}

/// Hands out the places of moves in their list, best first. It sorts lazily, as the first move is often the last.
pub(super) struct Order {
    /// A merit above a 16-bit place. The first `given` have been handed out.
    keys: SmallVec<[i32; 64]>,
    given: usize,
}

impl Order {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { keys: SmallVec::new(), given: 0 }
    }

    /// `first` is the place of the move that the hash table suggests.
    #[inline(always)]
    pub(super) fn rank(&mut self, position: &Position, moves: &[Move], first: usize, history: &History) {
        for (place, &mv) in moves.iter().enumerate() {
            let merit = if mv.is_capture() {
                (mv.captured().len() + 2 * (mv.captured() & position.kings()).len()) as i32
            } else {
                history.merit(position, mv)
            };
            self.keys.push(std::hint::select_unpredictable(place == first, 2 * LIMIT, merit) << 16 | place as i32);
        }
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<usize> {
        let (best, rest) = self.keys[self.given..].split_first_mut()?;
        for key in rest {
            (*best, *key) = ((*best).max(*key), (*best).min(*key));
        }
        self.given += 1;
        Some(*best as usize & 0xFFFF)
    }

    /// The places handed out before the latest.
    #[inline(always)]
    pub(super) fn passed_over(&self) -> impl Iterator<Item = usize> {
        self.keys[..self.given - 1].iter().map(|key| *key as usize & 0xFFFF)
    }
}
