//! Listing and counting the legal moves.

use super::captures::{Captures, king_victim};
use super::{Bitboard, Direction, Move, MoveList, Position};

/// The first jumps of all the men at once, as their landing squares in each direction.
struct Jumps {
    landings: [Bitboard; 4],
    /// The landings from which the capture may go on.
    unfinished: [Bitboard; 4],
}

#[inline(always)]
fn union([a, b, c, d]: [Bitboard; 4]) -> Bitboard {
    a | b | c | d
}

impl Position {
    /// The legal moves, each once.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.list_moves(&mut moves);
        moves
    }

    /// Fills an empty list with the legal moves.
    #[inline(always)]
    pub fn list_moves(&self, moves: &mut MoveList) {
        if self.must_capture() {
            self.list_captures(moves);
        } else {
            self.each_step(
                #[inline(always)]
                |mv| moves.push(mv),
            );
        }
    }

    /// The legal move with the same start, end and captured pieces as a move of any position.
    #[inline(always)]
    pub fn find_legal(&self, mv: Move) -> Option<Move> {
        let (from, to) = (mv.from(), mv.to());
        let man_steps = self.turn().forward().map(|direction| (Bitboard::of(from) & self.own()).step(direction));
        if !mv.is_capture() && ((man_steps[0] | man_steps[1]) & self.empty()).contains(to) {
            return (!self.must_capture()).then(|| Move::new(from, to, Bitboard::EMPTY, self.kings().contains(from)));
        }
        let mut moves = MoveList::new();
        self.list_moves(&mut moves);
        moves.iter().copied().find(|legal| legal.identity() == mv.identity())
    }

    /// Whether the side to move has a capture.
    #[inline(always)]
    pub fn must_capture(&self) -> bool {
        union(self.jumps().landings).any() || self.king_can_capture()
    }

    /// Whether the side to move has a legal move.
    #[inline(always)]
    pub fn can_move(&self) -> bool {
        self.can_step() || self.must_capture()
    }

    /// Whether the side to move has a step, were there no capture.
    #[inline(always)]
    pub fn can_step(&self) -> bool {
        let [left, right] = self.turn().forward();
        let kings = self.own() & self.kings();
        let reach = self.own().step(left) | self.own().step(right) | kings.step_back(left) | kings.step_back(right);
        (reach & self.empty()).any()
    }

    /// Fills an empty list with the captures.
    #[inline(always)]
    pub fn list_captures(&self, moves: &mut MoveList) {
        let Jumps { landings, unfinished } = self.jumps();
        for direction in Direction::ALL {
            for to in landings[direction.index()] {
                let victim = Bitboard::of(to).step_back(direction);
                let from = victim.step_back(direction).first();
                if unfinished[direction.index()].contains(to) {
                    Captures::new(self, from, moves).man_on(Bitboard::of(to), victim);
                } else {
                    moves.push(Move::new(from, to, victim, false));
                }
            }
        }
        for king in self.own() & self.kings() {
            Captures::new(self, king, moves).king_on(king, Bitboard::EMPTY);
        }
    }

    /// Calls `visit` with every step. They are the legal moves when there is no capture.
    #[inline(always)]
    pub fn each_step(&self, mut visit: impl FnMut(Move)) {
        #[expect(clippy::redundant_closure, reason = "a call through `&mut visit` is not inlined")]
        self.each_man_step(
            #[inline(always)]
            |mv| visit(mv),
        );
        for king in self.own() & self.kings() {
            for to in Bitboard::king_steps(king, self.empty()) {
                visit(Move::new(king, to, Bitboard::EMPTY, true));
            }
        }
    }

    /// Calls `visit` with every step of a man.
    #[inline(always)]
    pub fn each_man_step(&self, mut visit: impl FnMut(Move)) {
        for direction in self.turn().forward() {
            for to in (self.own() - self.kings()).step(direction) & self.empty() {
                visit(Move::new(Bitboard::of(to).step_back(direction).first(), to, Bitboard::EMPTY, false));
            }
        }
    }

    /// The number of steps that the kings of the side to move have.
    #[inline(always)]
    pub fn count_king_steps(&self) -> u32 {
        let mut count = 0;
        for king in self.own() & self.kings() {
            count += Bitboard::king_steps(king, self.empty()).len();
        }
        count
    }

    /// The number of legal moves. Steps and single jumps are counted without being listed.
    #[inline(always)]
    pub fn count_moves(&self) -> u32 {
        let Jumps { landings: [a, b, c, d], unfinished } = self.jumps();
        if union(unfinished).any() || self.king_can_capture() {
            let mut moves = MoveList::new();
            self.list_captures(&mut moves);
            return moves.len() as u32;
        }
        let jumps = a.len() + b.len() + c.len() + d.len();
        let men = self.own() - self.kings();
        let [left, right] = self.turn().forward();
        let steps = (men.step(left) & self.empty()).len() + (men.step(right) & self.empty()).len();
        std::hint::select_unpredictable(jumps > 0, jumps, steps + self.count_king_steps())
    }

    #[inline(always)]
    fn jumps(&self) -> Jumps {
        let (men, foe, empty) = (self.own() - self.kings(), self.foe(), self.empty());
        let mut jumps = Jumps { landings: [Bitboard::EMPTY; 4], unfinished: [Bitboard::EMPTY; 4] };
        for direction in Direction::ALL {
            let landings = (men.step(direction) & foe).step(direction) & empty;
            let [left, right] = direction.turns();
            let mut onward = self.turn().crown_rank();
            for next in [direction, left, right] {
                onward |= (empty.step_back(next) & foe).step_back(next);
            }
            jumps.landings[direction.index()] = landings;
            jumps.unfinished[direction.index()] = landings & onward;
        }
        jumps
    }

    #[inline(always)]
    fn king_can_capture(&self) -> bool {
        let mut victims = Bitboard::EMPTY;
        for king in self.own() & self.kings() {
            for direction in Direction::ALL {
                victims |= king_victim(king, direction, self.foe(), self.empty());
            }
        }
        victims.any()
    }
}
