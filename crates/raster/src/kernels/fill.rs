//! Fills of a whole area: flat, or through a mask.

use fearless_simd::{dispatch, prelude::*};

use super::lanes::{blend_span, level, load, scale, splat, widened};
use super::solid::Solid;
use super::{Canvas, Placement, Texels};
use prebake_ops::{PixelPoint, PixelRect};

impl Canvas<'_> {
    /// Replaces the pixels of `area` with a premultiplied colour.
    pub fn clear(&mut self, area: PixelRect, color: [u8; 4]) {
        let area = area.intersect(self.bounds);
        if area.is_empty() {
            return;
        }
        let whole_rows = area.width() == self.bounds.width();
        let (len, rows) =
            if whole_rows { (area.area(), 1) } else { (area.width().into(), area.height()) };
        for y in area.y0..area.y0 + rows as i32 {
            let run = &mut self.from(PixelPoint::new(area.x0, y))[..len as usize];
            // One repeated byte becomes a `memset`, which is quicker than any loop.
            match color == [color[0]; 4] {
                true => bytemuck::cast_slice_mut::<u32, u8>(run).fill(color[0]),
                false => run.fill(u32::from_le_bytes(color)),
            }
        }
    }

    /// Blends a premultiplied colour over the whole area.
    pub fn fill(&mut self, place: &Placement, color: [u8; 4]) {
        match Solid::new(place, color) {
            Some(solid) if solid.weight == 256 => self.clear(place.area, color),
            Some(solid) => dispatch!(self.isa.0, simd => fill_solid(simd, self, place, solid)),
            None => dispatch!(self.isa.0, simd => fill(simd, self, place, color)),
        }
    }

    /// Blends a premultiplied colour through `mask`, whose value `from` lies on the origin.
    ///
    /// # Panics
    /// If the area needs values that are not there.
    pub fn fill_masked(
        &mut self,
        place: &Placement,
        color: [u8; 4],
        mask: Texels<'_, u8>,
        from: PixelPoint,
    ) {
        if let Some(solid) = Solid::new(place, color) {
            return dispatch!(self.isa.0, simd => masked_solid(simd, self, place, mask, from, solid));
        }
        dispatch!(self.isa.0, simd => masked(
            simd, self, place, mask, from,
            #[inline(always)] |_| splat(simd, color),
        ));
    }

    /// Blends texels through a mask. Each comes with its position that lies on the origin.
    ///
    /// # Panics
    /// If the area needs texels or values that are not there.
    pub fn copy_masked(
        &mut self,
        place: &Placement,
        (texels, texel): (Texels<'_>, PixelPoint),
        (mask, from): (Texels<'_, u8>, PixelPoint),
    ) {
        dispatch!(self.isa.0, simd => masked(
            simd, self, place, mask, from,
            #[inline(always)] |at| load(simd, texels.from(at + texel)),
        ));
    }
}

#[inline(always)]
fn fill<S: Simd>(simd: S, canvas: &mut Canvas<'_>, place: &Placement, color: [u8; 4]) {
    let Some(area) = canvas.visible(place) else { return };
    let color = scale::<S>(splat(simd, color), S::u32s::splat(simd, level(place.alpha)));
    for y in area.y0..area.y1 {
        let target = canvas.from(PixelPoint::new(area.x0, y) + place.origin);
        blend_span(
            simd,
            target,
            area.width() as usize,
            place.blend,
            #[inline(always)]
            |_| color,
        );
    }
}

#[inline(always)]
fn fill_solid<S: Simd>(simd: S, canvas: &mut Canvas<'_>, place: &Placement, solid: Solid) {
    let Some(area) = canvas.visible(place) else { return };
    let stride = canvas.bounds.width() as usize;
    solid.fill(simd, canvas.from(area.corner() + place.origin), stride, area.size());
}

#[inline(always)]
fn masked_solid<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    mask: Texels<'_, u8>,
    from: PixelPoint,
    solid: Solid,
) {
    let Some(area) = canvas.visible(place) else { return };
    let (stride, values) = (canvas.bounds.width() as usize, mask.from(area.corner() + from));
    let target = canvas.from(area.corner() + place.origin);
    for y in 0..area.height() as usize {
        let row = &values[y * mask.width..];
        solid.mix_span(
            simd,
            &mut target[y * stride..],
            area.width() as usize,
            #[inline(always)]
            |offset| solid.weights::<S>(widened::<S>(load(simd, &row[offset..]))),
        );
    }
}

#[inline(always)]
fn masked<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    mask: Texels<'_, u8>,
    from: PixelPoint,
    colors: impl Fn(PixelPoint) -> S::u32s,
) {
    let Some(area) = canvas.visible(place) else { return };
    let alpha = S::u32s::splat(simd, level(place.alpha));
    for y in area.y0..area.y1 {
        let start = PixelPoint::new(area.x0, y);
        let row = mask.from(start + from);
        blend_span(
            simd,
            canvas.from(start + place.origin),
            area.width() as usize,
            place.blend,
            #[inline(always)]
            |offset| {
                let coverage = widened::<S>(load(simd, &row[offset..]));
                let colors = colors(start + PixelPoint::new(offset as i32, 0));
                scale::<S>(colors, scale::<S>(coverage, alpha))
            },
        );
    }
}
