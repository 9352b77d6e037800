//! Packing the tiles of a large mask. Neighbours of one kind are joined, and only edges are stored:
//!
//! ```text
//! band     . . e e # # # e . .        . empty, e has an edge, # full
//! tiles        [e e][# # #][e]
//! shelf    [e e][e]
//! ```

use prebake_ops::{PixelPoint, PixelRect};

/// The side of a tile, in pixels.
pub const TILE: usize = 16;

/// Part of a mask, relative to the mask's corner.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// Its pixels.
    pub area: PixelRect,
    /// Where its coverage is, among the packed levels; `None` if it is all full.
    pub packed_at: Option<PixelPoint>,
}

pub struct Shelves<'a> {
    levels: &'a mut Vec<u8>,
    tiles: &'a mut Vec<Tile>,
    width: usize,
    height: usize,
    /// How much of the last shelf is taken.
    cursor: usize,
    widest: usize,
}

impl<'a> Shelves<'a> {
    /// Empties `levels` and `tiles`, to fill them for a mask of `region`.
    pub fn new(levels: &'a mut Vec<u8>, tiles: &'a mut Vec<Tile>, region: PixelRect) -> Self {
        let (width, height) = (region.width() as usize, region.height() as usize);
        levels.clear();
        tiles.clear();
        Self { levels, tiles, width, height, cursor: width, widest: 0 }
    }

    /// The width and height that the tiles have packed into.
    pub fn size(&self) -> (u32, u32) {
        (self.widest.max(1) as u32, (self.levels.len() / self.width).clamp(1, self.height) as u32)
    }

    /// Moves the `touched` columns of the band that starts at row `top` into tiles.
    pub fn take_band(&mut self, band: &mut [u8], top: usize, touched: std::ops::Range<usize>) {
        let (width, rows) = (self.width, TILE.min(self.height - top));
        // The one level that a cell has all over, if that is empty or full.
        let flat = |band: &[u8], x: usize| {
            let cell = band.chunks(width).take(rows).map(|row| &row[x..(x + TILE).min(width)]);
            let (all, any) =
                cell.flatten().fold((255, 0), |(all, any), level| (all & level, any | level));
            (any == 0 || all == 255).then_some(any)
        };
        let mut x = touched.start / TILE * TILE;
        while x < touched.end {
            let (start, kind) = (x, flat(band, x));
            x += TILE;
            while x < touched.end && flat(band, x) == kind {
                x += TILE;
            }
            let columns = start..x.min(width);
            if kind != Some(0) {
                let area = PixelRect::new(
                    start as i32,
                    top as i32,
                    columns.end as i32,
                    (top + rows) as i32,
                );
                let packed_at = kind.is_none().then(|| self.shelve(band, columns.clone()));
                self.tiles.push(Tile { area, packed_at });
                band.chunks_mut(width).for_each(|row| row[columns.clone()].fill(0));
            }
        }
    }

    /// A band opens one shelf at most, so the shelves are never taller than the region.
    fn shelve(&mut self, band: &[u8], columns: std::ops::Range<usize>) -> PixelPoint {
        if self.cursor + columns.len() > self.width {
            self.levels.resize(self.levels.len() + self.width * TILE, 0);
            self.cursor = 0;
        }
        let shelf = self.levels.len() - self.width * TILE;
        for (to, from) in self.levels[shelf..].chunks_mut(self.width).zip(band.chunks(self.width)) {
            to[self.cursor..][..columns.len()].copy_from_slice(&from[columns.clone()]);
        }
        let at = PixelPoint::new(self.cursor as i32, (shelf / self.width) as i32);
        self.cursor += columns.len();
        self.widest = self.widest.max(self.cursor);
        at
    }
}
