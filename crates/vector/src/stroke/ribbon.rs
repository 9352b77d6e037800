//! The two sides of a stroke, as a pen held across the path sweeps them.
//!
//! ```text
//!   ●───────────●──────●   one side, forwards
//!   │  ─ ─ ─ ─ ─ ─ ─>  │
//!   ●───────────●──────●   the other, backwards
//! ```
//!
//! The ribbon is cut straight across where it leaves the view, where it grows long, and at the seam of
//! a closed path. A cut that is in view has another against it, and the two cancel.

use kurbo::{Affine, CubicBez, ParamCurve, Point, Rect, Vec2};
use prebake_ops::{Cap, Join};

use super::Pen;
use crate::flatten::chords::{self, Chords, Cubic, FINE_TOLERANCE, TOLERANCE};

/// The points of one side, before the ribbon is cut. It bounds the memory for any path.
const MOST_POINTS: usize = 1024;
/// How far a side may stray beyond what the chords of the path do, in pixels: 1.5 levels.
const SIDE_TOLERANCE: f64 = 0.006;
/// A bend is not followed into a smaller step of t than this. It is then a cusp.
const LEAST_STEP: f64 = 1e-4;

/// The way that a segment runs at one of its ends.
#[derive(Clone, Copy)]
pub struct Tangent {
    at: Point,
    /// Not zero. For a line, it is the whole line.
    along: Vec2,
    is_straight: bool,
}

impl Tangent {
    /// Those at the start and the end, unless the line goes nowhere.
    #[inline]
    pub fn of_line(from: Point, to: Point) -> Option<[Self; 2]> {
        let along = to - from;
        along
            .hypot2()
            .is_normal()
            .then(|| [from, to].map(|at| Self { at, along, is_straight: true }))
    }

    /// The same for a curve, whose control points may lie on its ends.
    pub fn of_curve(&CubicBez { p0, p1, p2, p3 }: &CubicBez) -> Option<[Self; 2]> {
        let first = |at: Point, steps: [Vec2; 3]| {
            let along = steps.into_iter().find(|step| step.hypot2().is_normal())?;
            Some(Self { at, along, is_straight: false })
        };
        Some([first(p0, [p1 - p0, p2 - p0, p3 - p0])?, first(p3, [p3 - p2, p3 - p1, p3 - p0])?])
    }

    #[inline]
    fn station(self) -> Station {
        let length = self.along.length();
        let room = if self.is_straight { length } else { 0.0 };
        Station { at: self.at, heading: self.along * length.recip(), room }
    }
}

/// A place at which the pen is held across the path.
#[derive(Clone, Copy)]
struct Station {
    at: Point,
    /// A unit vector.
    heading: Vec2,
    /// The length of the line that ends or starts here, or 0 on a curve.
    room: f64,
}

/// What the next segment follows.
#[derive(Clone, Copy)]
enum Before {
    Nothing,
    /// The sides end here.
    Drawn(Station),
    /// A segment that is not drawn now, but still shapes the join.
    Skipped(Tangent),
}

pub struct Ribbon<'a> {
    pen: &'a Pen<'a>,
    radius: f64,
    to_pixels: Affine,
    /// [`SIDE_TOLERANCE`], in the path's units.
    tolerance: f64,
    /// A segment outside this puts no ink in view.
    view: Rect,
    /// The cosine and sine of a step around a round join or cap, and its corners' share of the radius.
    arc: (Vec2, f64),
    /// Whether all that lies within the radius of the path is drawn, whichever way the pen is held.
    is_round: bool,
    before: Before,
    /// The side at `heading.turn_90()`, and the other.
    sides: &'a mut [Vec<Point>; 2],
    /// The side that the last step of a curve pivoted on.
    pivoted: Option<usize>,
    emit: &'a mut dyn FnMut(&[Point]),
}

impl<'a> Ribbon<'a> {
    /// `pixel` is the least length of a pixel, in the path's units.
    pub fn new(
        pen: &'a Pen<'a>,
        (to_pixels, pixel): (Affine, f64),
        view: Rect,
        sides: &'a mut [Vec<Point>; 2],
        emit: &'a mut dyn FnMut(&[Point]),
    ) -> Self {
        let radius = pen.width / 2.0;
        sides.iter_mut().for_each(Vec::clear);
        let (tolerance, arc) = (SIDE_TOLERANCE * pixel, arc_step(radius / pixel));
        let (before, is_round, pivoted) = (Before::Nothing, false, None);
        Self {
            pen,
            radius,
            to_pixels,
            tolerance,
            view,
            arc,
            is_round,
            before,
            sides,
            pivoted,
            emit,
        }
    }

    /// Starts a subpath. A closed one has the tangent with which it comes back to its start.
    #[inline]
    pub fn begin(&mut self, arriving: Option<Tangent>) {
        let style = &self.pen.style;
        self.is_round =
            style.join == Join::Round && (arriving.is_some() || style.cap == Cap::Round);
        self.before = arriving.map_or(Before::Nothing, Before::Skipped);
    }

