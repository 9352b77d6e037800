//! SVG path data. kurbo's own reader stops quietly at junk, and cuts a vast arc into more curves
//! than memory holds.

use kurbo::{Arc, PathEl, Point, SvgArc, Vec2};
use svgtypes::{PathParser, PathSegment as Step};

use super::{Path, Segment};
use crate::Error;

/// How far a curve may stray from an arc, in radii: eight curves to a turn, as in [`Path::arc`].
const ARC_TOLERANCE: f64 = 4.3e-6;

impl Path {
    /// Reads SVG path data, such as `"M0 0 L40 20 L0 40 Z"`.
    pub fn from_svg(data: &str) -> Result<Self, Error> {
        let mut path = Self::new();
        let (mut start, mut last) = (Point::ZERO, PathEl::ClosePath);
        for step in PathParser::from(data) {
            let step = step.map_err(|why| Error::Path(why.to_string()))?;
            let pen = last.end_point().unwrap_or(start);
            let origin = if step.is_abs() { Point::ZERO } else { pen };
            let at = |x: f64, y: f64| origin + Vec2::new(x, y);
            // A smooth curve mirrors the last control point, if that was of its own kind.
            let (quad_control, cubic_control) = match last {
                PathEl::QuadTo(control, _) => (pen + (pen - control), pen),
                PathEl::CurveTo(_, control, _) => (pen, pen + (pen - control)),
                _ => (pen, pen),
            };
            last = match step {
                Step::MoveTo { x, y, .. } => {
                    start = at(x, y);
                    PathEl::MoveTo(start)
                }
                Step::LineTo { x, y, .. } => PathEl::LineTo(at(x, y)),
                Step::HorizontalLineTo { x, .. } => PathEl::LineTo((origin.x + x, pen.y).into()),
                Step::VerticalLineTo { y, .. } => PathEl::LineTo((pen.x, origin.y + y).into()),
                Step::Quadratic { x1, y1, x, y, .. } => PathEl::QuadTo(at(x1, y1), at(x, y)),
                Step::SmoothQuadratic { x, y, .. } => PathEl::QuadTo(quad_control, at(x, y)),
                Step::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                    PathEl::CurveTo(at(x1, y1), at(x2, y2), at(x, y))
                }
                Step::SmoothCurveTo { x2, y2, x, y, .. } => {
                    PathEl::CurveTo(cubic_control, at(x2, y2), at(x, y))
                }
                Step::ClosePath { .. } => PathEl::ClosePath,
                Step::EllipticalArc { rx, ry, x_axis_rotation, large_arc, sweep, x, y, .. } => {
                    let (radii, x_rotation) = (Vec2::new(rx, ry), x_axis_rotation.to_radians());
                    let arc =
                        SvgArc { from: pen, to: at(x, y), radii, x_rotation, large_arc, sweep };
                    if let Some(curves) = curves(&arc) {
                        path.extend(curves.map(Segment::narrow));
                        last = PathEl::LineTo(arc.to);
                        continue;
                    }
                    PathEl::LineTo(arc.to)
                }
            };
            path.extend([Segment::narrow(last)]);
        }
        Ok(path)
    }
}

/// `None` if the arc is straight, or too large to be drawn at all.
fn curves(arc: &SvgArc) -> Option<impl Iterator<Item = PathEl> + use<>> {
    let SvgArc { from, to, radii, .. } = *arc;
    let fits =
        [from.x, from.y, to.x, to.y, radii.x, radii.y].iter().all(|&n| (n as f32).is_finite());
    let arc = Arc::from_svg_arc(fits.then_some(arc)?)?;
    Some(arc.append_iter(arc.radii.x.max(arc.radii.y) * ARC_TOLERANCE))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn segments(data: &str) -> Vec<Segment> {
        Path::from_svg(data).unwrap().segments().to_vec()
    }

    #[test]
    fn short_forms_mean_their_long_ones() {
        assert_eq!(segments("m1 2 3 4h1v-1z l1 0"), segments("M1 2 L4 6 L5 6 L5 5 Z M1 2 L2 2"));
        assert_eq!(segments("M0 0 Q1 1 2 0 t2 0"), segments("M0 0 Q1 1 2 0 Q3 -1 4 0"));
        assert_eq!(segments("M0 0 Q1 1 2 0 S3 3 4 0"), segments("M0 0 Q1 1 2 0 C2 0 3 3 4 0"));
        assert_eq!(segments("M0 0 A0 5 0 0 0 4 0"), segments("M0 0 L4 0"));
    }

    #[test]
    fn an_arc_takes_the_same_few_curves_at_any_size() {
        assert_eq!(segments("M0 0 A1 1 0 0 1 2 0").len(), 5);
        assert_eq!(segments("M0 0 A1e30 1e30 0 0 1 2e30 0").len(), 5);
        assert_eq!(segments("M0 0 A1e150 1e150 0 1 1 1e150 0").len(), 2);
    }

    #[test]
    fn junk_is_refused() {
        for data in ["M0 0 L1 1 # L2 2", "L1 1", "M0 0 L1", "M0 0 é"] {
            assert!(Path::from_svg(data).is_err(), "{data}");
        }
    }
}
