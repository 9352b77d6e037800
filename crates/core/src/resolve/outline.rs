//! Any shape that has no operation of its own, which is drawn through a mask or as a path.

use kurbo::{Affine, BezPath, PathEl, Rect, Shape as _, Vec2};
use prebake_vector::{Shape, Style, shapes};

use super::{Body, Mip, Mix, Outcome, Resolved, Resolver, State, grid, invertible, well_formed};
use crate::digest::Digest;
use crate::record::{PaintRecord, Tables};
use crate::stats::Dropped;
use crate::{Cap, Color, FillRule, Join, Point, Sampling, Stroke, Transform};
use prebake_ops::stretches;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub form: Form,
    /// The picture whose tables it refers to, if not to the list's.
    pub source: Option<u32>,
    /// From the form's coordinates to the item's.
    pub transform: Affine,
    pub rule: FillRule,
    pub pen: Option<Pen>,
    pub brush: ResolvedBrush,
    /// The identity of its coverage, whatever the brush.
    pub coverage_key: Digest,
    /// Whether it reaches past the world, where only core's own rasteriser can be trusted.
    pub vast: bool,
}

/// A shape at its own origin, so that its identity has no position in it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    /// An index into the list's paths.
    Path(u32),
    /// An index into the glyph sets.
    Text(u32),
    /// A size, and the radius of the corners.
    Rect([f64; 2], f64),
    /// Two radii.
    Ellipse([f64; 2]),
    /// An outer rectangle and its hole.
    Frame([Rect; 2]),
}

/// A stroke, in the units of the form.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub width: f64,
    /// Only its cap, join and mitre limit apply.
    pub style: Stroke<'static>,
    /// The list's stroke whose dashes apply, and what to multiply them by.
    pub dashes: Option<(u32, f64)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ResolvedBrush {
    Solid(Color),
    /// An index into the list's gradients, and the way from its coordinates to the item's.
    Gradient(u32, Transform),
    /// The tile, and the way from its pixels to the item's coordinates.
    Pattern(Mip, Transform, Sampling),
}

impl Pen {
    /// Dashes that repeat within this many pixels cannot be told from a fainter solid line.
    const FINEST_PERIOD: f64 = 1.0 / 16.0;

    /// The pen for a recorded stroke, and an opacity that stands in for dashes too fine to draw.
    pub(super) fn new(
        index: u32,
        stroke: Stroke<'_>,
        transform: Affine,
    ) -> Result<(Self, f32), Dropped> {
        let period: f32 = stroke.dashes.iter().sum();
        well_formed([period, stroke.dash_offset], [stroke.width, stroke.miter_limit])?;
        if stroke.dashes.iter().any(|&length| length < 0.0) {
            return Err(Dropped::Degenerate);
        }
        let solid =
            Self { width: stroke.width.into(), style: stroke.dashes(&[], 0.0), dashes: None };
        Ok(if stroke.dashes.is_empty() {
            (solid, 1.0)
        } else if f64::from(period) * stretches(transform).0 >= Self::FINEST_PERIOD {
            (Self { dashes: Some((index, 1.0)), ..solid }, 1.0)
        } else if stroke.cap == Cap::Butt {
            (solid, stroke.dashes.iter().step_by(2).sum::<f32>() / period)
        } else {
            (solid, 1.0)
        })
    }

    pub(super) fn scaled(self, by: f64) -> Self {
        Self {
            width: self.width * by,
            dashes: self.dashes.map(|(index, scale)| (index, scale * by)),
            ..self
        }
    }

    /// The pen whole, with its dashes looked up.
    fn with_dashes<'a>(&self, tables: &'a Tables) -> prebake_vector::Pen<'a> {
        let (style, dash_scale) = match self.dashes {
            Some((index, scale)) => (tables.stroke(index).pen(tables), scale),
            None => (self.style, 1.0),
        };
        prebake_vector::Pen { width: self.width, style, dash_scale }
    }

    /// How far ink can lie outside the box of `form`.
    pub fn reach(&self, form: Form) -> f64 {
        let smooth = matches!(form, Form::Rect(..) | Form::Ellipse(_));
        let join = if smooth { Join::Round } else { self.style.join };
        f64::from(
            Stroke::new(1.0)
                .join(join)
                .cap(self.style.cap)
                .miter_limit(self.style.miter_limit)
                .reach(),
        ) * self.width
    }
}

impl Outline {
    /// What it covers. `curves` are those of its form, unless that is a path or a text.
    pub fn shape<'a>(
        &self,
        tables: &'a Tables,
        resolved: &'a Resolved,
        curves: &'a [PathEl],
    ) -> Shape<'a> {
        let tables = resolved.tables(self.source, tables);
        let form = match self.form {
            Form::Path(index) => prebake_vector::Form::Path(tables.path(index)),
            Form::Text(index) => prebake_vector::Form::Text(&resolved.glyph_sets[index as usize]),
            Form::Rect(..) | Form::Ellipse(_) | Form::Frame(_) => {
                prebake_vector::Form::Curves(curves)
            }
        };
        let style =
            self.pen.map_or(Style::Fill(self.rule), |pen| Style::Stroke(pen.with_dashes(tables)));
        Shape { form, transform: self.transform, style }
    }

    /// The same, with those curves made in a buffer.
    pub fn traced<'a>(
        &self,
        tables: &'a Tables,
        resolved: &'a Resolved,
        curves: &'a mut BezPath,
    ) -> Shape<'a> {
        let tolerance = || shapes::tolerance(self.transform);
        curves.truncate(0);
        match self.form {
            Form::Path(_) | Form::Text(_) => {}
            Form::Frame([outer, inner]) => {
                // The hole winds backwards, so that signed area is exact where both sides cross one pixel.
                let hole = Rect { x0: inner.x1, x1: inner.x0, ..inner };
                curves.extend([outer, hole].iter().flat_map(|rect| rect.path_elements(0.0)));
            }
            Form::Rect([width, height], radius) => {
                shapes::rounded_rect(curves, width, height, radius, tolerance())
            }
            Form::Ellipse(radii) => shapes::ellipse(curves, radii, tolerance()),
        }
        self.shape(tables, resolved, curves.elements())
    }

    /// A circle that is too small for a backend's own operation.
    pub fn disc(center: Point, radius: f32, color: Color) -> Self {
        Self {
            form: Form::Ellipse([radius.into(); 2]),
            source: None,
            transform: Affine::translate(center.wide().to_vec2()),
            rule: FillRule::NonZero,
            pen: None,
            brush: ResolvedBrush::Solid(color),
            coverage_key: Digest::of(b'D').pair(center.x, center.y).pair(radius, radius),
            vast: false,
        }
    }
}

