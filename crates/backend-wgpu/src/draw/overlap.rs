//! What has been drawn where, which decides how far forward a draw may move.

use std::ops::RangeInclusive;

use prebake_core::backend::PixelRect;

/// The most tiles along a side.
const SIDE: usize = 64;

/// The most cells to compare a clear with, which bounds a quadratic search.
const MAX_CELLS: usize = 1024;

/// A coarse map of the batch that drew last on each part of a target.
///
/// Batches are counted from the target's first, which is never marked: a frame of one batch, however
/// many sprites it has, pays nothing here.
#[derive(Debug, Default)]
pub(super) struct Overlaps {
    /// Empty until something is marked.
    tiles: Vec<[u32; SIDE]>,
    /// From pixels to tiles.
    shift: u32,
}

impl Overlaps {
    /// Forgets everything, for a target of this size.
    pub fn start(&mut self, width: u32, height: u32) {
        self.tiles.clear();
        self.shift = width.max(height).div_ceil(SIDE as u32).max(16).next_power_of_two().ilog2();
    }

    /// The last batch that may have drawn in `area`.
    #[inline]
    pub fn latest(&self, area: PixelRect) -> usize {
        if self.tiles.is_empty() {
            return 0;
        }
        let (rows, columns) = self.reach(area);
        let tiles = self.tiles[rows].iter().flat_map(|row| &row[columns.clone()]);
        tiles.fold(0, |latest, &batch| latest.max(batch)) as usize
    }

    /// Notes that `batch`, which is no earlier than [`Self::latest`], draws in `area`.
    #[inline]
    pub fn mark(&mut self, area: PixelRect, batch: usize) {
        if batch > 0 {
            self.tiles.resize(SIDE, [0; SIDE]);
            let (rows, columns) = self.reach(area);
            for row in &mut self.tiles[rows] {
                row[columns.clone()].fill(batch as u32);
            }
        }
    }

    #[inline]
    fn reach(&self, area: PixelRect) -> (RangeInclusive<usize>, RangeInclusive<usize>) {
        let tile = |pixel: i32| (pixel as usize >> self.shift).min(SIDE - 1);
        (tile(area.y0)..=tile(area.y1 - 1), tile(area.x0)..=tile(area.x1 - 1))
    }
}

/// The exact box of each clear and the draws after it. Bakes lie edge to edge in a page, too close
/// for [`Overlaps`] to tell apart, and would otherwise take two calls each.
#[derive(Debug, Default)]
pub(super) struct Cells(Vec<PixelRect>);

impl Cells {
    pub fn start(&mut self) {
        self.0.clear();
    }

    /// Notes an operation, and says whether it is a clear that meets nothing before it.
    #[inline]
    pub fn is_fresh(&mut self, area: PixelRect, is_clear: bool) -> bool {
        if is_clear && self.0.len() < MAX_CELLS {
            let fresh = !self.0.iter().any(|cell| cell.meets(area));
            self.0.push(area);
            return fresh;
        }
        if let Some(cell) = self.0.last_mut() {
            *cell = cell.union(area);
        }
        false
    }
}
