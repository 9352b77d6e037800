//! Each operation, as a call of a kernel.

use crate::{Canvas, Cells, Placement, Sampler, Strip};
use prebake_ops::seam::{Brush, Draw, Op, Plan};
use prebake_ops::{BlendOp, FillRule, PixelRect, Rect, Sampling, Span};

use super::shading::Shader;
use super::tables::Tables;
use super::texture::Textures;

/// What the operations of a pass read.
pub struct Inputs<'a> {
    pub plan: &'a Plan,
    pub tables: &'a Tables,
    pub textures: &'a Textures,
}

/// The buffers of one thread.
#[derive(Debug, Default)]
pub struct Scratch {
    cells: Cells,
    tile: Vec<u32>,
}

pub fn draw<'a>(
    canvas: &mut Canvas<'_>,
    ops: impl Iterator<Item = &'a Op>,
    inputs: &Inputs<'_>,
    scratch: &mut Scratch,
) {
    for op in ops {
        draw_one(canvas, op, inputs, scratch);
    }
}

/// `None` if the plan names a texture that it never made.
#[inline]
fn draw_one(
    canvas: &mut Canvas<'_>,
    op: &Op,
    inputs: &Inputs<'_>,
    scratch: &mut Scratch,
) -> Option<()> {
    let textures = inputs.textures;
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
        Draw::Rect(rect, Brush::Solid(color)) => match covers_area(op, rect) {
            true => canvas.fill(place, color.to_premultiplied()),
            false => canvas.quad(
                place,
                [rect.width, 0.0, 0.0, rect.height, rect.x, rect.y],
                color.to_premultiplied(),
            ),
        },
        Draw::Rect(_, brush) => {
            Shader::new(brush, inputs)?.draw(canvas, place, None, &mut scratch.tile)
        }
        Draw::Quad(transform, color) => canvas.quad(place, transform.0, color.to_premultiplied()),
        Draw::Circle { center, radius, color } => {
            canvas.circle(place, [center.x, center.y], radius, color.to_premultiplied())
        }
        Draw::Ring { center, radii, color } => {
            canvas.ring(place, [center.x, center.y], radii, color.to_premultiplied())
        }
        Draw::Fill { edges, rule, brush } => {
            fill(canvas, place, (edges, rule), &Shader::new(brush, inputs)?, inputs, scratch)
        }
        Draw::Mask { texture, from, brush } => {
            let mask = (textures.alpha(texture)?.texels(), from);
            Shader::new(brush, inputs)?.draw(canvas, place, Some(mask), &mut scratch.tile)
        }
        // Core sends masks in place of paths to a backend that does not claim them.
        Draw::Path { .. } | Draw::Host { .. } => return None,
    }
    Some(())
}

/// Whether nothing that was in its area shows through it.
pub fn is_opaque(op: &Op) -> bool {
    let is_plain = op.alpha == 1.0 && op.blend == BlendOp::SourceOver;
    is_plain
        && matches!(op.draw, Draw::Rect(rect, Brush::Solid(color)) if color.a == 1.0 && covers_area(op, rect))
}

#[inline]
fn covers_area(op: &Op, rect: Rect) -> bool {
    let PixelRect { x0, y0, x1, y1 } = op.area - op.origin;
    rect.x <= x0 as f32
        && rect.y <= y0 as f32
        && rect.x + rect.width >= x1 as f32
        && rect.y + rect.height >= y1 as f32
}

/// Blends each strip as it is made, with the kernels that a mask of the same outline would take.
fn fill(
    canvas: &mut Canvas<'_>,
    place: &Placement,
    (edges, rule): (Span, FillRule),
    shader: &Shader<'_>,
    Inputs { plan, tables, .. }: &Inputs<'_>,
    Scratch { cells, tile }: &mut Scratch,
) {
    let region = place.area.intersect(canvas.bounds()) - place.origin;
    cells.begin(region, canvas.isa());
    tables.edges_in(edges, region.y0..region.y1, |part| cells.add(&plan.edges[part]));
    if matches!(*shader, Shader::Solid(color) if canvas.try_fill_cells(place, cells, rule, color)) {
        return;
    }
    cells.sweep(rule, &mut |strip| {
        let (area, mask) = match strip {
            Strip::Partial(area, levels) => (area, Some((levels, -area.corner()))),
            Strip::Full(area) => (area, None),
        };
        shader.draw(canvas, &Placement { area: area + place.origin, ..*place }, mask, tile);
    });
}
