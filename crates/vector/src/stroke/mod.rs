//! Strokes, as polygons to fill by the nonzero rule. The work is linear in the part that is in view.
//!
//! kurbo's stroker fits curves to the offsets, which then have to be flattened. This one offsets the
//! corners of the chords, and so does both at once.

mod dashes;
mod ribbon;

use dashes::Dasher;
use kurbo::{Affine, CubicBez, PathEl, Point, QuadBez, Rect};
use prebake_ops::{Stroke, stretches};
use ribbon::{Ribbon, Tangent};

use crate::{Element, shapes};

/// A stroke, in the units of the path that it follows.
#[derive(Clone, Copy, Debug)]
pub struct Pen<'a> {
    /// In place of the style's own.
    pub width: f64,
    /// The caps, joins and dashes.
    pub style: Stroke<'a>,
    /// What the style's dashes and their offset are multiplied by.
    pub dash_scale: f64,
}

impl Pen<'_> {
    /// How far ink can lie from the path.
    pub fn reach(&self) -> f64 {
        let mut unit = self.style;
        unit.width = 1.0;
        f64::from(unit.reach()) * self.width
    }
}

/// The buffers that stroking reuses.
#[derive(Debug, Default)]
pub struct Stroker {
    dasher: Dasher,
    pub sides: [Vec<Point>; 2],
}

impl Stroker {
    /// Gives `emit` polygons in the path's coordinates, which `transform` takes to pixels. They are
    /// right within `view`, which is in pixels.
    pub fn stroke(
        &mut self,
        path: &[impl Element],
        pen: &Pen<'_>,
        transform: Affine,
        view: Rect,
        emit: &mut dyn FnMut(&[Point]),
    ) {
        let dashed = match pen.style.dashes {
            [] => None,
            _ => self.dasher.dash(
                path,
                pen,
                reach_of(view, pen, transform).1,
                shapes::tolerance(transform),
            ),
        };
        match dashed {
            Some(dashed) => undashed(dashed, pen, transform, view, &mut self.sides, emit),
            None => undashed(path, pen, transform, view, &mut self.sides, emit),
        }
    }
}

/// As [`Stroker::stroke`], but for the dashes, whose code it does not link.
pub fn undashed(
    path: &[impl Element],
    pen: &Pen<'_>,
    transform: Affine,
    view: Rect,
    sides: &mut [Vec<Point>; 2],
    emit: &mut dyn FnMut(&[Point]),
) {
    let (pixel, view) = reach_of(view, pen, transform);
    let mut ribbon = Ribbon::new(pen, (transform, pixel), view, sides, emit);
    subpaths(path).for_each(|subpath| follow(subpath, &mut ribbon));
}

/// In the path's coordinates: the size of a pixel, and the box from which ink can reach `view`.
fn reach_of(view: Rect, pen: &Pen<'_>, transform: Affine) -> (f64, Rect) {
    let pixel = stretches(transform).0.recip();
    let reach = pen.reach() + pixel;
    (pixel, transform.inverse().transform_rect_bbox(view).inflate(reach, reach))
}

fn subpaths<E: Element>(path: &[E]) -> impl Iterator<Item = &[E]> {
    path.chunk_by(|_, next| !matches!(next.wide(), PathEl::MoveTo(_)))
}

fn is_closed(subpath: &[impl Element]) -> bool {
    subpath.last().is_some_and(|last| last.wide() == PathEl::ClosePath)
}

#[inline]
fn follow(subpath: &[impl Element], ribbon: &mut Ribbon<'_>) {
    let Some(PathEl::MoveTo(start)) = subpath.first().map(|first| first.wide()) else { return };
    // The tangents at the ends of the segment between two elements, unless it goes nowhere.
    let tangents = |pair: &[_]| {
        let from = Element::wide(pair[0]).end_point().unwrap_or(start);
        match Element::wide(pair[1]) {
            PathEl::QuadTo(a, to) => Tangent::of_curve(&QuadBez::new(from, a, to).raise()),
            PathEl::CurveTo(a, b, to) => Tangent::of_curve(&CubicBez::new(from, a, b, to)),
            line => Tangent::of_line(from, line.end_point().unwrap_or(start)),
        }
    };
    let seam = is_closed(subpath).then(|| {
        let mut segments = subpath.windows(2);
        Some([segments.clone().rev().find_map(tangents)?[1], segments.find_map(tangents)?[0]])
    });
    let seam = seam.flatten();
    ribbon.begin(seam.map(|[arriving, _]| arriving));
    let mut at = start;
    for element in subpath[1..].iter().map(|element| element.wide()) {
        let to = element.end_point().unwrap_or(start);
        match element {
            PathEl::QuadTo(a, _) => ribbon.curve(&QuadBez::new(at, a, to).raise()),
            PathEl::CurveTo(a, b, _) => ribbon.curve(&CubicBez::new(at, a, b, to)),
            _ => ribbon.line(at, to),
        }
        at = to;
    }
    ribbon.end(seam.map(|[_, leaving]| leaving));
}