/// An outline that has been snapped, and not yet bounded or painted.
#[derive(Clone, Copy)]
pub struct Draft {
    pub form: Form,
    /// From the form's coordinates to device space.
    pub placed: Affine,
    /// The same, before snapping.
    pub exact: Affine,
    /// Where the form's origin is, in the command's coordinates.
    pub anchor: Vec2,
    /// The form's units for each of the command's.
    pub per_unit: f64,
    pub rule: FillRule,
    pub pen: Option<Pen>,
}

impl Draft {
    pub fn new(form: Form, placed: Affine, exact: Affine) -> Self {
        Self {
            form,
            placed,
            exact,
            anchor: Vec2::ZERO,
            per_unit: 1.0,
            rule: FillRule::NonZero,
            pen: None,
        }
    }

    /// Says which of the command's points is the form's origin, so that its paint moves with it.
    pub fn moving(self, anchor: Point) -> Self {
        Self { anchor: anchor.wide().to_vec2(), ..self }
    }
}

impl Resolver<'_> {
    pub(super) fn outline(
        &mut self,
        draft: Draft,
        paint: PaintRecord,
        state: &State<'_>,
        mix: Mix,
    ) -> Outcome {
        let Draft { form, placed, rule, pen, .. } = draft;
        invertible(placed)?;
        let (hull, form_key) = self.measure(form);
        if !hull.is_finite() {
            return Err(Dropped::NotFinite);
        }
        if hull.size().max_side() == 0.0 || (pen.is_none() && hull.area() == 0.0) {
            return Err(Dropped::Culled);
        }
        let reach = pen.map_or(0.0, |pen| pen.reach(form));
        // A browser's antialiasing may spill into the next pixel; text never goes through it.
        let spill =
            if matches!((form, paint), (Form::Text(_), PaintRecord::Solid(_))) { 0.0 } else { 1.0 };
        let bounds = placed.transform_rect_bbox(hull.inflate(reach, reach)).inflate(spill, spill);
        let ink = grid::pixels_touching(bounds);
        let area = self.visible(ink, state)?;
        if bounds.width() + bounds.height() > 1e12 {
            return Err(Dropped::TooLarge);
        }

        let transform = grid::relative(placed, ink.corner());
        let words = transform.as_coeffs().map(|value| (value + 0.0).to_bits());
        let mut coverage_key = words
            .into_iter()
            .fold(form_key, Digest::word)
            .word(rule as u64)
            .region(ink - ink.corner());
        if let Some(Pen { width, style, dashes }) = pen {
            coverage_key = coverage_key
                .pair(width as f32, style.miter_limit)
                .ints(style.cap as i32, style.join as i32);
            if let Some((index, scale)) = dashes {
                let stroke = self.tables.stroke(index).pen(self.tables);
                coverage_key =
                    coverage_key.floats(stroke.dashes).pair(stroke.dash_offset, scale as f32);
            }
        }
        let paint_space = transform.pre_scale(draft.per_unit).pre_translate(-draft.anchor);
        let (brush, key) = self.brush(paint, paint_space, coverage_key)?;
        let vast = !grid::rect(grid::WORLD).contains_rect(bounds);
        let source = self.picture.map(|(_, source)| source);
        self.out.outlines.push(Outline {
            form,
            source,
            transform,
            rule,
            pen,
            brush,
            coverage_key,
            vast,
        });
        self.add(ink, area, key, Body::Outline(self.out.outlines.len() as u32 - 1), state, mix);
        Ok(())
    }

    /// The box around a form, and its identity.
    fn measure(&self, form: Form) -> (Rect, Digest) {
        let of = |kind: u8, values: &[f64]| {
            values.iter().fold(Digest::of(kind), |key, &value| key.pair(value as f32, 0.0))
        };
        match form {
            Form::Path(index) => {
                let path = &self.tables.paths[index as usize];
                (path.hull, path.digest)
            }
            Form::Text(index) => {
                let glyphs = &self.out.glyph_sets[index as usize];
                (glyphs.hull, glyphs.digest)
            }
            Form::Rect([width, height], radius) => {
                (Rect::new(0.0, 0.0, width, height), of(b'r', &[width, height, radius]))
            }
            Form::Ellipse([x, y]) => (Rect::new(-x, -y, x, y), of(b'e', &[x, y])),
            Form::Frame([a, b]) => (a, of(b'f', &[a.x0, a.y0, a.x1, a.y1, b.x0, b.y0, b.x1, b.y1])),
        }
    }
}
