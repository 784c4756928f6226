//! The result of a solved position.

/// A draw, or the plies until the loser has no move: odd if the side to move wins, even if it loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(pub(super) u8);

impl Value {
    /// Neither side can force a win.
    pub const DRAW: Self = Self(u8::MAX);
    /// The side to move has no move.
    pub const LOST: Self = Self(0);

    /// The longest win that a table may hold. Distances stop growing just past it, but wins stay wins.
    pub const LONGEST_WIN: u8 = 251;

    /// The game ends in `plies` under best play.
    #[inline(always)]
    pub const fn ends_in(plies: u8) -> Self {
        assert!(plies < u8::MAX, "a distance does not fit in a byte");
        Self(plies)
    }

    /// The plies to the end, unless it is a draw.
    #[inline(always)]
    pub const fn plies(self) -> Option<u8> {
        if self.0 == u8::MAX { None } else { Some(self.0) }
    }

    /// Whether the side to move wins.
    #[inline(always)]
    pub const fn is_win(self) -> bool {
        self.0 % 2 == 1 && self.0 != u8::MAX
    }

    /// Whether the side to move loses.
    #[inline(always)]
    pub const fn is_loss(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// The value, for its player, of the move that leads to a position with this value.
    #[inline(always)]
    pub const fn before_move(self) -> Self {
        match self.0 {
            u8::MAX => self,
            254 => Self(253),
            plies => Self(plies + 1),
        }
    }

    /// Higher is better for the side to move: quick wins, slow wins, draws, slow losses, quick losses.
    #[inline(always)]
    pub const fn merit(self) -> i32 {
        let haste = u8::MAX as i32 - self.0 as i32;
        if self.is_loss() { -haste } else { haste }
    }

    /// The better of two values for the side to move.
    #[inline(always)]
    pub const fn best(self, other: Self) -> Self {
        if other.merit() > self.merit() { other } else { self }
    }
}
