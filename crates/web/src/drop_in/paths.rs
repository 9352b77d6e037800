//! The bounds and identity of a Canvas path. The browser draws it, from the calls that built it, so
//! each of them means exactly what it does there.

use std::f64::consts::TAU;

use kurbo::{Affine, Point, Rect, Size, Vec2};
use prebake_core::host::{ContentId, HostShape, Placement};

use super::layout::step;
use crate::tape::Tape;

/// Paths whose points agree to one part in this many of a device pixel are the same path. That takes
/// out the noise of subtracting the anchor, and changes coverage by half a level at most.
const PARTS_OF_A_PIXEL: f64 = 512.0;

/// A path, relative to its anchor.
pub struct Measured {
    pub shape: HostShape,
    pub hull: Rect,
    pub content: ContentId,
    pub segments: f32,
    /// The length of its longest mitre, in half widths of the pen.
    pub sharpest: f64,
}

/// The radius of a path that fills a disc: a whole turn, after a move to anywhere or none.
#[inline]
pub fn disc(steps: &[f64]) -> Option<f64> {
    let is = |code: f64, wanted: u32| code == f64::from(wanted);
    let steps = if is(*steps.first()?, step::MOVE) { steps.get(3..)? } else { steps };
    let (&[code, _, _, x, y, _, start, end, backwards], rest) = steps.split_first_chunk()?;
    let sweep = if backwards == 0.0 { end - start } else { start - end };
    // Browsers also take one turn from zero, against its direction, to be whole.
    let whole = sweep >= TAU || (start == 0.0 && end == TAU);
    let ends = rest.is_empty() || matches!(*rest, [last] if is(last, step::CLOSE));
    (is(code, step::ELLIPSE) && x == y && whole && ends).then_some(x)
}

/// Whether the stroke of a [`disc`] is a ring alone: any move before it is to where it starts.
pub fn is_ring(steps: &[f64]) -> bool {
    match *steps {
        [code, x, y, _, center_x, center_y, radius, _, 0.0, start, ..]
            if code as u32 == step::MOVE =>
        {
            let gap = Point::new(center_x, center_y) + unit(start) * radius - Point::new(x, y);
            gap.hypot2() <= (radius * 1e-5).powi(2)
        }
        [code, ..] => code as u32 != step::MOVE,
        [] => false,
    }
}

pub fn measure(steps: &[f64], placement: Placement, content: ContentId) -> Option<Measured> {
    let [a, b, c, d, ..] = placement.transform.as_coeffs().map(f64::abs);
    let mut pen = Pen {
        hull: Rect::ZERO,
        content,
        anchor: placement.anchor.to_vec2(),
        parts: (a + c).max(b + d) * PARTS_OF_A_PIXEL,
        matrix: None,
        subpath: None,
        straightest: 1.0,
    };
    let (mut tape, mut segments) = (Tape(steps), 0.0);
    while let Some(code) = tape.code() {
        pen.content = pen.content.and(code.into());
        segments += match code {
            step::MOVE | step::LINE | step::CLOSE | step::MATRIX => 1.0,
            step::QUAD | step::CUBIC => 2.0,
            _ => 4.0,
        };
        pen.step(code, &mut tape)?;
    }
    let shape = match *steps {
        [code, _, _, width, height] | [code, _, _, width, height, _]
            if code as u32 == step::RECT =>
        {
            HostShape::Rect(Size::new(width, height))
        }
        _ => HostShape::Path,
    };
    // Two edges that turn by an angle t have a mitre of 1 / cos(t / 2) half widths.
    let sharpest = (2.0 / (1.0 + pen.straightest).max(0.0)).sqrt();
    Some(Measured { shape, hull: pen.hull, content: pen.content, segments, sharpest })
}

struct Pen {
    hull: Rect,
    content: ContentId,
    anchor: Vec2,
    /// Of one unit, that identity can tell apart.
    parts: f64,
    /// From the steps' coordinates to the draw's, if those differ.
    matrix: Option<Affine>,
    subpath: Option<Subpath>,
    /// The least cosine of any turn so far.
    straightest: f64,
}

