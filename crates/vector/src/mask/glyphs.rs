//! Small text, put together from glyphs that are each rasterised once, however they are turned or stroked.
//!
//! A counter is a new text in every frame, but has no new glyph. A glyph that is not known costs what it
//! would without this cache, and gives the same bytes, so no picture depends on the frames before it.

use kurbo::{Affine, Vec2};
use prebake_ops::digest::{Digest, Map};
use prebake_ops::seam::Edge;
use prebake_ops::{PixelPoint, PixelRect, stretches};
use prebake_raster::{Cells, Isa, Strip, Texels};

use super::sheet::{CHUNK, Sheet};
use crate::text::GlyphSet;
use crate::{Form, Shape, Style, Tracer};

/// The places within a pixel, along each axis, that a glyph goes to the nearest of. That changes its
/// coverage by 2 levels at most.
const PHASES: i64 = 64;
/// In pixels, with its stroke. A larger glyph is drawn nearly as soon as it is copied, and would crowd
/// out a hundred small ones.
const LARGEST: f64 = 128.0;
/// When the glyphs reach either limit, they are all forgotten. So many fill a table of 0.7 MB.
const MOST_GLYPHS: usize = 14_000;
const MOST_BYTES: usize = 3 << 20;

#[derive(Debug, Default)]
pub struct Glyphs {
    /// The pixels that each touches around its origin, and where its rows start in `levels`.
    known: Map<Digest, (PixelRect, usize)>,
    levels: Vec<u8>,
    edges: Vec<Edge>,
}

/// Whether `shape` is a text whose mask is put together from cached glyphs.
pub fn suits_glyph_cache(shape: &Shape<'_>) -> bool {
    let Form::Text(text) = shape.form else { return false };
    let side = text.any_glyph.union_pt((0.0, 0.0)).size().max_side() + 2.0 * shape.reach();
    side * stretches(shape.transform).0 <= LARGEST
}

impl Glyphs {
    /// Adds the glyphs of `text`, which is the form of `shape`, to `sheet`.
    pub fn draw(
        &mut self,
        shape: &Shape<'_>,
        text: &GlyphSet,
        tracer: &mut Tracer,
        cells: &mut Cells,
        sheet: &mut Sheet,
    ) {
        let look = look(shape);
        for (glyph, placed) in shape.glyphs_in(text, sheet.region) {
            let Vec2 { x, y } = placed.translation();
            let [x, y] = [x, y].map(|at| (at * PHASES as f64 + 0.5).floor() as i64);
            let (origin, phase) =
                ([x, y].map(|at| at.div_euclid(PHASES)), [x, y].map(|at| at.rem_euclid(PHASES)));
            let key = look.with(glyph.outline.digest()).ints(phase[0] as i32, phase[1] as i32);
            let (pixels, start) = self.known.get(&key).copied().unwrap_or_else(|| {
                let within = Vec2::new(phase[0] as f64, phase[1] as f64) / PHASES as f64;
                let transform: Affine = placed.with_translation(within);
                let alone =
                    Shape { form: Form::Path(glyph.outline.segments()), transform, ..*shape };
                let made = self.make(&alone, tracer, cells);
                *self.known.entry(key).or_insert(made)
            });
            let levels = Texels { values: &self.levels[start..], width: stride(pixels) };
            sheet.add(pixels + PixelPoint::new(origin[0] as i32, origin[1] as i32), levels);
        }
    }

    fn make(
        &mut self,
        glyph: &Shape<'_>,
        tracer: &mut Tracer,
        cells: &mut Cells,
    ) -> (PixelRect, usize) {
        let Self { known, levels, edges } = self;
        let far = LARGEST as i32 + 2;
        edges.clear();
        tracer.edges(glyph, PixelRect::new(-far, -far, far, far), &mut |more| edges.extend(more));
        let boxes = edges.iter().flat_map(|edge| [edge.from, edge.to]).map(|at| {
            let [x, y] = at.map(|at| at.div_euclid(Edge::SUBPIXELS).clamp(-far, far));
            PixelRect::new(x, y, x + 1, y + 1)
        });
        let pixels = boxes.reduce(PixelRect::union).unwrap_or_default();

        let (stride, bytes) = (stride(pixels), stride(pixels) * pixels.height() as usize);
        if levels.len() + bytes > MOST_BYTES || known.len() == MOST_GLYPHS {
            known.clear();
            levels.clear();
        }
        // Growing by doubling could take twice the limit. Pages that are never written cost nothing.
        levels.reserve_exact(MOST_BYTES - levels.len());
        known.reserve(MOST_GLYPHS - known.len());
        let start = levels.len();
        levels.resize(start + bytes, 0);
        cells.begin(pixels, Isa::best());
        cells.add(edges);
        cells.sweep(glyph.rule(), &mut |strip: Strip<'_>| {
            strip.write(&mut levels[start..], stride, pixels.corner())
        });
        (pixels, start)
    }
}

/// The identity of all but its outline and its phase that decides a glyph's coverage.
fn look(shape: &Shape<'_>) -> Digest {
    let linear = &shape.transform.as_coeffs()[..4];
    let look = linear.iter().fold(Digest::default(), |look, value| look.word(value.to_bits()));
    let Style::Stroke(pen) = shape.style else { return look };
    let look = look.word(pen.width.to_bits()).word(pen.dash_scale.to_bits());
    let look = look.ints(pen.style.cap as i32, pen.style.join as i32);
    look.pair(pen.style.miter_limit, pen.style.dash_offset).floats(pen.style.dashes)
}

fn stride(pixels: PixelRect) -> usize {
    (pixels.width() as usize).next_multiple_of(CHUNK)
}
