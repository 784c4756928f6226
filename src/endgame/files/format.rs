//! The bytes of a table file: a head, then the compressed blocks of each side's table.

use std::ops::Range;
use std::path::Path;

use super::{Summary, TableError};
use crate::endgame::{Layout, Material};

const MAGIC: [u8; 8] = *b"SHASHKTB";
const VERSION: u32 = 1;
/// The magic, the version and the material.
pub(super) const LABEL_BYTES: usize = 16;
const SUMMARY_BYTES: usize = 40;
const BLOCK_RECORD_BYTES: usize = 8;
/// The entries in a block. Smaller blocks are quicker to probe, and larger ones compress better.
pub(super) const BLOCK: usize = 4096;

pub(super) fn block_count(material: Material) -> usize {
    Layout::new(material).entries().div_ceil(BLOCK)
}

/// The entries that a block of a table holds.
pub(super) fn block_entries(layout: &Layout, block: usize) -> Range<usize> {
    block * BLOCK..layout.entries().min((block + 1) * BLOCK)
}

/// What the head says of a block.
#[derive(Clone, Copy)]
pub(super) struct BlockRecord {
    /// Where it ends, counted from the end of the head.
    pub(super) end: u32,
    pub(super) checksum: u32,
}

/// All that comes before the blocks.
pub(super) struct Head {
    pub(super) ending: Material,
    /// In the order of [`Material::both_turns`], as are the blocks.
    pub(super) summaries: Vec<Summary>,
    pub(super) blocks: Vec<BlockRecord>,
}

fn material_bytes(Material { own, foe }: Material) -> [u8; 4] {
    [own.kings, own.men, foe.kings, foe.men]
}

impl Head {
    /// Its length in the file of an ending.
    pub(super) fn size(ending: Material) -> usize {
        let table = |material| SUMMARY_BYTES + BLOCK_RECORD_BYTES * block_count(material);
        LABEL_BYTES + ending.both_turns().map(table).sum::<usize>() + 4
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &material_bytes(self.ending)].concat();
        for &Summary { won, drawn, lost, longest, longest_entry } in &self.summaries {
            bytes.extend([won, drawn, lost, longest, longest_entry].map(u64::to_le_bytes).as_flattened());
        }
        for block in &self.blocks {
            bytes.extend([block.end, block.checksum].map(u32::to_le_bytes).as_flattened());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Checks the part that every version of the format shares.
    pub(super) fn check_label(label: &[u8; LABEL_BYTES], ending: Material, path: &Path) -> Result<(), TableError> {
        let version = u32::from_le_bytes(label.as_chunks().0[2]);
        if label[..8] != MAGIC || version == 0 {
            Err(TableError::damaged(path, "is not a table"))
        } else if version > VERSION {
            Err(TableError::Newer { path: path.into(), version })
        } else if label[12..] != material_bytes(ending) {
            Err(TableError::damaged(path, "holds another ending than its name says"))
        } else {
            Ok(())
        }
    }

    /// Reads [`Head::size`] bytes. `None` if they are damaged.
    pub(super) fn from_bytes(bytes: &[u8], ending: Material) -> Option<Self> {
        let (bytes, checksum) = bytes.split_last_chunk()?;
        if crc32fast::hash(bytes) != u32::from_le_bytes(*checksum) {
            return None;
        }
        let (summaries, blocks) = bytes[LABEL_BYTES..].split_at(SUMMARY_BYTES * ending.both_turns().count());
        let summary = |words: &[[u8; 8]; 5]| {
            let [won, drawn, lost, longest, longest_entry] = words.map(u64::from_le_bytes);
            Summary { won, drawn, lost, longest, longest_entry }
        };
        let block = |words: &[[u8; 4]; 2]| {
            let [end, checksum] = words.map(u32::from_le_bytes);
            BlockRecord { end, checksum }
        };
        let summaries = summaries.as_chunks().0.as_chunks().0.iter().map(summary).collect();
        let blocks: Vec<_> = blocks.as_chunks().0.as_chunks().0.iter().map(block).collect();
        let sane = |pair: &[BlockRecord]| pair[1].end.wrapping_sub(pair[0].end) as usize <= MOST_PACKED;
        let ordered = blocks.is_sorted_by_key(|block| block.end) && blocks[0].end as usize <= MOST_PACKED;
        (ordered && blocks.windows(2).all(sane)).then_some(Self { ending, summaries, blocks })
    }
}

/// No compressed block is longer.
pub(super) const MOST_PACKED: usize = 2 * BLOCK;

pub(super) fn pack(values: &[u8]) -> Vec<u8> {
    lz4_flex::block::compress(values)
}

/// Whether `packed` held just enough to fill `values`.
pub(super) fn unpack(packed: &[u8], values: &mut [u8]) -> bool {
    lz4_flex::block::decompress_into(packed, values).is_ok_and(|length| length == values.len())
}