#[derive(Clone, Copy)]
struct Subpath {
    start: Point,
    current: Point,
    /// The unit directions in which it leaves its start, and reaches its current point.
    ends: Option<[Vec2; 2]>,
}

impl Pen {
    #[inline]
    fn step(&mut self, code: u32, tape: &mut Tape<'_>) -> Option<()> {
        match code {
            step::MOVE => {
                let to = self.point(tape)?;
                self.move_to(to);
            }
            step::LINE => {
                let to = self.point(tape)?;
                self.line_to(to);
            }
            step::QUAD => {
                let (control, to) = (self.point(tape)?, self.point(tape)?);
                let from = self.begin(control);
                self.curve_to(from, control, control, to);
            }
            step::CUBIC => {
                let [first, second, to] = [self.point(tape)?, self.point(tape)?, self.point(tape)?];
                let from = self.begin(first);
                self.curve_to(from, first, second, to);
            }
            step::CLOSE => self.close(),
            step::ELLIPSE => self.ellipse(tape)?,
            step::ARC_TO => self.arc_to(tape)?,
            step::RECT | step::ROUND_RECT => {
                let (corner, [width, height]) = (self.point(tape)?, self.lengths(tape)?);
                if code == step::ROUND_RECT {
                    self.lengths::<8>(tape)?;
                }
                let [across, down] =
                    [(width, 0.0), (0.0, height)].map(|side| self.vector(side.into()));
                [across, down, across + down]
                    .into_iter()
                    .for_each(|side| self.include(corner + side));
                self.move_to(corner);
                // A flat one doubles back on itself.
                let turn = if width * height == 0.0 { -1.0 } else { 0.0 };
                self.straightest = self.straightest.min(turn);
            }
            step::MATRIX => {
                let matrix @ [a, b, c, d, _, _] = tape.take()?;
                self.content = self.content.and_pair(a, b).and_pair(c, d);
                (self.matrix, self.straightest) = (Some(Affine::new(matrix)), -1.0);
            }
            _ => return None,
        }
        Some(())
    }

    #[inline]
    fn move_to(&mut self, to: Point) {
        self.include(to);
        self.subpath = Some(Subpath { start: to, current: to, ends: None });
    }

    /// The current point, which is `first` in an empty path.
    #[inline]
    fn begin(&mut self, first: Point) -> Point {
        if self.subpath.is_none() {
            self.move_to(first);
        }
        self.subpath.map_or(first, |subpath| subpath.current)
    }

    #[inline]
    fn line_to(&mut self, to: Point) {
        let direction = to - self.begin(to);
        self.advance(to, direction, direction);
    }

    /// The hull takes in the control points: a browser cuts up a curve that has any off its canvas, and
    /// then antialiases it differently.
    fn curve_to(&mut self, from: Point, first: Point, second: Point, to: Point) {
        self.include(first);
        self.include(second);
        let pick = |sides: [Vec2; 3]| sides.into_iter().find(|&it| self.is_length(it));
        let leaving = pick([first - from, second - from, to - from]).unwrap_or_default();
        let arriving = pick([to - second, to - first, to - from]).unwrap_or_default();
        self.advance(to, leaving, arriving);
    }

    fn ellipse(&mut self, tape: &mut Tape<'_>) -> Option<()> {
        let (center, [x, y]) = (self.point(tape)?, self.lengths(tape)?);
        let [rotation, start, end, backwards] = tape.take()?;
        self.content = self.content.and_pair(rotation, backwards).and_pair(start, end);
        let turned = unit(rotation);
        let (major, minor) = (self.vector(turned * x), self.vector(turned.turn_90() * y));
        let reach = Vec2::new(
            Vec2::new(major.x, minor.x).hypot2().sqrt(),
            Vec2::new(major.y, minor.y).hypot2().sqrt(),
        );
        self.include(center - reach);
        self.include(center + reach);

        let sign = if backwards == 0.0 { 1.0 } else { -1.0 };
        let end = if (end - start) * sign >= TAU { start } else { end };
        let [(from, leaving), (to, arriving)] = [start, end].map(|angle| {
            let Vec2 { x: cos, y: sin } = unit(angle);
            (center + major * cos + minor * sin, (minor * cos - major * sin) * sign)
        });
        self.line_to(from);
        self.advance(to, leaving, arriving);
        // A flat one doubles back, and one that goes nowhere joins its neighbours in no known way.
        if x * y == 0.0 || (start - end).abs() < 1e-3 && start != end {
            self.straightest = -1.0;
        }
        Some(())
    }

