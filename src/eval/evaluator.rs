//! Running the network.

use super::network::{FIRST_ONE, HIDDEN, ONE, OUTPUT_ONE, PRODUCT_SHIFT, SECOND_SHIFT, WIDTH};
use super::{Inputs, Network};
use crate::board::Position;
use crate::cpu::Cpu;

/// The first layer for some inputs.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct FirstLayer {
    sums: [i16; WIDTH],
    inputs: Inputs,
}

/// Evaluates one position after another. It keeps the first layer of the last one with each side to move, and adds
/// only what differs: in a search that is a few pieces, and positions that need no score cost nothing.
pub struct Evaluator<'a> {
    network: &'a Network,
    insight: i32,
    last: [FirstLayer; 2],
}

impl<'a> Evaluator<'a> {
    /// One that adds `insight` percent of the network's judgement to the material.
    pub fn new(network: &'a Network, insight: i32) -> Self {
        Self { network, insight, last: [FirstLayer { sums: network.biases, inputs: Inputs::default() }; 2] }
    }

    /// The worth of a position in which no capture is due.
    #[inline(never)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        cpu.run(
            #[inline(always)]
            || {
                let inputs = Inputs::of(position);
                let first = &mut self.last[position.turn() as usize];
                first.update(self.network, inputs);
                inputs.material() + first.judge(cpu, self.network) * self.insight / 100
            },
        )
    }
}

impl FirstLayer {
    #[inline(always)]
    fn update(&mut self, network: &Network, inputs: Inputs) {
        for (rows, (old, new)) in network.rows.iter().zip(self.inputs.0.into_iter().zip(inputs.0)) {
            let (mut came, mut went) = (new & !old, old & !new);
            while came | went != 0 {
                let (plus, minus) = (&rows[came.trailing_zeros() as usize], &rows[went.trailing_zeros() as usize]);
                for at in 0..WIDTH {
                    self.sums[at] = self.sums[at].wrapping_add(plus[at]).wrapping_sub(minus[at]);
                }
                (came, went) = (came & came.wrapping_sub(1), went & went.wrapping_sub(1));
            }
        }
        self.inputs = inputs;
    }

    #[inline(always)]
    fn judge(&self, cpu: impl Cpu, network: &Network) -> i32 {
        let head = &network.heads[self.inputs.kind()];
        let clipped = |at: usize| self.sums[at].clamp(0, FIRST_ONE) as u16;
        let mut products = [0; WIDTH / 2];
        for (at, product) in products.iter_mut().enumerate() {
            *product = ((clipped(at) * clipped(WIDTH / 2 + at)) >> PRODUCT_SHIFT) as i16;
        }
        // Read back from memory, a pair is spread over a vector for free. The compiler would shuffle registers.
        let pairs = std::hint::black_box(&products).as_chunks().0;
        // Each half of the pairs has sums of its own, so that an addition need not wait for the one before.
        let mut halves: [[[i32; 8]; HIDDEN / 8]; 2] = [bytemuck::must_cast(head.biases), [[0; _]; _]];
        for step in 0..WIDTH / 8 {
            for (half, at) in halves.iter_mut().zip([step, WIDTH / 8 + step]) {
                for (sums, &weights) in half.iter_mut().zip(&head.weights[at]) {
                    *sums = cpu.add_products(*sums, pairs[at], weights);
                }
            }
        }
        let [first, second]: [[i32; HIDDEN]; 2] = bytemuck::must_cast(halves);
        let mut score = 0i32;
        for at in 0..HIDDEN {
            let hidden = (first[at].wrapping_add(second[at]) >> SECOND_SHIFT).clamp(0, 8 * ONE);
            score = score.wrapping_add(hidden.wrapping_mul(head.output[at]));
        }
        score / OUTPUT_ONE
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Bitboard;
    use crate::cpu::{Baseline, with_best_cpu};
    use crate::random::Random;

    /// The positions of random games, in which kings abound.
    fn positions() -> impl Iterator<Item = Position> {
        let mut random = Random::new(1);
        let next = move |position: &Position| {
            let moves = position.legal_moves();
            Some(moves.get(random.below(moves.len() as u32) as usize).map_or(Position::START, |&mv| position.play(mv)))
        };
        std::iter::successors(Some(Position::START), next).take(20_000)
    }

    fn afresh(position: &Position) -> i32 {
        Evaluator::new(Network::built_in(), 100).evaluate(Baseline, position)
    }

    #[test]
    fn updates_with_wide_instructions_agree_with_a_fresh_start_without() {
        let mut evaluator = Evaluator::new(Network::built_in(), 100);
        for position in positions() {
            assert_eq!(with_best_cpu!(|cpu| evaluator.evaluate(cpu, &position)), afresh(&position), "{position:?}");
        }
    }

    #[test]
    fn the_colours_are_judged_alike() {
        for position in positions() {
            let [own, foe, kings] = [position.own(), position.foe(), position.kings()].map(Bitboard::flipped);
            assert_eq!(afresh(&Position::from_parts(own, foe, kings, position.turn().opponent())), afresh(&position));
        }
    }

    #[test]
    fn a_man_is_worth_about_a_hundred() {
        let start = Position::START;
        let without =
            |square| Position::from_parts(start.own(), start.foe() - Bitboard::of(square), start.kings(), start.turn());
        let worth = start.foe().into_iter().map(|square| afresh(&without(square)) - afresh(&start)).sum::<i32>() / 12;
        assert!((85..=130).contains(&worth), "{worth}");
    }

    #[test]
    fn without_insight_only_the_material_counts() {
        let mut evaluator = Evaluator::new(Network::built_in(), 0);
        assert!(
            positions().all(|position| evaluator.evaluate(Baseline, &position) == crate::eval::material(&position))
        );
    }
}
