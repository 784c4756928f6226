//! The network's weights. They are whole numbers, so that every processor gives the same score.

use bytemuck::{Pod, Zeroable};

use super::Inputs;

/// The sums of the first layer. They are multiplied in pairs, which leaves half as many values.
pub const WIDTH: usize = 256;
/// The values of the second layer.
pub const HIDDEN: usize = 16;

/// What stands for 1 in the first layer. A product of two such values fits 16 bits.
pub const FIRST_ONE: i16 = 255;
/// The bits dropped from a product.
pub const PRODUCT_SHIFT: u32 = 6;
/// What stands for 1 in a product, and in the second layer's values.
pub const ONE: i32 = (FIRST_ONE as i32).pow(2) >> PRODUCT_SHIFT;
/// The bits of fraction in a weight of the second layer.
pub const SECOND_SHIFT: u32 = 10;
/// What the last sum is divided by to give hundredths of a man.
pub const OUTPUT_ONE: i32 = 1 << 14;
/// The score at which a player expects `e` times as many points as the opponent.
pub const LOGIT: f32 = 45.0;

/// The layers after the first, for one kind of position.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// For each two products, and each eight hidden values, their weights.
    pub weights: [[[[i16; 2]; 8]; HIDDEN / 8]; WIDTH / 4],
    /// Of the hidden values.
    pub biases: [i32; HIDDEN],
    /// The weights of the hidden values in the score.
    pub output: [i32; HIDDEN],
}

/// All the weights. Its bytes, little-endian, are the file `network.bin`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Network {
    /// What each bit of the [`Inputs`] adds to the first layer. The row after a word's last is zero: it stands for no
    /// bit, which spares the update a branch.
    pub rows: [[[i16; WIDTH]; 65]; 2],
    /// The first layer on an empty board.
    pub biases: [i16; WIDTH],
    /// One for each [`Inputs::kind`].
    pub heads: [Head; Inputs::KINDS],
}

const _: () = assert!(cfg!(target_endian = "little"), "network.bin is little-endian");

impl Network {
    /// The one that `python -m tools.train` made.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: Network = bytemuck::must_cast(*include_bytes!("network.bin"));
        &BUILT_IN
    }

    /// One that adds nothing to the material.
    pub fn blank() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// The network in the bytes of a file, if they are as many as a network has.
    pub fn from_bytes(bytes: &[u8]) -> Option<Box<Self>> {
        (bytes.len() == size_of::<Self>()).then(|| {
            let mut network = Self::blank();
            bytemuck::bytes_of_mut(&mut *network).copy_from_slice(bytes);
            network
        })
    }
}
