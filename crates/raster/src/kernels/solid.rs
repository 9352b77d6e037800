//! The commonest paint: an opaque colour, faded only by its placement, drawn over what is behind it.
//! That is one mix of the target with the colour, which is half the arithmetic of a general blend.

use fearless_simd::prelude::*;
use prebake_ops::BlendOp;

use super::Placement;
use super::lanes::{iota, level, mix, splat, update};

#[derive(Clone, Copy)]
pub struct Solid {
    pub color: [u8; 4],
    /// Its share of a pixel that it covers wholly, in 256ths.
    pub weight: u32,
}

impl Solid {
    /// `None` for any other paint.
    #[inline(always)]
    pub fn new(place: &Placement, color: [u8; 4]) -> Option<Self> {
        let (alpha, is_plain) =
            (level(place.alpha), color[3] == 255 && place.blend == BlendOp::SourceOver);
        // Over nothing, this weight leaves just that alpha.
        is_plain.then_some(Self { color, weight: alpha + (alpha >> 7) })
    }

    /// Its weights for coverage in 255ths. That of 255 is exactly its own.
    #[inline(always)]
    pub fn weights<S: Simd>(self, levels: S::u32s) -> S::u32s {
        (levels * (self.weight + u32::from(self.weight > 128)) + 128) >> 8
    }

    /// The same in 16 bits, where a factor of 257 would overflow.
    #[inline(always)]
    pub fn narrow_weights<S: Simd>(self, levels: S::u16s) -> S::u16s {
        let factor = (self.weight + u32::from(self.weight > 128)) as u16;
        (levels & (factor >> 8).wrapping_neg()) + ((levels * (factor & 0xff) + 128) >> 8)
    }

    /// Mixes it into the first vector of `target`.
    #[inline(always)]
    pub fn mix<S: Simd>(self, simd: S, target: &mut [u32], weights: S::u32s) {
        update(
            simd,
            target,
            #[inline(always)]
            |behind| mix::<S>(behind, splat(simd, self.color), weights),
        );
    }

    /// Covers a rectangle of this size, from the start of `target`, whose rows are `stride` apart.
    #[inline(always)]
    pub fn fill<S: Simd>(
        self,
        simd: S,
        target: &mut [u32],
        stride: usize,
        (width, height): (u32, u32),
    ) {
        let (width, weights) = (width as usize, S::u32s::splat(simd, self.weight));
        for row in (0..height as usize).map(|y| y * stride) {
            if self.weight == 256 && width.is_multiple_of(S::u32s::LEN) {
                let vectors = target[row..][..width].chunks_exact_mut(S::u32s::LEN);
                vectors.for_each(|vector| splat(simd, self.color).store_slice(vector));
            } else {
                self.mix_span(
                    simd,
                    &mut target[row..],
                    width,
                    #[inline(always)]
                    |_| weights,
                );
            }
        }
    }

    /// Mixes it into `len` pixels, as [`blend_span`](super::lanes::blend_span) blends them.
    #[inline(always)]
    pub fn mix_span<S: Simd>(
        self,
        simd: S,
        target: &mut [u32],
        len: usize,
        weights: impl Fn(usize) -> S::u32s,
    ) {
        let (lanes, none) = (S::u32s::LEN, S::u32s::splat(simd, 0));
        let whole = len / lanes * lanes;
        for (index, target) in target[..whole].chunks_exact_mut(lanes).enumerate() {
            self.mix(simd, target, weights(index * lanes));
        }
        if whole < len {
            let inside = iota(simd).simd_lt((len - whole) as i32);
            self.mix(simd, &mut target[whole..], inside.select(weights(whole), none));
        }
    }
}
