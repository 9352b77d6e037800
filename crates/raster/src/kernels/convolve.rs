//! One half of a blur; see [`Convolution`]. A row of texels goes through the vectors, and comes out as a
//! column of pixels.

use fearless_simd::{dispatch, prelude::*};
use prebake_ops::seam::{Convolution, Op, Tap};
use prebake_ops::{PixelPoint, PixelRect};

use super::lanes::{join_high, recolored, split};
use super::{Canvas, Isa, Texels};

/// Each tap is applied to this many vectors at once, which share the work of finding it.
const VECTORS: usize = 4;
/// The texels in that many of the widest vectors.
const MOST_TEXELS: usize = VECTORS * 16;
/// So many columns of pixels are made before any is stored: a line of the cache for each row.
const COLUMNS: usize = 16;

/// The even and the odd bytes of each vector, in 256ths of a level.
type Sums<S> = [[<S as Simd>::u16s; 2]; VECTORS];

impl Canvas<'_> {
    /// Replaces `area` with `convolution` of `source`, whose pixels count from `origin`.
    pub fn convolve(
        &mut self,
        (area, origin): (PixelRect, PixelPoint),
        source: Texels<'_>,
        convolution: &Convolution,
        taps: &[Tap],
    ) {
        let area = area.intersect(self.bounds) - origin;
        let filter = Filter { source, convolution, taps };
        dispatch!(self.isa.0, simd => convolve(simd, self, area, origin, &filter));
    }
}

/// The RGBA bytes of the area of `op`, which is `convolution` of some such bytes in rows of `width`.
pub fn convolved(
    op: &Op,
    (bytes, width): (&[u8], u32),
    convolution: &Convolution,
    taps: &[Tap],
) -> Vec<u8> {
    let values: Vec<u32> = bytemuck::pod_collect_to_vec(bytes);
    let source = Texels { values: &values, width: width as usize };
    let mut pixels = vec![0; op.area.area() as usize];
    let mut canvas = Canvas::new(&mut pixels, op.area, Isa::best());
    canvas.convolve((op.area, op.origin), source, convolution, taps);
    bytemuck::cast_slice(&pixels).to_vec()
}

struct Filter<'a> {
    source: Texels<'a>,
    convolution: &'a Convolution,
    taps: &'a [Tap],
}

#[inline(always)]
fn convolve<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    area: PixelRect,
    origin: PixelPoint,
    filter: &Filter<'_>,
) {
    let Convolution { from, stride, recolor, .. } = *filter.convolution;
    let (lanes, mut tile) = (S::u32s::LEN, [[0; MOST_TEXELS]; COLUMNS]);
    for y in (area.y0..area.y1).step_by(VECTORS * lanes) {
        let rows = (VECTORS * lanes).min((area.y1 - y) as usize);
        for left in (area.x0..area.x1).step_by(COLUMNS) {
            let columns = COLUMNS.min((area.x1 - left) as usize);
            for (column, x) in tile[..columns].iter_mut().zip(left..) {
                let sums = sum(simd, filter, from + PixelPoint::new(y, x * stride), rows);
                for ([even, odd], pixels) in sums.into_iter().zip(column.chunks_exact_mut(lanes)) {
                    recolored(simd, join_high::<S>(even, odd), recolor).store_slice(pixels);
                }
            }
            for row in 0..rows {
                let target = canvas.from(PixelPoint::new(left, y + row as i32) + origin);
                for (pixel, column) in target[..columns].iter_mut().zip(&tile) {
                    *pixel = column[row];
                }
            }
        }
    }
}

/// The sums for `count` texels from `first` rightwards, with a half added. Sixteen bits hold weights of
/// 256 in all, so the taps are summed in parts of that much.
#[inline(always)]
fn sum<S: Simd>(simd: S, filter: &Filter<'_>, first: PixelPoint, count: usize) -> Sums<S> {
    let (Convolution { texels, shift, .. }, lanes) = (*filter.convolution, S::u32s::LEN);
    let zero = [[S::u16s::splat(simd, 0); 2]; VECTORS];
    let (mut total, mut part, mut room) = ([[S::u16s::splat(simd, 128); 2]; VECTORS], zero, 256);
    let mut padded;
    for &Tap { at, weight } in filter.taps {
        if weight > room {
            add_part::<S>(&mut total, part, shift - 8);
            (part, room) = (zero, 256);
        }
        room -= weight;
        let at = first + at;
        if at.y < texels.y0 || at.y >= texels.y1 {
            continue;
        }
        let is_inside = at.x >= texels.x0 && at.x + count as i32 <= texels.x1;
        let row = match is_inside.then(|| filter.source.from(at).get(..VECTORS * lanes)) {
            Some(Some(row)) => row,
            _ => {
                padded = padded_row(filter.source, texels, at);
                &padded[..VECTORS * lanes]
            }
        };
        for (sums, texels) in part.iter_mut().zip(row.chunks_exact(lanes)) {
            let [even, odd] = split::<S>(S::u32s::from_slice(simd, texels));
            *sums = [sums[0] + even * weight, sums[1] + odd * weight];
        }
    }
    add_part::<S>(&mut total, part, shift - 8);
    total
}

#[inline(always)]
fn add_part<S: Simd>(total: &mut Sums<S>, part: Sums<S>, shift: u32) {
    let half = (1 << shift >> 1) as u16;
    for (total, [even, odd]) in total.iter_mut().zip(part) {
        *total = [total[0] + ((even + half) >> shift), total[1] + ((odd + half) >> shift)];
    }
}

/// The texels from `at` rightwards, with those outside `texels` transparent.
#[cold]
fn padded_row(source: Texels<'_>, texels: PixelRect, at: PixelPoint) -> [u32; MOST_TEXELS] {
    let (mut row, start) = ([0; MOST_TEXELS], at.x.max(texels.x0));
    let end = texels.x1.min(at.x + MOST_TEXELS as i32);
    if start < end {
        let inside = &source.from(PixelPoint::new(start, at.y))[..(end - start) as usize];
        row[(start - at.x) as usize..][..inside.len()].copy_from_slice(inside);
    }
    row
}
