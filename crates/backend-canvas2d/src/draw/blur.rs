//! Blurs. Safari has no `filter`, and the other browsers' only come near a Gaussian, each in its own way.
//! So the texels are read back, and go through core's kernel.

use prebake_core::backend::{Convolution, Op, PixelRect, Recolor, Tap};
use prebake_core::{Error, Pixels};

use super::{Drawing, level};
use crate::canvas::{self, Keyword, Painter, Sheet};
use crate::js;
use crate::kind::Kind;
use crate::textures::Texture;

/// What the row below the texels is filled with, to show whether a read is honest.
const KNOWN_COLOR: [u8; 3] = [0x31, 0xc8, 0x7b];
/// Where texels cannot be read, they are copied this many times at most. Each copy rounds.
const MOST_COPIES: usize = 12;

impl Drawing<'_> {
    /// Returns how many drawing calls it took.
    pub(super) fn convolve(
        &mut self,
        op: &Op,
        convolution: &Convolution,
        painter: &mut Painter,
    ) -> Result<u32, Error> {
        let Convolution { texels, from, .. } = *convolution;
        let (texture, taps) =
            (self.textures.get(convolution.texture)?, convolution.taps.of(&self.plan.taps));
        let Some(pixels) = read(texture, texels) else {
            return add_copies(op, texture, convolution, taps, painter);
        };
        let (texels, from) = (texels - texels.corner(), from - texels.corner());
        let (source, convolution) = (
            (pixels.premultiplied(), pixels.width()),
            Convolution { texels, from, ..*convolution },
        );
        let result = prebake_raster::convolved(op, source, &convolution, taps);
        canvas::put(&painter.context, op.area, &result, &mut Vec::new()).map(|()| 3)
    }
}

/// `None` if the browser keeps them from the page, or falsifies them.
fn read(texture: &Texture, texels: PixelRect) -> Option<Pixels> {
    let (area, (width, height)) = (texels - texels.corner(), texels.size());
    // It is not from the pool, as a picture from another origin would taint it.
    let mut sheet = Sheet::new(width, height + 1, Kind::OFFSCREEN.in_software_if(true)).ok()?;
    sheet.painter.copy(texture.image(), texels, area).ok()?;
    sheet.painter.fill(PixelRect { y0: area.y1, y1: area.y1 + 1, ..area }, KNOWN_COLOR);
    let pixels = canvas::read(&sheet.painter.context, width, height + 1).ok()?;
    let is_known = |x: u32| pixels.get(x, height).is_some_and(|it| it[..3] == KNOWN_COLOR);
    (0..width).all(is_known).then_some(pixels)
}

/// Nearly the same picture, as a sum of faded copies with one for each few taps. It has no tint.
fn add_copies(
    op: &Op,
    texture: &Texture,
    &Convolution { texels, from, stride, shift, recolor, .. }: &Convolution,
    taps: &[Tap],
    painter: &mut Painter,
) -> Result<u32, Error> {
    let [x, y, width, height] =
        [texels.x0, texels.y0, texels.x1 - texels.x0, texels.y1 - texels.y0].map(|it| it as f32);
    let (mut calls, step) = (0, f64::from(stride).recip());
    painter.smoothing(false);
    for some in taps.chunks(taps.len().div_ceil(MOST_COPIES).max(1)) {
        let weight: f32 = some.iter().map(|tap| f32::from(tap.weight)).sum();
        let first = from + some[some.len() / 2].at - texels.corner();
        let left = f64::from(op.origin.x) + 0.5 - (f64::from(first.y) + 0.5) * step;
        painter.transform([0.0, 1.0, step, 0.0, left, (op.origin.y - first.x).into()]);
        painter.composite(Keyword::Lighter, weight / (1 << shift) as f32);
        let (context, image) = (&painter.context, texture.image());
        context
            .draw_image_part(image, x, y, width, height, 0.0, 0.0, width.into(), height.into())
            .map_err(js::refused)?;
        calls += 1;
    }
    if let Recolor::Flat(color) = recolor {
        painter.composite(Keyword::SourceAtop, 1.0);
        painter.fill(op.area, color.map(level));
    }
    Ok(calls)
}
