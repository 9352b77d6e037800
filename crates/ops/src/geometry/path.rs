use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use kurbo::{PathEl, Shape, Vec2};

use super::{Point, Rect};
use crate::FillRule;
use crate::digest::Digest;

/// One step of a [`Path`]. Every subpath starts with a `Move`.
///
/// See the example on [`Path`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    /// Starts a subpath.
    Move(Point),
    /// A straight line.
    Line(Point),
    /// A quadratic curve: its control point, then its end.
    Quad(Point, Point),
    /// A cubic curve: its two control points, then its end.
    Cubic(Point, Point, Point),
    /// Joins the subpath to its start.
    Close,
}

impl Segment {
    #[doc(hidden)]
    #[inline]
    pub fn wide(self) -> PathEl {
        match self {
            Self::Move(to) => PathEl::MoveTo(to.wide()),
            Self::Line(to) => PathEl::LineTo(to.wide()),
            Self::Quad(a, to) => PathEl::QuadTo(a.wide(), to.wide()),
            Self::Cubic(a, b, to) => PathEl::CurveTo(a.wide(), b.wide(), to.wide()),
            Self::Close => PathEl::ClosePath,
        }
    }

    #[doc(hidden)]
    pub fn narrow(element: PathEl) -> Self {
        let point = Point::narrow;
        match element {
            PathEl::MoveTo(to) => Self::Move(point(to)),
            PathEl::LineTo(to) => Self::Line(point(to)),
            PathEl::QuadTo(a, to) => Self::Quad(point(a), point(to)),
            PathEl::CurveTo(a, b, to) => Self::Cubic(point(a), point(b), point(to)),
            PathEl::ClosePath => Self::Close,
        }
    }
}

