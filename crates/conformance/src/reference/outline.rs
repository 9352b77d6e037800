//! Geometry as lines through closely spaced stations.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Arc, BezPath, ParamCurve, ParamCurveDeriv, PathEl, PathSeg, Point, Vec2, segments};
use prebake_core::Segment;
use prebake_core::inspect::{Geometry, Tables};

/// A place on a line, and the unit direction there. A corner is two stations at one place.
#[derive(Clone, Copy, Debug)]
pub struct Station {
    pub at: Point,
    pub heading: Vec2,
}

/// One subpath.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub stations: Vec<Station>,
    pub closed: bool,
}

pub fn point(point: prebake_core::Point) -> Point {
    Point::new(point.x.into(), point.y.into())
}

pub fn recorded(segments: impl Iterator<Item = Segment>) -> BezPath {
    let element = |segment: Segment| match segment {
        Segment::Move(to) => PathEl::MoveTo(point(to)),
        Segment::Line(to) => PathEl::LineTo(point(to)),
        Segment::Quad(a, to) => PathEl::QuadTo(point(a), point(to)),
        Segment::Cubic(a, b, to) => PathEl::CurveTo(point(a), point(b), point(to)),
        Segment::Close => PathEl::ClosePath,
    };
    segments.map(element).collect()
}

/// The outline of `geometry`.
pub fn path(geometry: Geometry, tables: &Tables) -> BezPath {
    let mut path = BezPath::new();
    match geometry {
        Geometry::Path(index) => return recorded(tables.path(index).iter().copied()),
        Geometry::Text(..) => unreachable!("a text has several, and is no clip"),
        Geometry::Ellipse(center, radii) => {
            let [x, y] = radii.map(f64::from);
            path.move_to(point(center) + Vec2::new(x, 0.0));
            path.extend(Arc::new(point(center), (x, y), 0.0, TAU, 0.0).append_iter(1e-4));
        }
        Geometry::Rect(rect, radius) => {
            let [x, y, width, height] = <[f32; 4]>::from(rect).map(f64::from);
            let r = f64::from(radius).clamp(0.0, width.min(height) / 2.0);
            let (left, top, right, bottom) = (x + r, y + r, x + width - r, y + height - r);
            path.move_to((left, y));
            let centers = [(right, top), (right, bottom), (left, bottom), (left, top)];
            for (quarter, center) in (-1..).zip(centers) {
                let start = f64::from(quarter) * FRAC_PI_2;
                path.line_to(Point::from(center) + Vec2::from_angle(start) * r);
                path.extend(Arc::new(center, (r, r), start, FRAC_PI_2, 0.0).append_iter(1e-4));
            }
        }
    }
    path.close_path();
    path
}

/// The subpaths of `path`. Chords stray by `tolerance` at most, even `reach` to either side.
pub fn lines(path: &BezPath, reach: f64, tolerance: f64) -> Vec<Line> {
    let subpaths = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let line = |subpath: &[PathEl]| {
        let mut stations = Vec::new();
        for segment in segments(subpath.iter().copied()) {
            let ends = segment.start().distance(segment.end());
            if ends.max(segment.start().distance(segment.eval(0.4))) > 1e-6 {
                stations.push(station(segment, 0.0));
                follow(segment, 0.0, 1.0, (reach, tolerance), &mut stations);
            }
        }
        Line { stations, closed: subpath.last() == Some(&PathEl::ClosePath) }
    };
    subpaths.map(line).filter(|line| !line.stations.is_empty()).collect()
}

fn station(segment: PathSeg, t: f64) -> Station {
    let velocity = match segment {
        PathSeg::Line(line) => line.p1 - line.p0,
        // Just inside, since a control point may lie on an end.
        curve => curve.to_cubic().deriv().eval(t.clamp(1e-7, 1.0 - 1e-7)).to_vec2(),
    };
    Station { at: segment.eval(t), heading: velocity.normalize() }
}

fn follow(segment: PathSeg, from: f64, to: f64, fineness: (f64, f64), out: &mut Vec<Station>) {
    let (half, (reach, tolerance)) = ((from + to) / 2.0, fineness);
    let [start, middle, end] = [from, half, to].map(|t| station(segment, t));
    let turn = (middle.heading - start.heading).hypot() + (end.heading - middle.heading).hypot();
    let stray = (start.at.distance(end.at) + reach * turn) * turn / 8.0;
    if stray > tolerance && to - from > 1e-4 {
        follow(segment, from, half, fineness, out);
        follow(segment, half, to, fineness, out);
    } else {
        out.push(end);
    }
}
