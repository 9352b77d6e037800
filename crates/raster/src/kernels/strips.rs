//! An outline's strips, mixed into the canvas as they are summed.

use fearless_simd::{dispatch, prelude::*};
use prebake_ops::FillRule;

use super::lanes::{iota, mix_by_halves, splat, widened};
use super::solid::Solid;
use super::{Canvas, Placement, Texels};
use crate::coverage::blocks::{self, Covered};
use crate::coverage::sweep::sweep;
use crate::coverage::{Cells, Strip, TILE};

impl Canvas<'_> {
    /// Finishes `cells`, whose region is on the canvas and relative to the origin, and fills them with a
    /// premultiplied colour. It does nothing unless the colour is opaque and drawn over, and says which.
    /// The bytes are those of [`Self::fill_masked`].
    pub fn try_fill_cells(
        &mut self,
        place: &Placement,
        cells: &mut Cells,
        rule: FillRule,
        color: [u8; 4],
    ) -> bool {
        let Some(solid) = Solid::new(place, color) else { return false };
        dispatch!(self.isa.0, simd => fill(simd, self, place, cells, rule, solid));
        true
    }
}

#[inline(always)]
fn fill<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    cells: &mut Cells,
    rule: FillRule,
    solid: Solid,
) {
    if S::u32s::LEN != blocks::SIDE {
        return sweep(
            simd,
            cells,
            rule,
            #[inline(always)]
            |strip, inked| draw(simd, canvas, place, strip, inked, solid),
        );
    }
    // Each rule gets a loop of its own, with no choices in it.
    match rule {
        FillRule::NonZero => fill_blocks(simd, canvas, place, cells, FillRule::NonZero, solid),
        FillRule::EvenOdd => fill_blocks(simd, canvas, place, cells, FillRule::EvenOdd, solid),
    }
}

#[inline(always)]
fn fill_blocks<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    cells: &mut Cells,
    rule: FillRule,
    solid: Solid,
) {
    let (stride, color) = (canvas.bounds.width() as usize, splat(simd, solid.color));
    blocks::sweep(
        simd,
        cells,
        rule,
        #[inline(always)]
        |covered| {
            let (Covered::Block(area, _) | Covered::Full(area)) = covered;
            let target = canvas.from(area.corner() + place.origin);
            let Covered::Block(_, [upper, lower]) = covered else {
                return solid.fill(simd, target, stride, area.size());
            };
            let (upper, lower) =
                (solid.narrow_weights::<S>(upper), solid.narrow_weights::<S>(lower));
            let ((a, b), (c, d)) = (upper.interleave(upper), lower.interleave(lower));
            if area.size() == (4, 4) {
                for (row, weights) in [(0, a), (1, b), (2, c), (3, d)] {
                    let pixels = &mut target[row * stride..][..blocks::SIDE];
                    mix_by_halves::<S>(S::u32s::from_slice(simd, pixels), color, weights)
                        .store_slice(pixels);
                }
                return;
            }
            let inside = iota(simd).simd_lt(area.width() as i32);
            for (row, weights) in [a, b, c, d].into_iter().take(area.height() as usize).enumerate()
            {
                let weights =
                    inside.select(weights.bitcast::<S::u32s>() >> 16, S::u32s::splat(simd, 0));
                solid.mix(simd, &mut target[row * stride..], weights);
            }
        },
    );
}

#[inline(always)]
fn draw<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    strip: Strip<'_>,
    inked: &[u16],
    solid: Solid,
) {
    let (Strip::Partial(area, _) | Strip::Full(area)) = strip;
    let (stride, width) = (canvas.bounds.width() as usize, area.width() as usize);
    let target = canvas.from(area.corner() + place.origin);
    let Strip::Partial(_, Texels { values, width: levels_stride }) = strip else {
        return solid.fill(simd, target, stride, area.size());
    };
    let lanes = S::u32s::LEN;
    for (tile, &rows) in inked.iter().enumerate() {
        for x in (tile * TILE..width.min((tile + 1) * TILE)).step_by(lanes) {
            let inside = iota(simd).simd_lt((width - x) as i32);
            let mut rows = rows;
            while rows != 0 {
                let y = rows.trailing_zeros() as usize;
                rows &= rows - 1;
                let levels =
                    S::u8s::from_slice(simd, &values[y * levels_stride + x..][..S::u8s::LEN]);
                let weights = inside
                    .select(solid.weights::<S>(widened::<S>(levels)), S::u32s::splat(simd, 0));
                solid.mix(simd, &mut target[y * stride + x..], weights);
            }
        }
    }
}
