//! The bounds and identity of a Canvas path. The browser draws it, from the calls that built it, so
//! each of them means exactly what it does there.

use std::f64::consts::TAU;

use kurbo::{Affine, Point, Rect, Size, Vec2};
use prebake_core::host::{ContentId, HostShape, Placement};
use prebake_tape::{
    ArcTo, Cubic, Ellipse, Matrix, Nothing, Position, Quad, Record, RoundRect, Step,
};

use super::tracing::{self, Fillet};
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
    /// Those that have any edge.
    pub subpaths: u32,
    /// The length of its longest mitre, in half widths of the pen.
    pub sharpest: f64,
    /// About how long it is, unless it has a step that browsers each take their own way.
    pub length: Option<f32>,
}

/// The radius of a path that fills a disc: a whole turn, after a move to anywhere or none.
#[inline]
pub fn disc(steps: &[f64]) -> Option<f64> {
    whole_turn(steps).map(|arc| arc.radius_x)
}

/// The arc of such a path.
#[inline]
pub fn whole_turn(steps: &[f64]) -> Option<Ellipse> {
    let mut tape = Tape(steps);
    next::<Position>(&mut tape, Step::Move);
    let arc @ Ellipse { radius_x, radius_y, start_angle: start, end_angle: end, backwards, .. } =
        next(&mut tape, Step::Ellipse)?;
    next::<Nothing>(&mut tape, Step::Close);
    let sweep = if backwards == 0.0 { end - start } else { start - end };
    // Browsers also take one turn from zero, against its direction, to be whole.
    let whole = sweep >= TAU || (start == 0.0 && end == TAU);
    (radius_x == radius_y && whole && tape.0.is_empty()).then_some(arc)
}

/// Whether the stroke of a [`disc`] is a ring alone: any move before it is to where it starts.
pub fn is_ring(steps: &[f64]) -> bool {
    let mut tape = Tape(steps);
    let Some(Position { x, y }) = next(&mut tape, Step::Move) else { return !steps.is_empty() };
    next(&mut tape, Step::Ellipse).is_some_and(|it: Ellipse| {
        let gap = Point::new(it.x, it.y) + unit(it.start_angle) * it.radius_x - Point::new(x, y);
        it.rotation == 0.0 && gap.hypot2() <= (it.radius_x * 1e-5).powi(2)
    })
}

/// How many lines a path is, if each is a move and a line.
pub fn lone_lines(steps: &[f64]) -> Option<usize> {
    let (mut tape, mut count) = (Tape(steps), 0);
    while !tape.0.is_empty() {
        next::<Position>(&mut tape, Step::Move)?;
        next::<Position>(&mut tape, Step::Line)?;
        count += 1;
    }
    Some(count)
}

/// Takes the next step, if it is a `wanted` one.
#[inline(always)]
fn next<R: Record>(tape: &mut Tape<'_>, wanted: Step) -> Option<R> {
    let rest = tape.0.strip_prefix(&[f64::from(wanted as u8)])?;
    let (operands, rest) = R::split(rest)?;
    tape.0 = rest;
    Some(operands)
}

pub fn measure(steps: &[f64], placement: Placement, content: ContentId) -> Option<Measured> {
    // No length grows by more than this, which is the same however the path is turned.
    let [a, b, c, d, ..] = placement.transform.as_coeffs();
    let stretch = f64::from((a * a + b * b + c * c + d * d).sqrt() as f32);
    let mut pen = Pen {
        hull: Rect::ZERO,
        content,
        anchor: placement.anchor.to_vec2(),
        parts: stretch * PARTS_OF_A_PIXEL,
        matrix: None,
        subpath: None,
        straightest: 1.0,
        length: 0.0,
    };
    let (mut tape, mut segments, mut subpaths, mut is_open) = (Tape(steps), 0.0, 0, false);
    let (mut is_rounded, mut has_edge) = (false, false);
    while let Some(code) = tape.number() {
        let step = Step::of(code)?;
        pen.content = pen.content.and(code);
        segments += match step {
            Step::Move | Step::Line | Step::Close | Step::Matrix => 1.0,
            Step::Quad | Step::Cubic => 2.0,
            _ => 4.0,
        };
        let is_whole = matches!(step, Step::Rect | Step::RoundRect);
        let continues = is_edge(step);
        (subpaths, is_open) =
            (subpaths + u32::from(is_whole || (continues && !is_open)), continues);
        // Browsers differ over where a line from a rounded rectangle starts, and blend a hairline that
        // runs along one more lightly than we would.
        (is_rounded, has_edge) = (is_rounded || step == Step::RoundRect, has_edge || continues);
        if is_rounded && has_edge {
            pen.length = f64::NAN;
        }
        pen.step(step, &mut tape)?;
    }
    let mut tape = Tape(steps);
    let rect: Option<prebake_tape::Rect> = next(&mut tape, Step::Rect);
    next::<Nothing>(&mut tape, Step::Close);
    let shape = match (rect, tape.0) {
        (Some(rect), []) => HostShape::Rect(Size::new(rect.width, rect.height)),
        _ => HostShape::Path,
    };
    // Two edges that turn by an angle t have a mitre of 1 / cos(t / 2) half widths.
    let sharpest = (2.0 / (1.0 + pen.straightest).max(0.0)).sqrt();
    let length = (pen.length > 0.0).then_some(pen.length as f32);
    Some(Measured {
        shape,
        hull: pen.hull,
        content: pen.content,
        segments,
        subpaths,
        sharpest,
        length,
    })
}

