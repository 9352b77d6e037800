use std::ops::Mul;

use super::Point;

/// An affine transform, `[a, b, c, d, e, f]` in Canvas order: a point goes to
/// `(a x + c y + e, b x + d y + f)`.
///
/// Products read as successive Canvas calls do, so the rightmost acts on a point first:
///
/// ```
/// # use prebake_ops::{Point, Transform};
/// let facing_left = Transform::translate(100.0, 50.0) * Transform::scale(-1.0, 1.0);
/// assert_eq!(facing_left.apply((10.0, 0.0)), Point::new(90.0, 50.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform(pub [f32; 6]);

impl Transform {
    /// Leaves every point where it is.
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    /// Moves by `x`, `y`.
    pub const fn translate(x: f32, y: f32) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// Scales about the origin. A negative factor mirrors.
    pub const fn scale(x: f32, y: f32) -> Self {
        Self([x, 0.0, 0.0, y, 0.0, 0.0])
    }

    /// Turns clockwise about the origin, by `angle` radians.
    pub fn rotate(angle: f32) -> Self {
        // The platform's sine differs in its last bit between native and wasm.
        let (sin, cos) = libm::sincosf(angle);
        Self([cos, sin, -sin, cos, 0.0, 0.0])
    }

    /// Adds `x` times a point's y to its x, and `y` times its x to its y.
    pub const fn shear(x: f32, y: f32) -> Self {
        Self([1.0, y, x, 1.0, 0.0, 0.0])
    }

    /// Where `point` lands.
    pub fn apply(self, point: impl Into<Point>) -> Point {
        Point::narrow(self.wide() * point.into().wide())
    }

    /// The transform that undoes this one, unless this one flattens the plane.
    pub fn inverse(self) -> Option<Self> {
        let inverse = Self::narrow(self.wide().inverse());
        inverse.0.iter().all(|value| value.is_finite()).then_some(inverse)
    }

    #[inline]
    #[doc(hidden)]
    pub fn wide(self) -> kurbo::Affine {
        let [a, b, c, d, e, f] = self.0;
        kurbo::Affine::new([a.into(), b.into(), c.into(), d.into(), e.into(), f.into()])
    }

    #[inline]
    #[doc(hidden)]
    pub fn narrow(affine: kurbo::Affine) -> Self {
        let [a, b, c, d, e, f] = affine.as_coeffs();
        Self([a as f32, b as f32, c as f32, d as f32, e as f32, f as f32])
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, first: Self) -> Self {
        Self::narrow(self.wide() * first.wide())
    }
}

/// The most and the least that `transform` stretches any direction.
pub fn stretches(transform: kurbo::Affine) -> (f64, f64) {
    let [a, b, c, d, ..] = transform.as_coeffs();
    let length = |x: f64, y: f64| (x * x + y * y).sqrt();
    let most = (length(a + d, b - c) + length(a - d, b + c)) / 2.0;
    (most, transform.determinant().abs() / most)
}
