//! Gradients, by tiny-skia's shaders, and patterns.

use prebake_core::backend::{Ink, PixelPoint, PixelRect, Plan, Recolor};
use prebake_raster::{Canvas, Placement, Texels};
use prebake_tiny_skia::convert;
use tiny_skia::{BlendMode, Paint, PixmapMut, Shader};

use crate::pattern::Tiling;
use crate::texture::Textures;

/// Shading goes by tiles that are fixed to the operation's origin, so that a pixel's arithmetic is
/// the same however the operation is cut into bands or pieces.
const TILE: (i32, i32) = (256, 16);

pub enum Shading<'a> {
    Shader(Shader<'static>),
    Tiling(Tiling<'a>),
}

/// `None` for a solid ink, which has kernels of its own.
pub fn shader<'a>(ink: Ink, plan: &Plan, textures: &'a Textures) -> Option<Shading<'a>> {
    match ink {
        Ink::Solid(_) => None,
        Ink::Gradient(index) => {
            convert::gradient(plan.gradients.get(index as usize)?, &plan.stops).map(Shading::Shader)
        }
        Ink::Pattern(index) => {
            let pattern = plan.patterns.get(index as usize)?;
            Tiling::new(pattern, textures.rgba(pattern.texture)?).map(Shading::Tiling)
        }
    }
}

/// Blends `shader` over the whole of `place`, or through a mask whose given value lies on its origin.
pub fn draw(
    canvas: &mut Canvas<'_>,
    place: &Placement,
    shader: Shading<'_>,
    mask: Option<(Texels<'_, u8>, PixelPoint)>,
) {
    let (width, height) = TILE;
    let mut pixels = [0u32; (TILE.0 * TILE.1) as usize];
    let area = place.area.intersect(canvas.bounds()) - place.origin;
    let starts =
        |from: i32, to: i32, side: i32| (from.div_euclid(side) * side..to).step_by(side as usize);
    for y in starts(area.y0, area.y1, height) {
        for x in starts(area.x0, area.x1, width) {
            let corner = PixelPoint::new(x, y);
            let part = PixelRect::new(x, y, x + width, y + height).intersect(area);
            match &shader {
                Shading::Shader(shader) => shade(shader, corner, part, &mut pixels),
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

/// Fills `part` of the tile at `corner`.
fn shade(shader: &Shader<'_>, corner: PixelPoint, part: PixelRect, pixels: &mut [u32]) {
    let ((width, height), PixelPoint { x, y }) = (TILE, corner);
    let mut paint = Paint {
        shader: shader.clone(),
        blend_mode: BlendMode::Source,
        anti_alias: false,
        ..Paint::default()
    };
    paint.shader.transform(tiny_skia::Transform::from_translate(-x as f32, -y as f32));
    let PixelRect { x0, y0, x1, y1 } = part - corner;
    let rect = tiny_skia::Rect::from_ltrb(x0 as f32, y0 as f32, x1 as f32, y1 as f32);
    let tile = PixmapMut::from_bytes(bytemuck::cast_slice_mut(pixels), width as u32, height as u32);
    let (Some(rect), Some(mut tile)) = (rect, tile) else { return };
    tile.fill_rect(rect, &paint, tiny_skia::Transform::identity(), None);
    // Where a shader's numbers overflow, it can give a colour above its alpha.
    for pixel in &mut pixels[(y0 * width + x0) as usize..((y1 - 1) * width + x1) as usize] {
        let [r, g, b, a] = pixel.to_le_bytes();
        *pixel = u32::from_le_bytes([r.min(a), g.min(a), b.min(a), a]);
    }
}