    /// Ends a subpath. A closed one has the tangent with which it set out.
    pub fn end(&mut self, leaving: Option<Tangent>) {
        let Before::Drawn(last) = self.before else { return };
        match leaving {
            Some(next) => self.join(last, next.station()),
            None => self.cap(last.at, last.heading),
        }
        self.cut();
    }

    #[inline]
    pub fn line(&mut self, from: Point, to: Point) {
        let Some([start, end]) = Tangent::of_line(from, to) else { return };
        let Rect { x0, y0, x1, y1 } = self.view;
        let is_beside = (from.x < x0 && to.x < x0) || (from.x > x1 && to.x > x1);
        if is_beside || (from.y < y0 && to.y < y0) || (from.y > y1 && to.y > y1) {
            return self.skip([start, end]);
        }
        let start = start.station();
        self.enter(start);
        let end = Station { at: to, ..start };
        self.push(end);
        self.before = Before::Drawn(end);
    }

    pub fn curve(&mut self, curve: &CubicBez) {
        let Some(tangents) = Tangent::of_curve(curve) else { return };
        if !chords::hull(curve).overlaps(self.view) {
            return self.skip(tangents);
        }
        let mut chords = Chords::default();
        let Some(corners) = chords.cut(&(self.to_pixels * *curve)) else {
            let (first, second) = curve.subdivide();
            self.curve(&first);
            return self.curve(&second);
        };
        let (cubic, [start, end]) = (Cubic::from(curve), tangents.map(Tangent::station));
        self.enter(start);
        self.pivoted = None;
        let mut last = (0.0, start);
        for [t, step] in corners.iter().map(|corner| corner.map(f64::from)) {
            if let Some(station) = station_on(&cubic, t, step) {
                self.bend(&cubic, std::mem::replace(&mut last, (t, station)), (t, station));
            }
        }
        self.bend(&cubic, last, (1.0, end));
        self.before = Before::Drawn(end);
    }

    #[inline]
    fn skip(&mut self, [start, end]: [Tangent; 2]) {
        if matches!(self.before, Before::Drawn(_)) {
            self.end(Some(start));
        }
        self.before = Before::Skipped(end);
    }

    /// Brings the sides to the start of a segment.
    #[inline]
    fn enter(&mut self, start: Station) {
        match self.before {
            Before::Drawn(last) => self.join(last, start),
            Before::Skipped(tangent) => {
                let last = tangent.station();
                self.push(last);
                self.join(last, start);
                self.sides.iter_mut().for_each(|side| drop(side.drain(..side.len() - 1)));
            }
            Before::Nothing => {
                let across = start.heading.turn_90() * self.radius;
                self.sides[1].push(start.at - across);
                self.cap(start.at, -start.heading);
                self.sides[0].push(start.at + across);
            }
        }
        if self.sides[0].len().max(self.sides[1].len()) > MOST_POINTS {
            let ends = [0, 1].map(|side| self.sides[side].last().copied());
            self.cut();
            self.sides.iter_mut().zip(ends).for_each(|(side, end)| side.extend(end));
        }
    }

    #[inline]
    fn push(&mut self, Station { at, heading, .. }: Station) {
        let across = heading.turn_90() * self.radius;
        self.sides[0].push(at + across);
        self.sides[1].push(at - across);
    }

    fn cut(&mut self) {
        let [forwards, backwards] = self.sides;
        forwards.extend(backwards.drain(..).rev());
        (self.emit)(forwards);
        forwards.clear();
    }

    /// Follows a curve between two stations, each with its t, in steps that turn the pen but little.
    #[inline]
    fn bend(&mut self, cubic: &Cubic, (t0, from): (f64, Station), (t1, to): (f64, Station)) {
        // A side sags by radius × turn² / 8 more than the path, and turn² is about 2 × (1 − dot).
        if self.radius * (1.0 - from.heading.dot(to.heading)) > 4.0 * self.tolerance {
            return self.bend_sharply(cubic, (t0, from), (t1, to));
        }
        self.sweep(from, to);
    }

    #[inline(never)]
    fn bend_sharply(
        &mut self,
        cubic: &Cubic,
        (t0, from): (f64, Station),
        (t1, to): (f64, Station),
    ) {
        let t = t0.midpoint(t1);
        if let Some(middle) = station_on(cubic, t, t1 - t).filter(|_| t1 - t0 > LEAST_STEP) {
            self.bend(cubic, (t0, from), (t, middle));
            return self.bend(cubic, (t, middle), (t1, to));
        }
        self.turn(from, Station { at: from.at, ..to }, Join::Round);
        self.pivoted = None;
        self.push(to);
    }

