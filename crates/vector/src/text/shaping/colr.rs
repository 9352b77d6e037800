//! Reading a glyph in colour, from a font's `COLR` table or from its bitmaps.

use std::sync::Mutex;

use harfrust::font::glyph::GlyphSourceOrder;
use harfrust::font::glyph::bitmap::Pixels;
use harfrust::font::glyph::color::{self, Brush, ColorStop, CompositeMode, PaintSink};
use harfrust::font::metrics::GlyphExtents;
use harfrust::{Font, GlyphId};
use kurbo::{Affine, BezPath, Shape};
use prebake_ops::{BlendOp, Color, GradientShape, Path, Point, Rect, Segment, Transform};
use read_fonts::types::{BoundingBox, Matrix};

use super::glyph;
use crate::text::color::{Art, ColorGlyph, PaletteColor, Shading};

/// Several times the paths of the most intricate emoji.
const MOST_FILLS: u32 = 20_000;

pub(super) fn has_color(font: &Font) -> bool {
    !font.color_glyphs().is_empty()
        || !font.bitmap_strikes_with(GlyphSourceOrder::COLOR_BITMAPS).is_empty()
}

/// `None` if it is not in colour, or is damaged.
pub(super) fn color_glyph(font: &Font, id: u32) -> Option<ColorGlyph> {
    let em = f64::from(font.units_per_em());
    let to_ems = Affine::scale_non_uniform(em.recip(), -em.recip());
    let in_ems = |GlyphExtents { x_bearing, y_bearing, width, height }: GlyphExtents<f32>| {
        to_ems.transform_rect_bbox(Rect::new(x_bearing, y_bearing - height, width, height).wide())
    };
    let (art, bounds, uses_foreground) = if let Some(glyph) = font.color_glyphs().get(id.into()) {
        let (bounds, palette) = (in_ems(glyph.extents().ok()?), font.palettes().get(0));
        let mut painter = Painter {
            font,
            palette: palette.map_or(&[], |palette| palette.colors()),
            bounds,
            to_ems,
            transforms: Vec::new(),
            open: Vec::new(),
            art: Vec::new(),
            fills: 0,
            uses_foreground: false,
        };
        glyph.paint(&mut painter).ok()?;
        (painter.art, bounds, painter.uses_foreground)
    } else {
        // The largest serves every size, as any image does.
        let strikes = font.bitmap_strikes_with(GlyphSourceOrder::COLOR_BITMAPS);
        let bitmap = strikes.select_bitmap(id.into(), None)?;
        let bounds = in_ems(bitmap.extents());
        let art = match bitmap.pixels() {
            Pixels::Png(file) => Art::Png(Rect::narrow(bounds), file.to_vec()),
            Pixels::Bgra(it) => {
                let rgba = it.data().as_chunks().0.iter().flat_map(|&[b, g, r, a]| [r, g, b, a]);
                Art::Pixels(Rect::narrow(bounds), (it.width(), it.height()), rgba.collect())
            }
            _ => return None,
        };
        (vec![art], bounds, false)
    };
    Some(ColorGlyph { art, bounds, uses_foreground, made: Mutex::default() })
}

/// Turns the calls of a `COLR` glyph into a tree.
struct Painter<'a> {
    font: &'a Font,
    palette: &'a [color::Color],
    bounds: kurbo::Rect,
    /// From the font's units.
    to_ems: Affine,
    /// The open ones, each from its own units to ems.
    transforms: Vec<Affine>,
    /// For each open clip or layer, the art before it, and a clip's path.
    open: Vec<(Vec<Art>, Option<Path>)>,
    /// That of the innermost.
    art: Vec<Art>,
    fills: u32,
    uses_foreground: bool,
}

