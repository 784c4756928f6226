//! What can go wrong with table files.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::endgame::{Material, Value};

/// Why a table could not be read, built or verified.
#[derive(Clone, Debug, thiserror::Error)]
pub enum TableError {
    /// The file is not as it was written.
    #[error("{} {cause}: build it again with `shashki tables build`, or delete it", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// Such as "is cut off".
        cause: &'static str,
    },
    /// The file is of a later version of the format.
    #[error("{} is in format {version}, which is newer than this program: update shashki, or delete the file", path.display())]
    Newer {
        /// The file.
        path: PathBuf,
        /// Its version.
        version: u32,
    },
    /// The checksums hold, but a value does not follow from those after each move.
    #[error("{} is wrong about {what}: delete it and build it again", path.display())]
    Wrong {
        /// The file.
        path: PathBuf,
        /// A position, or its totals.
        what: String,
    },
    /// A table that another leads to is not there.
    #[error("{} is missing, and {needed_by} leads to it: build it with `shashki tables build`", path.display())]
    Missing {
        /// The file that is not there.
        path: PathBuf,
        /// The material that leads to it.
        needed_by: Material,
    },
    /// A distance is past [`Value::LONGEST_WIN`].
    #[error("{0} has a win of more than {max} plies, which a table cannot hold", max = Value::LONGEST_WIN)]
    TooLong(Material),
    /// The system refused to read or write.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: Arc<io::Error>,
    },
    /// There was no room for a table, or for the threads.
    #[error("out of memory")]
    OutOfMemory,
    /// The caller said stop.
    #[error("stopped")]
    Stopped,
}

impl TableError {
    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| match cause.kind() {
            io::ErrorKind::UnexpectedEof => Self::damaged(path, "is cut off"),
            _ => Self::Io { path: path.into(), cause: Arc::new(cause) },
        }
    }

    pub(super) fn damaged(path: &Path, cause: &'static str) -> Self {
        Self::Damaged { path: path.into(), cause }
    }
}
