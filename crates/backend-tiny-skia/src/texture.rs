//! Textures are pixmaps. This is what tiny-skia has no call for.

use std::borrow::Cow;
use std::collections::BTreeMap;

use prebake_core::Error;
use prebake_core::backend::{PixelPoint, PixelRect, Recolor, TextureId};
use tiny_skia::{IntSize, Pixmap};

pub type Textures = BTreeMap<TextureId, Pixmap>;

/// Unlike `Pixmap::new`, it does not abort when memory runs out.
pub fn blank(width: u32, height: u32) -> Result<Pixmap, Error> {
    let bytes = bytemuck::try_zeroed_vec(width as usize * height as usize * 4).ok();
    let pixmap = bytes.zip(IntSize::from_wh(width, height));
    let pixmap = pixmap.and_then(|(bytes, size)| Pixmap::from_vec(bytes, size));
    pixmap.ok_or(Error::OutOfMemory { width, height })
}

/// Replaces `area` with `bytes`, whose rows have no padding.
pub fn write(pixmap: &mut Pixmap, area: PixelRect, bytes: &[u8]) {
    let stride = pixmap.width() as usize * 4;
    let rows = pixmap.data_mut().chunks_mut(stride).skip(area.y0 as usize);
    for (row, bytes) in rows.zip(bytes.chunks(area.width() as usize * 4)) {
        row[area.x0 as usize * 4..area.x1 as usize * 4].copy_from_slice(bytes);
    }
}

/// Cuts `area` into bands of a few rows, and trims the transparent ends off each.
pub fn inked_bands(pixmap: &Pixmap, area: PixelRect) -> impl Iterator<Item = PixelRect> {
    /// Fewer would trim more closely, but tiny-skia builds a pipeline for each band.
    const ROWS: i32 = 4;
    let PixelRect { x0, y0, x1, y1 } =
        area.intersect(PixelRect::sized(pixmap.width(), pixmap.height()));
    let ink_in = move |y: i32| {
        let row = &pixmap.pixels()[y as usize * pixmap.width() as usize..];
        let row = row.get(x0 as usize..x1 as usize)?;
        let first = row.iter().position(|pixel| pixel.alpha() > 0)?;
        Some((first as i32, row.iter().rposition(|pixel| pixel.alpha() > 0)? as i32 + 1))
    };
    (y0..y1).step_by(ROWS as usize).filter_map(move |top| {
        let bottom = y1.min(top + ROWS);
        let (left, right) =
            (top..bottom).filter_map(ink_in).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(PixelRect::new(x0 + left, top, x0 + right, bottom))
    })
}

/// The widest stretch of `band` that is opaque in all its rows, if that is worth parting it for.
pub fn opaque_part(pixmap: &Pixmap, band: PixelRect) -> Option<PixelRect> {
    /// About what building one more pipeline costs, in pixels that go through it.
    const FEWEST_PIXELS: u64 = 48;
    let (pixels, stride) = (pixmap.pixels(), pixmap.width() as usize);
    let (mut widest, mut start) = (PixelRect::EMPTY, band.x0);
    for x in band.x0..band.x1 {
        if !(band.y0..band.y1).all(|y| pixels[y as usize * stride + x as usize].is_opaque()) {
            start = x + 1;
        } else if x + 1 - start > widest.x1 - widest.x0 {
            widest = PixelRect { x0: start, x1: x + 1, ..band };
        }
    }
    (widest.area() >= FEWEST_PIXELS).then_some(widest)
}

/// Replaces the pixels of `to` that `part` of `from` lands on, once it is moved by `shift`.
pub fn copy(from: &Pixmap, part: PixelRect, to: &mut Pixmap, shift: PixelPoint) {
    for y in part.y0..part.y1 {
        let start = (y as usize * from.width() as usize + part.x0 as usize) * 4;
        let row = PixelRect { y0: y, y1: y + 1, ..part };
        write(to, row + shift, &from.data()[start..][..part.width() as usize * 4]);
    }
}

/// `pixmap`, recoloured and then multiplied by `opacity`.
pub fn shaded(pixmap: &Pixmap, recolor: Recolor, opacity: f32) -> Cow<'_, Pixmap> {
    if recolor == Recolor::None && opacity == 1.0 {
        return Cow::Borrowed(pixmap);
    }
    let mut pixmap = pixmap.clone();
    for [color @ .., alpha] in pixmap.data_mut().as_chunks_mut::<4>().0 {
        for (channel, value) in color.iter_mut().enumerate() {
            let changed = match recolor {
                Recolor::None => f32::from(*value),
                Recolor::Flat(flat) => f32::from(*alpha) * flat[channel],
                Recolor::Scale(factors) => f32::from(*value) * factors[channel],
            };
            *value = (changed.min(f32::from(*alpha)) * opacity + 0.5) as u8;
        }
        *alpha = (f32::from(*alpha) * opacity + 0.5) as u8;
    }
    Cow::Owned(pixmap)
}
