//! Retrograde analysis of one material, with either side to move.
//!
//! Men never move back, so the positions fall into *slices*, one for each placement of the men, which can be solved
//! from the most advanced down. Within a slice only kings move. Every other move leaves it for a value that is known.

use super::index::rank;
use super::{Layout, Material, Value};
use crate::board::{Bitboard, Color, Move, MoveList, Position};

/// The value of every position of one material.
#[derive(Clone)]
pub struct Table {
    layout: Layout,
    values: Vec<Value>,
}

impl Table {
    fn new(material: Material) -> Self {
        let layout = Layout::new(material);
        Self { layout, values: vec![Value::DRAW; layout.entries()] }
    }

    /// The value of a position of this material.
    #[inline(always)]
    pub fn get(&self, position: &Position) -> Value {
        self.values[self.layout.index(position)]
    }
}

/// What is known of a position of the slice being solved.
#[derive(Clone, Copy)]
struct Node {
    /// The best value among the moves that are settled.
    best: Value,
    /// The king steps that are not yet settled.
    open: u8,
}

impl Node {
    const UNUSED: Self = Self { best: Value::DRAW, open: 0 };
}

/// One side's pieces, each placement as that side sees it.
struct Side {
    men: Vec<Bitboard>,
    kings: Vec<Bitboard>,
    /// The rank of its men in the current slice.
    slice: usize,
    /// The slice with this side to move: a row for each placement of its kings.
    nodes: Vec<Node>,
    /// The whole material with this side to move.
    table: Table,
}

#[derive(Clone, Copy)]
enum Stage {
    /// Valuing the moves that leave the slice, for one row of one side.
    Exits {
        side: usize,
        row: usize,
    },
    /// Passing the results of a distance back along king steps.
    Retract {
        plies: usize,
    },
    Done,
}

/// A position of the slice: the side to move, the rank of its kings and the rank of the other side's.
type Place = (u8, u32, u32);

/// Solves a material in steps short enough to be left at any time and taken up again.
pub(super) struct Solver {
    symmetric: bool,
    sides: [Side; 2],
    stage: Stage,
    /// The positions that may end in each number of plies.
    queues: Vec<Vec<Place>>,
    longest: usize,
}

impl Solver {
    pub(super) fn new(material: Material) -> Self {
        let sides = [material, material.swapped()].map(|material| {
            let (men, kings) = (material.own.men_groups(), material.own.king_groups());
            let nodes = vec![Node::UNUSED; kings.len() * material.foe.king_groups().len()];
            Side { slice: men.len() - 1, men, kings, nodes, table: Table::new(material) }
        });
        let (symmetric, stage) = (material.own == material.foe, Stage::Exits { side: 0, row: 0 });
        let mut solver = Self { symmetric, sides, stage, queues: vec![Vec::new(); 256], longest: 0 };
        if solver.men_overlap() {
            solver.next_slice();
        }
        solver
    }

    /// Does well under a millisecond of work, and says whether more is left. `smaller` values the positions of the
    /// materials that this one leads to.
    #[inline(always)]
    pub(super) fn advance(&mut self, smaller: impl Fn(&Position) -> Value) -> bool {
        let mut effort = 0;
        while effort < 2048 {
            effort += match self.stage {
                Stage::Exits { side, row } => self.value_exits(side, row, &smaller),
                Stage::Retract { plies } => self.retract(plies),
                Stage::Done => return false,
            };
        }
        true
    }

    /// The tables of the material and of its [`Material::swapped`].
    pub(super) fn finish(self) -> [Table; 2] {
        self.sides.map(|side| side.table)
    }

    #[inline(always)]
    fn value_exits(&mut self, side: usize, row: usize, smaller: &impl Fn(&Position) -> Value) -> usize {
        let (us, them) = (&self.sides[side], &self.sides[1 - side]);
        let (own_men, foe_men, own_kings) = (us.men[us.slice], them.men[them.slice].flipped(), us.kings[row]);
        let (rows, columns) = (us.kings.len(), them.kings.len());
        for column in 0..columns {
            let foe_kings = self.sides[1 - side].kings[column].flipped();
            let overlap = (own_kings & foe_kings) | ((own_kings | foe_kings) & (own_men | foe_men));
            let node = if overlap.any() {
                Node::UNUSED
            } else {
                let position =
                    Position::from_parts(own_men | own_kings, foe_men | foe_kings, own_kings | foe_kings, Color::White);
                self.first_look(&position, side, [row, column], smaller)
            };
            self.sides[side].nodes[row * columns + column] = node;
            if node.best.is_win() || node.open == 0 {
                self.enqueue(node.best, (side as u8, row as u32, column as u32));
            }
        }
        self.stage = match (row + 1 < rows, side) {
            (true, _) => Stage::Exits { side, row: row + 1 },
            (false, 0) => Stage::Exits { side: 1, row: 0 },
            (false, _) => Stage::Retract { plies: 0 },
        };
        columns
    }