    /// In a bend that is tighter than the pen, the pen pivots on a point of its own. What it sweeps
    /// beyond that is a fan that would wind backwards, and so is gone round the other way.
    #[inline]
    fn sweep(&mut self, from: Station, to: Station) {
        let (ahead, turn) = ((to.at - from.at).dot(to.heading), from.heading.cross(to.heading));
        let pivoted = self.pivoted.take();
        if ahead.abs() < turn.abs() * self.radius {
            let (offset, across) = (ahead / turn, from.heading.turn_90());
            // Near a cusp a chord can run backwards, so only the turn tells which side is the inner.
            let (side, radius) = if turn > 0.0 { (0, self.radius) } else { (1, -self.radius) };
            let (pivot, points) = (from.at + across * offset, &mut self.sides[side]);
            if !self.is_round {
                points.extend([
                    pivot,
                    to.at + to.heading.turn_90() * radius,
                    from.at + across * radius,
                ]);
            } else if pivoted == Some(side) {
                // Other parts of the path cover the fan, and the way from pivot to pivot is straight.
                points.pop();
            }
            points.push(pivot);
            self.pivoted = Some(side);
        }
        self.push(to);
    }

    #[inline]
    fn join(&mut self, from: Station, to: Station) {
        self.turn(from, to, self.pen.style.join);
    }

    /// Takes the sides, which end at `from`, round a corner.
    #[inline(always)]
    fn turn(&mut self, from: Station, to: Station, join: Join) {
        let (cross, dot) = (from.heading.cross(to.heading), from.heading.dot(to.heading));
        let (radius, room, at) = (self.radius, from.room.min(to.room), to.at);
        if dot > 0.0 && radius * cross.abs() < self.tolerance / 4.0 {
            return;
        }
        let (inner, outer, inwards) = if cross > 0.0 { (0, 1, radius) } else { (1, 0, -radius) };
        let [before, after] = [from, to].map(|station| station.heading.turn_90() * inwards);
        let to_mitre = || (before + after) / (1.0 + dot);

        // The inner sides cross radius × tan(turn / 2) from the corner. If that is in the near half of
        // both lines they end there, and the stroke does not overlap itself.
        let side = &mut self.sides[inner];
        if 2.0 * radius * cross.abs() < room * (1.0 + dot) && 1.0 + dot > 1e-9 {
            side.pop();
            side.push(at + to_mitre());
        } else {
            // Going straight across takes out a triangle, which only long lines cover twice.
            side.extend((room < 2.0 * radius).then_some(at));
            side.push(at + after);
        }

        let limit = f64::from(self.pen.style.miter_limit);
        let is_mitred = join == Join::Miter && 2.0 <= (1.0 + dot) * limit * limit;
        let is_slight = dot > 0.0 && radius * (1.0 - dot) < 2.0 * self.tolerance;
        if is_mitred || is_slight {
            if room > 0.0 {
                self.sides[outer].pop();
                return self.sides[outer].push(at - to_mitre());
            }
            self.sides[outer].push(at - to_mitre());
        } else if join == Join::Round {
            self.arc(at, [-before, -after], outer);
        }
        self.sides[outer].push(at - after);
    }

    /// Adds to the first side what lies between the two sides' ends, `ahead` of them.
    fn cap(&mut self, at: Point, ahead: Vec2) {
        let (across, ahead) = (ahead.turn_90() * self.radius, ahead * self.radius);
        match self.pen.style.cap {
            Cap::Butt => {}
            Cap::Square => self.sides[0].extend([at + across + ahead, at - across + ahead]),
            Cap::Round => self.arc(at, [across, -across], 0),
        }
    }

    /// Adds the corners between the ends of an arc of half a turn at most, on the outside of a `side`.
    fn arc(&mut self, center: Point, [mut from, to]: [Vec2; 2], side: usize) {
        let (step, outwards) = self.arc;
        let sine = if side == 0 { -step.y } else { step.y };
        let near_enough = step.x * self.radius * self.radius;
        while from.dot(to) < near_enough {
            from = from * step.x + from.turn_90() * sine;
            self.sides[side].push(center + from * outwards);
        }
    }
}

#[inline]
fn station_on(cubic: &Cubic, t: f64, step: f64) -> Option<Station> {
    let (at, along) = (cubic.corner(t, step), cubic.velocity(t));
    along.hypot2().is_normal().then(|| Tangent { at, along, is_straight: false }.station())
}

/// For a circle of this radius in pixels, see [`Ribbon::arc`]. Every circle runs along the grid
/// somewhere, but a small one's chords are short, and may sag further.
fn arc_step(radius: f64) -> (Vec2, f64) {
    let sag = (0.8 * TOLERANCE / radius.sqrt().sqrt()).clamp(FINE_TOLERANCE, TOLERANCE);
    // From a 20,000th of a turn to a seventh.
    let share = (sag / radius).clamp(1e-8, 0.1);
    let cosine = 2.0 * (1.0 - share) * (1.0 - share) - 1.0;
    (Vec2::new(cosine, (1.0 - cosine * cosine).sqrt()), 1.0 + share * 2.0 / 3.0)
}
