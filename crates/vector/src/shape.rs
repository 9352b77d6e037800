//! What is to be covered, and the way from that to polygons or edges.

use kurbo::{Affine, PathEl, Point, Rect};
use prebake_ops::seam::Edge;
use prebake_ops::{FillRule, PixelRect, Segment};

use crate::flatten::{Flattener, wide};
use crate::stroke::{self, Pen, Stroker};
use crate::text::{Glyph, GlyphSet};

/// A step of a path, in either precision.
pub trait Element: Copy {
    /// The same in double precision.
    fn wide(self) -> PathEl;
}

impl Element for PathEl {
    #[inline(always)]
    fn wide(self) -> PathEl {
        self
    }
}

impl Element for Segment {
    #[inline(always)]
    fn wide(self) -> PathEl {
        Segment::wide(self)
    }
}

/// The line that a pen follows, or that bounds a fill.
#[derive(Clone, Copy, Debug)]
pub enum Form<'a> {
    /// A recorded path.
    Path(&'a [Segment]),
    /// One of [`shapes`](crate::shapes).
    Curves(&'a [PathEl]),
    /// The outlines of glyphs.
    Text(&'a GlyphSet),
}

/// What is made of a form.
#[derive(Clone, Copy, Debug)]
pub enum Style<'a> {
    /// Its inside.
    Fill(FillRule),
    /// What a pen sweeps along it.
    Stroke(Pen<'a>),
}

/// Something that covers pixels.
#[derive(Clone, Copy, Debug)]
pub struct Shape<'a> {
    /// Its line.
    pub form: Form<'a>,
    /// From the form's coordinates to pixels.
    pub transform: Affine,
    /// Whether that is filled or stroked.
    pub style: Style<'a>,
}

impl<'a> Shape<'a> {
    /// The rule by which its edges are filled.
    pub fn rule(&self) -> FillRule {
        match self.style {
            Style::Fill(rule) => rule,
            Style::Stroke(_) => FillRule::NonZero,
        }
    }

    /// How far ink can lie from its line, in the form's units.
    pub(crate) fn reach(&self) -> f64 {
        match self.style {
            Style::Fill(_) => 0.0,
            Style::Stroke(pen) => pen.reach(),
        }
    }

    /// Each glyph of `text` that may put ink in `view`, and the transform from its outline to pixels.
    pub(crate) fn glyphs_in(
        &self,
        text: &'a GlyphSet,
        view: PixelRect,
    ) -> impl Iterator<Item = (&'a Glyph, Affine)> + use<'a> {
        let (transform, reach) = (self.transform, self.reach());
        let view = transform.inverse().transform_rect_bbox(wide(view).inflate(1.0, 1.0));
        let any = text.any_glyph.inflate(reach, reach);
        let origins =
            Rect::new(view.x0 - any.x1, view.y0 - any.y1, view.x1 - any.x0, view.y1 - any.y0);
        let seen = text.glyphs.iter().filter(move |glyph| origins.contains(glyph.at.wide()));
        seen.map(move |glyph| (glyph, transform.pre_translate(glyph.at.wide().to_vec2())))
    }
}

/// Turns shapes into edges, in buffers that it reuses.
#[derive(Debug, Default)]
pub struct Tracer {
    pub(crate) batch: Vec<Edge>,
    stroker: Stroker,
}

impl Tracer {
    /// Gives `emit` the edges of `shape` that matter to `view`, some at a time.
    pub fn edges(&mut self, shape: &Shape<'_>, view: PixelRect, emit: &mut dyn FnMut(&[Edge])) {
        self.edges_for_part(shape, view, view, emit);
    }

    /// Adds them to `edges` and says so, unless there are more than `most`.
    pub fn edges_within(
        &mut self,
        shape: &Shape<'_>,
        view: PixelRect,
        most: usize,
        edges: &mut Vec<Edge>,
    ) -> bool {
        let (start, mut count) = (edges.len(), 0);
        self.edges(shape, view, &mut |more| {
            count += more.len();
            if count <= most {
                edges.extend(more);
            }
        });
        edges.truncate(if count <= most { usize::MAX } else { start });
        count <= most
    }

    /// Adds the edges of a path that has no dashes to `edges`, by a way that links no dashes or text.
    pub fn undashed_edges(
        &mut self,
        path: &[PathEl],
        transform: Affine,
        style: Style<'_>,
        view: PixelRect,
        edges: &mut Vec<Edge>,
    ) {
        let Self { batch, stroker } = self;
        Flattener::run(view, batch, &mut |more| edges.extend(more), |flattener| {
            flattener.transform = transform;
            match style {
                Style::Fill(_) => flattener.path(path.iter().copied()),
                Style::Stroke(pen) => {
                    let emit = &mut |corners: &[Point]| flattener.polygon(corners);
                    stroke::undashed(path, &pen, transform, wide(view), &mut stroker.sides, emit);
                }
            }
        });
    }

    /// As [`Self::edges`], for a `part` of the view. Far dashes are left out by the whole, so that all parts agree.
    pub(crate) fn edges_for_part(
        &mut self,
        shape: &Shape<'_>,
        view: PixelRect,
        part: PixelRect,
        emit: &mut dyn FnMut(&[Edge]),
    ) {
        let Self { batch, stroker } = self;
        Flattener::run(part, batch, emit, |flattener| {
            for_each_path(shape, part, |path, transform| {
                flattener.transform = transform;
                match (shape.style, path) {
                    (Style::Fill(_), Path::Narrow(path)) => {
                        flattener.path(path.iter().map(|it| it.wide()))
                    }
                    (Style::Fill(_), Path::Wide(path)) => flattener.path(path.iter().copied()),
                    (Style::Stroke(pen), _) => {
                        path.stroke(stroker, &pen, transform, view, &mut |it| {
                            flattener.polygon(it)
                        });
                    }
                }
            });
        });
    }

    /// Gives `emit` the polygons that `pen` makes of the form of `shape` within `view`, each with its
    /// transform to pixels.
    pub fn polygons(
        &mut self,
        shape: &Shape<'_>,
        pen: &Pen<'_>,
        view: PixelRect,
        mut emit: impl FnMut(&[Point], Affine),
    ) {
        for_each_path(shape, view, |path, transform| {
            path.stroke(&mut self.stroker, pen, transform, view, &mut |it| emit(it, transform));
        });
    }
}

#[derive(Clone, Copy)]
enum Path<'a> {
    Narrow(&'a [Segment]),
    Wide(&'a [PathEl]),
}

impl Path<'_> {
    fn stroke(
        self,
        stroker: &mut Stroker,
        pen: &Pen<'_>,
        transform: Affine,
        view: PixelRect,
        emit: &mut dyn FnMut(&[Point]),
    ) {
        match self {
            Self::Narrow(path) => stroker.stroke(path, pen, transform, wide(view), emit),
            Self::Wide(path) => stroker.stroke(path, pen, transform, wide(view), emit),
        }
    }
}

fn for_each_path(shape: &Shape<'_>, view: PixelRect, mut visit: impl FnMut(Path<'_>, Affine)) {
    match shape.form {
        Form::Path(path) => visit(Path::Narrow(path), shape.transform),
        Form::Curves(path) => visit(Path::Wide(path), shape.transform),
        Form::Text(text) => shape.glyphs_in(text, view).for_each(|(glyph, transform)| {
            visit(Path::Narrow(glyph.outline.segments()), transform)
        }),
    }
}
