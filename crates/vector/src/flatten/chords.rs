//! The chords that stand for a curve.
//!
//! Their corners lie outside the curve by two thirds of their sag, so that they cut across it and lose
//! no area:
//!
//! ```text
//!   ●─ _ ─────── _ ─●      chord
//!  ╱  ╭─────────╮    ╲     curve
//! ```

use kurbo::{CubicBez, Point, Rect, Vec2};

/// How far a chord may sag, in pixels. It then strays by two thirds of that, which along a pixel's
/// diagonal is 12 levels of coverage, of the 16 that an edge may be out.
pub const TOLERANCE: f64 = 0.05;
/// The same where a curve runs along the grid. There a stray chord can enter pixels that the curve does
/// not, and those may be only 3 levels out. Halving a chord quarters its sag.
pub const FINE_TOLERANCE: f64 = TOLERANCE / 4.0;
/// That is below this slope, at which what strays over a pixel's side is 2 levels: stray² / (2 × slope).
const ALONG_THE_GRID: f32 = 0.07;
/// A chord shorter than this many pixels cannot put 2 levels over a pixel's side.
const SHORT: f64 = 1.0;
/// A curve that needs more chords is halved first, so that the parts out of sight are dropped.
const MOST_CHORDS: f64 = 64.0;
/// A curve's range of t is cut into this many parts, each with chords of its own length.
const PARTS: usize = 8;
/// A curve that needs no more chords than this is not worth measuring part by part.
const FEW_CHORDS: f32 = 4.0;
/// No part has less than this share of the chords of the worst, as a chord may reach into the next.
const LEAST_DENSITY: f32 = 0.4;
/// An arm that leaves the chord by a smaller angle lies on it, but for the noise of its arithmetic.
const STRAIGHT: f64 = 1e-6;
/// Past this many pixels, halving no longer brings a curve's points closer.
const FARTHEST: f64 = 1e15;

/// A curve as the coefficients of t³, t², t and 1.
#[derive(Clone, Copy)]
pub struct Cubic([Vec2; 4]);

impl From<&CubicBez> for Cubic {
    #[inline]
    fn from(&CubicBez { p0, p1, p2, p3 }: &CubicBez) -> Self {
        let (first, second) = ((p1 - p0) * 3.0, (p2 - p1) * 3.0);
        Self([p3 - p0 - second, second - first, first, p0.to_vec2()])
    }
}

impl Cubic {
    /// The corner at `t`, between chords that each take this `step` of t.
    #[inline]
    pub fn corner(&self, t: f64, step: f64) -> Point {
        let [a, b, c, d] = self.0;
        // A chord sags by acceleration × step² / 8.
        (((a * t + b) * t + c) * t + d - self.acceleration(t) * (step * step * (1.0 / 12.0)))
            .to_point()
    }

    #[inline]
    pub fn velocity(&self, t: f64) -> Vec2 {
        let [a, b, c, _] = self.0;
        (a * (3.0 * t) + b * 2.0) * t + c
    }

    #[inline]
    fn acceleration(&self, t: f64) -> Vec2 {
        self.0[0] * (6.0 * t) + self.0[1] * 2.0
    }
}

/// Where to cut one curve. Single precision is plenty to choose that in.
#[derive(Debug)]
pub struct Chords {
    /// The t of each corner between the curve's ends, and the step of t by which it is moved outwards.
    corners: [[f32; 2]; 2 * MOST_CHORDS as usize + 4],
}

impl Default for Chords {
    fn default() -> Self {
        Self { corners: [[0.0; 2]; _] }
    }
}

impl Chords {
    /// The corners for a curve in pixels. `None` if it should be halved first.
    pub fn cut(&mut self, curve: &CubicBez) -> Option<&[[f32; 2]]> {
        // Wang's bound on the sag of one chord. That of n equal steps is this over n².
        let cubic = Cubic::from(curve);
        let sag =
            cubic.acceleration(0.0).hypot2().max(cubic.acceleration(1.0).hypot2()).sqrt() / 8.0;
        let most = (sag / TOLERANCE).sqrt();
        if most > MOST_CHORDS && sag < FARTHEST && curve.p0.to_vec2().hypot2() < FARTHEST * FARTHEST
        {
            return None;
        }
        if sag < FINE_TOLERANCE || is_straight(curve) {
            return Some(&[]);
        }
        let (motion, most) = (Motion::of(&cubic), most.min(MOST_CHORDS) as f32);
        let density = if most > FEW_CHORDS { motion.density(most) } else { [most; PARTS] };
        // The chords before each part, in units that make `spacing` of one.
        let mut total = 0.0;
        let before = density.map(|chords| {
            total += chords;
            total - chords
        });
        // A lone chord would have no corner to move outwards.
        let count = ((total / PARTS as f32) as usize + 1).max(2);
        let spacing = total / count as f32;
        let widths = density.map(|chords| (chords * PARTS as f32).recip());
        let is_long = curve.p0.distance_squared(curve.p3).max(sag * sag * 16.0)
            > SHORT * SHORT * (count * count) as f64;

        let (mut len, mut last, mut was_level) =
            (0, 0.0, motion.is_level(0.0, widths[0] * spacing));
        for index in 1..count + 1 {
            let place = index as f32 * spacing;
            let part = before[1..].iter().filter(|&&start| start < place).count();
            let t = part as f32 / PARTS as f32 + (place - before[part]) * widths[part];
            let step = widths[part] * spacing;
            let is_level = is_long & motion.is_level(t, greater(step, t - last));
            // Along the grid, corners stay on the curve. Outside it they would enter a pixel that it only touches.
            self.corners[len] = [(last + t) / 2.0, 0.0];
            len += usize::from(was_level & is_level);
            self.corners[len] = [t, if is_level { 0.0 } else { step }];
            (len, last, was_level) = (len + 1, t, is_level);
        }
        Some(&self.corners[..len - 1])
    }
}

