//! Pixels to draw on, whoever owns them.

use fearless_simd::{dispatch, prelude::*};
use prebake_ops::PixelRect;
use prebake_ops::seam::{Draw, Op};

use crate::Canvas;

/// Swaps red and blue in some rectangles. It is reached by a pointer, so that only those who ask link it.
type Swap = fn(&mut Canvas<'_>, &[PixelRect]);

/// Premultiplied pixels, in rows from the top.
#[derive(Debug)]
pub struct Rows<'a> {
    pub(super) pixels: &'a mut [u32],
    pub(super) bounds: PixelRect,
    pub(super) stride: usize,
    /// If they are BGRA, the rectangles that the pass will change, none of which overlap.
    pub(super) swapped: Option<(Swap, &'a [PixelRect])>,
}

impl<'a> Rows<'a> {
    /// RGBA rows of this size, which start `stride` pixels apart.
    ///
    /// # Panics
    /// If there are too few pixels.
    pub fn new(pixels: &'a mut [u32], (width, height): (u32, u32), stride: usize) -> Self {
        let len = (height as usize).checked_sub(1).map_or(0, |it| it * stride + width as usize);
        let bounds = PixelRect::sized(width, height);
        Self { pixels: &mut pixels[..len], bounds, stride, swapped: None }
    }

    /// The same as BGRA, for a pass that makes these [`changes`](Self::changes).
    pub fn in_bgra(self, changes: &'a [PixelRect]) -> Self {
        Self { swapped: Some((swap_red_and_blue, changes)), ..self }
    }

    /// Rectangles that hold every pixel that `ops` may change, and do not overlap.
    pub fn changes(ops: &[Op]) -> impl Iterator<Item = PixelRect> {
        let bounds = || ops.iter().map(|op| op.area).reduce(PixelRect::union);
        let uncleared = clears(ops).next().is_none().then(bounds).flatten();
        clears(ops).chain(uncleared)
    }
}

/// The areas that a pass to the target starts by clearing. If there are any, it keeps within them.
pub(super) fn clears(ops: &[Op]) -> impl Iterator<Item = PixelRect> {
    ops.iter().take_while(|op| matches!(op.draw, Draw::Clear(_))).map(|op| op.area)
}

fn swap_red_and_blue(canvas: &mut Canvas<'_>, areas: &[PixelRect]) {
    dispatch!(canvas.isa().0, simd => swap_with(simd, canvas, areas));
}

/// The compiler makes vectors of this, in the instruction set that it is inlined into.
#[inline(always)]
fn swap_with<S: Simd>(_: S, canvas: &mut Canvas<'_>, areas: &[PixelRect]) {
    for area in areas {
        let area = area.intersect(canvas.bounds());
        for y in (area.y0..area.y1).filter(|_| !area.is_empty()) {
            let row = canvas.from(PixelRect { y0: y, ..area }.corner());
            for pixel in &mut row[..area.width() as usize] {
                *pixel = pixel.swap_bytes().rotate_right(8);
            }
        }
    }
}