    #[inline(always)]
    fn first_look(
        &self,
        position: &Position,
        side: usize,
        [row, column]: [usize; 2],
        smaller: &impl Fn(&Position) -> Value,
    ) -> Node {
        let mut best = Value::LOST;
        if position.must_capture() {
            let mut captures = MoveList::new();
            position.list_captures(&mut captures);
            for &mv in &captures {
                let next = position.play(mv);
                best = best.best(if next.own().is_empty() { Value::LOST } else { smaller(&next) }.before_move());
            }
            return Node { best, open: 0 };
        }
        let them = &self.sides[1 - side];
        position.each_man_step(
            #[inline(always)]
            |mv: Move| {
                let next = position.play(mv);
                let value = if position.promotes(mv) {
                    smaller(&next)
                } else {
                    let ranks = [them.slice, rank(next.foe() - next.kings()), column, row];
                    them.table.values[them.table.layout.index_of_ranks(ranks)]
                };
                best = best.best(value.before_move());
            },
        );
        Node { best, open: position.count_king_steps() as u8 }
    }

    #[inline(always)]
    fn enqueue(&mut self, value: Value, place: Place) {
        // A position whose predecessors all moved a man has nobody to tell.
        if let Some(plies) = value.plies().filter(|_| self.sides[1 - usize::from(place.0)].kings.len() > 1) {
            self.queues[usize::from(plies)].push(place);
            self.longest = self.longest.max(plies.into());
        }
    }

    /// Takes one position that ends in `plies`, and tells each position a king's step before it.
    #[inline(always)]
    fn retract(&mut self, plies: usize) -> usize {
        let Some((side, row, column)) = self.queues[plies].pop() else {
            if plies < self.longest {
                self.stage = Stage::Retract { plies: plies + 1 };
            } else {
                self.store_slice();
                self.next_slice();
            }
            return 0;
        };
        let (side, row, column) = (usize::from(side), row as usize, column as usize);
        let (us, them) = (&self.sides[side], &self.sides[1 - side]);
        let value = us.nodes[row * them.kings.len() + column].best;
        if value != Value::ends_in(plies as u8) {
            return 1; // A quicker win was found after this one was queued.
        }
        let (kings, rows, offer) = (them.kings[column], us.kings.len(), value.before_move());
        let empty = Bitboard::BOARD - (kings | them.men[them.slice] | (us.men[us.slice] | us.kings[row]).flipped());
        for king in kings {
            for origin in Bitboard::king_steps(king, empty) {
                let earlier = rank(kings ^ Bitboard::of(king) ^ Bitboard::of(origin));
                let node = &mut self.sides[1 - side].nodes[earlier * rows + row];
                if node.open == 0 {
                    continue; // It has a capture, so the step was not legal.
                }
                node.open -= 1;
                let improved = offer.merit() > node.best.merit();
                node.best = node.best.best(offer);
                let best = node.best;
                if (improved && best.is_win()) || (node.open == 0 && best.is_loss()) {
                    self.enqueue(best, (1 - side as u8, earlier as u32, row as u32));
                }
            }
        }
        1
    }

    fn store_slice(&mut self) {
        for side in 0..2 {
            let ranks = [self.sides[side].slice, self.sides[1 - side].slice, 0, 0];
            let nodes = std::mem::take(&mut self.sides[side].nodes);
            // With equal armies the two tables are one, and each slice also stands for its mirror image.
            for target in (0..2).filter(|&target| target == side || self.symmetric) {
                let table = &mut self.sides[target].table;
                for (value, node) in table.values[table.layout.index_of_ranks(ranks)..].iter_mut().zip(&nodes) {
                    *value = if node.open == 0 { node.best } else { node.best.best(Value::DRAW) };
                }
            }
            self.sides[side].nodes = nodes;
        }
    }

    fn next_slice(&mut self) {
        (self.stage, self.longest) = (Stage::Exits { side: 0, row: 0 }, 0);
        loop {
            let [first, second] = &mut self.sides;
            if second.slice > 0 {
                second.slice -= 1;
            } else if first.slice > 0 {
                first.slice -= 1;
                second.slice = if self.symmetric { first.slice } else { second.men.len() - 1 };
            } else {
                self.stage = Stage::Done;
                return;
            }
            if !self.men_overlap() {
                return;
            }
        }
    }

    fn men_overlap(&self) -> bool {
        let [first, second] = &self.sides;
        (first.men[first.slice] & second.men[second.slice].flipped()).any()
    }
}