/// An outline of lines, curves and arcs, built as on a canvas.
///
/// ```
/// # use prebake_ops::Path;
/// let mut drop = Path::new();
/// drop.move_to((10.0, 0.0)).arc((10.0, 20.0), 8.0, -0.4, 3.94).close();
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    segments: Vec<Segment>,
    subpath_start: Point,
    /// Kept up as segments arrive, so that drawing a long path again costs no second look at it.
    digest: Digest,
    hull: Option<kurbo::Rect>,
    has_non_finite: bool,
    last_point: Point,
    length: f32,
}

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties the path and keeps its memory.
    pub fn clear(&mut self) -> &mut Self {
        self.segments.clear();
        *self = Self { segments: std::mem::take(&mut self.segments), ..Self::default() };
        self
    }

    /// The steps so far. Arcs are among them as cubic curves.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The smallest box around its lines and curves, unless it has none or a number is not finite.
    ///
    /// ```
    /// # use prebake_ops::{Path, Rect};
    /// let mut arch = Path::new();
    /// arch.move_to((0.0, 10.0)).quad_to((5.0, -10.0), (10.0, 10.0));
    /// assert_eq!(arch.bounds(), Some(Rect::new(0.0, 0.0, 10.0, 10.0)));
    /// ```
    pub fn bounds(&self) -> Option<Rect> {
        let segments = kurbo::segments(self.segments.iter().map(|segment| segment.wide()));
        let all = segments.map(|segment| segment.bounding_box()).reduce(|a, b| a.union(b));
        all.filter(|_| !self.has_non_finite).map(Rect::narrow)
    }

    /// Whether filling it by `rule` would cover `point`.
    ///
    /// ```
    /// # use prebake_ops::{FillRule, Path};
    /// let mut ring = Path::new();
    /// ring.ellipse((0.0, 0.0), 9.0, 9.0).ellipse((0.0, 0.0), 4.0, 4.0);
    /// assert!(ring.contains((1.0, 1.0), FillRule::NonZero));
    /// assert!(!ring.contains((1.0, 1.0), FillRule::EvenOdd));
    /// ```
    pub fn contains(&self, point: impl Into<Point>, rule: FillRule) -> bool {
        let point = point.into().wide();
        if !self.hull().contains(point) {
            return false;
        }
        let winding = |subpath: &[Segment]| {
            let closed = subpath.iter().map(|segment| segment.wide()).chain([PathEl::ClosePath]);
            kurbo::BezPath::from_iter(closed).winding(point)
        };
        let subpaths = self.segments.chunk_by(|_, next| !matches!(next, Segment::Move(_)));
        let winding: i32 = subpaths.map(winding).sum();
        if rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 }
    }

    /// Starts a subpath.
    pub fn move_to(&mut self, to: impl Into<Point>) -> &mut Self {
        self.push(Segment::Move(to.into()))
    }

    /// Adds a straight line. On an empty path it only sets the start.
    pub fn line_to(&mut self, to: impl Into<Point>) -> &mut Self {
        self.push(Segment::Line(to.into()))
    }

    /// Adds a quadratic curve.
    pub fn quad_to(&mut self, control: impl Into<Point>, to: impl Into<Point>) -> &mut Self {
        self.push(Segment::Quad(control.into(), to.into()))
    }

    /// Adds a cubic curve.
    pub fn cubic_to(
        &mut self,
        first: impl Into<Point>,
        second: impl Into<Point>,
        to: impl Into<Point>,
    ) -> &mut Self {
        self.push(Segment::Cubic(first.into(), second.into(), to.into()))
    }

    /// Joins the subpath to its start.
    pub fn close(&mut self) -> &mut Self {
        self.push(Segment::Close)
    }

    /// Adds a line to the start of an arc, then the arc. `start` is measured from the x axis, and
    /// a positive `sweep` turns clockwise, by a full turn at most.
    pub fn arc(
        &mut self,
        center: impl Into<Point>,
        radius: f32,
        start: f32,
        sweep: f32,
    ) -> &mut Self {
        let radii = Vec2::splat(radius.into());
        self.elliptic_arc(center.into().wide(), radii, start.into(), sweep.into())
    }

    /// Adds a closed subpath through `corners`.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = impl Into<Point>>) -> &mut Self {
        let mut corners = corners.into_iter();
        let Some(first) = corners.next() else { return self };
        self.move_to(first);
        for corner in corners {
            self.line_to(corner);
        }
        self.close()
    }

    /// Adds a closed, clockwise rectangle.
    pub fn rect(&mut self, rect: impl Into<Rect>) -> &mut Self {
        let Rect { x, y, width, height } = rect.into();
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
    }

    /// Adds a closed, clockwise rectangle whose corners are rounded, by half a side at most.
    pub fn rounded_rect(&mut self, rect: impl Into<Rect>, radius: f32) -> &mut Self {
        let rect = rect.into().wide().abs();
        let radius = f64::from(radius).min(rect.size().min_side() / 2.0).max(0.0);
        let kurbo::Rect { x0, y0, x1, y1 } = rect.inflate(-radius, -radius);
        self.move_to(Point::narrow((x0, rect.y0).into()));
        let corners = [(x1, y0, -FRAC_PI_2), (x1, y1, 0.0), (x0, y1, FRAC_PI_2), (x0, y0, PI)];
        for (x, y, start) in corners {
            self.elliptic_arc((x, y).into(), Vec2::splat(radius), start, FRAC_PI_2);
        }
        self.close()
    }

    /// Adds a closed, clockwise ellipse.
    pub fn ellipse(&mut self, center: impl Into<Point>, radius_x: f32, radius_y: f32) -> &mut Self {
        let (center, radii) = (center.into().wide(), Vec2::new(radius_x.into(), radius_y.into()));
        self.move_to(Point::narrow(center + Vec2::new(radii.x, 0.0)));
        self.elliptic_arc(center, radii, 0.0, TAU).close()
    }

    fn elliptic_arc(
        &mut self,
        center: kurbo::Point,
        radii: Vec2,
        start: f64,
        sweep: f64,
    ) -> &mut Self {
        let sweep = sweep.clamp(-TAU, TAU);
        // A cubic strays from an eighth of a turn by 4 millionths of the radius.
        let pieces = (sweep.abs() / FRAC_PI_4 - 1e-6).ceil().max(1.0);
        let handle = 4.0 / 3.0 * libm::tan(sweep / pieces / 4.0);
        let point_and_handle = |piece: f64| {
            let (sin, cos) = libm::sincos(start + sweep * piece / pieces);
            let tangent = Vec2::new(-radii.x * sin, radii.y * cos);
            (center + Vec2::new(radii.x * cos, radii.y * sin), tangent * handle)
        };
        let (mut from, mut leaving) = point_and_handle(0.0);
        if self.segments.last() != Some(&Segment::Move(Point::narrow(from))) {
            self.line_to(Point::narrow(from));
        }
        for piece in 1..=pieces as u32 {
            let (to, arriving) = point_and_handle(piece.into());
            self.push(Segment::narrow(PathEl::CurveTo(from + leaving, to - arriving, to)));
            (from, leaving) = (to, arriving);
        }
        self
    }

    /// Adds `segment`, after the `Move` that Canvas would imply.
    fn push(&mut self, segment: Segment) -> &mut Self {
        use Segment::{Close, Cubic, Line, Move, Quad};
        match (self.segments.last(), segment) {
            (None | Some(Close), Close) => return self,
            (None, Line(to)) => return self.move_to(to),
            (None, Quad(first, _) | Cubic(first, ..)) => _ = self.move_to(first),
            (Some(Close), Line(_) | Quad(..) | Cubic(..)) => _ = self.move_to(self.subpath_start),
            (_, Move(to)) => self.subpath_start = to,
            _ => {}
        }
        match segment {
            Move(to) => self.take_in(0, &[to]),
            Line(to) => self.take_in(1, &[to]),
            Quad(a, to) => self.take_in(2, &[a, to]),
            Cubic(a, b, to) => self.take_in(3, &[a, b, to]),
            Close => self.take_in(4, &[]),
        }
        self.segments.push(segment);
        self
    }

    fn take_in(&mut self, verb: u64, points: &[Point]) {
        self.digest = self.digest.word(verb);
        for point in points {
            self.digest = self.digest.pair(point.x, point.y);
            self.has_non_finite |= !(point.x.is_finite() && point.y.is_finite());
            let last = std::mem::replace(&mut self.last_point, *point);
            if verb != 0 {
                self.length += (point.x - last.x).abs() + (point.y - last.y).abs();
            }
            let point = point.wide();
            let hull = self.hull.unwrap_or(kurbo::Rect::from_points(point, point));
            self.hull = Some(hull.union_pt(point));
        }
    }

    #[doc(hidden)]
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The way from point to point along the axes, which is what rasterising it costs by.
    #[doc(hidden)]
    pub fn length(&self) -> f32 {
        self.length
    }

    /// The box around every point and control point; NaN if one of them is not finite.
    #[doc(hidden)]
    pub fn hull(&self) -> kurbo::Rect {
        match self.has_non_finite {
            true => kurbo::Rect::new(f64::NAN, f64::NAN, f64::NAN, f64::NAN),
            false => self.hull.unwrap_or_default(),
        }
    }
}

impl Extend<Segment> for Path {
    fn extend<I: IntoIterator<Item = Segment>>(&mut self, segments: I) {
        for segment in segments {
            self.push(segment);
        }
    }
}

impl FromIterator<Segment> for Path {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        let mut path = Self::new();
        path.extend(segments);
        path
    }
}
