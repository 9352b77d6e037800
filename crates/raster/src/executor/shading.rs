//! Brushes: a colour, or a gradient or a pattern that is shaded a tile at a time and then blended.

use prebake_ops::seam::Brush;
use prebake_ops::{PixelPoint, PixelRect, Recolor};

use super::ops::Inputs;
use super::pattern::Tiling;
use crate::{Canvas, Gradient, Placement, Texels};

/// A tile's size, at which it stays in the first-level cache.
const WIDTH: usize = 256;
const HEIGHT: usize = 16;

/// Coverage, and the value of it that lies on the origin.
pub type Mask<'a> = (Texels<'a, u8>, PixelPoint);

pub enum Shader<'a> {
    Solid([u8; 4]),
    Gradient(Gradient<'a>),
    Tiling(Tiling<'a>),
}

impl<'a> Shader<'a> {
    /// `None` if the plan lacks what the brush names.
    #[inline]
    pub fn new(brush: Brush, inputs: &Inputs<'a>) -> Option<Self> {
        match brush {
            Brush::Solid(color) => Some(Self::Solid(color.to_premultiplied())),
            Brush::Gradient(index) => {
                let brush = inputs.plan.gradients.get(index as usize)?;
                Gradient::new(brush, inputs.tables.ramps(index)).map(Self::Gradient)
            }
            Brush::Pattern(index) => {
                let pattern = inputs.plan.patterns.get(index as usize)?;
                Tiling::new(pattern, inputs.textures.rgba(pattern.texture)?).map(Self::Tiling)
            }
        }
    }

    /// Blends it over the whole of `place`, or through a mask. `tile` is a buffer to reuse.
    #[inline]
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        place: &Placement,
        mask: Option<Mask<'_>>,
        tile: &mut Vec<u32>,
    ) {
        let isa = canvas.isa();
        match (self, mask) {
            (Self::Solid(color), None) => canvas.fill(place, *color),
            (Self::Solid(color), Some((mask, from))) => {
                canvas.fill_masked(place, *color, mask, from)
            }
            (Self::Gradient(gradient), _) => in_tiles(canvas, place, mask, tile, &|part, tile| {
                gradient.shade(isa, part, tile, WIDTH);
            }),
            (Self::Tiling(tiling), _) => in_tiles(canvas, place, mask, tile, &|part, tile| {
                for (row, y) in tile.chunks_mut(WIDTH).zip(part.y0..part.y1) {
                    tiling.shade(PixelPoint::new(part.x0, y), &mut row[..part.width() as usize]);
                }
            }),
        }
    }
}

/// `shade` fills a tile with some pixels, which are given relative to the origin.
fn in_tiles(
    canvas: &mut Canvas<'_>,
    place: &Placement,
    mask: Option<Mask<'_>>,
    tile: &mut Vec<u32>,
    shade: &dyn Fn(PixelRect, &mut [u32]),
) {
    tile.resize(WIDTH * HEIGHT, 0);
    let area = place.area.intersect(canvas.bounds()) - place.origin;
    for y in (area.y0..area.y1).step_by(HEIGHT) {
        for x in (area.x0..area.x1).step_by(WIDTH) {
            let part = PixelRect::new(x, y, x + WIDTH as i32, y + HEIGHT as i32).intersect(area);
            shade(part, tile);
            let place = &Placement { area: part + place.origin, ..*place };
            let (shaded, from) = (Texels { values: tile, width: WIDTH }, -part.corner());
            match mask {
                Some(mask) => canvas.copy_masked(place, (shaded, from), mask),
                None => canvas.copy(place, shaded, from, Recolor::None),
            }
        }
    }
}
