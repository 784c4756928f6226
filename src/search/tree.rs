//! The principal-variation search below the root.

use super::order::{History, Order};
use super::score::{self, DRAW, EVAL, INFINITE, Score};
use super::selective::{self, FUTILE_DEPTH, Forecast, PROBE_DEPTH, STANDING_DEPTH, UNSEEN_DEPTH};
use super::table::{Bound, Table};
use super::watch::Watch;
use super::{Counts, DrawRules, Limits, Root};
use crate::board::{Move, MoveList, Position};
use crate::cpu::Cpu;
use crate::endgame::Prober;
use crate::eval::{Evaluator, Network};

const MAX_PLY: usize = 127;
/// With fewer plies than this left before a draw, the counts become part of a position's key.
const NEAR_DRAW: u16 = 16;

/// A position in the tree.
#[derive(Clone, Copy)]
pub(super) struct Node {
    position: Position,
    counts: Counts,
    ply: usize,
}

/// One thread's search.
pub(super) struct Tree<'a, C> {
    cpu: C,
    pub(super) watch: Watch<'a>,
    table: Table<'a>,
    history: &'a mut History,
    evaluator: Evaluator<'a>,
    prober: Prober,
    rules: DrawRules,
    tables: bool,
    sight: usize,
    pub(super) root: Node,
    /// The positions of the game that can still recur, then the line being searched, from the root on.
    path: Vec<Position>,
    before_root: usize,
    /// Whether a position of the game has stood twice, so that any line back to it is a draw.
    repetition_looms: bool,
    /// The best line from each ply.
    lines: Vec<Vec<Move>>,
}

impl<'a, C: Cpu> Tree<'a, C> {
    pub(super) fn new(
        cpu: C,
        root: &Root,
        limits: &Limits,
        table: Table<'a>,
        history: &'a mut History,
        network: &'a Network,
        watch: Watch<'a>,
    ) -> Self {
        Self {
            cpu,
            watch,
            table,
            history,
            evaluator: Evaluator::new(network, limits.insight),
            prober: root.prober.clone(),
            rules: root.rules,
            tables: limits.tables,
            sight: limits.sight.min(MAX_PLY),
            root: Node { position: root.position, counts: root.counts, ply: 0 },
            path: root.earlier.iter().copied().chain([root.position; MAX_PLY + 1]).collect(),
            before_root: root.earlier.len(),
            repetition_looms: !root.seen_twice().is_empty(),
            lines: vec![Vec::new(); MAX_PLY + 2],
        }
    }

    /// The line that the latest search with an open window found after a move of the root.
    pub(super) fn reply_line(&self) -> &[Move] {
        &self.lines[1]
    }

    #[inline(always)]
    pub(super) fn child(&self, node: &Node, mv: Move) -> Node {
        let position = node.position.play(mv);
        Node { position, counts: self.rules.advance(node.counts, &node.position, mv, &position), ply: node.ply + 1 }
    }

