//! Summing cells into strips, which leaves them zero.

use fearless_simd::prelude::*;
use prebake_ops::{FillRule, PixelRect};

use super::{Cells, FULL, Strip, TILE};
use crate::Texels;

/// A partial strip is cut at this many tiles, so that its levels stay in the first-level cache.
const MOST_TILES: usize = 16;
const STRIDE: usize = MOST_TILES * TILE;
/// The bytes for the levels of a strip, and a row that a kernel's last vector can hang over.
pub const LEVELS: usize = STRIDE * 17;

/// With a partial strip, `emit` gets a bit for each row of each of its tiles that has any coverage.
#[inline(always)]
pub fn sweep<S: Simd>(
    simd: S,
    cells: &mut Cells,
    rule: FillRule,
    mut emit: impl FnMut(Strip<'_>, &[u16]),
) {
    let mut inked = [0; MOST_TILES];
    let Cells { region, tiles, ref mut cells, ref mut touched, ref mut levels, .. } = *cells;
    let cells: &mut [i32] = bytemuck::cast_slice_mut(cells);
    let (lanes, words) = (S::i32s::LEN, tiles.div_ceil(64));
    for (strip, y0) in (region.y0..region.y1).step_by(lanes).enumerate() {
        let (y1, touched) =
            (region.y1.min(y0 + lanes as i32), &mut touched[strip * words..][..words]);
        let area = |from: usize, to: usize| {
            let x = |tile: usize| region.x1.min(region.x0 + (tile * TILE) as i32);
            PixelRect::new(x(from), y0, x(to), y1)
        };
        let rows = (1u64 << (y1 - y0)) - 1;
        let (mut sum, mut tile) = (S::i32s::splat(simd, 0), 0);
        // The first tile of the partial strip that is being summed.
        let mut first = 0;
        loop {
            // An untouched tile has the coverage of the column before it.
            let (next, level) = (next_bit(touched, tile).unwrap_or(tiles), level::<S>(sum, rule));
            let is_full = level.simd_eq(255).to_bitmask() & rows == rows;
            let is_flat = next > tile && (is_full || level.simd_ne(0).to_bitmask() & rows == 0);
            if first < tile && (is_flat || tile == tiles || tile - first == MOST_TILES) {
                let levels = Texels { values: levels, width: STRIDE };
                emit(Strip::Partial(area(first, tile), levels), &inked[..tile - first]);
                first = tile;
            }
            if tile == tiles {
                break;
            } else if is_flat {
                if is_full {
                    emit(Strip::Full(area(tile, next)), &[]);
                }
                (first, tile) = (next, next);
            } else {
                let cells = &mut cells[(strip * tiles + tile) * TILE * lanes..][..TILE * lanes];
                let levels = &mut levels[(tile - first) * TILE..];
                inked[tile - first] = (sum_tile(simd, cells, &mut sum, rule, levels) & rows) as u16;
                tile += 1;
            }
        }
        touched.fill(0);
    }
}

#[inline(always)]
pub(super) fn next_bit(words: &[u64], from: usize) -> Option<usize> {
    let (mut index, mut word) = (from / 64, words.get(from / 64)? & u64::MAX << (from % 64));
    while word == 0 {
        index += 1;
        word = *words.get(index)?;
    }
    Some(index * 64 + word.trailing_zeros() as usize)
}

/// The coverage in 255ths that a sum of cells comes to.
#[inline(always)]
pub(super) fn level<S: Simd>(sum: S::i32s, rule: FillRule) -> S::u32s {
    let wound = match rule {
        FillRule::NonZero => sum,
        FillRule::EvenOdd => ((sum + FULL) & (2 * FULL - 1)) - FULL,
    };
    let covered = wound.abs().cast_unsigned().min(FULL as u32);
    (covered - (covered >> 8) + 128) >> 8
}

/// Writes a tile's levels in rows of [`STRIDE`], and returns a bit for each row that has any.
#[inline(always)]
fn sum_tile<S: Simd>(
    simd: S,
    cells: &mut [i32],
    sum: &mut S::i32s,
    rule: FillRule,
    levels: &mut [u8],
) -> u64 {
    // Each lane of a quarter holds four levels of one row.
    let (lanes, mut quarters) = (S::i32s::LEN, [S::u32s::splat(simd, 0); 4]);
    for (quarter, cells) in quarters.iter_mut().zip(cells.chunks_exact_mut(4 * lanes)) {
        for (column, shift) in cells.chunks_exact_mut(lanes).zip([0, 8, 16, 24]) {
            *sum += S::i32s::from_slice(simd, column);
            S::i32s::splat(simd, 0).store_slice(column);
            *quarter |= level::<S>(*sum, rule) << shift;
        }
    }
    // Two rounds of interleaving put each row's four quarters side by side.
    let [a, b, c, d] = quarters;
    let ((upper_ac, lower_ac), (upper_bd, lower_bd)) = (a.interleave(c), b.interleave(d));
    let (upper, lower) = (upper_ac.interleave(upper_bd), lower_ac.interleave(lower_bd));
    let levels = &mut levels[..(lanes - 1) * STRIDE + TILE];
    for (index, rows) in [upper.0, upper.1, lower.0, lower.1].iter().enumerate() {
        for (row, words) in rows.as_slice().chunks_exact(4).enumerate() {
            let start = (index * lanes / 4 + row) * STRIDE;
            levels[start..start + TILE].copy_from_slice(bytemuck::cast_slice(words));
        }
    }
    (a | b | c | d).simd_ne(0).to_bitmask()
}
