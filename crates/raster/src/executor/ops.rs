//! Each operation, as a call of a kernel.

use crate::{Canvas, Cells, Isa, Placement, Sampler, Strip};
use prebake_ops::seam::{Brush, Draw, Edge, Op, Plan};
use prebake_ops::{BlendOp, Color, FillRule, PixelRect, Rect, Sampling, Span};

use super::shading::{Mask, Shader};
use super::tables::Tables;
use super::texture::Textures;

/// What the operations of a pass read.
pub struct Inputs<'a> {
    pub plan: &'a Plan,
    pub tables: &'a Tables,
    pub textures: &'a Textures,
    pub draw_rest: Option<DrawRest>,
}

pub type DrawRest = fn(&mut Canvas<'_>, &Op, &Inputs<'_>, &mut Scratch) -> Option<()>;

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
    let place = &placement(op);
    match op.draw {
        Draw::Clear(color) => canvas.clear(op.area, color.to_premultiplied()),
        Draw::Copy { texture, from, recolor } => {
            canvas.copy(place, inputs.textures.rgba(texture)?.texels(), from, recolor)
        }
        Draw::Rect(rect, Brush::Solid(color)) => match covers_area(op, rect) {
            true => canvas.fill(place, color.to_premultiplied()),
            false => canvas.quad(
                place,
                [rect.width, 0.0, 0.0, rect.height, rect.x, rect.y],
                color.to_premultiplied(),
            ),
        },
        Draw::Quad(transform, color) => canvas.quad(place, transform.0, color.to_premultiplied()),
        Draw::Circle { center, radius, color } => {
            canvas.circle(place, [center.x, center.y], radius, color.to_premultiplied())
        }
        Draw::Ring { center, radii, color } => {
            canvas.ring(place, [center.x, center.y], radii, color.to_premultiplied())
        }
        Draw::Fill { edges, rule, brush: Brush::Solid(color) } => {
            accumulate(canvas, place, edges, inputs, &mut scratch.cells);
            fill_cells(canvas, place, &mut scratch.cells, rule, color);
        }
        _ => return (inputs.draw_rest?)(canvas, op, inputs, scratch),
    }
    Some(())
}

/// Sprites, masks, gradients, patterns and blurs.
pub fn draw_rest(
    canvas: &mut Canvas<'_>,
    op: &Op,
    inputs: &Inputs<'_>,
    Scratch { cells, tile }: &mut Scratch,
) -> Option<()> {
    let (textures, place) = (inputs.textures, &placement(op));
    match op.draw {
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
        Draw::Rect(_, brush) => Shader::new(brush, inputs)?.draw(canvas, place, None, tile),
        Draw::Fill { edges, rule, brush } => {
            let shader = Shader::new(brush, inputs)?;
            accumulate(canvas, place, edges, inputs, cells);
            sweep(cells, place, rule, |place, mask| shader.draw(canvas, place, mask, tile));
        }
        Draw::Mask { texture, from, brush } => {
            let mask = (textures.alpha(texture)?.texels(), from);
            Shader::new(brush, inputs)?.draw(canvas, place, Some(mask), tile)
        }
        Draw::Convolve(ref convolution) => {
            let (source, taps) = (textures.rgba(convolution.texture)?.texels(), &inputs.plan.taps);
            canvas.convolve((op.area, op.origin), source, convolution, convolution.taps.of(taps));
        }
        // Core sends no path or host draw to a backend that does not claim them.
        _ => return None,
    }
    Some(())
}

#[inline]
fn placement(op: &Op) -> Placement {
    Placement { area: op.area, origin: op.origin, alpha: op.alpha, blend: op.blend }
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

fn accumulate(
    canvas: &Canvas<'_>,
    place: &Placement,
    edges: Span,
    Inputs { plan, tables, .. }: &Inputs<'_>,
    cells: &mut Cells,
) {
    let region = place.area.intersect(canvas.bounds()) - place.origin;
    cells.begin(region, canvas.isa());
    tables.edges_in(edges, region.y0..region.y1, |part| cells.add(&plan.edges[part]));
}

/// Runs a [`Draw::Fill`] of one colour on RGBA `bytes` in rows of `width`, with no executor.
pub fn fill_edges(
    (bytes, width): (&mut [u8], u32),
    op: &Op,
    (edges, rule, color): (&[Edge], FillRule, Color),
    cells: &mut Cells,
) {
    let bounds = PixelRect::sized(width, (bytes.len() / 4) as u32 / width);
    let mut fill = |pixels: &mut [u32]| {
        let canvas = &mut Canvas::new(pixels, bounds, Isa::best());
        cells.begin(op.area.intersect(bounds) - op.origin, canvas.isa());
        cells.add(edges);
        fill_cells(canvas, &placement(op), cells, rule, color);
    };
    if let Ok(pixels) = bytemuck::try_cast_slice_mut(bytes) {
        return fill(pixels);
    }
    // An allocator need not align bytes.
    let mut pixels = bytemuck::pod_collect_to_vec(bytes);
    fill(&mut pixels);
    bytes.copy_from_slice(bytemuck::cast_slice(&pixels));
}

#[inline]
fn fill_cells(
    canvas: &mut Canvas<'_>,
    place: &Placement,
    cells: &mut Cells,
    rule: FillRule,
    color: Color,
) {
    let color = color.to_premultiplied();
    if !canvas.try_fill_cells(place, cells, rule, color) {
        sweep(cells, place, rule, |place, mask| match mask {
            Some((levels, from)) => canvas.fill_masked(place, color, levels, from),
            None => canvas.fill(place, color),
        });
    }
}

/// Has each strip blended as it is made, by the kernels that a mask of the same outline would take.
fn sweep(
    cells: &mut Cells,
    place: &Placement,
    rule: FillRule,
    mut blend: impl FnMut(&Placement, Option<Mask<'_>>),
) {
    cells.sweep(rule, &mut |strip| {
        let (area, mask) = match strip {
            Strip::Partial(area, levels) => (area, Some((levels, -area.corner()))),
            Strip::Full(area) => (area, None),
        };
        blend(&Placement { area: area + place.origin, ..*place }, mask);
    });
}
