//! Summing cells four columns at a time, for vectors of four lanes. Such a vector is a column of a block of
//! 4 by 4 pixels, and most blocks of a tile that a thin or small outline touches are still empty.

use fearless_simd::prelude::*;
use prebake_ops::{FillRule, PixelRect};

use super::sweep::{level, next_bit};
use super::{Cells, TILE};

pub const SIDE: usize = 4;

/// Pixels that have coverage.
pub enum Covered<S: Simd> {
    /// At most 4 by 4 pixels. Each vector has the levels of two rows, one after the other.
    Block(PixelRect, [S::u16s; 2]),
    Full(PixelRect),
}

/// As [`sweep`](super::sweep::sweep), with the same levels.
#[inline(always)]
pub fn sweep<S: Simd>(
    simd: S,
    cells: &mut Cells,
    rule: FillRule,
    mut emit: impl FnMut(Covered<S>),
) {
    let Cells { region, tiles, ref mut cells, ref mut touched, .. } = *cells;
    let cells: &mut [i32] = bytemuck::cast_slice_mut(cells);
    let (words, width, zero) =
        (tiles.div_ceil(64), region.width() as usize, S::i32s::splat(simd, 0));
    for (strip, y0) in (region.y0..region.y1).step_by(SIDE).enumerate() {
        let (y1, touched) =
            (region.y1.min(y0 + SIDE as i32), &mut touched[strip * words..][..words]);
        let cells = &mut cells[strip * tiles * TILE * SIDE..][..tiles * TILE * SIDE];
        let area = |from: usize, to: usize| {
            PixelRect::new(region.x0 + from as i32, y0, region.x0 + to.min(width) as i32, y1)
        };
        let (rows, mut sum, mut tile) = ((1u64 << (y1 - y0)) - 1, zero, 0);
        while tile < tiles {
            // An untouched tile has the coverage of the column before it.
            let next = next_bit(touched, tile).unwrap_or(tiles);
            if next > tile {
                let level = level::<S>(sum, rule);
                let is_full = level.simd_eq(255).to_bitmask() & rows == rows;
                if is_full {
                    emit(Covered::Full(area(tile * TILE, next * TILE)));
                }
                if is_full || level.simd_ne(0).to_bitmask() & rows == 0 {
                    tile = next;
                    continue;
                }
            }
            let blocks = cells[tile * TILE * SIDE..][..TILE * SIDE].chunks_exact_mut(SIDE * SIDE);
            for (x, block) in (tile * TILE..width).step_by(SIDE).zip(blocks) {
                let column =
                    |index: usize| S::i32s::from_slice(simd, &block[index * SIDE..][..SIDE]);
                let (a, b, c, d) = (column(0), column(1), column(2), column(3));
                if (sum | a | b | c | d).simd_ne(0).any_true() {
                    block.chunks_exact_mut(SIDE).for_each(|column| zero.store_slice(column));
                    let a = sum + a;
                    let b = a + b;
                    let c = b + c;
                    sum = c + d;
                    let left = level::<S>(a, rule) | level::<S>(b, rule) << 16;
                    let right = level::<S>(c, rule) | level::<S>(sum, rule) << 16;
                    let (upper, lower) = left.interleave(right);
                    emit(Covered::Block(area(x, x + SIDE), [upper.bitcast(), lower.bitcast()]));
                }
            }
            tile += 1;
        }
        touched.fill(0);
    }
}
