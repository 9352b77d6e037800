//! Coverage as rows of bytes.
//!
//! A large mask is cut into tiles, and only those with an edge in them are stored. A long line or a
//! large fill then costs its outline, and not its box.

mod glyphs;
mod shelves;

use glyphs::Glyphs;
use kurbo::{Affine, BezPath};
use prebake_ops::{FillRule, PixelRect};
pub use shelves::Tile;
use shelves::{Shelves, TILE};

use crate::text::{Glyph, Layout};
use crate::{Coverage, Strip};

/// A mask with a shorter side than this is kept whole: few of its tiles would have no edge.
const LEAST_TILED: u32 = 96;
/// The most that rounding outwards and antialiasing add to the height of a text's mask.
const TEXT_MARGIN: u32 = 5;
/// A text any wider is mostly off its target, where gathering every glyph would be wasted.
const WIDEST_SMALL_TEXT: f64 = 8192.0;

/// A path to fill.
#[derive(Clone, Copy, Debug)]
pub struct Fill<'a> {
    /// The outline.
    pub path: &'a BezPath,
    /// From its coordinates to pixels.
    pub transform: Affine,
    /// What counts as inside.
    pub rule: FillRule,
}

/// Makes one mask at a time, in buffers that it reuses.
#[derive(Debug, Default)]
pub struct Rasterizer {
    /// The last mask, or its tiles packed on shelves, in rows as wide as its region.
    pub levels: Vec<u8>,
    /// The tiles of the last mask. Empty if it is whole.
    pub tiles: Vec<Tile>,
    coverage: Coverage,
    glyphs: Glyphs,
    /// One row of tiles, all zero between uses.
    band: Vec<u8>,
}

/// Whether a mask of `region` is large enough for [`Rasterizer::fill_tiled`].
pub fn is_tiled(region: PixelRect) -> bool {
    region.width().min(region.height()) >= LEAST_TILED
}

/// Whether `text` is one for [`Rasterizer::small_text`]. It is then too low ever to be tiled, so that
/// every part of it is made the same way.
pub fn is_small_text(text: &Layout, transform: Affine) -> bool {
    let (width, height) = transform.transform_rect_bbox(text.hull).size().into();
    width < WIDEST_SMALL_TEXT
        && height < f64::from(LEAST_TILED - TEXT_MARGIN)
        && glyphs::suits(transform)
}

impl Rasterizer {
    /// Rasterises the part `region` of a fill, whole.
    pub fn fill(&mut self, fill: Fill<'_>, region: PixelRect) {
        self.begin_whole(region);
        let (levels, width) = (&mut self.levels, region.width() as usize);
        strips(&mut self.coverage, fill, region, |y, strip| {
            write(&mut levels[y * width..], region, strip);
        });
    }

    /// The same, in tiles. Returns the size that they pack into.
    pub fn fill_tiled(&mut self, fill: Fill<'_>, region: PixelRect) -> (u32, u32) {
        let (Self { coverage, levels, tiles, band, .. }, width) = (self, region.width() as usize);
        band.resize(width * TILE, 0);
        let mut shelves = Shelves::new(levels, tiles, region);
        let (mut top, mut touched) = (0, width..0);
        strips(coverage, fill, region, |y, strip| {
            if y >= top + TILE {
                shelves.take_band(band, top, std::mem::replace(&mut touched, width..0));
                top = y / TILE * TILE;
            }
            let columns = write(&mut band[(y - top) * width..], region, strip);
            touched = touched.start.min(columns.start)..touched.end.max(columns.end);
        });
        shelves.take_band(band, top, touched);
        shelves.size()
    }

    /// Puts the part `region` of a text together from its glyphs, if it [`is_small_text`].
    pub fn small_text(&mut self, text: &Layout, transform: Affine, region: PixelRect) {
        self.begin_whole(region);
        let (levels, width) = (&mut self.levels, region.width() as usize);
        // Where glyphs may overlap, only one path of them all gives their union.
        let joined = text.glyphs.iter().filter(|glyph| !glyph.apart).flat_map(Glyph::segments);
        let joined = joined.map(|segment| transform * segment.wide());
        self.coverage.fill(joined, false, region, |y, strip| {
            write(&mut levels[(y - region.y0) as usize * width..], region, strip);
        });
        for glyph in text.glyphs.iter().filter(|glyph| glyph.apart) {
            self.glyphs.add(&mut self.coverage, glyph, transform, region, levels);
        }
    }

    fn begin_whole(&mut self, region: PixelRect) {
        self.levels.clear();
        self.levels.resize(region.area() as usize, 0);
        self.tiles.clear();
    }
}

/// Gives `emit` the strips of a fill, with their row counted from the top of `region`.
fn strips(
    coverage: &mut Coverage,
    Fill { path, transform, rule }: Fill<'_>,
    region: PixelRect,
    mut emit: impl FnMut(usize, Strip<'_>),
) {
    let placed = path.iter().map(|element| transform * element);
    coverage.fill(placed, rule == FillRule::EvenOdd, region, |y, strip| {
        emit((y - region.y0) as usize, strip)
    });
}

/// Writes a strip into its row, and says which columns that took.
fn write(row: &mut [u8], region: PixelRect, strip: Strip<'_>) -> std::ops::Range<usize> {
    let (Strip::Partial { x, .. } | Strip::Full { x, .. }) = strip;
    let start = (x - region.x0) as usize;
    let len = match strip {
        Strip::Partial { levels, .. } => {
            row[start..][..levels.len()].copy_from_slice(levels);
            levels.len()
        }
        Strip::Full { len, .. } => {
            row[start..][..len].fill(255);
            len
        }
    };
    start..start + len
}
