//! Threads that work on tables while the caller watches.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::{Folder, TableError};
use crate::endgame::{Material, Prober, memory};

const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(30);

/// What the threads of one job share. Rayon's parallel iterators run on them.
#[derive(Default)]
pub struct Crew {
    positions: AtomicU64,
    stopped: AtomicBool,
}

impl Crew {
    /// Does `job` on so many threads. Meanwhile this thread tells `keep_going` how many positions are done, and
    /// stops the job if it says no.
    pub fn run(
        threads: usize,
        keep_going: &mut dyn FnMut(u64) -> bool,
        job: impl FnOnce(&Self) -> Result<(), TableError> + Send,
    ) -> Result<(), TableError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|_| TableError::OutOfMemory)?;
        let (crew, mut result) = (Self::default(), Ok(()));
        pool.in_place_scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            scope.spawn(|_| {
                result = job(&crew);
                drop(working);
            });
            while ended.recv_timeout(TIME_BETWEEN_LOOKS) == Err(mpsc::RecvTimeoutError::Timeout) {
                if !keep_going(crew.positions.load(Relaxed)) {
                    crew.stopped.store(true, Relaxed);
                }
            }
        });
        result
    }

    pub(super) fn count(&self, positions: u64) {
        self.positions.fetch_add(positions, Relaxed);
    }

    pub(super) fn go_on(&self) -> Result<(), TableError> {
        if self.stopped.load(Relaxed) { Err(TableError::Stopped) } else { Ok(()) }
    }

    /// A prober that knows all that `endings` lead to, unless it has a [`Prober::fault`].
    pub(super) fn prober(&self, folder: &Path, endings: &[Material]) -> Result<Prober, TableError> {
        let folder = Folder::open(folder)?;
        endings.iter().try_for_each(|&ending| folder.require_all_after(ending))?;
        memory::solve_all(&|other| endings.iter().any(|ending| ending.leads_to(other)), &mut || self.go_on().is_ok());
        self.go_on().map(|()| Prober::with_files(Arc::new(folder)))
    }
}