impl Painter<'_> {
    fn transform(&self) -> Affine {
        self.transforms.last().copied().unwrap_or(self.to_ems)
    }

    /// Where a glyph's outline now lies, in ems.
    fn outline(&self, id: GlyphId) -> BezPath {
        self.transform()
            * self.to_ems.inverse()
            * glyph::path(self.font, id.to_u32()).unwrap_or_default()
    }

    fn begin(&mut self, clip: Option<Path>) {
        self.open.push((std::mem::take(&mut self.art), clip));
    }

    /// Ends the innermost clip or layer, and returns its art and its path.
    fn end(&mut self) -> (Vec<Art>, Option<Path>) {
        let (before, clip) = self.open.pop().unwrap_or_default();
        (std::mem::replace(&mut self.art, before), clip)
    }

    /// Fills `path`, which is in ems, with a brush that is under `space`.
    fn add_fill(&mut self, path: BezPath, space: Affine, brush: Brush<'_>) {
        self.fills += 1;
        if self.fills <= MOST_FILLS {
            let shading = self.shading(brush);
            self.art.push(Art::Fill(
                narrow(space.inverse() * path),
                Transform::narrow(space),
                shading,
            ));
        }
    }

    /// A list has no gradient that repeats, leans or sweeps, so each is taken as the nearest that it has.
    fn shading(&mut self, brush: Brush<'_>) -> Shading {
        let (shape, stops) = match brush {
            Brush::Solid { palette_index, alpha } => {
                return Shading::Solid(self.color(palette_index, alpha));
            }
            Brush::LinearGradient { p0, p1, color_stops, .. } => {
                let (from, to) = (Point::new(p0.x, p0.y), Point::new(p1.x, p1.y));
                (Some(GradientShape::Linear { from, to }), color_stops)
            }
            Brush::RadialGradient { r0, c1, r1, color_stops, .. } => {
                let (center, inner_radius, radius) =
                    (Point::new(c1.x, c1.y), r0.max(0.0), r1.max(0.0));
                (Some(GradientShape::Radial { center, inner_radius, radius }), color_stops)
            }
            Brush::SweepGradient { color_stops, .. } => (None, color_stops),
        };
        let stop = |it: &ColorStop| (it.offset, self.color(it.palette_index, it.alpha));
        let stops: Vec<_> = stops.iter().map(stop).collect();
        match shape.filter(|_| stops.len() > 1) {
            Some(shape) => Shading::Gradient(shape, stops),
            None => Shading::Solid(
                stops.get(stops.len() / 2).map_or(PaletteColor(None, 0.0), |it| it.1),
            ),
        }
    }

    /// An index past the palette stands for the text's colour.
    fn color(&mut self, index: u16, alpha: f32) -> PaletteColor {
        let own = self.palette.get(usize::from(index));
        self.uses_foreground |= own.is_none();
        let color = |it: &color::Color| {
            Color::rgb(it.red, it.green, it.blue).with_alpha(f32::from(it.alpha) / 255.0)
        };
        PaletteColor(own.map(color), alpha)
    }
}

impl PaintSink for Painter<'_> {
    fn push_transform(&mut self, matrix: Matrix<f32>) {
        self.transforms.push(self.transform() * affine(matrix));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        self.begin(Some(narrow(self.outline(id))));
    }

    /// It only bounds a glyph, which [`Self::fill`] keeps to anyway.
    fn push_clip_box(&mut self, _: BoundingBox<f32>) {
        self.begin(None);
    }

    fn pop_clip(&mut self) {
        match self.end() {
            (inside, Some(path)) => self.art.push(Art::Clip(path, inside)),
            (inside, None) => self.art.extend(inside),
        }
    }

    fn fill(&mut self, brush: Brush<'_>) {
        self.add_fill(self.bounds.to_path(0.0), self.transform(), brush);
    }

    fn fill_glyph(&mut self, id: GlyphId, matrix: Option<Matrix<f32>>, brush: Brush<'_>) {
        let space = self.transform() * matrix.map_or(Affine::IDENTITY, affine);
        self.add_fill(self.outline(id), space, brush);
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.begin(None);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        use CompositeMode as Mode;
        let (mut top, _) = self.end();
        if matches!(mode, Mode::Src | Mode::DestOver | Mode::SrcIn | Mode::SrcOut | Mode::DestAtop)
        {
            std::mem::swap(&mut self.art, &mut top);
        }
        let blend = match mode {
            Mode::Clear => return self.art.clear(),
            Mode::SrcIn | Mode::DestIn => return self.art.push(Art::Mask(top)),
            Mode::SrcOver | Mode::DestOver => BlendOp::SourceOver,
            Mode::SrcOut | Mode::DestOut => BlendOp::DestinationOut,
            Mode::SrcAtop | Mode::DestAtop => BlendOp::SourceAtop,
            Mode::Plus => BlendOp::Lighter,
            Mode::Multiply => BlendOp::Multiply,
            Mode::Screen => BlendOp::Screen,
            // Those that a list lacks only shade what is behind them, as on a waving flag.
            _ => return,
        };
        self.art.push(Art::Layer(blend, top));
    }
}

fn affine(Matrix { xx, yx, xy, yy, dx, dy }: Matrix<f32>) -> Affine {
    Transform([xx, yx, xy, yy, dx, dy]).wide()
}

fn narrow(path: BezPath) -> Path {
    path.into_iter().map(Segment::narrow).collect()
}
