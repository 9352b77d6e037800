/// A position. Any call that takes one also takes `(x, y)` or `[x, y]`.
///
/// See the example on [`Rect`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Rightwards.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point at `x`, `y`.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    #[inline]
    #[doc(hidden)]
    pub fn wide(self) -> kurbo::Point {
        kurbo::Point::new(self.x.into(), self.y.into())
    }

    #[inline]
    #[doc(hidden)]
    pub fn narrow(point: kurbo::Point) -> Self {
        Self::new(point.x as f32, point.y as f32)
    }
}

impl From<(f32, f32)> for Point {
    fn from((x, y): (f32, f32)) -> Self {
        Self::new(x, y)
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        Self::new(x, y)
    }
}

/// An axis-aligned rectangle. Any call that takes one also takes `[x, y, width, height]`.
///
/// ```
/// # use prebake_ops::{Point, Rect};
/// assert!(Rect::new(10.0, 10.0, 80.0, 20.0).contains(Point::new(50.0, 15.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The extent rightwards.
    pub width: f32,
    /// The extent downwards.
    pub height: f32,
}

impl Rect {
    /// The rectangle whose top left corner is `x`, `y`.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// Whether `point` is inside it, or on its left or top edge.
    pub fn contains(self, point: impl Into<Point>) -> bool {
        self.wide().contains(point.into().wide())
    }

    /// The corners in double precision. A negative size stays inside out.
    #[inline]
    #[doc(hidden)]
    pub fn wide(self) -> kurbo::Rect {
        let (x, y) = (f64::from(self.x), f64::from(self.y));
        kurbo::Rect::new(x, y, x + f64::from(self.width), y + f64::from(self.height))
    }

    #[inline]
    #[doc(hidden)]
    pub fn narrow(rect: kurbo::Rect) -> Self {
        Self::new(rect.x0 as f32, rect.y0 as f32, rect.width() as f32, rect.height() as f32)
    }
}

impl From<[f32; 4]> for Rect {
    fn from([x, y, width, height]: [f32; 4]) -> Self {
        Self::new(x, y, width, height)
    }
}

impl From<Rect> for [f32; 4] {
    fn from(rect: Rect) -> Self {
        [rect.x, rect.y, rect.width, rect.height]
    }
}
