//! Conversions of whole images.

use fearless_simd::{Level, dispatch, prelude::*};

/// Turns premultiplied RGBA bytes into straight ones, which multiply back to exactly the same.
pub fn unpremultiply(bytes: &mut [u8]) {
    dispatch!(Level::new(), simd => unpremultiply_with(simd, bytes));
}

#[inline(always)]
fn unpremultiply_with<S: Simd>(simd: S, bytes: &mut [u8]) {
    let mut chunks = bytes.chunks_exact_mut(S::u8s::LEN);
    for chunk in &mut chunks {
        straighten(simd, chunk);
    }
    let rest = chunks.into_remainder();
    let mut padded = S::u8s::splat(simd, 0);
    padded.as_mut_slice()[..rest.len()].copy_from_slice(rest);
    straighten(simd, padded.as_mut_slice());
    rest.copy_from_slice(&padded.as_slice()[..rest.len()]);
}

#[inline(always)]
fn straighten<S: Simd>(simd: S, chunk: &mut [u8]) {
    let pixels: S::u32s = S::u8s::from_slice(simd, chunk).bitcast();
    let alpha = (pixels >> 24).cast_signed();
    if (alpha.simd_eq(0) | alpha.simd_eq(255)).all_true() {
        return;
    }
    let scale = S::f32s::splat(simd, 255.0) / alpha.max(1).to_float::<S::f32s>();
    let straight =
        crate::kernels::scale_channels::<S>(pixels, [scale; 3], S::f32s::splat(simd, 255.0));
    straight.bitcast::<S::u8s>().store_slice(chunk);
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
