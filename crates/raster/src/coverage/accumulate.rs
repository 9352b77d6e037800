//! Adding edges to cells.

use fearless_simd::prelude::*;
use prebake_ops::seam::Edge;

use super::{Cells, FULL, TILE};
use crate::kernels::lanes::{ROUNDER, clamped, iota};

const ONE: i32 = Edge::SUBPIXELS;
/// The columns of an edge are widened by this many subpixels, which is more than floats can move it.
const MARGIN: i32 = 2;
/// An upright edge is given this width, in subpixels, so that one formula serves all.
const LEAST_WIDTH: f32 = 1e-6;

/// In each row, an edge is a piece that falls by `height` as it crosses from `left`. At a column's
/// sides it has fallen by `before` and `after`, and the area right of it in that column is:
///
/// ```text
/// ┌─╲─────┐   before                                  all the way across
/// │  ╲████│ + (after − before) × (right − middle)     from the middle of its part here
/// └───╲───┘
/// ```
#[inline(always)]
pub fn add<S: Simd>(simd: S, cells: &mut Cells, edges: &[Edge]) {
    let Cells { region, tiles, ref mut cells, ref mut touched, .. } = *cells;
    let cells: &mut [i32] = bytemuck::cast_slice_mut(cells);
    let (lanes, words) = (S::i32s::LEN, tiles.div_ceil(64));
    let (width, floor) = (region.width() as i32, region.height() as i32 * ONE);
    let strip_height = lanes as i32 * ONE;
    for edge in edges {
        let falls = edge.from[1] < edge.to[1];
        let ([x0, y0], [x1, y1]) = if falls { (edge.from, edge.to) } else { (edge.to, edge.from) };
        let (x0, y0, across, down) = (x0 - region.x0 * ONE, y0 - region.y0 * ONE, x1 - x0, y1 - y0);
        if y0 >= floor || y0 + down <= 0 || x0 + across.min(0) >= width * ONE {
            continue;
        }
        // Floats are relative to the edge's own first column, so they are the same in every region.
        let (home, start) = (x0.div_euclid(ONE), x0.rem_euclid(ONE) as f32 / ONE as f32);
        let step = across as f32 / down as f32;
        let lean = step / ONE as f32;
        // Heights are in 65,536ths of a row, and widths in pixels.
        let slope = FULL as f32 * down as f32 / (across.abs() as f32 + LEAST_WIDTH);
        let half_run = step.abs() / (2 * FULL) as f32;
        let sign = if falls { 1.0 } else { -1.0 };

        let (mut strip, mut exit) = (y0.max(0) as u32 / strip_height as u32, x0);
        let x_at = |y: i32| {
            x0 + (y as f32 * step + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
        };
        if y0 < 0 {
            exit = x_at(-y0);
        }
        loop {
            let top = strip as i32 * strip_height - y0;
            // Most edges end in the strip that they start in, and then nothing waits for a division.
            let ends = top + strip_height >= down;
            let entry = std::mem::replace(
                &mut exit,
                if ends { x0 + across } else { x_at(top + strip_height) },
            );
            let first = (entry.min(exit) - MARGIN).div_euclid(ONE).max(0);
            let last = ((entry.max(exit) + MARGIN).div_euclid(ONE) + 1).max(0);
            if first < width {
                let rows = iota(simd) * ONE + top;
                let (above, below) = (rows.max(0).min(down), (rows + ONE).max(0).min(down));
                let height = ((below - above) << ONE.ilog2()).to_float::<S::f32s>();
                let left =
                    (if across > 0 { above } else { below }).to_float::<S::f32s>() * lean + start;

                let (first, last) = (first as usize, last.min(width) as usize);
                let columns = &mut cells[(strip as usize * tiles * TILE + first) * lanes..];
                let mut side = S::f32s::splat(simd, (first as i32 - home) as f32);
                let mut before = clamped::<S>((side - left) * slope, height);
                let mut added = S::f32s::splat(simd, ROUNDER).bitcast::<S::i32s>();
                let (crossed, after_edge) = columns.split_at_mut((last - first) * lanes);
                for column in crossed.chunks_exact_mut(lanes) {
                    side += 1.0;
                    let right = side - left;
                    let after = clamped::<S>(right * slope, height);
                    let part = (after - before) * sign * (right - (before + after) * half_run);
                    let area = (part + (before * sign + ROUNDER)).bitcast::<S::i32s>();
                    (S::i32s::from_slice(simd, column) - added + area).store_slice(column);
                    (before, added) = (after, area);
                }
                if last < width as usize {
                    let (column, area) =
                        (&mut after_edge[..lanes], (height * sign + ROUNDER).bitcast::<S::i32s>());
                    (S::i32s::from_slice(simd, column) - added + area).store_slice(column);
                }
                let (mut tile, last) = (first / TILE, last.min(width as usize - 1) / TILE);
                while tile <= last {
                    let end = last.min(tile | 63);
                    touched[strip as usize * words + tile / 64] |=
                        u64::MAX >> (63 - (end - tile)) << (tile % 64);
                    tile = end + 1;
                }
            }
            strip += 1;
            if ends || strip as i32 * strip_height >= floor {
                break;
            }
        }
    }
}
