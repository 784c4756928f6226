//! Tables of five and six pieces: building them, keeping them in files and reading them. docs/endgames.md has the format.

#[cfg(not(target_family = "wasm"))]
mod build;
mod cache;
#[cfg(not(target_family = "wasm"))]
mod crew;
mod error;
mod folder;
mod format;
mod read;
mod summary;
#[cfg(not(target_family = "wasm"))]
mod verify;
#[cfg(not(target_family = "wasm"))]
mod write;

#[cfg(not(target_family = "wasm"))]
pub use build::{build, memory_to_build};
#[cfg(not(target_family = "wasm"))]
pub use crew::Crew;
pub use error::TableError;
pub use folder::{FILE_PIECES, Folder, file_name, users_folder};
pub use read::TableFile;
pub use summary::Summary;
#[cfg(not(target_family = "wasm"))]
pub use verify::verify;
