//! Aligned copies: what every bake comes down to.

use fearless_simd::{dispatch, prelude::*};

use super::lanes::{blend_span, blend_vector, level, load, recolored, scale};
use super::{Canvas, Placement, Texels};
use prebake_ops::{BlendOp, PixelPoint, Recolor};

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
    let (width, lanes) = (area.width() as usize, S::u32s::LEN);
    let whole = width / lanes * lanes;
    for y in area.y0..area.y1 {
        let start = PixelPoint::new(area.x0, y);
        let (row, target) = (texels.from(start + from), canvas.from(start + place.origin));
        // Whole vectors go in a loop with no bounds to check.
        let targets = target[..whole].chunks_exact_mut(lanes);
        for (target, source) in targets.zip(row[..whole].chunks_exact(lanes)) {
            blend_vector(simd, target, shown::<S, PLAIN>(simd, source, recolor, alpha), blend);
        }
        blend_span(
            simd,
            &mut target[whole..],
            width - whole,
            blend,
            #[inline(always)]
            |_| shown::<S, PLAIN>(simd, &row[whole..], recolor, alpha),
        );
    }
}

/// The first vector of `source`, recoloured and faded.
#[inline(always)]
fn shown<S: Simd, const PLAIN: bool>(
    simd: S,
    source: &[u32],
    recolor: Recolor,
    alpha: S::u32s,
) -> S::u32s {
    let pixels = load(simd, source);
    if PLAIN { pixels } else { scale::<S>(recolored(simd, pixels, recolor), alpha) }
}