/// Whether a curve is a line: its control points lie between its ends, as those of a corner with no
/// handles do. It only gathers speed, which Wang's bound takes for a sag.
#[inline]
fn is_straight(&CubicBez { p0, p1, p2, p3 }: &CubicBez) -> bool {
    let (chord, first, second) = (p3 - p0, p1 - p0, p2 - p0);
    let (squared, along) = (chord.hypot2(), [first.dot(chord), second.dot(chord)]);
    let is_on_it =
        |arm: Vec2| arm.cross(chord).powi(2) <= STRAIGHT * STRAIGHT * arm.hypot2() * squared;
    is_on_it(first)
        && is_on_it(p3 - p2)
        && 0.0 <= along[0]
        && along[0] <= along[1]
        && along[1] <= squared
        && 0.0 < squared
}

/// A curve's velocity along x and y, each as the coefficients of t², t and 1.
struct Motion([[f32; 3]; 2]);

impl Motion {
    #[inline]
    fn of(&Cubic([a, b, c, _]): &Cubic) -> Self {
        Self(
            [[3.0 * a.x, 2.0 * b.x, c.x], [3.0 * a.y, 2.0 * b.y, c.y]]
                .map(|axis| axis.map(|it| it as f32)),
        )
    }

    /// The velocity and the acceleration.
    #[inline(always)]
    fn at(&self, t: f32) -> [[f32; 2]; 2] {
        let [[ax, bx, cx], [ay, by, cy]] = self.0;
        let (x, y) = (ax * t + bx, ay * t + by);
        [[x * t + cx, y * t + cy], [x + ax * t, y + ay * t]]
    }

    /// Whether the curve may run along the grid within a `step` of `t`.
    #[inline(always)]
    fn is_level(&self, t: f32, step: f32) -> bool {
        let [[x, y], [change_x, change_y]] = self.at(t);
        let (x, y) = (x.abs(), y.abs());
        (x < y * ALONG_THE_GRID + change_x.abs() * step)
            | (y < x * ALONG_THE_GRID + change_y.abs() * step)
    }

    /// For each part, the chords that the curve would need if it were all like that part. Only the
    /// acceleration across the curve, |velocity × acceleration| / speed, makes a chord sag.
    #[inline]
    fn density(&self, most: f32) -> [f32; PARTS] {
        let mut density = [0.0; PARTS];
        for (part, density) in density.iter_mut().enumerate() {
            let t = part as f32 / PARTS as f32;
            let ([from, from_change], [to, to_change]) =
                (self.at(t), self.at(t + 1.0 / PARTS as f32));
            let cross = |a: [f32; 2], b: [f32; 2]| (a[0] * b[1] - a[1] * b[0]).abs();
            let dot = |a: [f32; 2], b: [f32; 2]| a[0] * b[0] + a[1] * b[1];
            // The least speed between them is about from · to / the greater, which is 0 across a cusp.
            let least_speed = dot(from, to) / greater(dot(from, from), dot(to, to)).sqrt();
            let across =
                greater(cross(from, from_change), cross(to, to_change)) / greater(least_speed, 0.0);
            let needed = (across / (8.0 * TOLERANCE as f32)).sqrt();
            *density = greater(if needed < most { needed } else { most }, most * LEAST_DENSITY);
        }
        density
    }
}

/// `b`, if `a` is NaN. It is one instruction, where `max` is three.
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The box around a curve's points.
#[inline]
pub fn hull(&CubicBez { p0, p1, p2, p3 }: &CubicBez) -> Rect {
    Rect::from_points(p0, p3).union_pt(p1).union_pt(p2)
}
