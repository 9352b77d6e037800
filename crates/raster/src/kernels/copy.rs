//! Aligned copies: what every bake comes down to.

use fearless_simd::{dispatch, prelude::*};

use super::lanes::{blend_run, level, load, recolored, scale};
use super::{Canvas, Placement, Texels};
use crate::{BlendOp, PixelPoint, Recolor};

impl Canvas<'_> {
    /// Blends texels one to one, with the texel `from` on the origin.
    ///
    /// # Panics
    /// If the area needs texels that are not there.
    pub fn copy(
        &mut self,
        place: &Placement,
        texels: Texels<'_>,
        from: PixelPoint,
        recolor: Recolor,
    ) {
        let plain = place.blend == BlendOp::SourceOver && recolor == Recolor::None;
        // The commonest case gets a loop of its own, with no choices in it.
        if plain && place.alpha == 1.0 {
            dispatch!(self.isa.0, simd => copy::<_, true>(simd, self, place, texels, from, recolor));
        } else {
            dispatch!(self.isa.0, simd => copy::<_, false>(simd, self, place, texels, from, recolor));
        }
    }
}

#[inline(always)]
fn copy<S: Simd, const PLAIN: bool>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    texels: Texels<'_>,
    from: PixelPoint,
    recolor: Recolor,
) {
    let Some(area) = canvas.visible(place) else { return };
    let alpha = S::u32s::splat(simd, level(place.alpha));
    let blend = if PLAIN { BlendOp::SourceOver } else { place.blend };
    for y in area.y0..area.y1 {
        let start = PixelPoint::new(area.x0, y);
        let row = texels.from(start + from);
        blend_run(
            simd,
            canvas.from(start + place.origin),
            area.width() as usize,
            blend,
            #[inline(always)]
            |offset| {
                let pixels = load(simd, &row[offset..]);
                if PLAIN { pixels } else { scale::<S>(recolored(simd, pixels, recolor), alpha) }
            },
        );
    }
}
