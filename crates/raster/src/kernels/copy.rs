//! Aligned copies: what every bake comes down to.

use fearless_simd::{dispatch, prelude::*};

use super::lanes::{blend_span, blend_vector, iota, level, load, over, recolored, scale};
use super::{Canvas, Placement, Texels};
use prebake_ops::{BlendOp, PixelPoint, Recolor};

/// In a row no wider than this, nearly every vector has an edge in it. Looking for clear and opaque
/// ones then costs more in wrong guesses than it saves.
const NARROW: usize = 40;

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
    let mut area = area;
    if width <= NARROW && blend == BlendOp::SourceOver {
        let (stride, len) = (canvas.bounds.width() as usize, width.next_multiple_of(lanes));
        let inside = iota(simd).simd_lt((width + lanes - len) as i32);
        let last = inside.select(S::u32s::splat(simd, u32::MAX), S::u32s::splat(simd, 0));
        let (sources, targets) =
            (texels.from(area.corner() + from), canvas.from(area.corner() + place.origin));
        let (mut read, mut written) = (0, 0);
        // The last row's last vector may have no room to hang over.
        while area.y0 < area.y1
            && let (Some(row), Some(target)) =
                (sources.get(read..read + len), targets.get_mut(written..written + len))
        {
            let ((row, row_end), (target, target_end)) =
                (row.split_at(len - lanes), target.split_at_mut(len - lanes));
            for (target, source) in target.chunks_exact_mut(lanes).zip(row.chunks_exact(lanes)) {
                over(simd, target, shown::<S, PLAIN>(simd, source, recolor, alpha));
            }
            over(simd, target_end, shown::<S, PLAIN>(simd, row_end, recolor, alpha) & last);
            (read, written, area.y0) = (read + texels.width, written + stride, area.y0 + 1);
        }
    }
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
