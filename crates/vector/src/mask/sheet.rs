//! The bytes that a mask is drawn on, which know where they have been touched.

use std::ops::Range;

use prebake_ops::{PixelPoint, PixelRect};
use prebake_raster::{Strip, Texels};

use super::shelves::TILE;

/// Rows are added in chunks of this many bytes, which compile to vectors.
pub const CHUNK: usize = 16;

#[derive(Debug, Default)]
pub struct Sheet {
    pub region: PixelRect,
    /// In rows as wide as the region, with a chunk to spare. All zero between uses.
    levels: Vec<u8>,
    /// For each band of a tile's height, the columns that may not be zero.
    touched: Vec<Range<usize>>,
}

impl Sheet {
    /// Starts a mask. Finish it by taking it.
    pub fn begin(&mut self, region: PixelRect) {
        self.region = region;
        self.levels.resize(self.levels.len().max(region.area() as usize + CHUNK), 0);
        self.touched.clear();
        self.touched.resize((region.height() as usize).div_ceil(TILE), region.width() as usize..0);
    }

    pub fn write(&mut self, strip: Strip<'_>) {
        let (Strip::Partial(area, _) | Strip::Full(area)) = strip;
        self.touch(area);
        strip.write(&mut self.levels, self.region.width() as usize, self.region.corner());
    }

    /// Adds the coverage of `area`, whose rows are padded with zeros to whole chunks.
    #[inline]
    pub fn add(&mut self, area: PixelRect, from: Texels<'_, u8>) {
        let seen = area.intersect(self.region);
        if seen.is_empty() {
            return;
        }
        let PixelPoint { x, y } = seen.corner() - area.corner();
        // Padding may hang over into the next row, where it adds nothing.
        let len = if seen.width() == area.width() { from.width } else { seen.width() as usize };
        self.touch(seen);
        let (to, width) = (seen.corner() - self.region.corner(), self.region.width() as usize);
        let rows = from.values.chunks(from.width).skip(y as usize).take(seen.height() as usize);
        for (index, row) in rows.enumerate() {
            let start = (to.y as usize + index) * width + to.x as usize;
            let (chunks, rest) = self.levels[start..][..len].as_chunks_mut::<CHUNK>();
            let (more_chunks, more) = row[x as usize..][..len].as_chunks::<CHUNK>();
            for (chunk, more) in chunks.iter_mut().zip(more_chunks) {
                *chunk = std::array::from_fn(|index| chunk[index].saturating_add(more[index]));
            }
            rest.iter_mut()
                .zip(more)
                .for_each(|(level, more)| *level = level.saturating_add(*more));
        }
    }

    #[inline]
    fn touch(&mut self, area: PixelRect) {
        let PixelRect { x0, y0, x1, y1 } = area - self.region.corner();
        let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(|it| it as usize);
        for columns in &mut self.touched[y0 / TILE..y1.div_ceil(TILE)] {
            *columns = columns.start.min(x0)..columns.end.max(x1);
        }
    }

    /// Moves all of the mask to `levels`.
    pub fn take_whole(&mut self, levels: &mut Vec<u8>) {
        let drawn = &mut self.levels[..self.region.area() as usize];
        levels.clear();
        levels.extend_from_slice(drawn);
        drawn.fill(0);
    }

    /// Gives `take` each band, its top, and its touched columns, which it must leave zero.
    pub fn take_bands(&mut self, mut take: impl FnMut(&mut [u8], i32, Range<usize>)) {
        let Self { region, levels, touched } = self;
        let bands = levels[..region.area() as usize].chunks_mut(region.width() as usize * TILE);
        for ((band, columns), top) in bands.zip(touched).zip((region.y0..).step_by(TILE)) {
            take(band, top, columns.clone());
        }
    }
}
