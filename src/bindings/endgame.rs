//! The solved endings, for `shashki.endgame`.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::interrupt::interruptible;
use super::position::PyPosition;
use crate::endgame::{self, Prober, Value};

/// What [`probe`] gives for a draw.
pub const DRAWN: i32 = -1;

/// The plies to the end (odd for a win of the side to move), [`DRAWN`], or `None` if it is not solved.
#[pyfunction]
pub fn probe(py: Python<'_>, position: &PyPosition) -> PyResult<Option<i32>> {
    let mut prober = Prober::default();
    // Most calls find the table there, and are over before the GIL could be handed on.
    let mut value = prober.probe(&position.0, &mut || false);
    if value.is_none() && prober.covers(&position.0) {
        value = interruptible(py, |keep_going| prober.probe(&position.0, keep_going))?;
    }
    Ok(value.map(|value: Value| value.plies().map_or(DRAWN, i32::from)))
}

/// Solves the endings that are kept in memory, for about `seconds` at most, and says whether all are done.
#[pyfunction]
pub fn prepare_endings(py: Python<'_>, seconds: f64) -> PyResult<bool> {
    let (started, time) = (Instant::now(), Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    interruptible(py, |keep_going| endgame::prepare(&mut || keep_going() && started.elapsed() < time))
}
