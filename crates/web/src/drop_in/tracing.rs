//! A Canvas path as curves, for core to draw in a run. Only paths that every browser agrees on come here.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use kurbo::{BezPath, PathEl, Point, Vec2};
use prebake_tape::{ArcTo, Cubic, Ellipse, Position, Quad, Record, Rect, RoundRect, Step};

use super::paths::{normalized, unit};
use crate::tape::Tape;

/// Adds `steps` to `path`, relative to `anchor`.
pub fn steps(steps: &[f64], anchor: Point, path: &mut BezPath) -> Option<()> {
    let point = |x: f64, y: f64| (Point::new(x, y) - anchor).to_point();
    let (mut tape, mut start) = (Tape(steps), None);
    // Makes sure that a subpath is open, which in an empty path starts at `first`.
    let begin = |path: &mut BezPath, start: &mut Option<Point>, first: Point| {
        if matches!(path.elements().last(), None | Some(PathEl::ClosePath)) {
            path.move_to(*start.get_or_insert(first));
        }
    };
    while let Some(code) = tape.number() {
        match Step::of(code)? {
            Step::Move => {
                let Position { x, y } = tape.read()?;
                path.move_to(*start.insert(point(x, y)));
            }
            Step::Line => {
                let Position { x, y } = tape.read()?;
                begin(path, &mut start, point(x, y));
                line_to(path, point(x, y));
            }
            Step::Quad => {
                let Quad { control_x, control_y, x, y } = tape.read()?;
                begin(path, &mut start, point(control_x, control_y));
                path.quad_to(point(control_x, control_y), point(x, y));
            }
            Step::Cubic => {
                let Cubic { first_x, first_y, second_x, second_y, x, y } = tape.read()?;
                begin(path, &mut start, point(first_x, first_y));
                path.curve_to(point(first_x, first_y), point(second_x, second_y), point(x, y));
            }
            Step::Close if matches!(path.elements().last(), None | Some(PathEl::ClosePath)) => {}
            Step::Close => {
                land_on(path, start?);
                path.close_path();
            }
            Step::Ellipse => {
                let ellipse: Ellipse = tape.read()?;
                let arc = Arc::new(&ellipse, point(ellipse.x, ellipse.y));
                begin(path, &mut start, arc.at(ellipse.start_angle).0);
                arc.add(path, ellipse.start_angle, sweep(&ellipse));
            }
            Step::Rect => {
                let Rect { x, y, width, height } = tape.read()?;
                rect(path, *start.insert(point(x, y)), width, height);
            }
            Step::ArcTo => {
                let ArcTo { corner_x, corner_y, x, y, radius } = tape.read()?;
                let (from, corner) = (path.current_position()?, point(corner_x, corner_y));
                match Fillet::new(from, corner, point(x, y), radius) {
                    Some(fillet) => fillet.add(path),
                    None => line_to(path, corner),
                }
            }
            Step::RoundRect => {
                let Rect { x, y, width, height } = tape.read()?;
                let radii = tape.slice((RoundRect::LENGTH - Rect::LENGTH) as f64)?;
                round_rect(
                    path,
                    *start.insert(point(x, y)),
                    [width, height],
                    radii.try_into().ok()?,
                );
            }
            Step::Matrix => return None,
        }
    }
    Some(())
}

pub fn rect(path: &mut BezPath, corner: Point, width: f64, height: f64) {
    path.move_to(corner);
    for side in [(width, 0.0), (width, height), (0.0, height)] {
        path.line_to(corner + Vec2::from(side));
    }
    path.close_path();
}

/// `radii` are along x and y for each corner, clockwise from the first. The sides must be above zero.
fn round_rect(path: &mut BezPath, corner: Point, [width, height]: [f64; 2], radii: [f64; 8]) {
    // Radii that would overlap all shrink alike.
    let scale = [(width, 0, 2), (height, 3, 5), (width, 4, 6), (height, 7, 1)]
        .into_iter()
        .fold(1.0, |scale: f64, (side, first, second)| {
            scale.min(side / (radii[first] + radii[second]))
        });
    path.move_to(corner + Vec2::new(radii[0] * scale, 0.0));
    let start = path.current_position();
    for (index, [right, below]) in
        [(1, [1.0, 0.0]), (2, [1.0, 1.0]), (3, [0.0, 1.0]), (0, [0.0, 0.0])]
    {
        let (x, y) = (radii[2 * index] * scale, radii[2 * index + 1] * scale);
        let tip = corner + Vec2::new(right * width, below * height);
        if x * y > 0.0 {
            let center = tip + Vec2::new(x * (1.0 - 2.0 * right), y * (1.0 - 2.0 * below));
            let arc = Arc { center, axes: [Vec2::new(x, 0.0), Vec2::new(0.0, y)] };
            arc.add(path, (index as f64 - 2.0) * FRAC_PI_2, FRAC_PI_2);
        } else {
            line_to(path, tip);
        }
    }
    start.into_iter().for_each(|start| land_on(path, start));
    path.close_path();
}

