//! Wider instructions, chosen at run time, so that one wheel suits every processor.
//!
//! A hot function is generic over [`Cpu`] and wraps its body in [`Cpu::run`]. All that is inlined
//! into the body is then compiled once for each instruction set.

/// Proof that the processor has some set of instructions.
pub trait Cpu: Copy + Send {
    /// Calls `body`, compiled for this instruction set if it is marked `#[inline(always)]`.
    fn run<R>(self, body: impl FnOnce() -> R) -> R;
}

/// What every processor of the target has.
#[derive(Clone, Copy)]
pub struct Baseline;

impl Cpu for Baseline {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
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
