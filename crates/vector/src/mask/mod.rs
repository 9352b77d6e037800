//! Coverage as rows of bytes.
//!
//! A large mask is cut into tiles, and only those with an edge in them are stored. A long line or a
//! large fill then costs its outline, and not its box.

mod box_shadow;
mod glyphs;
mod sheet;
mod shelves;

pub use box_shadow::BoxShadow;
use glyphs::Glyphs;
pub use glyphs::suits_glyph_cache;
use prebake_ops::PixelRect;
use prebake_raster::{Cells, Isa};
use sheet::Sheet;
pub use shelves::Tile;
use shelves::{Shelves, TILE};

use crate::{Form, Shape, Tracer};

/// A mask with a shorter side than this is kept whole: few of its tiles would have no edge.
const LEAST_TILED: u32 = 96;
/// A mask is made in slabs of rows with no more pixels than this, which take 20 MB.
const SLAB_PIXELS: u32 = 1 << 22;

/// Makes one mask at a time, in buffers that it reuses.
#[derive(Debug, Default)]
pub struct Rasterizer {
    /// The last mask, or its tiles packed on shelves, in rows as wide as its region.
    pub levels: Vec<u8>,
    /// The tiles of the last mask. Empty if it is whole.
    pub tiles: Vec<Tile>,
    /// It is lent out, for shapes that need no mask.
    pub tracer: Tracer,
    cells: Cells,
    glyphs: Glyphs,
    sheet: Sheet,
}

/// Whether a mask of `region` is made in tiles.
pub fn is_tiled(region: PixelRect) -> bool {
    region.width().min(region.height()) >= LEAST_TILED
}

impl Rasterizer {
    /// Rasterises the part `region` of a shadow, whole. Returns its size.
    pub fn box_shadow(&mut self, shadow: &BoxShadow, region: PixelRect) -> (u32, u32) {
        shadow.rasterize(region, &mut self.levels);
        region.size()
    }

    /// Rasterises the part `region` of a shape. Returns its size, or the size that its tiles pack into.
    pub fn shape(&mut self, shape: &Shape<'_>, region: PixelRect) -> (u32, u32) {
        let Self { levels, tiles, tracer, cells, glyphs, sheet } = self;
        let mut draw = |sheet: &mut Sheet, slab: PixelRect| {
            sheet.begin(slab);
            if let (Form::Text(text), true) = (shape.form, suits_glyph_cache(shape)) {
                return glyphs.draw(shape, text, tracer, cells, sheet);
            }
            cells.begin(slab, Isa::best());
            tracer.edges_for_part(shape, region, slab, &mut |edges| cells.add(edges));
            cells.sweep(shape.rule(), &mut |strip| sheet.write(strip));
        };
        if !is_tiled(region) {
            draw(sheet, region);
            tiles.clear();
            sheet.take_whole(levels);
            return region.size();
        }
        let mut shelves = Shelves::new(levels, tiles, region);
        let rows = (SLAB_PIXELS / region.width()).next_multiple_of(TILE as u32);
        for y0 in (region.y0..region.y1).step_by(rows as usize) {
            draw(sheet, PixelRect { y0, y1: region.y1.min(y0 + rows as i32), ..region });
            sheet.take_bands(|band, top, touched| {
                shelves.take_band(band, (top - region.y0) as usize, touched);
            });
        }
        shelves.size()
    }
}
