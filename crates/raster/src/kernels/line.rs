//! Lines: the rows of a thin parallelogram that only its two long sides cross.
//!
//! ```text
//!      ╱╲        an end, which is drawn as any parallelogram's
//!     ╱ ╱    ┐
//!    ╱ ╱     │   each row is the one before it, moved across
//!   ╱ ╱      ┘
//!   ╲╱
//! ```

use fearless_simd::{dispatch, prelude::*};
use prebake_ops::PixelRect;

use super::lanes::{Extremes, ROUNDER, clamped, iota, rounded};
use super::quad::{LEAST_WIDTH, Side, area_right};
use super::solid::Solid;
use super::{Canvas, Placement};

/// In pixels. A thicker line has a solid middle, which the general kernel fills sooner.
const THICKEST: f32 = 8.0;
/// In pixels from the origin, for [`floor`].
const FARTHEST: f32 = 1e6;

pub(super) struct Line {
    /// The first of those rows, and the one after the last.
    pub rows: [i32; 2],
    /// The upper end of the left side.
    start: [f32; 2],
    slope: f32,
    /// From the left side to the right one, along a row.
    gap: f32,
}

impl Line {
    #[inline]
    pub fn between(sides: &[Side; 4]) -> Option<Self> {
        let height = |side: &Side| side.bottom - side.top[1];
        let first = usize::from(height(&sides[1]) > height(&sides[0]));
        let [a, b] = [&sides[first], &sides[first + 2]];
        let (left, right) = if a.sign > 0.0 { (a, b) } else { (b, a) };
        let rows = [a.top[1].at_least(b.top[1]).ceil(), a.bottom.at_most(b.bottom).floor()];
        let gap = right.top[0] - left.top[0] - (right.top[1] - left.top[1]) * left.slope;
        let is_thin = gap <= THICKEST * left.slope.abs().at_least(1.0);
        let is_near = left.top[0].abs() + height(left) * left.slope.abs() + gap.abs() < FARTHEST;
        (is_thin && is_near && rows[0] < rows[1]).then(|| Self {
            rows: rows.map(|y| y as i32),
            start: left.top,
            slope: left.slope,
            gap,
        })
    }

    /// The most pixels that it touches in a row.
    fn span(&self) -> usize {
        (self.gap + self.slope.abs() + 2.0) as usize
    }
}

impl Canvas<'_> {
    /// Draws the part of `line` in `area`, which is relative to the origin.
    pub(super) fn line(&mut self, place: &Placement, area: PixelRect, line: &Line, solid: Solid) {
        let isa = if line.span() <= 8 { self.isa.of_8_lanes_at_most() } else { self.isa };
        dispatch!(isa.0, simd => draw(simd, self, place, area, line, solid));
    }
}

#[inline(always)]
fn draw<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    area: PixelRect,
    &Line { start, slope, gap, .. }: &Line,
    solid: Solid,
) {
    if area.is_empty() {
        return;
    }
    let (width, stride) = (slope.abs().at_least(LEAST_WIDTH), canvas.bounds.width() as usize);
    let peak = S::f32s::splat(simd, solid.weight as f32);
    let (weight, none) = (peak / width, S::f32s::splat(simd, 0.0));
    let target = canvas.from(area.corner() + place.origin);
    for (row, y) in (area.y0..area.y1).enumerate() {
        let left = start[0] + (y as f32 - start[1]) * slope + slope.at_most(0.0);
        let (mut x, end) = (floor(left).max(area.x0), area.x1.min(floor(left + width + gap) + 1));
        while x < end {
            let columns = iota(simd) + x;
            let past = (columns + 1).to_float::<S::f32s>() - left;
            let covered = area_right(simd, past, width) - area_right(simd, past - gap, width);
            let weights = columns.simd_lt(end).select(clamped::<S>(covered * weight, peak), none);
            solid.mix(
                simd,
                &mut target[row * stride + (x - area.x0) as usize..],
                rounded::<S>(weights),
            );
            x += S::u32s::LEN as i32;
        }
    }
}

/// Of a place within [`FARTHEST`]. A cast would take three times as long, for the sake of the rest.
#[inline(always)]
fn floor(x: f32) -> i32 {
    ((x.floor() + ROUNDER).to_bits() & 0x7f_ffff) as i32 - (1 << 22)
}