/// The arc of an `arcTo`, which touches the two lines that meet at a corner.
pub struct Fillet {
    corner: Point,
    /// Unit vectors from the corner, along the line before it and the one after.
    pub arms: [Vec2; 2],
    /// From the corner to where the arc touches each line.
    pub distance: f64,
    radius: f64,
}

impl Fillet {
    /// `None` if it is only a line to the corner.
    pub fn new(from: Point, corner: Point, towards: Point, radius: f64) -> Option<Self> {
        let arms @ [back, forth] = [from, towards].map(|end| normalized(end - corner));
        let sine = back.cross(forth).abs();
        let distance = radius * (1.0 + back.dot(forth)) / sine;
        (sine > 1e-9 && radius > 0.0).then_some(Self { corner, arms, distance, radius })
    }

    /// Whether its lines are so near parallel that a browser may take them to be.
    pub fn is_doubtful(&self) -> bool {
        self.arms[0].cross(self.arms[1]).abs() < 0.01
    }

    fn add(&self, path: &mut BezPath) {
        let Self { corner, arms: [back, forth], distance, radius } = *self;
        let inwards = back.turn_90() * back.cross(forth).signum();
        let center = corner + back * distance + inwards * radius;
        let sweep = f64::from(libm::acosf(-back.dot(forth) as f32));
        Arc { center, axes: [-inwards * radius, -back * radius] }.add(path, 0.0, sweep);
    }
}

/// The angle that an arc turns through, clockwise.
pub fn sweep(&Ellipse { start_angle: start, end_angle: end, backwards, .. }: &Ellipse) -> f64 {
    let sign = if backwards == 0.0 { 1.0 } else { -1.0 };
    let asked = (end - start) * sign;
    if asked >= 0.0 {
        return sign * asked.min(TAU);
    }
    // Against its direction it goes the long way round, and browsers take whole turns for one.
    let turns = -asked / TAU;
    sign * TAU * (1.0 - (turns - (turns + 1e-7).floor()).max(0.0))
}

/// Two points that agree to one part in this many are the same, as they are in a browser's single precision.
const PARTS: f64 = 1e5;

fn is_same(a: Point, b: Point) -> bool {
    (a - b).hypot2() * PARTS * PARTS <= a.to_vec2().hypot2() + 1.0
}

/// A line of no length would be a corner of its own.
fn line_to(path: &mut BezPath, to: Point) {
    if !path.current_position().is_some_and(|from| is_same(from, to)) {
        path.line_to(to);
    }
}

/// Ends the last curve exactly at `to`, if it nearly does.
fn land_on(path: &mut BezPath, to: Point) {
    if let Some(PathEl::CurveTo(.., end) | PathEl::LineTo(end)) = path.elements_mut().last_mut()
        && is_same(*end, to)
    {
        *end = to;
    }
}

struct Arc {
    center: Point,
    axes: [Vec2; 2],
}

impl Arc {
    fn new(ellipse: &Ellipse, center: Point) -> Self {
        let turned = unit(ellipse.rotation);
        Self { center, axes: [turned * ellipse.radius_x, turned.turn_90() * ellipse.radius_y] }
    }

    /// Its point at `angle`, and its velocity there.
    fn at(&self, angle: f64) -> (Point, Vec2) {
        let (Vec2 { x, y }, [major, minor]) =
            (unit(angle - (angle / TAU).floor() * TAU), self.axes);
        (self.center + major * x + minor * y, minor * x - major * y)
    }

    /// An eighth of a turn as one curve strays by 4 millionths of the radius.
    fn add(&self, path: &mut BezPath, start: f64, sweep: f64) {
        let count = (sweep.abs() / FRAC_PI_4).ceil();
        let (step, mut from) = (sweep / count, self.at(start));
        let quarter = unit(step / 4.0);
        let arm = 4.0 / 3.0 * quarter.y / quarter.x;
        line_to(path, from.0);
        for index in 1..=count as u32 {
            let to = self.at(start + step * f64::from(index));
            path.curve_to(from.0 + from.1 * arm, to.0 - to.1 * arm, to.0);
            from = to;
        }
    }
}
