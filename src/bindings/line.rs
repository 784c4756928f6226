//! The fast path of the PDN reader.

use pyo3::prelude::*;

use super::moves::PyMove;
use super::position::PyPosition;
use crate::notation;

/// The legal moves that ASCII `text` begins with, and the length of the text up to the end of the last.
#[pyfunction]
pub fn read_line<'py>(py: Python<'py>, start: &PyPosition, text: &str) -> PyResult<(Vec<Bound<'py, PyMove>>, usize)> {
    let mut moves = Vec::with_capacity(128);
    let read = notation::read_line(start.0, text, |position, mv| moves.push(PyMove::object(py, position, mv)));
    Ok((moves.into_iter().collect::<PyResult<_>>()?, read))
}
