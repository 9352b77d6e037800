//! From curves to the edges that are rasterised, with no effort spent out of view.
//!
//! An edge that reaches into the view is the same whatever the view is, so a pixel is too.

pub mod chords;

use chords::{Chords, Cubic};
use kurbo::{Affine, CubicBez, ParamCurve, PathEl, Point, QuadBez, Rect};
use prebake_ops::PixelRect;
use prebake_ops::seam::Edge;

const ONE: f64 = Edge::SUBPIXELS as f64;
/// Edges are handed over in batches of this many, 64 KB, which bounds the memory for any outline.
const BATCH: usize = 4096;

/// Takes closed outlines, and gives the edges that matter to a view.
pub struct Flattener<'a> {
    /// From the coordinates that it is given to pixels.
    pub transform: Affine,
    view: Rect,
    /// The view's left, top, right and bottom, in subpixels.
    sides: [i32; 4],
    at: Point,
    /// `at`, in subpixels.
    rounded: [i32; 2],
    /// The heights at which the outline left the view's left side, and is now. All that it does out
    /// there comes to one upright edge.
    detour: [i32; 2],
    batch: &'a mut Vec<Edge>,
    emit: &'a mut dyn FnMut(&[Edge]),
}

impl<'a> Flattener<'a> {
    /// Gives `emit` the edges of all that `outlines` traces. `batch` is a buffer to reuse.
    pub fn run(
        view: PixelRect,
        batch: &'a mut Vec<Edge>,
        emit: &'a mut dyn FnMut(&[Edge]),
        outlines: impl FnOnce(&mut Self),
    ) {
        let sides = [view.x0, view.y0, view.x1, view.y1];
        batch.clear();
        let mut this = Self {
            transform: Affine::IDENTITY,
            view: wide(view),
            sides: sides.map(|side| side * Edge::SUBPIXELS),
            at: Point::ZERO,
            rounded: [0; 2],
            detour: [0; 2],
            batch,
            emit,
        };
        outlines(&mut this);
        this.end_detour();
        (this.emit)(this.batch);
    }

    /// Traces a path, and closes each of its subpaths.
    #[inline]
    pub fn path(&mut self, path: impl Iterator<Item = PathEl>) {
        let (transform, mut start) = (self.transform, self.at);
        for element in path {
            match transform * element {
                PathEl::MoveTo(to) => {
                    self.line_to(start);
                    self.move_to(to);
                    start = to;
                }
                PathEl::LineTo(to) => self.line_to(to),
                PathEl::QuadTo(a, to) => self.curve(QuadBez::new(self.at, a, to).raise()),
                PathEl::CurveTo(a, b, to) => self.curve(CubicBez::new(self.at, a, b, to)),
                PathEl::ClosePath => self.line_to(start),
            }
        }
        self.line_to(start);
    }

    pub fn polygon(&mut self, corners: &[Point]) {
        let (transform, Some(&last)) = (self.transform, corners.last()) else { return };
        self.move_to(transform * last);
        corners.iter().for_each(|&corner| self.line_to(transform * corner));
    }

    fn curve(&mut self, curve: CubicBez) {
        if !chords::hull(&curve).overlaps(self.view) {
            return self.line_to(curve.p3);
        }
        let mut chords = Chords::default();
        let Some(corners) = chords.cut(&curve) else {
            let (first, second) = curve.subdivide();
            self.curve(first);
            return self.curve(second);
        };
        let cubic = Cubic::from(&curve);
        corners.iter().for_each(|&[t, step]| self.line_to(cubic.corner(t.into(), step.into())));
        self.line_to(curve.p3);
    }

    #[inline]
    fn move_to(&mut self, to: Point) {
        (self.at, self.rounded) = (to, [subpixels(to.x), subpixels(to.y)]);
    }

    #[inline(always)]
    fn line_to(&mut self, to: Point) {
        const LONGEST: f64 = Edge::LONGEST as f64;
        let step = to - self.at;
        if step.x.abs() > LONGEST || step.y.abs() > LONGEST {
            self.long_line_to(to);
        } else {
            self.edge_to(to);
        }
    }

    #[inline(never)]
    fn long_line_to(&mut self, to: Point) {
        let middle = self.at.midpoint(to);
        let is_seen = Rect::from_points(self.at, to).overlaps(self.view);
        if is_seen && middle.is_finite() && middle != self.at && middle != to {
            self.line_to(middle);
            self.line_to(to);
        } else {
            self.edge_to(to);
        }
    }

    #[inline(always)]
    fn edge_to(&mut self, to: Point) {
        let (from, [left, top, right, bottom]) = (self.rounded, self.sides);
        self.move_to(to);
        let to = self.rounded;
        let [y0, y1] = [from[1], to[1]].map(|y| y.max(top).min(bottom));
        if y0 == y1 || from[0].min(to[0]) >= right {
            return;
        }
        if from[0].max(to[0]) > left {
            return self.push(Edge { from, to });
        }
        if self.detour[1] != y0 {
            self.end_detour();
            self.detour[0] = y0;
        }
        self.detour[1] = y1;
    }

    fn end_detour(&mut self) {
        let [from, to] = self.detour.map(|y| [self.sides[0], y]);
        if from != to {
            self.push(Edge { from, to });
        }
    }

    #[inline(always)]
    fn push(&mut self, edge: Edge) {
        if self.batch.len() == BATCH {
            (self.emit)(self.batch);
            self.batch.clear();
        }
        self.batch.push(edge);
    }
}

/// The nearest subpixel. Far places are drawn in, so that their differences cannot overflow.
#[inline(always)]
fn subpixels(pixels: f64) -> i32 {
    const FAR: f64 = (1 << 20) as f64;
    /// Adding this rounds a float, and leaves the integer in its low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    // Written so that NaN is far too.
    let pixels = if pixels < FAR { pixels } else { FAR };
    let pixels = if pixels > -FAR { pixels } else { -FAR };
    (pixels * ONE + ROUNDER).to_bits() as i32
}

pub fn wide(PixelRect { x0, y0, x1, y1 }: PixelRect) -> Rect {
    Rect::new(x0.into(), y0.into(), x1.into(), y1.into())
}
