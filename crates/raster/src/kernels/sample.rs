//! Sprites under any affine transform.

use fearless_simd::{dispatch, prelude::*};

use super::lanes::{iota, mix, recolored};
use super::quad::draw_quad;
use super::{Canvas, Placement, Texels};
use crate::{PixelPoint, PixelRect, Recolor, TexelMap};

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
    /// If the cell starts outside the texture.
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
    let steps = [iota(simd) * map.per_x[0], iota(simd) * map.per_x[1]];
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
            let upper = mix::<S>(upper_left, upper_right, across);
            let lower = mix::<S>(lower_left, lower_right, across);
            recolored(simd, mix::<S>(upper, lower, down), recolor)
        },
    );
}

/// The texel at each index and the one after it, fetched as one word. Past the end they are zero.
#[inline(always)]
fn gather_pairs<S: Simd>(simd: S, values: &[u32], indices: S::i32s) -> (S::u32s, S::u32s) {
    let mut halves = [S::u64s::splat(simd, 0); 2];
    for (half, indices) in halves.iter_mut().zip(indices.as_slice().chunks_exact(S::u64s::LEN)) {
        for (pair, &index) in half.as_mut_slice().iter_mut().zip(indices) {
            let index = index as u32 as usize;
            *pair = match values.get(index..index + 2) {
                Some(&[left, right]) => u64::from(left) | u64::from(right) << 32,
                _ => values.get(index).map_or(0, |&last| last.into()),
            };
        }
    }
    halves[0].bitcast::<S::u32s>().deinterleave(halves[1].bitcast::<S::u32s>())
}
