//! The endings that the rules need, solved on first use and kept for the life of the process.

use std::sync::{Mutex, OnceLock};

use super::solve::Solver;
use super::{Material, Table};
use crate::board::Position;
use crate::cpu::{Cpu, with_best_cpu};

/// Endings of at most this many pieces are solved in memory.
pub const MEMORY_PIECES: u32 = 4;

struct Slot {
    table: OnceLock<Table>,
    /// Work that a caller had no time to finish. A thread takes it out to go on, so that none ever waits for another.
    paused: Mutex<Option<Box<Solver>>>,
}

const COUNTS: usize = MEMORY_PIECES as usize;
static SLOTS: [Slot; COUNTS.pow(4)] = [const { Slot { table: OnceLock::new(), paused: Mutex::new(None) } }; _];

#[inline(always)]
fn slot(Material { own, foe }: Material) -> &'static Slot {
    let digit = |index: usize, count: u8| index * COUNTS + usize::from(count);
    &SLOTS[digit(digit(digit(own.kings.into(), own.men), foe.kings), foe.men)]
}

/// The table of a material of at most [`MEMORY_PIECES`] in which both sides have a piece. It is solved first if need
/// be, for as long as `keep_going` says yes. What is left is taken up by the next call.
#[inline(always)]
pub fn table(material: Material, keep_going: &mut dyn FnMut() -> bool) -> Option<&'static Table> {
    let table = &slot(material).table;
    if table.get().is_none() && keep_going() {
        solve_all(&|other| material.leads_to(other), keep_going);
    }
    table.get()
}

/// Solves every ending for as long as `keep_going` says yes, and says whether all are solved.
pub fn prepare(keep_going: &mut dyn FnMut() -> bool) -> bool {
    solve_all(&|_| true, keep_going)
}

#[cold]
fn solve_all(wanted: &dyn Fn(Material) -> bool, keep_going: &mut dyn FnMut() -> bool) -> bool {
    let mut pairs = Material::up_to(MEMORY_PIECES).into_iter().filter(|&pair| pair.own >= pair.foe && wanted(pair));
    pairs.all(|pair| with_best_cpu!(|cpu| solve(cpu, pair, keep_going)))
}

fn solve(cpu: impl Cpu, material: Material, keep_going: &mut dyn FnMut() -> bool) -> bool {
    let slots = [slot(material), slot(material.swapped())];
    if slots.iter().all(|slot| slot.table.get().is_some()) {
        return true;
    }
    let paused = slots[0].paused.try_lock().ok().and_then(|mut paused| paused.take());
    let mut solver = paused.unwrap_or_else(|| Box::new(Solver::new(material)));
    while cpu.run(
        #[inline(always)]
        || {
            solver.advance(
                #[inline(always)]
                |position: &Position| {
                    slot(Material::of(position)).table.get().expect("smaller endings are solved first").get(position)
                },
            )
        },
    ) {
        if !keep_going() {
            if let Ok(mut paused) = slots[0].paused.try_lock() {
                *paused = Some(solver);
            }
            return false;
        }
    }
    for (slot, table) in slots.into_iter().zip(solver.finish()) {
        slot.table.get_or_init(|| table);
    }
    true
}
