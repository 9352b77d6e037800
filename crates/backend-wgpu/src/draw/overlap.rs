//! A coarse map of which batch drew last on each part of a target.

use std::ops::RangeInclusive;

use prebake_core::backend::PixelRect;

/// The most tiles along a side.
const SIDE: usize = 64;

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
