//! Whole-pixel geometry.

use std::ops::{Add, Neg, Sub};

/// A pixel, or the corner at its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelPoint {
    /// Rightwards.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl PixelPoint {
    /// The top left pixel.
    pub const ZERO: Self = Self::new(0, 0);

    /// The pixel at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Add for PixelPoint {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Neg for PixelPoint {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Sub for PixelPoint {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

/// The pixels from `x0`, `y0` up to but not including `x1`, `y1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelRect {
    /// The first column.
    pub x0: i32,
    /// The first row.
    pub y0: i32,
    /// The column after the last.
    pub x1: i32,
    /// The row after the last.
    pub y1: i32,
}

impl PixelRect {
    /// No pixels.
    pub const EMPTY: Self = Self::new(0, 0, 0, 0);

    /// The pixels between two corners.
    #[inline]
    pub const fn new(x0: i32, y0: i32, x1: i32, y1: i32) -> Self {
        Self { x0, y0, x1, y1 }
    }

    /// All the pixels of an image of this size.
    #[inline]
    pub const fn sized(width: u32, height: u32) -> Self {
        Self::new(0, 0, width as i32, height as i32)
    }

    /// The top left pixel.
    #[inline]
    pub const fn corner(self) -> PixelPoint {
        PixelPoint::new(self.x0, self.y0)
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> u32 {
        (self.x1 - self.x0).max(0) as u32
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> u32 {
        (self.y1 - self.y0).max(0) as u32
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> (u32, u32) {
        (self.width(), self.height())
    }

    /// The number of pixels.
    #[inline]
    pub fn area(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    /// Whether it has no pixels.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.x0 >= self.x1 || self.y0 >= self.y1
    }

    /// The pixels in both.
    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        let (x0, y0) = (self.x0.max(other.x0), self.y0.max(other.y0));
        Self::new(x0, y0, self.x1.min(other.x1), self.y1.min(other.y1))
    }

    /// Whether they share a pixel.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    /// Whether every pixel of `other` is in this one.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.intersect(other) == other
    }

    /// The same with `x` more columns and `y` more rows on each side.
    #[inline]
    pub fn inflate(self, x: i32, y: i32) -> Self {
        Self::new(self.x0 - x, self.y0 - y, self.x1 + x, self.y1 + y)
    }

    /// The box around both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x0, y0) = (self.x0.min(other.x0), self.y0.min(other.y0));
        Self::new(x0, y0, self.x1.max(other.x1), self.y1.max(other.y1))
    }
}

impl Add<PixelPoint> for PixelRect {
    type Output = Self;

    #[inline]
    fn add(self, by: PixelPoint) -> Self {
        Self::new(self.x0 + by.x, self.y0 + by.y, self.x1 + by.x, self.y1 + by.y)
    }
}

impl Sub<PixelPoint> for PixelRect {
    type Output = Self;

    #[inline]
    fn sub(self, by: PixelPoint) -> Self {
        self + -by
    }
}
