//! Sprites under any affine transform.

use fearless_simd::{dispatch, prelude::*};

use super::lanes::{clamped, iota, mix, recolored, rounded};
use super::quad::draw_quad;
use super::{Canvas, Placement, Texels};
use prebake_ops::seam::TexelMap;
use prebake_ops::{PixelPoint, PixelRect, Recolor};

/// The texels of a sprite, and how they are read.
#[derive(Clone, Copy, Debug)]
pub struct Sampler<'a> {
    /// The texture.
    pub texels: Texels<'a>,
    /// The part of it that samples are clamped to. Not empty.
    pub cell: PixelRect,
    /// From pixels to texels, relative to the cell's corner.
    pub map: TexelMap,
    /// Whether the nearest texel is read alone.
    pub nearest: bool,
    /// How the sampled colours change.
    pub recolor: Recolor,
}

impl Canvas<'_> {
    /// Blends sampled texels over what `transform` makes of the unit square.
    ///
    /// # Panics
    /// Unless the texture has at least one value after the cell's last.
    pub fn sprite(&mut self, place: &Placement, transform: [f32; 6], sampler: &Sampler<'_>) {
        dispatch!(self.isa.0, simd => sprite(simd, self, place, transform, sampler));
    }
}

#[inline(always)]
fn sprite<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    transform: [f32; 6],
    sampler: &Sampler<'_>,
) {
    let Sampler { texels, cell, map, nearest, recolor } = *sampler;
    let (values, stride) = (texels.from(cell.corner()), texels.width as i32);
    let (last_x, last_y) = (cell.width() as i32 - 1, cell.height() as i32 - 1);
    assert!(values.len() > (last_y * stride + last_x + 1) as usize && values.len() >= 2);
    let steps = [iota(simd) * map.per_x[0], iota(simd) * map.per_x[1]];
    let brightening = recolor.brightening();
    draw_quad(
        simd,
        canvas,
        place,
        transform,
        #[inline(always)]
        |PixelPoint { x, y }| {
            let [u, v] = map.at(x, y);
            // In 256ths of a texel.
            let u = ((steps[0] + u) >> (map.shift - 8)).max(0).min(last_x << 8);
            let v = ((steps[1] + v) >> (map.shift - 8)).max(0).min(last_y << 8);
            let index = (v >> 8) * stride + (u >> 8);
            let (upper_left, upper_right) = gather_pairs(simd, values, index);
            if nearest {
                return recolored(simd, upper_left, recolor);
            }
            // At the last column or row the weight is zero, so what lies beyond does not matter.
            let (lower_left, lower_right) = gather_pairs(simd, values, index + stride);
            let (across, down) = ((u & 255).cast_unsigned(), (v & 255).cast_unsigned());
            if let Some(factors) = brightening {
                let texels = [upper_left, upper_right, lower_left, lower_right];
                return brightened(simd, texels, [across, down], factors);
            }
            let upper = mix::<S>(upper_left, upper_right, across);
            let lower = mix::<S>(lower_left, lower_right, across);
            recolored(simd, mix::<S>(upper, lower, down), recolor)
        },
    );
}

/// Mixes four texels in floats, since a factor above 1 would magnify the rounding of bytes.
#[inline(always)]
fn brightened<S: Simd>(
    simd: S,
    texels: [S::u32s; 4],
    [across, down]: [S::u32s; 2],
    [r, g, b]: [f32; 3],
) -> S::u32s {
    let (across, down) = (floats::<S>(across) * (1.0 / 256.0), floats::<S>(down) * (1.0 / 256.0));
    let (mut pixels, mut most) = (S::u32s::splat(simd, 0), S::f32s::splat(simd, 255.0));
    for (shift, factor) in [(24, 1.0), (0, r), (8, g), (16, b)] {
        let (upper, lower) = (floats::<S>(texels[0] >> shift), floats::<S>(texels[2] >> shift));
        let upper = upper + (floats::<S>(texels[1] >> shift) - upper) * across;
        let lower = lower + (floats::<S>(texels[3] >> shift) - lower) * across;
        let channel = clamped::<S>((upper + (lower - upper) * down) * factor, most);
        if shift == 24 {
            most = channel;
        }
        pixels |= rounded::<S>(channel) << shift;
    }
    pixels
}

/// The low byte of each.
#[inline(always)]
fn floats<S: Simd>(values: S::u32s) -> S::f32s {
    (values & 0xff).cast_signed().to_float()
}

/// The texel at each index and the one after it, fetched as one word. An index past the end, whose
/// texels have no weight, is brought back inside: that spares each fetch a branch.
#[inline(always)]
fn gather_pairs<S: Simd>(simd: S, values: &[u32], indices: S::i32s) -> (S::u32s, S::u32s) {
    let last = values.len() - 2;
    let pair = |lane: usize| {
        let index = (indices[lane] as u32 as usize).min(last);
        u64::from(values[index]) | u64::from(values[index + 1]) << 32
    };
    let low = S::u64s::from_fn(simd, pair);
    let high = S::u64s::from_fn(
        simd,
        #[inline(always)]
        |lane| pair(lane + S::u64s::LEN),
    );
    low.bitcast::<S::u32s>().deinterleave(high.bitcast::<S::u32s>())
}
