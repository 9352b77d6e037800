//! The bounds and identity of a Canvas path. The browser draws it, from the calls that built it, so
//! each of them means exactly what it does there.

use kurbo::{Point, Rect, Vec2};
use prebake_core::host::ContentId;

use crate::tape::Tape;

const MOVE: u32 = 0;
const LINE: u32 = 1;
const QUAD: u32 = 2;
const CUBIC: u32 = 3;
const CLOSE: u32 = 4;
const ELLIPSE: u32 = 5;
const ARC_TO: u32 = 6;
const RECT: u32 = 7;
const ROUND_RECT: u32 = 8;

/// A path, relative to its anchor.
pub struct Measured {
    pub hull: Rect,
    pub content: ContentId,
    pub segments: f32,
}

pub fn measure(steps: &[f64], anchor: Vec2, content: ContentId) -> Option<Measured> {
    let mut path = Measured { hull: Rect::ZERO, content, segments: 0.0 };
    let mut tape = Tape(steps);
    // The current point is only needed by `arcTo`, which is planned only after a step that leaves
    // it on the last point given, or after another `arcTo`.
    let mut current = Point::ZERO;
    while let Some(code) = tape.code() {
        path.content = path.content.and(code.into());
        path.segments += if code >= ELLIPSE { 4.0 } else { 1.0 };
        match code {
            MOVE | LINE | QUAD | CUBIC => {
                for _ in 0..code.max(1) {
                    current = path.point(&mut tape, anchor)?;
                }
            }
            CLOSE => {}
            ELLIPSE => {
                let center = path.point(&mut tape, anchor)?;
                let [x, y, rotation, ..] = path.numbers::<6>(&mut tape)?;
                let reach = if rotation == 0.0 { Vec2::new(x, y) } else { Vec2::splat(x.max(y)) };
                path.hull = path.hull.union_pt(center - reach).union_pt(center + reach);
            }
            ARC_TO => {
                let (corner, towards) =
                    (path.point(&mut tape, anchor)?, path.point(&mut tape, anchor)?);
                let [radius] = path.numbers(&mut tape)?;
                let [start, end] = tangent_points(current, corner, towards, radius);
                (path.hull, current) = (path.hull.union_pt(start).union_pt(end), end);
            }
            RECT | ROUND_RECT => {
                let corner = path.point(&mut tape, anchor)?;
                let [width, height] = path.numbers(&mut tape)?;
                path.hull = path.hull.union_pt(corner + Vec2::new(width, height));
                if code == ROUND_RECT {
                    path.numbers::<8>(&mut tape)?;
                }
            }
            _ => return None,
        }
    }
    Some(path)
}

impl Measured {
    fn point(&mut self, tape: &mut Tape<'_>, anchor: Vec2) -> Option<Point> {
        let [x, y] = tape.take()?;
        let point = Point::new(x, y) - anchor;
        // Rounding takes out the noise of the subtraction.
        let steady = |value: f64| (value * 1_048_576.0).round_ties_even();
        self.content = self.content.and(steady(point.x)).and(steady(point.y));
        self.hull = self.hull.union_pt(point);
        Some(point)
    }

    fn numbers<const N: usize>(&mut self, tape: &mut Tape<'_>) -> Option<[f64; N]> {
        let numbers = tape.take()?;
        self.content = numbers.into_iter().fold(self.content, ContentId::and);
        Some(numbers)
    }
}

/// Where a circle of `radius` touches the two lines that meet at `corner`. The arc between them lies
/// within the triangle of those three points.
fn tangent_points(from: Point, corner: Point, towards: Point, radius: f64) -> [Point; 2] {
    let unit = |side: Vec2| side / side.hypot2().sqrt();
    let (back, forth) = (unit(from - corner), unit(towards - corner));
    let sine = back.cross(forth).abs();
    let distance =
        if sine > 1e-9 { radius * (1.0 + back.dot(forth)) / sine } else { return [corner; 2] };
    [corner + back * distance, corner + forth * distance]
}