/// Whether a step goes on from the current point.
#[inline]
fn is_edge(step: Step) -> bool {
    !matches!(step, Step::Rect | Step::RoundRect | Step::Move | Step::Close)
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
    /// Along x and y together. It is NaN after a step that core cannot trace.
    length: f64,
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
    fn step(&mut self, step: Step, tape: &mut Tape<'_>) -> Option<()> {
        match step {
            Step::Move | Step::Line => {
                let Position { x, y } = tape.read()?;
                let to = self.point(x, y);
                if step == Step::Move { self.move_to(to) } else { self.line_to(to) }
            }
            Step::Quad => {
                let Quad { control_x, control_y, x, y } = tape.read()?;
                let (control, to) = (self.point(control_x, control_y), self.point(x, y));
                let from = self.begin(control);
                self.curve_to(from, control, control, to);
            }
            Step::Cubic => {
                let Cubic { first_x, first_y, second_x, second_y, x, y } = tape.read()?;
                let (first, second) =
                    (self.point(first_x, first_y), self.point(second_x, second_y));
                let (from, to) = (self.begin(first), self.point(x, y));
                self.curve_to(from, first, second, to);
            }
            Step::Close => self.close(),
            Step::Ellipse => self.ellipse(tape.read()?),
            Step::ArcTo => self.arc_to(tape.read()?),
            Step::Rect | Step::RoundRect => {
                let rect @ prebake_tape::Rect { width, height, .. } = tape.read()?;
                self.rect(rect);
                if step == Step::RoundRect {
                    // Browsers differ over one that is mirrored.
                    if width < 0.0 || height < 0.0 {
                        self.length = f64::NAN;
                    }
                    // The radii change its identity, and not its bounds.
                    self.take_in(
                        tape.slice((RoundRect::LENGTH - prebake_tape::Rect::LENGTH) as f64)?,
                    );
                }
            }
            Step::Matrix => {
                let Matrix { a, b, c, d, e, f } = tape.read()?;
                self.content = self.content.and_pair(a, b).and_pair(c, d);
                (self.matrix, self.straightest) = (Some(Affine::new([a, b, c, d, e, f])), -1.0);
            }
        }
        Some(())
    }

    #[inline]
    fn rect(&mut self, prebake_tape::Rect { x, y, width, height }: prebake_tape::Rect) {
        let corner = self.point(x, y);
        self.take_in(&[width, height]);
        let [across, down] = [(width, 0.0), (0.0, height)].map(|side| self.vector(side.into()));
        [across, down, across + down].into_iter().for_each(|side| self.include(corner + side));
        self.move_to(corner);
        // A flat one doubles back on itself.
        let turn = if width * height == 0.0 { -1.0 } else { 0.0 };
        self.straightest = self.straightest.min(turn);
        self.length += if turn < 0.0 { f64::NAN } else { 2.0 * (width.abs() + height.abs()) };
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

    fn ellipse(&mut self, ellipse: Ellipse) {
        let Ellipse { radius_x: x, radius_y: y, rotation, backwards, .. } = ellipse;
        let (start, end) = (ellipse.start_angle, ellipse.end_angle);
        let center = self.point(ellipse.x, ellipse.y);
        self.take_in(&[x, y]);
        self.length +=
            if x * y > 0.0 { (x + y) * tracing::sweep(&ellipse).abs() / 2.0 } else { f64::NAN };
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
    }

    /// The arc lies within the triangle of the corner and the two points where it touches the lines.
    fn arc_to(&mut self, ArcTo { corner_x, corner_y, x, y, radius }: ArcTo) {
        let (corner, towards) = (self.point(corner_x, corner_y), self.point(x, y));
        self.take_in(&[radius]);
        let from = self.begin(corner);
        let fillet = Fillet::new(from, corner, towards, radius);
        // Noise decides the direction of an arm that has next to no length.
        let is_short = |end: Point| end != corner && !self.is_length(end - corner);
        if is_short(from) || is_short(towards) || fillet.as_ref().is_some_and(Fillet::is_doubtful) {
            self.length = f64::NAN;
        }
        let Some(Fillet { arms: [back, forth], distance, .. }) = fillet else {
            return self.line_to(corner);
        };
        self.line_to(corner + back * distance);
        self.include(corner);
        self.advance(corner + forth * distance, -back, forth);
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
        let step = to - std::mem::replace(&mut subpath.current, to);
        self.length += step.x.abs() + step.y.abs();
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
    fn point(&mut self, x: f64, y: f64) -> Point {
        let point = self.matrix.map_or(Point::new(x, y), |it| it * Point::new(x, y)) - self.anchor;
        self.content = self.content.and_pair(self.steady(point.x), self.steady(point.y));
        point
    }

    #[inline]
    fn vector(&self, vector: Vec2) -> Vec2 {
        self.matrix
            .map_or(vector, |it| (it.with_translation(Vec2::ZERO) * vector.to_point()).to_vec2())
    }

    /// Adds `lengths` to the identity.
    #[inline]
    fn take_in(&mut self, lengths: &[f64]) {
        let exact = self.matrix.is_some();
        for &length in lengths {
            self.content = self.content.and(if exact { length } else { self.steady(length) });
        }
    }

    #[inline]
    fn steady(&self, length: f64) -> f64 {
        (length * self.parts).round_ties_even()
    }
}

#[inline]
pub fn unit(angle: f64) -> Vec2 {
    let (sin, cos) = if angle == 0.0 { (0.0, 1.0) } else { libm::sincosf(angle as f32) };
    Vec2::new(cos.into(), sin.into())
}

#[inline]
pub fn normalized(side: Vec2) -> Vec2 {
    side / side.hypot2().sqrt()
}
