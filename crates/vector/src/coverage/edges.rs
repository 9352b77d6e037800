//! From curves to straight edges, with no effort spent outside the region.

use kurbo::{CubicBez, ParamCurve, ParamCurveDeriv, PathEl, Point, QuadBez, Rect, Vec2};

use prebake_ops::PixelRect;

/// How far a chord may sag from its curve, in pixels. Chords are then moved out to cut across the
/// curve, which leaves two thirds of this at most, and next to nothing on average.
const TOLERANCE: f64 = 0.009;
/// The errors of a chord under a pixel long cancel within that pixel, so it may sag further.
const SHORT_TOLERANCE: f64 = 0.03;
/// A curve that needs more chords is halved first, so that the parts out of sight are dropped.
const MOST_CHORDS: f64 = 32.0;

/// A line from its upper end down, relative to the region's corner.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub top: Point,
    pub bottom: Point,
    /// 1 if the path runs down it, and -1 if up.
    pub winding: i32,
}

/// Replaces `edges` with those of `path`, whose subpaths are all closed.
pub fn flatten(path: impl IntoIterator<Item = PathEl>, region: PixelRect, edges: &mut Vec<Edge>) {
    edges.clear();
    let corner = Vec2::new(region.x0.into(), region.y0.into());
    let view = Rect::new(0.0, 0.0, region.width().into(), region.height().into());
    let mut pen = Pen { view, edges, at: Point::ZERO };
    let mut start = Point::ZERO;
    for element in path.into_iter().filter(PathEl::is_finite) {
        match element {
            PathEl::MoveTo(to) => {
                pen.line_to(start);
                start = to - corner;
                pen.at = start;
            }
            PathEl::LineTo(to) => pen.line_to(to - corner),
            PathEl::QuadTo(a, to) => {
                pen.curve(QuadBez::new(pen.at, a - corner, to - corner).raise())
            }
            PathEl::CurveTo(a, b, to) => {
                pen.curve(CubicBez::new(pen.at, a - corner, b - corner, to - corner));
            }
            PathEl::ClosePath => pen.line_to(start),
        }
    }
    pen.line_to(start);
}

struct Pen<'a> {
    view: Rect,
    edges: &'a mut Vec<Edge>,
    at: Point,
}

impl Pen<'_> {
    fn line_to(&mut self, to: Point) {
        let from = std::mem::replace(&mut self.at, to);
        let (top, bottom, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        // Level edges stay, because they join clusters; so do those outside on the left or right.
        if from != to && bottom.y > 0.0 && top.y < self.view.y1 {
            self.edges.push(Edge { top, bottom, winding });
        }
    }

    fn curve(&mut self, curve: CubicBez) {
        let CubicBez { p0, p1, p2, p3 } = curve;
        if !Rect::from_points(p0, p3).union_pt(p1).union_pt(p2).overlaps(self.view) {
            return self.line_to(p3);
        }
        // Wang's bound on the number of equal steps that stay within the tolerance.
        let bend = ((p0 - p1) + (p2 - p1)).hypot2().max(((p1 - p2) + (p3 - p2)).hypot2()).sqrt();
        let sag = 0.75 * bend;
        if sag < TOLERANCE {
            return self.line_to(p3);
        }
        let length = (p1 - p0).length() + (p2 - p1).length() + (p3 - p2).length();
        let chords = length.max((sag / SHORT_TOLERANCE).sqrt()).min((sag / TOLERANCE).sqrt());
        let chords = f64::from((chords as u32).saturating_add(1).max(2));
        // Past 1e15, halving no longer brings the points closer.
        if chords > MOST_CHORDS && bend < 1e15 && p0.to_vec2().hypot2() < 1e30 {
            let (first, second) = curve.subdivide();
            self.curve(first);
            return self.curve(second);
        }
        let chords = chords.min(MOST_CHORDS);
        let (acceleration, outwards) = (curve.deriv().deriv(), 1.0 / (12.0 * chords * chords));
        for step in 1..chords as u32 {
            let t = f64::from(step) / chords;
            self.line_to(curve.eval(t) - acceleration.eval(t).to_vec2() * outwards);
        }
        self.line_to(p3);
    }
}
