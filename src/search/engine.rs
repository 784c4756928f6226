//! The engine: what is kept from one search to the next, and the threads that share it.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::deepen::Deepening;
use super::order::History;
use super::proof::{Proofs, Prover};
use super::table::{Store, Table};
use super::tree::Tree;
use super::watch::{Budget, Watch};
use super::{Limits, Observer, Report, Root, Score, ending};
use crate::cpu::with_best_cpu;
use crate::eval::Network;
use crate::random::Random;

/// A hash table and what else a search learns.
pub struct Engine {
    /// In place of the built-in one.
    network: Option<Box<Network>>,
    store: Store,
    /// One for each thread.
    histories: Vec<History>,
    proofs: Proofs,
    random: Random,
    repeatable: bool,
    /// What the scores in the table were found under.
    filled_under: Option<(super::DrawRules, bool, bool)>,
}

/// One search, which may be run in slices.
pub struct Search {
    root: Root,
    limits: Limits,
    started: Instant,
    deepening: Deepening,
    report: Report,
    finished: bool,
    /// How much of the hash table it uses.
    entries: usize,
    threads: usize,
}

impl Search {
    /// What has been found so far.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Whether it has reached a limit, or has nothing more to find.
    pub fn is_finished(&self) -> bool {
        self.finished
    }
}

impl Engine {
    /// `None` if there is not that much memory. With `repeatable`, a search that time does not limit gives a result
    /// that depends on `seed` and its arguments alone.
    pub fn new(hash_megabytes: usize, threads: usize, seed: u64, repeatable: bool) -> Option<Self> {
        Some(Self {
            network: None,
            store: Store::new(hash_megabytes)?,
            histories: vec![History::new(); threads.max(1)],
            proofs: Proofs::default(),
            random: Random::new(seed),
            repeatable,
            filled_under: None,
        })
    }

    /// The same engine with another network than the built-in one.
    pub fn with_network(self, network: Box<Network>) -> Self {
        Self { network: Some(network), ..self }
    }

    /// Forgets all that earlier searches found.
    pub fn clear(&mut self) {
        self.forget(usize::MAX);
        self.proofs = Proofs::default();
    }

    fn forget(&mut self, entries: usize) {
        self.store.table(entries).clear();
        self.histories.fill(History::new());
    }

    /// Sets up a search of a position that has a legal move.
    pub fn start(&mut self, root: Root, limits: Limits) -> Search {
        let started = Instant::now();
        // A level must not profit from a deeper search before it, such as a hint's.
        let isolated = limits.is_handicapped() || (self.repeatable && limits.time.is_none());
        let nodes = if limits.depth < 12 { limits.nodes.min(1000 << limits.depth) } else { limits.nodes };
        let entries = if isolated { usize::try_from(nodes).unwrap_or(usize::MAX) } else { usize::MAX };
        self.store.grow_older();
        // Nor must a later search believe what a level saw.
        let terms = (root.rules, limits.tables, isolated);
        if self.filled_under.replace(terms).is_some_and(|old| old != terms) || isolated {
            self.forget(entries);
        }

        let whim = |mv| (mv, if limits.whim > 0 { self.random.below(limits.whim as u32 + 1) as Score } else { 0 });
        let deepening = Deepening::new(root.position.legal_moves().into_iter().map(whim), limits);
        let threads = if isolated { 1 } else { self.histories.len() };
        Search { report: deepening.report(), root, limits, started, deepening, finished: false, entries, threads }
    }

    /// Runs a search until it is finished, or for about `slice` more nodes.
    pub fn run(&mut self, search: &mut Search, slice: u64, observer: &mut dyn Observer) {
        if search.finished {
            return;
        }
        let mut budget = Budget {
            started: search.started,
            time: search.limits.time,
            node_limit: search.limits.nodes,
            nodes: search.report.nodes.into(),
            over: false.into(),
        };
        let solved = search.limits.tables && search.report.depth == 0 && self.look_up(search, &budget, observer);
        if !solved {
            budget.node_limit = budget.node_limit.min(search.report.nodes.saturating_add(slice));
            self.deepen(search, &budget, observer);
        }
        (search.report.nodes, search.report.elapsed) = (budget.nodes.into_inner(), search.started.elapsed());
        search.finished |= solved || search.report.nodes >= search.limits.nodes;
        if solved {
            observer.progress(&search.report);
        }
    }

    /// Answers from the solved endings, if the root is among them.
    fn look_up(&mut self, search: &mut Search, budget: &Budget, observer: &mut dyn Observer) -> bool {
        let mut watch = Watch::new(budget, observer);
        let mut prover = Prover::new(&search.root, &mut self.proofs, &mut watch);
        let Some(lines) = ending::best_lines(&search.root, search.limits.lines, &mut prover) else { return false };
        watch.tick();
        watch.look();
        search.report = Report { depth: lines[0].moves.len() as u32, lines, ..Report::default() };
        true
    }

    /// Every thread searches the same root. The helpers count only through what they leave in the hash table.
    fn deepen(&mut self, search: &mut Search, budget: &Budget, observer: &mut dyn Observer) {
        let table = self.store.table(search.entries);
        let network = self.network.as_deref().unwrap_or(Network::built_in());
        let (root, limits) = (&search.root, &search.limits);
        let (main, helpers) = self.histories[..search.threads].split_first_mut().expect("there is a thread");
        search.finished = std::thread::scope(|scope| {
            for history in helpers {
                let mut deepening = search.deepening.clone();
                let help = move || {
                    deepen_alone(&mut deepening, root, limits, table, history, network, Watch::new(budget, &mut ()))
                };
                // Where the system gives no thread, as in a browser, the search goes on without.
                let _ = std::thread::Builder::new().spawn_scoped(scope, help);
            }
            let done =
                deepen_alone(&mut search.deepening, root, limits, table, main, network, Watch::new(budget, observer));
            budget.over.swap(true, Relaxed) || done
        });
        search.report = search.deepening.report();
    }
}

fn deepen_alone<'a>(
    deepening: &mut Deepening,
    root: &Root,
    limits: &Limits,
    table: Table<'a>,
    history: &'a mut History,
    network: &'a Network,
    watch: Watch<'a>,
) -> bool {
    with_best_cpu!(|cpu| {
        let mut tree = Tree::new(cpu, root, limits, table, history, network, watch);
        let done = deepening.run(&mut tree);
        tree.watch.look();
        done
    })
}
