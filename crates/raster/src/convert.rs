//! Conversions of whole images.

use fearless_simd::{Level, dispatch, prelude::*};

/// Vectors are tested together in blocks of this many, since a wrong guess costs as much as one takes.
const BLOCK: usize = 4;

/// Turns premultiplied RGBA bytes into as many straight ones, which multiply back to exactly the same.
pub fn unpremultiply(from: &[u8], to: &mut [u8]) {
    dispatch!(Level::new(), simd => unpremultiply_with(simd, from, to));
}

#[inline(always)]
fn unpremultiply_with<S: Simd>(simd: S, from: &[u8], to: &mut [u8]) {
    let len = S::u8s::LEN;
    let (mut sources, mut targets) =
        (from.chunks_exact(BLOCK * len), to.chunks_exact_mut(BLOCK * len));
    for (from, to) in (&mut sources).zip(&mut targets) {
        straighten(simd, from, to);
    }
    let (rest, mut padded) = (sources.remainder(), [[0; BLOCK * 64]; 2]);
    let [from, to] = &mut padded;
    from[..rest.len()].copy_from_slice(rest);
    straighten(simd, &from[..BLOCK * len], &mut to[..BLOCK * len]);
    targets.into_remainder().copy_from_slice(&to[..rest.len()]);
}

#[inline(always)]
fn straighten<S: Simd>(simd: S, from: &[u8], to: &mut [u8]) {
    let (len, mut block) = (S::u8s::LEN, [S::u32s::splat(simd, 0); BLOCK]);
    // Adding one to an alpha of 0 or 255 leaves its upper seven bits clear.
    let mut translucent = S::u32s::splat(simd, 0);
    for (pixels, bytes) in block.iter_mut().zip(from.chunks_exact(len)) {
        *pixels = S::u8s::from_slice(simd, bytes).bitcast();
        translucent |= *pixels + (1 << 24);
    }
    let is_straight = (translucent >> 25).simd_eq(0).all_true();
    for (mut pixels, bytes) in block.into_iter().zip(to.chunks_exact_mut(len)) {
        if !is_straight {
            let full = S::f32s::splat(simd, 255.0);
            let scale = full / (pixels >> 24).cast_signed().max(1).to_float::<S::f32s>();
            pixels = crate::kernels::scale_channels::<S>(pixels, [scale; 3], full);
        }
        pixels.bitcast::<S::u8s>().store_slice(bytes);
    }
}

/// One step down an image pyramid: the mean of each pair of columns, of rows, or of both. An odd
/// last column or row stays as it is. Takes RGBA bytes in rows of `width`, and returns the same.
pub fn halve(bytes: &[u8], width: usize, [across, down]: [bool; 2]) -> Vec<u8> {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    let (columns, rows) = (1 + usize::from(across), 1 + usize::from(down));
    let pixels = bytes.as_chunks::<4>().0;
    let mut halved = Vec::with_capacity(bytes.len() / (columns * rows) + bytes.len() / 16);
    for pair in pixels.chunks(width * rows) {
        let (upper, lower) = (&pair[..width], &pair[pair.len() - width..]);
        for (upper, lower) in upper.chunks(columns).zip(lower.chunks(columns)) {
            let last = upper.len() - 1;
            let four = [upper[0], upper[last], lower[0], lower[last]].map(u32::from_le_bytes);
            let mean = |shift: u32| {
                let sum: u32 = four.iter().map(|pixel| pixel >> shift & EVEN_BYTES).sum();
                ((sum + 0x0002_0002) >> 2 & EVEN_BYTES) << shift
            };
            halved.extend((mean(0) | mean(8)).to_le_bytes());
        }
    }
    halved
}
