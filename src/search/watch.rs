//! Counting nodes, and knowing when to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Report;

/// The caller's eye on a running search.
pub trait Observer {
    /// Asked about every ten milliseconds.
    fn keep_going(&mut self) -> bool {
        true
    }

    /// Told of each completed iteration.
    fn progress(&mut self, _report: &Report) {}
}

impl Observer for () {}

const NODES_BETWEEN_LOOKS: u64 = 512;
const TIME_BETWEEN_QUESTIONS: Duration = Duration::from_millis(10);

/// What the threads of one search have in common.
pub(super) struct Budget {
    pub(super) started: Instant,
    pub(super) time: Option<Duration>,
    /// The total at which to stop: the search's limit, or the end of this slice of it.
    pub(super) node_limit: u64,
    pub(super) nodes: AtomicU64,
    /// Time is up, the observer has said stop, or the main thread is done.
    pub(super) over: AtomicBool,
}

/// One thread's view of the [`Budget`].
pub(super) struct Watch<'a> {
    pub(super) budget: &'a Budget,
    pub(super) observer: &'a mut dyn Observer,
    pub(super) stopped: bool,
    /// While there is no move to give yet, the search does not stop.
    pub(super) obliged: bool,
    /// The nodes until the next look at the budget, out of `batch`.
    countdown: u64,
    batch: u64,
    asked: Duration,
}

impl<'a> Watch<'a> {
    pub(super) fn new(budget: &'a Budget, observer: &'a mut dyn Observer) -> Self {
        Self { budget, observer, stopped: false, obliged: false, countdown: 1, batch: 1, asked: Duration::ZERO }
    }

    /// Counts a node, and says whether to stop.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> bool {
        self.countdown -= 1;
        if self.countdown == 0 {
            self.look();
        }
        self.stopped
    }

    /// Brings the shared count and `stopped` up to date, and gives the count.
    #[cold]
    pub(super) fn look(&mut self) -> u64 {
        let done = self.batch - self.countdown;
        let nodes = self.budget.nodes.fetch_add(done, Relaxed) + done;
        let left = self.budget.node_limit.saturating_sub(nodes);
        // The first nodes can be slow: each may touch a page of the hash table that the system has yet to provide.
        let stride = if self.budget.time.is_some() { nodes / 64 } else { NODES_BETWEEN_LOOKS };
        self.batch = left.min(stride).clamp(1, NODES_BETWEEN_LOOKS);
        self.countdown = self.batch;
        self.stopped = (self.is_over(self.budget.started.elapsed()) || left == 0) && !self.obliged;
        nodes
    }

    /// Whether an ending may be solved further. It gets half the time, so that the rest still buys a good move.
    pub(super) fn may_solve(&mut self) -> bool {
        let elapsed = self.budget.started.elapsed();
        !self.is_over(elapsed) && self.budget.time.is_none_or(|time| elapsed < time / 2)
    }

    fn is_over(&mut self, elapsed: Duration) -> bool {
        let mut over = self.budget.time.is_some_and(|time| elapsed >= time);
        if elapsed >= self.asked + TIME_BETWEEN_QUESTIONS {
            self.asked = elapsed;
            over |= !self.observer.keep_going();
        }
        if over {
            self.budget.over.store(true, Relaxed);
        }
        self.budget.over.load(Relaxed)
    }
}
