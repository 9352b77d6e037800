//! Arithmetic on a vector of pixels. Everything is inlined into the dispatched kernel, which is
//! what gives it that kernel's instruction set. No float is fused, so all sets agree.

use fearless_simd::prelude::*;

use prebake_ops::{BlendOp, Recolor};

/// Adding this rounds a float of either sign, and leaves the integer in its low bits.
pub const ROUNDER: f32 = (3 << 22) as f32;

/// A colour's four bytes as one pixel.
#[inline(always)]
pub fn splat<S: Simd>(simd: S, color: [u8; 4]) -> S::u32s {
    S::u32s::splat(simd, u32::from_le_bytes(color))
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn iota<S: Simd>(simd: S) -> S::i32s {
    const IOTA: [i32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    S::i32s::from_slice(simd, &IOTA[..S::i32s::LEN])
}

/// Copies as many values as both have. A call to `memcpy`, however seldom made, would have a kernel
/// keep its constants in memory.
#[inline(always)]
fn copy_few<T: Copy>(to: &mut [T], from: &[T]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = std::hint::black_box(*from));
}

/// The first values of `slice`, and zeros if it runs out.
#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S, Element: From<u8>>>(simd: S, slice: &[V::Element]) -> V {
    if let Some(whole) = slice.get(..V::LEN) {
        return V::from_slice(simd, whole);
    }
    let mut padded = V::splat(simd, V::Element::from(0));
    copy_few(padded.as_mut_slice(), slice);
    padded
}

/// The first bytes, one in each lane.
#[inline(always)]
pub fn widened<S: Simd>(bytes: S::u8s) -> S::u32s {
    bytes.widen().0.widen().0
}

/// The even and the odd bytes, each widened to 16 bits.
#[inline(always)]
pub fn split<S: Simd>(pixels: S::u32s) -> [S::u16s; 2] {
    let pairs: S::u16s = pixels.bitcast();
    [pairs & 0xff, pairs >> 8]
}

/// The high bytes of two halves, as pixels again.
#[inline(always)]
pub fn join_high<S: Simd>(even: S::u16s, odd: S::u16s) -> S::u32s {
    ((even >> 8) | (odd & 0xff00)).bitcast()
}

/// Each lane's value, in both of its 16-bit halves.
#[inline(always)]
fn doubled<S: Simd>(values: S::u32s) -> S::u16s {
    (values | (values << 16)).bitcast()
}

/// Divides both halves by 255, rounding to nearest.
#[inline(always)]
fn join_div255<S: Simd>(even: S::u16s, odd: S::u16s) -> S::u32s {
    let (even, odd) = (even + 128, odd + 128);
    join_high::<S>(even + (even >> 8), odd + (odd >> 8))
}

/// Multiplies each pixel by its lane's factor, in 255ths.
#[inline(always)]
pub fn scale<S: Simd>(pixels: S::u32s, factors: S::u32s) -> S::u32s {
    let ([even, odd], factors) = (split::<S>(pixels), doubled::<S>(factors));
    join_div255::<S>(even * factors, odd * factors)
}

/// Mixes `to` into `from` by each lane's weight, in 256ths.
#[inline(always)]
pub fn mix<S: Simd>(from: S::u32s, to: S::u32s, weights: S::u32s) -> S::u32s {
    mix_by_halves::<S>(from, to, doubled::<S>(weights))
}

/// The same, with each weight in both halves of its lane.
#[inline(always)]
pub fn mix_by_halves<S: Simd>(from: S::u32s, to: S::u32s, weights: S::u16s) -> S::u32s {
    let ([from_even, from_odd], [to_even, to_odd]) = (split::<S>(from), split::<S>(to));
    // The differences wrap, and the sums wrap back.
    let even = (from_even << 8) + (to_even - from_even) * weights + 128;
    let odd = (from_odd << 8) + (to_odd - from_odd) * weights + 128;
    join_high::<S>(even, odd)
}

/// Values from 0 to 256, rounded to whole ones. The sum leaves them in its low bits, where a
/// conversion would take seven instructions on wasm.
#[inline(always)]
pub fn rounded<S: Simd>(levels: S::f32s) -> S::u32s {
    (levels + (1 << 23) as f32).bitcast::<S::u32s>() & 0x1ff
}

/// Values brought within 0 and `most`, which is not negative. They are compared as integers, which
/// have the same order there, because wasm's own `min` and `max` take eight instructions each.
#[inline(always)]
pub fn clamped<S: Simd>(values: S::f32s, most: S::f32s) -> S::f32s {
    values.bitcast::<S::i32s>().max(0).min(most.bitcast::<S::i32s>()).bitcast()
}

/// The lesser of two values that are not negative, compared as [`clamped`] does.
#[inline(always)]
pub fn lesser<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    a.bitcast::<S::i32s>().min(b.bitcast::<S::i32s>()).bitcast()
}

/// The greater of the same.
#[inline(always)]
pub fn greater<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    a.bitcast::<S::i32s>().max(b.bitcast::<S::i32s>()).bitcast()
}

/// A fraction in 255ths.
#[inline(always)]
pub fn level(fraction: f32) -> u32 {
    (fraction * 255.0 + 0.5) as u32
}

