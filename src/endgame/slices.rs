//! The order in which an ending is solved.
//!
//! Men never move back, so the positions fall into *slices*, one for each placement of the men. The slices whose men
//! have made the same number of steps form a *wave*. They lead only to the wave above, and never to each other.

use super::{Army, Material, Table};
use crate::board::Bitboard;

/// The rank of each side's men.
pub(super) type Slice = [u32; 2];

/// One side's pieces, each placement as that side sees it.
pub(super) struct Side {
    pub(super) men: Vec<Bitboard>,
    pub(super) kings: Vec<Bitboard>,
    /// For each number of steps from the first rank, the placements of the men that have made so many.
    by_steps: Vec<Vec<u32>>,
}

impl Side {
    fn new(army: Army) -> Self {
        let men = army.men_groups();
        let mut by_steps = vec![Vec::new(); 6 * usize::from(army.men) + 1];
        for (rank, &group) in (0..).zip(&men) {
            by_steps[group.into_iter().map(|man| man.index() / 4).sum::<usize>()].push(rank);
        }
        Self { men, kings: army.king_groups(), by_steps }
    }
}

/// A material with either side to move, and the tables that a solver fills.
pub(super) struct Ending {
    pub(super) sides: [Side; 2],
    /// With equal armies there is one, and each slice also stands for its mirror image.
    tables: Vec<Table>,
}

impl Ending {
    /// `None` if there is not that much memory.
    pub(super) fn new(material: Material) -> Option<Self> {
        let tables = material.both_turns().map(Table::new).collect::<Option<_>>()?;
        Some(Self { sides: [material.own, material.foe].map(Side::new), tables })
    }

    /// The table with one side to move.
    #[inline(always)]
    pub(super) fn table(&self, side: usize) -> &Table {
        &self.tables[side.min(self.tables.len() - 1)]
    }

    /// The tables, in the order of [`Material::both_turns`].
    pub(super) fn into_tables(self) -> Vec<Table> {
        self.tables
    }

    /// The number of waves. They are solved from the last to the first.
    pub(super) fn waves(&self) -> usize {
        self.sides[0].by_steps.len() + self.sides[1].by_steps.len() - 1
    }

    /// The slices whose men have made `steps` steps.
    pub(super) fn wave(&self, steps: usize) -> Vec<Slice> {
        let [first, second] = &self.sides;
        let mut slices = Vec::new();
        for (own_steps, own_ranks) in first.by_steps.iter().enumerate().take(steps + 1) {
            let Some(foe_ranks) = second.by_steps.get(steps - own_steps) else { continue };
            for &own in own_ranks {
                let taken = first.men[own as usize].flipped();
                let apart = foe_ranks.iter().filter(|&&foe| (second.men[foe as usize] & taken).is_empty());
                slices.extend(apart.filter(|&&foe| self.tables.len() == 2 || foe <= own).map(|&foe| [own, foe]));
            }
        }
        slices
    }
}
