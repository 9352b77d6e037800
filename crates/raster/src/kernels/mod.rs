//! SIMD drawing on premultiplied RGBA pixels, each a little-endian `u32`.

mod circle;
mod convolve;
mod copy;
mod fill;
mod gradient;
mod isa;
pub(crate) mod lanes;
mod line;
mod quad;
mod ring;
mod sample;
mod solid;
mod strips;

use std::ops::Range;

pub use convolve::convolved;
use fearless_simd::Simd;
pub use gradient::{Gradient, Ramp};
pub use isa::Isa;
pub(crate) use lanes::scale_channels;
pub use sample::Sampler;

use prebake_ops::{BlendOp, PixelPoint, PixelRect};

/// Pixels to draw on: a whole target, or a band of its rows.
#[derive(Debug)]
pub struct Canvas<'a> {
    pixels: &'a mut [u32],
    bounds: PixelRect,
    isa: Isa,
}

/// Where and how a kernel draws.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// The pixels that it may change. The part outside the canvas is left out.
    pub area: PixelRect,
    /// The pixel corner that its geometry is relative to.
    pub origin: PixelPoint,
    /// From 0 to 1.
    pub alpha: f32,
    /// How it meets the canvas.
    pub blend: BlendOp,
}

/// Values to read, in rows of `width`: pixels, or bytes of coverage.
#[derive(Clone, Copy, Debug)]
pub struct Texels<'a, T = u32> {
    /// The rows.
    pub values: &'a [T],
    /// The length of each.
    pub width: usize,
}

impl<'a, T> Texels<'a, T> {
    /// All from `at` onwards, later rows too, so that a vector can overhang the end of a row.
    #[inline(always)]
    fn from(self, at: PixelPoint) -> &'a [T] {
        &self.values[at.y as usize * self.width + at.x as usize..]
    }
}

impl<'a> Canvas<'a> {
    /// A canvas whose `pixels` are those of `bounds`, in rows.
    ///
    /// # Panics
    /// If there are not as many as `bounds` has.
    pub fn new(pixels: &'a mut [u32], bounds: PixelRect, isa: Isa) -> Self {
        assert_eq!(pixels.len() as u64, bounds.area());
        Self { pixels, bounds, isa }
    }

    /// The same for rows that are `stride` pixels apart. The last need not be that long.
    pub(crate) fn with_stride(
        pixels: &'a mut [u32],
        bounds: PixelRect,
        stride: usize,
        isa: Isa,
    ) -> Self {
        // A kernel keeps to its area, so the padding can pass for more columns.
        Self { pixels, bounds: PixelRect { x1: bounds.x0 + stride as i32, ..bounds }, isa }
    }

    /// The pixels that it holds.
    pub fn bounds(&self) -> PixelRect {
        self.bounds
    }

    /// The instruction set that it draws with.
    pub fn isa(&self) -> Isa {
        self.isa
    }

    /// The part of `place` that is on the canvas, relative to its origin.
    #[inline(always)]
    fn visible(&self, place: &Placement) -> Option<PixelRect> {
        let area = place.area.intersect(self.bounds);
        (!area.is_empty()).then(|| area - place.origin)
    }

    /// Blends some columns of one row, relative to the origin. `source` gives the vector of pixels
    /// from an offset into them onwards.
    #[inline(always)]
    fn blend_columns<S: Simd>(
        &mut self,
        simd: S,
        place: &Placement,
        (columns, y): (Range<i32>, i32),
        source: impl Fn(usize) -> S::u32s,
    ) {
        if !columns.is_empty() {
            let target = self.from(PixelPoint::new(columns.start, y) + place.origin);
            lanes::blend_span(simd, target, columns.len(), place.blend, source);
        }
    }

    /// All from `at` onwards, as [`Texels::from`] gives.
    #[inline(always)]
    pub(crate) fn from(&mut self, at: PixelPoint) -> &mut [u32] {
        let PixelPoint { x, y } = at - self.bounds.corner();
        &mut self.pixels[y as usize * self.bounds.width() as usize + x as usize..]
    }
}
