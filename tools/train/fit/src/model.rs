//! The network in floating point, with its gradient.

use bytemuck::{Pod, Zeroable};
use shashki::eval::network::{FIRST_ONE, HIDDEN, LOGIT, ONE, OUTPUT_ONE, SECOND_SHIFT, WIDTH};
use shashki::eval::{Inputs, Network};
use shashki::random::Random;
use shashki::self_play::Sample;

const PRODUCTS: usize = WIDTH / 2;
/// Within this, no sum of the whole-number network can overflow.
pub const LARGEST_WEIGHT: f32 = 4.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Head {
    weights: [[f32; PRODUCTS]; HIDDEN],
    biases: [f32; HIDDEN],
    output: [f32; HIDDEN],
}

/// Weights, or a number for each weight.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Model {
    rows: [[[f32; WIDTH]; 64]; 2],
    biases: [f32; WIDTH],
    heads: [Head; Inputs::KINDS],
}

/// The values of each layer for one position.
struct Pass {
    clipped: [f32; WIDTH],
    products: [f32; PRODUCTS],
    hidden: [f32; HIDDEN],
    points: f32,
}

impl Model {
    /// Where training starts.
    pub fn random(random: &mut Random) -> Box<Self> {
        let mut model: Box<Self> = bytemuck::zeroed_box();
        let mut fill = |weights: &mut [f32], size: f32| {
            weights.fill_with(|| size * (random.below(2001) as f32 / 1000.0 - 1.0));
        };
        fill(model.rows.as_flattened_mut().as_flattened_mut(), 0.1);
        model.biases = [0.3; WIDTH];
        let mut head = Head { biases: [0.2; HIDDEN], ..Head::zeroed() };
        fill(head.weights.as_flattened_mut(), 0.15);
        head.output = std::array::from_fn(|at| if at % 2 == 0 { 0.3 } else { -0.3 });
        model.heads.fill(head);
        model
    }

    pub fn numbers(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// The squared error in a sample's points.
    pub fn error(&self, sample: Sample) -> f32 {
        (self.forward(sample.inputs).points - sample.points).powi(2)
    }

    fn forward(&self, inputs: Inputs) -> Pass {
        let mut sums = self.biases;
        each_input(inputs, |word, bit| add(&mut sums, 1.0, &self.rows[word][bit]));
        let clipped = sums.map(|sum| sum.clamp(0.0, 1.0));
        let products = std::array::from_fn(|at| clipped[at] * clipped[PRODUCTS + at]);
        let head = &self.heads[inputs.kind()];
        let hidden = std::array::from_fn(|at| (head.biases[at] + dot(&head.weights[at], &products)).clamp(0.0, 8.0));
        let logit = inputs.material() as f32 / LOGIT + dot(&head.output, &hidden);
        Pass { clipped, products, hidden, points: 1.0 / (1.0 + (-logit).exp()) }
    }

    /// Adds the gradient of a sample's cross-entropy.
    pub fn add_gradient(&self, sample: Sample, gradient: &mut Self) {
        let Pass { clipped, products, hidden, points } = self.forward(sample.inputs);
        let (kind, error) = (sample.inputs.kind(), points - sample.points);
        let (head, of_head) = (&self.heads[kind], &mut gradient.heads[kind]);
        add(&mut of_head.output, error, &hidden);
        let mut of_products = [0.0; PRODUCTS];
        let open = (0..HIDDEN).fold(0, |open, at| open | u64::from((0.0 < hidden[at]) & (hidden[at] < 8.0)) << at);
        each_bit(open, |at| {
            let slope = error * head.output[at];
            of_head.biases[at] += slope;
            add(&mut of_head.weights[at], slope, &products);
            add(&mut of_products, slope, &head.weights[at]);
        });
        let mut of_sums = [0.0; WIDTH];
        let through = |value: f32, slope: f32| if (0.0 < value) & (value < 1.0) { slope } else { 0.0 };
        for at in 0..PRODUCTS {
            let (left, right) = (clipped[at], clipped[PRODUCTS + at]);
            of_sums[at] = through(left, of_products[at] * right);
            of_sums[PRODUCTS + at] = through(right, of_products[at] * left);
        }
        add(&mut gradient.biases, 1.0, &of_sums);
        each_input(sample.inputs, |word, bit| add(&mut gradient.rows[word][bit], 1.0, &of_sums));
    }

    /// The network in whole numbers.
    pub fn rounded(&self) -> Box<Network> {
        let mut network = Network::blank();
        let first = |row: [f32; WIDTH]| row.map(|weight| (weight * f32::from(FIRST_ONE)).round() as i16);
        for (whole, rows) in network.rows.iter_mut().zip(&self.rows) {
            whole[..64].copy_from_slice(&rows.map(first));
        }
        network.biases = first(self.biases);
        let second = (1 << SECOND_SHIFT) as f32;
        for (whole, head) in network.heads.iter_mut().zip(&self.heads) {
            for (at, weights) in head.weights.iter().enumerate() {
                for (product, weight) in weights.iter().enumerate() {
                    whole.weights[product / 2][at / 8][at % 8][product % 2] = (weight * second).round() as i16;
                }
            }
            whole.biases = head.biases.map(|bias| (bias * second * ONE as f32).round() as i32);
            whole.output = head.output.map(|weight| (weight * LOGIT * OUTPUT_ONE as f32 / ONE as f32).round() as i32);
        }
        network
    }
}

#[inline(always)]
fn each_input(inputs: Inputs, mut visit: impl FnMut(usize, usize)) {
    for (word, bits) in inputs.0.into_iter().enumerate() {
        each_bit(bits, |bit| visit(word, bit));
    }
}

#[inline(always)]
fn each_bit(mut bits: u64, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], factor: f32, values: &[f32; N]) {
    for at in 0..N {
        sums[at] += factor * values[at];
    }
}

/// In a fixed order that suits vectors, so that every processor gives the same sum.
#[inline(always)]
fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (left, right) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
        for at in 0..16 {
            lanes[at] += left[at] * right[at];
        }
    }
    let eight: [f32; 8] = std::array::from_fn(|at| lanes[at] + lanes[at + 8]);
    let four: [f32; 4] = std::array::from_fn(|at| eight[at] + eight[at + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}
