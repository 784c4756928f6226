//! Self-play for tools/train. It is in the package so that any worker that has the package can do it.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::eval::Network;

/// The samples of some games, as bytes. With no network, the engine counts only the material.
#[pyfunction]
pub fn self_play(py: Python<'_>, network: Option<&[u8]>, seed: u64, games: u32, depth: u8) -> PyResult<Vec<u8>> {
    let network = network.map_or(Some(Network::blank()), Network::from_bytes);
    let network = network.ok_or_else(|| PyValueError::new_err("the network does not fit this version of shashki"))?;
    Ok(py.detach(|| bytemuck::cast_slice(&crate::self_play::samples(network, seed, games, depth.into())).to_vec()))
}
