//! `fit SEED EPOCHS RATE NETWORK SAMPLES...` fits a new network to files of samples, and prints its error after each
//! epoch. The learning rate falls from `RATE` to nothing.

mod model;

use std::error::Error;

use model::{LARGEST_WEIGHT, Model};
use shashki::random::Random;
use shashki::self_play::Sample;

const BATCH: usize = 2048;
const WEIGHT_DECAY: f32 = 0.02;
/// The last of so many parts of the samples is not learned from, and measures the error.
const HELD_OUT: usize = 100;

/// Adam, with decoupled weight decay.
struct Optimiser {
    means: Box<Model>,
    squares: Box<Model>,
}

impl Optimiser {
    /// Moves the weights against `gradient`, and clears it.
    fn step(&mut self, model: &mut Model, gradient: &mut Model, rate: f32) {
        let moments = self.means.numbers().iter_mut().zip(self.squares.numbers());
        for ((weight, slope), (mean, square)) in model.numbers().iter_mut().zip(gradient.numbers()).zip(moments) {
            // The tiny term keeps unused weights away from subnormal numbers, which are slow.
            let slope = std::mem::take(slope) + 1e-12;
            *mean += 0.1 * (slope - *mean);
            *square += 0.005 * (slope * slope - *square);
            let change = *mean / (square.sqrt() + 1e-4) + WEIGHT_DECAY * *weight;
            *weight = (*weight - rate * change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }
}

fn fit(samples: &mut [Sample], epochs: usize, rate: f32, random: &mut Random) -> Box<Model> {
    let (samples, held_out) = samples.split_at_mut(samples.len() - samples.len() / HELD_OUT);
    let (mut model, mut gradient) = (Model::random(random), bytemuck::zeroed_box());
    let mut optimiser = Optimiser { means: bytemuck::zeroed_box(), squares: bytemuck::zeroed_box() };
    let (mut step, steps) = (0, epochs * samples.len().div_ceil(BATCH));
    for _ in 0..epochs {
        for last in 1..samples.len() {
            samples.swap(last, random.below(last as u32 + 1) as usize);
        }
        for batch in samples.chunks_mut(BATCH) {
            // One head at a time stays in the processor's cache.
            batch.sort_by_cached_key(|sample| sample.inputs.kind());
            for &sample in &*batch {
                model.add_gradient(sample, &mut gradient);
            }
            step += 1;
            let (warm_up, cool_down) = (step as f32 / 200.0, 1.0 - step as f32 / steps as f32);
            optimiser.step(&mut model, &mut gradient, rate * warm_up.min(cool_down));
        }
        let error: f64 = held_out.iter().map(|&sample| f64::from(model.error(sample))).sum();
        println!("{:.6}", error / held_out.len() as f64);
    }
    model
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [seed, epochs, rate, output, files @ ..] = &arguments[..] else {
        return Err("usage: fit SEED EPOCHS RATE NETWORK SAMPLES...".into());
    };
    let mut samples: Vec<Sample> = Vec::new();
    for file in files {
        let bytes = std::fs::read(file).map_err(|error| format!("{file}: {error}"))?;
        if bytes.is_empty() || bytes.len() % size_of::<Sample>() != 0 {
            return Err(format!("{file} is not a file of samples").into());
        }
        samples.extend(bytes.chunks(size_of::<Sample>()).map(bytemuck::pod_read_unaligned::<Sample>));
    }
    let model = fit(&mut samples, epochs.parse()?, rate.parse()?, &mut Random::new(seed.parse()?));
    Ok(std::fs::write(output, bytemuck::bytes_of(&*model.rounded()))?)
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use shashki::board::Position;
    use shashki::cpu::Baseline;
    use shashki::eval::network::LOGIT;
    use shashki::eval::{Evaluator, Inputs, Network};

    use super::*;

    #[test]
    fn fitting_lowers_the_error_and_the_engine_computes_what_was_fitted() {
        let games = |seed, count| shashki::self_play::samples(Network::blank(), seed, count, 2);
        let (mut random, unseen) = (Random::new(1), games(2, 300));
        let error = |model: &Model| unseen.iter().map(|&sample| model.error(sample)).sum::<f32>();
        let model = fit(&mut games(1, 3000), 5, 0.004, &mut random);
        assert!(error(&model) < 0.9 * error(&Model::zeroed()));

        let (network, mut position) = (model.rounded(), Position::START);
        while let moves @ [_, ..] = &position.legal_moves()[..] {
            let score = Evaluator::new(&network, 100).evaluate(Baseline, &position);
            let points = 1.0 / (1.0 + (-score as f32 / LOGIT).exp());
            assert!(model.error(Sample { inputs: Inputs::of(&position), points }).sqrt() < 0.02, "{position:?}");
            position = position.play(moves[random.below(moves.len() as u32) as usize]);
        }
    }
}