    /// The arc lies within the triangle of the corner and the two points where it touches the lines.
    fn arc_to(&mut self, tape: &mut Tape<'_>) -> Option<()> {
        let (corner, towards, [radius]) =
            (self.point(tape)?, self.point(tape)?, self.lengths(tape)?);
        let (back, forth) = (normalized(self.begin(corner) - corner), normalized(towards - corner));
        let sine = back.cross(forth).abs();
        if sine > 1e-9 && radius > 0.0 {
            let distance = radius * (1.0 + back.dot(forth)) / sine;
            self.line_to(corner + back * distance);
            self.include(corner);
            self.advance(corner + forth * distance, -back, forth);
        } else {
            self.line_to(corner);
        }
        Some(())
    }

    fn close(&mut self) {
        let Some(Subpath { start, .. }) = self.subpath else { return };
        self.line_to(start);
        if let Some(Subpath { ends: Some([first, last]), .. }) = self.subpath {
            self.straightest = self.straightest.min(first.dot(last));
        }
        self.move_to(start);
    }

    /// Adds a segment that ends at `to`, and has these directions at its ends.
    #[inline]
    fn advance(&mut self, to: Point, leaving: Vec2, arriving: Vec2) {
        self.include(to);
        let goes = self.is_length(leaving) && self.is_length(arriving);
        let Some(subpath) = &mut self.subpath else { return };
        subpath.current = to;
        if goes {
            let leaving = normalized(leaving);
            let [first, last] = subpath.ends.unwrap_or([leaving; 2]);
            let turn = last.dot(leaving);
            self.straightest = if turn < self.straightest { turn } else { self.straightest };
            subpath.ends = Some([first, normalized(arriving)]);
        }
    }

    /// Whether `side` is more than noise.
    #[inline]
    fn is_length(&self, side: Vec2) -> bool {
        (side.x.abs() + side.y.abs()) * self.parts > 0.5
    }

    #[inline]
    fn include(&mut self, Point { x, y }: Point) {
        // `f64::min` has rules for NaN that wasm has no instruction for.
        let hull = &mut self.hull;
        (hull.x0, hull.x1) =
            (if x < hull.x0 { x } else { hull.x0 }, if x > hull.x1 { x } else { hull.x1 });
        (hull.y0, hull.y1) =
            (if y < hull.y0 { y } else { hull.y0 }, if y > hull.y1 { y } else { hull.y1 });
    }

    #[inline]
    fn point(&mut self, tape: &mut Tape<'_>) -> Option<Point> {
        let [x, y] = tape.take()?;
        let point = self.matrix.map_or(Point::new(x, y), |it| it * Point::new(x, y)) - self.anchor;
        self.content = self.content.and_pair(self.steady(point.x), self.steady(point.y));
        Some(point)
    }

    #[inline]
    fn vector(&self, vector: Vec2) -> Vec2 {
        self.matrix
            .map_or(vector, |it| (it.with_translation(Vec2::ZERO) * vector.to_point()).to_vec2())
    }

    #[inline]
    fn lengths<const N: usize>(&mut self, tape: &mut Tape<'_>) -> Option<[f64; N]> {
        let lengths = tape.take()?;
        let exact = self.matrix.is_some();
        for length in lengths {
            self.content = self.content.and(if exact { length } else { self.steady(length) });
        }
        Some(lengths)
    }

    #[inline]
    fn steady(&self, length: f64) -> f64 {
        (length * self.parts).round_ties_even()
    }
}

#[inline]
fn unit(angle: f64) -> Vec2 {
    let (sin, cos) = if angle == 0.0 { (0.0, 1.0) } else { libm::sincosf(angle as f32) };
    Vec2::new(cos.into(), sin.into())
}

#[inline]
fn normalized(side: Vec2) -> Vec2 {
    side / side.hypot2().sqrt()
}
