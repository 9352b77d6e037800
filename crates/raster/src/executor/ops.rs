//! Each operation, as a call of a kernel.

use crate::{Canvas, Placement, Sampler};
use prebake_ops::seam::{Brush, Draw, Op, Plan};
use prebake_ops::{PixelRect, Sampling};

use super::texture::Textures;
use super::{GradientShader, shading};

pub fn draw<'a, G: GradientShader>(
    canvas: &mut Canvas<'_>,
    ops: impl Iterator<Item = &'a Op>,
    plan: &Plan,
    textures: &Textures,
) {
    for op in ops {
        draw_one::<G>(canvas, op, plan, textures);
    }
}

/// `None` if the plan names a texture that it never made.
fn draw_one<G: GradientShader>(
    canvas: &mut Canvas<'_>,
    op: &Op,
    plan: &Plan,
    textures: &Textures,
) -> Option<()> {
    let place = &Placement { area: op.area, origin: op.origin, alpha: op.alpha, blend: op.blend };
    match op.draw {
        Draw::Clear(color) => canvas.clear(op.area, color.to_premultiplied()),
        Draw::Copy { texture, from, recolor } => {
            canvas.copy(place, textures.rgba(texture)?.texels(), from, recolor)
        }
        Draw::Sprite(sprite) => {
            let sampler = Sampler {
                texels: textures.rgba(sprite.texture)?.texels(),
                cell: sprite.texels,
                map: sprite.texel_map(),
                nearest: sprite.sampling == Sampling::Nearest,
                recolor: sprite.recolor,
            };
            canvas.sprite(place, sprite.transform.0, &sampler);
        }
        Draw::Rect(rect, Brush::Solid(color)) => {
            let PixelRect { x0, y0, x1, y1 } = op.area - op.origin;
            let covers = rect.x <= x0 as f32
                && rect.y <= y0 as f32
                && rect.x + rect.width >= x1 as f32
                && rect.y + rect.height >= y1 as f32;
            match covers {
                true => canvas.fill(place, color.to_premultiplied()),
                false => canvas.quad(
                    place,
                    [rect.width, 0.0, 0.0, rect.height, rect.x, rect.y],
                    color.to_premultiplied(),
                ),
            }
        }
        Draw::Rect(_, brush) => {
            shading::draw(canvas, place, shading::shader::<G>(brush, plan, textures)?, None)
        }
        Draw::Quad(transform, color) => canvas.quad(place, transform.0, color.to_premultiplied()),
        Draw::Circle { center, radius, color } => {
            canvas.circle(place, [center.x, center.y], radius, color.to_premultiplied())
        }
        Draw::Mask { texture, from, brush } => {
            let mask = textures.alpha(texture)?.texels();
            match brush {
                Brush::Solid(color) => {
                    canvas.fill_masked(place, color.to_premultiplied(), mask, from)
                }
                _ => shading::draw(
                    canvas,
                    place,
                    shading::shader::<G>(brush, plan, textures)?,
                    Some((mask, from)),
                ),
            }
        }
        // Core sends masks in place of paths to a backend that does not claim them.
        Draw::Path { .. } | Draw::Host { .. } => return None,
    }
    Some(())
}
