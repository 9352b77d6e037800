//! A Gaussian in device space, as two passes that each reduce the image along one axis.
//!
//! ```text
//! content ── down the columns ──> ── along the rows ──> small ── enlarged bilinearly ──> result
//!            1 row in `stride`       1 column in `stride`
//! ```
//!
//! The strides grow with the deviation as the number of taps does, so the work for each pixel stays the
//! same. A transform that shears the Gaussian makes the first pass slant.

use kurbo::{Affine, Vec2};
use prebake_ops::gaussian::REACH;

use crate::backend::{PixelPoint, PixelRect};
use crate::digest::Digest;

/// An offset is rounded to so many parts of a pixel, which a sprite's arithmetic holds exactly.
const OFFSET_STEPS: f64 = 16.0;
/// A pass with a smaller deviation, in pixels, would move no neighbour by half a level.
const LEAST_DEVIATION: f64 = 0.16;

/// A blur, and a move after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blur {
    pub x: Axis,
    pub y: Axis,
    /// The whole pixels of the move.
    pub offset: PixelPoint,
}

/// One pass of a [`Blur`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    /// In pixels.
    pub deviation: f32,
    /// How far its line goes across, for each pixel along.
    pub slope: f32,
    /// A power of two.
    pub stride: i32,
    /// The rest of the move: from 0 up to 1.
    pub fraction: f32,
}

impl Axis {
    /// The first and the last pixel that a texel is made from, counted from the first that it stands for.
    pub fn taps(&self) -> (i32, i32) {
        let beyond = (self.deviation * REACH - self.stride as f32 / 2.0).ceil().max(0.0) as i32;
        (-beyond, self.stride - 1 + beyond)
    }

    /// How far across those may lie.
    pub fn slant(&self) -> i32 {
        let (first, last) = self.taps();
        (self.slope.abs() * (last + 1 - first) as f32 / 2.0).round() as i32
    }

    /// Whether its texels are pixels, one to one.
    pub fn is_aligned(&self) -> bool {
        self.stride == 1 && self.fraction == 0.0
    }

    /// How far from a pixel the content may be that affects it.
    fn reach(&self) -> i32 {
        let enlarging = if self.is_aligned() { 0 } else { self.stride * 3 / 2 };
        enlarging - self.taps().0
    }
}

impl Blur {
    /// One of this `deviation` in the units of `transform`, which then moves by `offset` pixels.
    pub fn new(deviation: f64, transform: Affine, offset: Vec2) -> Self {
        let [a, b, c, d, ..] = transform.as_coeffs().map(|value| value * deviation);
        let (xx, xy, yy) = (a * a + c * c, a * b + c * d, b * b + d * d);
        // The variance along one axis, with the other held still.
        let given =
            |own: f64, other: f64| if other > 0.0 { (own - xy * xy / other).max(0.0) } else { own };
        let axis = |own: f64, other: f64, offset: f64| {
            let offset = (offset * OFFSET_STEPS).round() / OFFSET_STEPS;
            let (whole, fraction) = (offset.floor(), offset - offset.floor());
            // Enlarging is within a level at two texels to the deviation. A thin slanted blur would need
            // too many taps for that.
            let most = (given(own, other).sqrt() / 2.0).max(own.sqrt() / 4.0);
            let stride = 1 << (most as u32).max(1).ilog2();
            // Bilinear sampling adds a variance of its own.
            let added = if stride > 1 {
                f64::from(stride * stride) / 6.0
            } else {
                fraction * (1.0 - fraction)
            };
            let axis = Axis { deviation: 0.0, slope: 0.0, stride, fraction: fraction as f32 };
            (axis, (own - added).max(0.0), whole as i32)
        };
        let ((x, xx, right), (y, yy, down)) = (axis(xx, yy, offset.x), axis(yy, xx, offset.y));
        let deviation = |variance: f64| Some(variance.sqrt()).filter(|&it| it >= LEAST_DEVIATION);
        let (along, across) = match deviation(yy) {
            Some(along) => (along, given(xx, yy)),
            None => (0.0, xx),
        };
        // The line spreads no further across than all of the blur does.
        let slope =
            if along > 0.0 { (xy.abs() / yy).min(xx.sqrt() / along).copysign(xy) } else { 0.0 };
        let y = Axis { deviation: along as f32, slope: slope as f32, ..y };
        Self {
            x: Axis { deviation: deviation(across).unwrap_or(0.0) as f32, ..x },
            y: if y.slant() == 0 { Axis { slope: 0.0, ..y } } else { y },
            offset: PixelPoint::new(right, down),
        }
    }

    /// Whether it only moves, by whole pixels.
    pub fn is_sharp(&self) -> bool {
        [self.x, self.y].iter().all(|axis| axis.is_aligned() && axis.deviation == 0.0)
    }

    /// The pixels that `content` affects.
    pub fn result_of(&self, content: PixelRect) -> PixelRect {
        self.spread(content) + self.offset
    }

    /// The pixels that affect `area`.
    pub fn source_of(&self, area: PixelRect) -> PixelRect {
        self.spread(area) - self.offset
    }

    pub fn add_to(&self, key: Digest) -> Digest {
        [self.x, self.y].iter().fold(key.ints(self.offset.x, self.offset.y), |key, axis| {
            key.pair(axis.deviation, axis.slope).pair(axis.stride as f32, axis.fraction)
        })
    }

    fn spread(&self, area: PixelRect) -> PixelRect {
        if area.is_empty() {
            area
        } else {
            area.inflate(self.x.reach() + self.y.slant(), self.y.reach())
        }
    }
}
