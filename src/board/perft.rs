//! Counting the positions at a given depth, the usual test of a move generator.

use super::{MoveList, Position};
use crate::cpu::{Cpu, with_best_cpu};

/// Trees no deeper than this are counted without a look at the caller. Even with many kings that takes milliseconds.
const UNBROKEN_DEPTH: u32 = 4;

impl Position {
    /// The number of move sequences `depth` plies long.
    pub fn perft(&self, depth: u32) -> u64 {
        self.perft_while(depth, &mut || true).unwrap_or_default()
    }

    /// [`Position::perft`], or `None` as soon as `keep_going`, which is called often, says no.
    pub fn perft_while(&self, depth: u32, keep_going: &mut impl FnMut() -> bool) -> Option<u64> {
        match depth {
            0 => Some(1),
            1 => Some(self.count_moves().into()),
            2..=UNBROKEN_DEPTH => Some(with_best_cpu!(|cpu| count(cpu, self, depth))),
            _ => self
                .legal_moves()
                .iter()
                .map(|&mv| if keep_going() { self.play(mv).perft_while(depth - 1, keep_going) } else { None })
                .sum(),
        }
    }
}

fn count(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        || {
            let mut leaves = 0;
            if depth > 2 {
                let mut moves = MoveList::new();
                position.list_moves(&mut moves);
                for &mv in &moves {
                    leaves += count(cpu, &position.play(mv), depth - 1);
                }
            } else if position.must_capture() {
                let mut moves = MoveList::new();
                position.list_captures(&mut moves);
                for &mv in &moves {
                    leaves += u64::from(position.play(mv).count_moves());
                }
            } else {
                position.each_step(
                    #[inline(always)]
                    |mv| leaves += u64::from(position.play(mv).count_moves()),
                );
            }
            leaves
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Baseline;

    #[test]
    fn counts_from_the_start_match_the_published_ones() {
        let known = [1, 7, 49, 302, 1469, 7482, 37986, 190146, 929899, 4570586, 22444032, 110917189, 544770444];
        for (depth, leaves) in (0..).zip(known) {
            assert_eq!(Position::START.perft(depth), leaves, "depth {depth}");
        }
    }

    #[test]
    fn a_processor_without_wide_instructions_counts_the_same() {
        assert_eq!(count(Baseline, &Position::START, 8), 929899);
    }

    #[test]
    fn a_count_can_be_given_up() {
        assert_eq!(Position::START.perft_while(30, &mut || false), None);
    }
}
