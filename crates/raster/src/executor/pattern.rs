//! Repeating images. tiny-skia wraps each of its four taps in floats, apart from their weights, so
//! a sample within a hair of a texel's centre can read the wrong row. Integers cannot disagree.

use prebake_ops::seam::PatternBrush;
use prebake_ops::{PixelPoint, Sampling};

use super::texture::Pixmap;

/// The fractional bits of a position in the tile.
const SHIFT: u32 = 32;

pub struct Tiling<'a> {
    /// From the tile's first texel on.
    texels: &'a [u32],
    stride: usize,
    axes: [Axis; 2],
    nearest: bool,
}

/// One coordinate in the tile, at pixel 0, 0 and for each pixel right and down, all within `period`.
#[derive(Clone, Copy)]
struct Axis {
    start: u64,
    per_x: u64,
    per_y: u64,
    period: u64,
}

impl Axis {
    fn at(self, PixelPoint { x, y }: PixelPoint) -> u64 {
        let along = i128::from(x) * i128::from(self.per_x) + i128::from(y) * i128::from(self.per_y);
        (i128::from(self.start) + along).rem_euclid(self.period.into()) as u64
    }

    #[inline]
    fn add(self, position: u64, step: u64) -> u64 {
        let sum = position + step;
        if sum >= self.period { sum - self.period } else { sum }
    }

    /// The texel at `position`, the one after it, and the weight of that in 256ths.
    #[inline]
    fn taps(self, position: u64) -> (usize, usize, u64) {
        let next = self.add(position, 1 << SHIFT);
        ((position >> SHIFT) as usize, (next >> SHIFT) as usize, position >> (SHIFT - 8) & 255)
    }
}

impl<'a> Tiling<'a> {
    pub fn new(pattern: &PatternBrush, texture: &'a Pixmap) -> Option<Self> {
        let [a, b, c, d, x, y] = pattern.transform.0.map(f64::from);
        let nearest = pattern.sampling == Sampling::Nearest;
        // Linear sampling starts from texel centres, and rounds its weight.
        let lean = if nearest { 0.0 } else { 1.0 / 512.0 - 0.5 };
        let axis = |per_x: f64, per_y: f64, length: u32| {
            let [per_x, per_y] = [per_x, per_y].map(|value| value / (a * d - b * c));
            let period = u64::from(length.max(1)) << SHIFT;
            let fixed = |value: f64| {
                (value.rem_euclid(length.into()) * (1u64 << SHIFT) as f64 + 0.5) as u64 % period
            };
            let start = fixed(per_x * (0.5 - x) + per_y * (0.5 - y) + lean);
            Axis { start, per_x: fixed(per_x), per_y: fixed(per_y), period }
        };
        let (tile, stride) = (pattern.texels, texture.bounds.width() as usize);
        let texels = texture.pixels.get(tile.y0 as usize * stride + tile.x0 as usize..)?;
        let axes = [axis(d, -c, tile.width()), axis(-b, a, tile.height())];
        Some(Self { texels, stride, axes, nearest })
    }

    /// Fills `row` with the pixels from `first` rightwards.
    pub fn shade(&self, first: PixelPoint, row: &mut [u32]) {
        let [across, down] = self.axes;
        let (mut u, mut v) = (across.at(first), down.at(first));
        let texel = |x: usize, y: usize| self.texels[y * self.stride + x];
        for pixel in row {
            let ((left, right, along), (top, bottom, below)) = (across.taps(u), down.taps(v));
            *pixel = if self.nearest || along | below == 0 {
                texel(left, top)
            } else {
                let line = |y| mix(spread(texel(left, y)), spread(texel(right, y)), along);
                let lanes = mix(line(top), line(bottom), below);
                (lanes | lanes >> 24) as u32
            };
            (u, v) = (across.add(u, across.per_x), down.add(v, down.per_x));
        }
    }
}

/// The low byte of each of four 16-bit lanes.
const LANES: u64 = 0x00ff_00ff_00ff_00ff;

#[inline]
fn spread(pixel: u32) -> u64 {
    (u64::from(pixel) | u64::from(pixel) << 24) & LANES
}

#[inline]
fn mix(from: u64, to: u64, weight: u64) -> u64 {
    (from * (256 - weight) + to * weight + 0x0080_0080_0080_0080) >> 8 & LANES
}