    /// The score of a node: exact between `alpha` and `beta`, else a bound. Without `PV` the window has no width.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(&mut self, node: &Node, depth: i32, alpha: Score, beta: Score) -> Score {
        if depth > 0 { self.branch::<PV>(node, depth, alpha, beta) } else { self.quiesce::<PV>(node, alpha, beta) }
    }

    fn branch<const PV: bool>(&mut self, node: &Node, mut depth: i32, mut alpha: Score, beta: Score) -> Score {
        self.cpu.run(
            #[inline(always)]
            || {
                let position = &node.position;
                let (key, counts_in_key) = self.key(node);
                self.table.prefetch(key);
                let must_capture = position.must_capture();
                if let Some(score) = self.enter::<PV>(node, must_capture) {
                    return score;
                }
                if alpha >= score::win_in(node.ply + 1) {
                    return alpha;
                }

                let mut moves = MoveList::new();
                if must_capture {
                    position.list_captures(&mut moves);
                } else {
                    position.each_step(
                        #[inline(always)]
                        |mv| moves.push(mv),
                    );
                }
                // A forced move costs no depth, so combinations are seen to their end.
                if let [only] = *moves {
                    let score = -self.branch::<PV>(&self.child(node, only), depth, -beta, -alpha);
                    self.extend_line::<PV>(node, only);
                    return score;
                }

                let entry = self.table.get(key);
                if !PV && let Some(entry) = entry.filter(|entry| entry.depth() >= depth) {
                    let score = entry.score();
                    let bound =
                        if score::seen_earlier(score, node.ply as i32) >= beta { Bound::Lower } else { Bound::Upper };
                    if entry.is(bound) && self.counts_allow(node, score, counts_in_key) {
                        return score::seen_earlier(score, node.ply as i32);
                    }
                }

                if entry.is_none() && depth >= UNSEEN_DEPTH {
                    depth -= 1;
                }
                let futile = match self.forecast::<PV>(node, depth, beta, must_capture) {
                    Forecast::Above(score) => return score,
                    Forecast::Below(ceiling) => Some(ceiling),
                    Forecast::Unclear => None,
                };

                let mut order = Order::new();
                order.rank(position, &moves, entry.map_or(usize::MAX, |entry| entry.best()), self.history);
                let (mut best_score, mut best, mut tried) = (-INFINITE, None, 0);
                while let Some(place) = order.next() {
                    let (mv, child) = (moves[place], self.child(node, moves[place]));
                    if let Some(ceiling) = futile
                        && best_score > -EVAL
                        && !child.position.must_capture()
                    {
                        best_score = best_score.max(ceiling);
                        continue;
                    }
                    let mut score = INFINITE;
                    let reduction = if must_capture { 0 } else { selective::reduction(depth, tried, PV) };
                    if reduction > 0 {
                        score = -self.search::<false>(&child, depth - 1 - reduction, -alpha - 1, -alpha);
                    }
                    if score > alpha && (!PV || tried > 0) {
                        score = -self.search::<false>(&child, depth - 1, -alpha - 1, -alpha);
                    }
                    if PV && score > alpha {
                        score = -self.search::<true>(&child, depth - 1, -beta, -alpha);
                    }
                    if self.watch.stopped {
                        return DRAW;
                    }
                    tried += 1;
                    best_score = best_score.max(score);
                    if score > alpha {
                        (alpha, best) = (score, Some(place));
                        self.extend_line::<PV>(node, mv);
                        if score >= beta {
                            if !must_capture {
                                let bonus = (32 * depth).min(512);
                                self.history.reward(position, mv, bonus);
                                for place in order.passed_over() {
                                    self.history.reward(position, moves[place], -bonus);
                                }
                            }
                            break;
                        }
                    }
                }

                let bound = match best {
                    None => Bound::Upper,
                    Some(_) if best_score >= beta => Bound::Lower,
                    Some(_) => Bound::Exact,
                };
                self.table.put(key, depth, score::seen_earlier(best_score, -(node.ply as i32)), bound, best);
                best_score
            },
        )
    }

    /// What the evaluation and a shallow search say of a node whose window has no width.
    #[inline(always)]
    fn forecast<const PV: bool>(&mut self, node: &Node, depth: i32, beta: Score, must_capture: bool) -> Forecast {
        if PV || score::is_decisive(beta) {
            return Forecast::Unclear;
        }
        if !must_capture && depth <= STANDING_DEPTH {
            let standing = self.evaluate(node);
            let floor = standing - selective::fall(depth, node.position.pass().must_capture());
            if floor >= beta {
                return Forecast::Above(floor);
            }
            if depth <= FUTILE_DEPTH && standing + selective::rise(depth) < beta {
                return Forecast::Below(standing + selective::rise(1));
            }
        }
        if depth >= PROBE_DEPTH {
            let raised = beta + selective::probe_margin(depth);
            let score = self.search::<false>(node, depth / 2, raised - 1, raised);
            if score >= raised {
                return Forecast::Above(if score::is_decisive(score) { score } else { score - (raised - beta) });
            }
        }
        Forecast::Unclear
    }

    /// Plays out the captures. They are compulsory, so the evaluation counts only when there is none.
    fn quiesce<const PV: bool>(&mut self, node: &Node, alpha: Score, beta: Score) -> Score {
        self.cpu.run(
            #[inline(always)]
            || {
                let must_capture = node.position.must_capture();
                if let Some(score) = self.enter::<PV>(node, must_capture) {
                    return score;
                }
                if !must_capture {
                    return self.evaluate(node);
                }
                let mut captures = MoveList::new();
                node.position.list_captures(&mut captures);
                let mut best = -INFINITE;
                for &mv in &captures {
                    let score = -self.quiesce::<PV>(&self.child(node, mv), -beta, -alpha.max(best));
                    if score > best {
                        best = score;
                        self.extend_line::<PV>(node, mv);
                        if best >= beta {
                            break;
                        }
                    }
                }
                best
            },
        )
    }

    /// Counts a node, and gives its score if it needs no search.
    #[inline(always)]
    fn enter<const PV: bool>(&mut self, node: &Node, must_capture: bool) -> Option<Score> {
        let position = &node.position;
        if PV {
            self.lines[node.ply].clear();
        }
        if self.watch.tick() {
            return Some(DRAW);
        }
        if !(must_capture | position.can_step()) {
            return Some(-score::win_in(node.ply));
        }
        if position.kings().any() {
            self.path[self.before_root + node.ply] = *position;
            let solved = || self.prober.probe(position, &mut || self.watch.may_solve());
            if self.rules.is_draw(position, node.counts, solved) || self.repeats(node) {
                return Some(DRAW);
            }
        }
        if self.tables
            && self.prober.covers(position)
            && let Some(value) = self.prober.probe(position, &mut || self.watch.may_solve())
        {
            let Some(plies) = value.plies() else { return Some(DRAW) };
            let end = node.ply + usize::from(plies);
            let certain = u16::from(plies) <= self.safe_plies(node);
            let score = if certain { score::win_in(end) } else { score::likely_win_in(end) };
            return Some(if value.is_win() { score } else { -score });
        }
        (node.ply >= self.sight).then(
            #[inline(always)]
            || self.evaluate(node),
        )
    }

    /// The evaluation, which fades as a draw by the counts comes near.
    #[inline(always)]
    fn evaluate(&mut self, node: &Node) -> Score {
        let score = self.evaluator.evaluate(self.cpu, &node.position).clamp(-EVAL, EVAL);
        if node.position.kings().is_empty() {
            return score;
        }
        let left = self.rules.plies_left(&node.position, node.counts).min(NEAR_DRAW);
        score * Score::from(left) / Score::from(NEAR_DRAW)
    }

    /// A third occurrence is a draw. So is a second inside the tree: whoever could force that can force a third.
    #[inline(always)]
    fn repeats(&self, node: &Node) -> bool {
        let here = self.before_root + node.ply;
        let mut seen_in_game = false;
        for back in (4..=usize::from(node.counts.king_plies).min(here)).step_by(2) {
            if self.path[here - back] == node.position {
                if back < node.ply || seen_in_game {
                    return true;
                }
                seen_in_game = true;
            }
        }
        false
    }

    /// The key of a node in the hash table, and whether the counts leave no doubt about what is stored there.
    #[inline(always)]
    fn key(&self, node: &Node) -> (u64, bool) {
        let (key, counts) = (node.position.key(), node.counts);
        if counts.balance_plies == 0 {
            return (key, true);
        }
        let balance_runs = self.rules.balance_left(&node.position, counts).is_some();
        if self.rules.plies_left(&node.position, counts) >= NEAR_DRAW {
            return (key, counts.king_plies == 0 && !balance_runs);
        }
        let salt = u64::from(counts.king_plies) | u64::from(if balance_runs { counts.balance_plies } else { 0 }) << 16;
        (key ^ salt.wrapping_mul(0x9E37_79B9_7F4A_7C15), true)
    }

    /// Whether a stored score holds here. A win may have been found with lower counts than this node has.
    #[inline(always)]
    fn counts_allow(&self, node: &Node, score: Score, counts_in_key: bool) -> bool {
        score::distance(score).is_none_or(|plies| {
            (counts_in_key && !self.may_repeat_game(node)) || plies.abs() <= self.safe_plies(node).into()
        })
    }

    #[inline(always)]
    fn safe_plies(&self, node: &Node) -> u16 {
        if self.may_repeat_game(node) { 0 } else { self.rules.safe_plies(&node.position, node.counts) }
    }

    #[inline(always)]
    fn may_repeat_game(&self, node: &Node) -> bool {
        self.repetition_looms && usize::from(node.counts.king_plies) >= node.ply
    }

    #[inline(always)]
    fn extend_line<const PV: bool>(&mut self, node: &Node, mv: Move) {
        if PV && let [line, rest, ..] = &mut self.lines[node.ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }
}
