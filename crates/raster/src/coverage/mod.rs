//! From edges to sparse strips of coverage, by summing signed area.
//!
//! A strip is as many rows as a vector has lanes, so each of its columns is one vector of cells. An
//! edge adds to a cell how much more of that pixel it covers than of the one before. Summing from left
//! to right then gives the coverage, and only tiles that an edge has touched need be summed:
//!
//! ```text
//!            tile 0   tile 1   tile 2   tile 3   tile 4
//! edges               ╱                       ╲
//! cells               + +                     - -
//! strips              partial  full     partial
//! ```
//!
//! Cells are integers, and what an edge adds to one depends on that edge and that pixel alone. So the
//! bytes are the same for any order of edges, any region and any instruction set.

mod accumulate;
pub(crate) mod blocks;
pub(crate) mod sweep;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{dispatch, prelude::*};
use prebake_ops::seam::Edge;
use prebake_ops::{FillRule, PixelPoint, PixelRect};

use crate::{Isa, Texels};

/// The columns of a tile.
pub(crate) const TILE: usize = 16;
/// The sum of the cells for a pixel that is covered once.
const FULL: i32 = Edge::SUBPIXELS * Edge::SUBPIXELS;

/// Some rows of pixels that have coverage. A pixel in no strip has none.
#[derive(Clone, Copy, Debug)]
pub enum Strip<'a> {
    /// Pixels that edges may cross, and the coverage of each in 255ths, from the top left one.
    Partial(PixelRect, Texels<'a, u8>),
    /// Pixels wholly inside.
    Full(PixelRect),
}

impl Strip<'_> {
    /// Writes its coverage into rows of `stride` bytes, the first of which is the pixel at `corner`.
    pub fn write(self, levels: &mut [u8], stride: usize, corner: PixelPoint) {
        let (Self::Partial(area, _) | Self::Full(area)) = self;
        let (PixelPoint { x, y }, width) = (area.corner() - corner, area.width() as usize);
        for index in 0..area.height() as usize {
            let row = &mut levels[(y as usize + index) * stride + x as usize..][..width];
            match self {
                Self::Partial(_, from) => {
                    row.copy_from_slice(&from.values[index * from.width..][..width])
                }
                Self::Full(_) => row.fill(255),
            }
        }
    }
}

/// Aligned, so that no vector lies across two lines of the cache.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct Block([i32; TILE]);

/// A rasteriser for one region at a time. It takes 4 bytes for each pixel of the largest.
#[derive(Debug)]
pub struct Cells {
    isa: Isa,
    region: PixelRect,
    /// The tiles in a strip.
    tiles: usize,
    /// By strip, then column, then row. All zero between uses.
    cells: Vec<Block>,
    /// A bit for each tile, in whole words for each strip. All zero between uses.
    touched: Vec<u64>,
    /// Those of the partial strip that is being summed.
    levels: Vec<u8>,
}

impl Default for Cells {
    fn default() -> Self {
        let (region, cells, touched, levels) = Default::default();
        Self { isa: Isa::best(), region, tiles: 0, cells, touched, levels }
    }
}

impl Cells {
    /// Starts on an outline, of which only the part in `region` is wanted. Finish it with [`Self::sweep`].
    pub fn begin(&mut self, region: PixelRect, isa: Isa) {
        let lanes = dispatch!(isa.0, simd => lanes(simd));
        let strips = (region.height() as usize).div_ceil(lanes);
        (self.isa, self.region, self.tiles) =
            (isa, region, (region.width() as usize).div_ceil(TILE));
        grow(&mut self.cells, strips * self.tiles * lanes);
        grow(&mut self.touched, strips * self.tiles.div_ceil(64));
        grow(&mut self.levels, sweep::LEVELS);
    }

    /// Takes in some of the outline's edges.
    pub fn add(&mut self, edges: &[Edge]) {
        dispatch!(self.isa.0, simd => accumulate::add(simd, self, edges));
    }

    /// Gives `emit` the outline's strips, from the top left. None lies across a multiple of 16 rows
    /// from the top of the region.
    pub fn sweep(&mut self, rule: FillRule, emit: &mut dyn FnMut(Strip<'_>)) {
        dispatch!(self.isa.0, simd => sweep::sweep(simd, self, rule, |strip, _| emit(strip)));
    }
}

#[inline(always)]
fn lanes<S: Simd>(_: S) -> usize {
    S::i32s::LEN
}

fn grow<T: Zeroable + Clone>(buffer: &mut Vec<T>, len: usize) {
    if buffer.len() < len {
        buffer.resize(len, T::zeroed());
    }
}