/// Multiplies red, green and blue each by its factor, up to `most`, and keeps alpha.
#[inline(always)]
pub fn scale_channels<S: Simd>(pixels: S::u32s, factors: [S::f32s; 3], most: S::f32s) -> S::u32s {
    let mut scaled = pixels & 0xff00_0000;
    for (shift, factor) in [(0, factors[0]), (8, factors[1]), (16, factors[2])] {
        let channel = ((pixels >> shift) & 0xff).cast_signed().to_float::<S::f32s>();
        scaled |= rounded::<S>(clamped::<S>(channel * factor, most)) << shift;
    }
    scaled
}

#[inline(always)]
pub fn recolored<S: Simd>(simd: S, pixels: S::u32s, recolor: Recolor) -> S::u32s {
    match recolor {
        Recolor::None => pixels,
        Recolor::Flat([r, g, b]) => {
            let opaque = level(r) | level(g) << 8 | level(b) << 16 | 0xff00_0000;
            scale::<S>(S::u32s::splat(simd, opaque), pixels >> 24)
        }
        Recolor::Scale([r, g, b]) => {
            let factors =
                [S::f32s::splat(simd, r), S::f32s::splat(simd, g), S::f32s::splat(simd, b)];
            scale_channels::<S>(pixels, factors, (pixels >> 24).cast_signed().to_float())
        }
    }
}

#[inline(always)]
fn add<S: Simd>(a: S::u32s, b: S::u32s) -> S::u32s {
    a.bitcast::<S::u8s>().saturating_add(b.bitcast::<S::u8s>()).bitcast()
}

#[inline(always)]
fn blended<S: Simd>(source: S::u32s, target: S::u32s, blend: BlendOp) -> S::u32s {
    let uncovered = !source >> 24;
    if blend == BlendOp::SourceOver {
        return add::<S>(source, scale::<S>(target, uncovered));
    }
    // The others are `source * a + target * b`, which for valid pixels fits in 16 bits.
    let (s, d, uncovered) = (split::<S>(source), split::<S>(target), doubled::<S>(uncovered));
    let (covered, full) = (doubled::<S>(target >> 24), uncovered | 0xff);
    let (a, b) = match blend {
        BlendOp::SourceOver | BlendOp::Lighter => return add::<S>(source, target),
        BlendOp::DestinationOut => return join_div255::<S>(d[0] * uncovered, d[1] * uncovered),
        BlendOp::Multiply => ([full - covered + d[0], full - covered + d[1]], [uncovered; 2]),
        BlendOp::Screen => ([full; 2], [full - s[0], full - s[1]]),
        BlendOp::SourceAtop => ([covered; 2], [uncovered; 2]),
    };
    join_div255::<S>(s[0] * a[0] + d[0] * b[0], s[1] * a[1] + d[1] * b[1])
}

/// Blends `len` pixels onto the start of `target`, taking them a vector at a time from `source`,
/// which is given the offset. `target` may run on past them, which spares the last vector a copy.
#[inline(always)]
pub fn blend_span<S: Simd>(
    simd: S,
    target: &mut [u32],
    len: usize,
    blend: BlendOp,
    mut source: impl FnMut(usize) -> S::u32s,
) {
    let lanes = S::u32s::LEN;
    let mut offset = 0;
    while offset < len {
        let mut pixels = source(offset);
        if len - offset < lanes {
            // A transparent source changes nothing under any blend.
            let inside = iota(simd).simd_lt((len - offset) as i32);
            pixels = inside.select(pixels, S::u32s::splat(simd, 0));
        }
        blend_vector(simd, &mut target[offset..], pixels, blend);
        offset += lanes;
    }
}

/// Blends `pixels` onto the start of `target`, skipping clear ones and copying opaque ones.
#[inline(always)]
pub fn blend_vector<S: Simd>(simd: S, target: &mut [u32], pixels: S::u32s, blend: BlendOp) {
    if pixels.simd_ne(0).any_true() {
        let opaque = blend == BlendOp::SourceOver && (pixels >> 24).simd_eq(255).all_true();
        update(
            simd,
            target,
            #[inline(always)]
            |behind| if opaque { pixels } else { blended::<S>(pixels, behind, blend) },
        );
    }
}

/// Draws `pixels` over `target`, which is one vector, with no branch.
#[inline(always)]
pub fn over<S: Simd>(simd: S, target: &mut [u32], pixels: S::u32s) {
    blended::<S>(pixels, S::u32s::from_slice(simd, target), BlendOp::SourceOver)
        .store_slice(target);
}

/// `min` and `max` with no rules for NaN, which on wasm take a call. A NaN gives the other number.
pub trait Extremes {
    fn at_most(self, most: Self) -> Self;
    fn at_least(self, least: Self) -> Self;
}

impl Extremes for f32 {
    #[inline(always)]
    fn at_most(self, most: Self) -> Self {
        if self < most { self } else { most }
    }

    #[inline(always)]
    fn at_least(self, least: Self) -> Self {
        if self > least { self } else { least }
    }
}

/// Changes the first vector of `target`, or as much of one as it has.
#[inline(always)]
pub fn update<S: Simd>(simd: S, target: &mut [u32], change: impl Fn(S::u32s) -> S::u32s) {
    match target.get_mut(..S::u32s::LEN) {
        Some(whole) => change(S::u32s::from_slice(simd, whole)).store_slice(whole),
        None => {
            let changed = change(load(simd, target));
            copy_few(target, changed.as_slice());
        }
    }
}
