//! Long calls that let other threads run and still answer Ctrl-C.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Runs `work` without the GIL. The function that it is given says no once a signal's handler has raised.
pub fn interruptible<T: Send>(py: Python<'_>, work: impl FnOnce(&mut dyn FnMut() -> bool) -> T + Send) -> PyResult<T> {
    py.detach(|| {
        let (mut signals, mut checked) = (Ok(()), Instant::now());
        let result = work(&mut || {
            if signals.is_ok() && checked.elapsed() >= Duration::from_millis(20) {
                signals = Python::attach(|py| py.check_signals());
                checked = Instant::now();
            }
            signals.is_ok()
        });
        signals.map(|()| result)
    })
}
