//! Gradients and patterns, which are shaded a tile at a time and then blended.

use prebake_ops::seam::{Brush, GradientBrush, Plan};
use prebake_ops::{PixelPoint, PixelRect, Recolor, Stop};

use super::pattern::Tiling;
use super::texture::Textures;
use crate::{Canvas, Placement, Texels};

/// The width and height of a tile. Tiles are fixed to the operation's origin, so that a pixel's
/// arithmetic is the same however the operation is cut into bands or pieces.
pub const SHADED_TILE: (i32, i32) = (256, 16);

/// Works out a gradient's colours. The executor is given one, and so links no shader of its own.
pub trait GradientShader: Sized {
    /// `stops` are all of the plan's. With `None`, nothing is drawn.
    fn new(gradient: &GradientBrush, stops: &[Stop]) -> Option<Self>;

    /// Fills `part` of the [`SHADED_TILE`] at `corner`, both relative to the operation's origin.
    fn shade(&self, corner: PixelPoint, part: PixelRect, tile: &mut [u32]);
}

pub enum Shading<'a, G> {
    Gradient(G),
    Tiling(Tiling<'a>),
}

/// `None` for a solid brush, which has kernels of its own.
pub fn shader<'a, G: GradientShader>(
    brush: Brush,
    plan: &Plan,
    textures: &'a Textures,
) -> Option<Shading<'a, G>> {
    match brush {
        Brush::Solid(_) => None,
        Brush::Gradient(index) => {
            G::new(plan.gradients.get(index as usize)?, &plan.stops).map(Shading::Gradient)
        }
        Brush::Pattern(index) => {
            let pattern = plan.patterns.get(index as usize)?;
            Tiling::new(pattern, textures.rgba(pattern.texture)?).map(Shading::Tiling)
        }
    }
}

/// Blends `shader` over the whole of `place`, or through a mask whose given value lies on its origin.
pub fn draw(
    canvas: &mut Canvas<'_>,
    place: &Placement,
    shader: Shading<'_, impl GradientShader>,
    mask: Option<(Texels<'_, u8>, PixelPoint)>,
) {
    let (width, height) = SHADED_TILE;
    let mut pixels = [0u32; (SHADED_TILE.0 * SHADED_TILE.1) as usize];
    let area = place.area.intersect(canvas.bounds()) - place.origin;
    let starts =
        |from: i32, to: i32, side: i32| (from.div_euclid(side) * side..to).step_by(side as usize);
    for y in starts(area.y0, area.y1, height) {
        for x in starts(area.x0, area.x1, width) {
            let corner = PixelPoint::new(x, y);
            let part = PixelRect::new(x, y, x + width, y + height).intersect(area);
            match &shader {
                Shading::Gradient(shader) => shader.shade(corner, part, &mut pixels),
                Shading::Tiling(tiling) => {
                    let PixelRect { x0, y0, x1, y1 } = part - corner;
                    for row in y0..y1 {
                        let pixels =
                            &mut pixels[(row * width) as usize..][x0 as usize..x1 as usize];
                        tiling.shade(PixelPoint::new(part.x0, y + row), pixels);
                    }
                }
            }

            let (place, shaded) = (
                &Placement { area: part + place.origin, ..*place },
                Texels { values: &pixels, width: width as usize },
            );
            match mask {
                Some(mask) => canvas.copy_masked(place, (shaded, -corner), mask),
                None => canvas.copy(place, shaded, -corner, Recolor::None),
            }
        }
    }
}
