//! Wider instructions, chosen at run time, so that one wheel suits every processor.
//!
//! A hot function is generic over [`Cpu`] and wraps its body in [`Cpu::run`]. All that is inlined
//! into the body is then compiled once for each instruction set.

#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
use bytemuck::must_cast;

/// Proof that the processor has some set of instructions.
pub trait Cpu: Copy + Send {
    /// Calls `body`, compiled for this instruction set if it is marked `#[inline(always)]`.
    fn run<R>(self, body: impl FnOnce() -> R) -> R;

    /// Adds to each of `sums` the dot product of `pair` with that sum's `weights`. Compilers miss that this is one
    /// instruction.
    #[inline(always)]
    fn add_products(self, sums: [i32; 8], pair: [i16; 2], weights: [[i16; 2]; 8]) -> [i32; 8] {
        let product = |at: usize, half: usize| i32::from(pair[half]) * i32::from(weights[at][half]);
        std::array::from_fn(|at| sums[at].wrapping_add(product(at, 0)).wrapping_add(product(at, 1)))
    }
}

/// What every processor of the target has.
#[derive(Clone, Copy)]
pub struct Baseline;

impl Cpu for Baseline {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    fn add_products(self, sums: [i32; 8], pair: [i16; 2], weights: [[i16; 2]; 8]) -> [i32; 8] {
        use std::arch::wasm32::{i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128};
        let (sums, weights): ([v128; 2], [v128; 2]) = (must_cast(sums), must_cast(weights));
        let half = |at: usize| i32x4_add(sums[at], i32x4_dot_i16x8(i32x4_splat(must_cast(pair)), weights[at]));
        must_cast([half(0), half(1)])
    }
}

/// AVX2 and the bit instructions that came with it.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    /// The proof, if this processor gives it.
    #[inline]
    pub fn detect() -> Option<Self> {
        use std::arch::is_x86_feature_detected as has;
        (has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")).then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn wide<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: only `detect` makes an `Avx2`, and it has seen these features.
        unsafe { wide(body) }
    }

    #[inline(always)]
    fn add_products(self, sums: [i32; 8], pair: [i16; 2], weights: [[i16; 2]; 8]) -> [i32; 8] {
        use std::arch::x86_64::{_mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32};
        // SAFETY: as in `run`.
        must_cast(unsafe {
            _mm256_add_epi32(must_cast(sums), _mm256_madd_epi16(_mm256_set1_epi32(must_cast(pair)), must_cast(weights)))
        })
    }
}

/// Evaluates an expression with `cpu` bound to the best [`Cpu`] that is there.
macro_rules! with_best_cpu {
    (|$cpu:ident| $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($cpu) = $crate::cpu::Avx2::detect() {
                break 'chosen ($body);
            }
            let $cpu = $crate::cpu::Baseline;
            break 'chosen ($body);
        }
    };
}
pub(crate) use with_best_cpu;
