//! Rings: the strokes of circles.

use fearless_simd::{dispatch, prelude::*};

use super::lanes::{Extremes, clamped, greater, iota, lesser, rounded, scale, splat};
use super::{Canvas, Placement};

/// No part of a pixel is further than this from its centre.
const HALF_DIAGONAL: f32 = 0.71;

impl Canvas<'_> {
    /// Blends a premultiplied colour between two circles, as [`Draw::Ring`](prebake_ops::seam::Draw::Ring) says.
    pub fn ring(&mut self, place: &Placement, center: [f32; 2], radii: [f32; 2], color: [u8; 4]) {
        dispatch!(self.isa.0, simd => ring(simd, self, place, center, radii, color));
    }
}

#[inline(always)]
fn ring<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    [center_x, center_y]: [f32; 2],
    [inner, outer]: [f32; 2],
    color: [u8; 4],
) {
    let Some(area) = canvas.visible(place) else { return };
    let (color, peak) = (splat(simd, color), place.alpha * 255.0);
    for y in area.y0..area.y1 {
        let down = y as f32 + 0.5 - center_y;
        let half_chord = |radius: f32| (radius * radius - down * down).at_least(0.0).sqrt();
        let (reach, hole) = (half_chord(outer + HALF_DIAGONAL), half_chord(inner - HALF_DIAGONAL));
        let column = |across: f32| ((center_x + across) as i32).max(area.x0).min(area.x1);
        let (start, end) = (column(-reach - 0.5), column(reach + 1.5));
        // A hole is skipped only if that saves a vector.
        let spans = match hole > S::u32s::LEN as f32 {
            true => [start..column(1.5 - hole), column(hole - 0.5)..end],
            false => [start..end, end..end],
        };
        for columns in spans {
            let first = columns.start;
            canvas.blend_columns(
                simd,
                place,
                (columns, y),
                #[inline(always)]
                |offset| {
                    let x = (iota(simd) + (first + offset as i32)).to_float::<S::f32s>();
                    let covered = coverage(simd, x + (0.5 - center_x), down, [inner, outer]);
                    scale::<S>(color, rounded::<S>(covered * peak))
                },
            );
        }
    }
}

/// For pixels whose centres are so far `across` and `down` from the ring's.
///
/// Seen along the normal, a pixel's area is spread as a trapezium. What lies inside a tangent is the
/// part of that up to the tangent's `depth`:
///
/// ```text
///       ╱▔▔▔▔▔╲            height = 1 / wide
///      0  narrow  wide  wide + narrow
/// ```
#[inline(always)]
fn coverage<S: Simd>(simd: S, across: S::f32s, down: f32, [inner, outer]: [f32; 2]) -> S::f32s {
    let (one, least) = (S::f32s::splat(simd, 1.0), S::f32s::splat(simd, 1e-3));
    let (across, down) = (across.abs(), S::f32s::splat(simd, down.abs()));
    let distance = greater::<S>((across * across + down * down).sqrt(), least);
    let unit = one / distance;
    let wide = greater::<S>(greater::<S>(across, down) * unit, one * 0.5);
    let narrow = greater::<S>(lesser::<S>(across, down) * unit, least);
    let (span, bend) = (wide + narrow, one * 0.5 / narrow);
    let mut areas = [one; 2];
    for (area, radius) in areas.iter_mut().zip([inner, outer]) {
        let depth = clamped::<S>(span * 0.5 - distance + radius, span);
        let (rising, falling) = (lesser::<S>(depth, narrow), clamped::<S>(depth - wide, span));
        *area = depth - rising + (rising * rising - falling * falling) * bend;
    }
    clamped::<S>((areas[1] - areas[0]) / wide, one)
}
