use fearless_simd::{dispatch, prelude::*};

use super::lanes::{Extremes, clamped, iota, rounded, scale, splat};
use super::solid::Solid;
use super::{Canvas, Placement};
use prebake_ops::PixelPoint;

/// Up to this radius, finding where each row starts costs more than blending the corners.
const PARTICLE_RADIUS: f32 = 24.0;

impl Canvas<'_> {
    /// Blends a disc of a premultiplied colour, with coverage `clamp(radius + 0.5 - distance)`.
    pub fn circle(&mut self, place: &Placement, center: [f32; 2], radius: f32, color: [u8; 4]) {
        if let Some(solid) = Solid::new(place, color).filter(|_| radius <= PARTICLE_RADIUS) {
            dispatch!(self.isa.0, simd => particle(simd, self, place, center, radius, solid));
        } else {
            dispatch!(self.isa.0, simd => circle(simd, self, place, center, radius, color));
        }
    }
}

#[inline(always)]
fn circle<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    [center_x, center_y]: [f32; 2],
    radius: f32,
    color: [u8; 4],
) {
    let Some(area) = canvas.visible(place) else { return };
    let (color, reach, peak) = (splat(simd, color), radius + 0.5, place.alpha * 255.0);
    for y in area.y0..area.y1 {
        let down = y as f32 + 0.5 - center_y;
        // A pixel too wide on each side at most, whichever way the casts round.
        let half_chord = (reach * reach - down * down).at_least(0.0).sqrt();
        let x0 = ((center_x - half_chord - 0.5) as i32).max(area.x0);
        let x1 = ((center_x + half_chord + 0.5) as i32 + 1).min(area.x1);
        canvas.blend_columns(
            simd,
            place,
            (x0..x1, y),
            #[inline(always)]
            |offset| {
                let across =
                    (iota(simd) + (x0 + offset as i32)).to_float::<S::f32s>() + (0.5 - center_x);
                let distance = (across * across + down * down).sqrt();
                let coverage =
                    clamped::<S>(S::f32s::splat(simd, reach) - distance, S::f32s::splat(simd, 1.0));
                scale::<S>(color, rounded::<S>(coverage * peak))
            },
        );
    }
}

/// A small disc. It goes by columns, so that half of each distance is worked out once.
#[inline(always)]
fn particle<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    [center_x, center_y]: [f32; 2],
    radius: f32,
    solid: Solid,
) {
    let Some(area) = canvas.visible(place) else { return };
    let (color, reach) = (splat(simd, solid.color), S::f32s::splat(simd, radius + 0.5));
    let (stride, lanes) = (canvas.bounds.width() as usize, S::u32s::LEN as i32);
    // The rows in which a point so far across lies within so much of the centre.
    let rows_within = |distance: f32, across: f32| {
        let squared = distance * distance - across * across;
        let half = if squared > 0.0 { squared.sqrt() } else { 0.0 };
        let row = |end: f32| (center_y + end + 0.5 - area.y0 as f32) as u32;
        [row(-half), row(half)].map(|row| area.y0 + row.min(area.height()) as i32)
    };
    for x in (area.x0..area.x1).step_by(S::u32s::LEN) {
        let columns = iota(simd) + x;
        let across = columns.to_float::<S::f32s>() + (0.5 - center_x);
        let across = across * across;
        let peak = columns
            .simd_lt(area.x1)
            .select(S::f32s::splat(simd, place.alpha * 256.0), S::f32s::splat(simd, 0.0));

        // Each leaves a margin, so that the bytes do not depend on the width of a vector.
        let half_width = (lanes - 1) as f32 / 2.0;
        let middle = (x as f32 + half_width + 0.5 - center_x).abs();
        let nearest = if middle > half_width { middle - half_width } else { 0.0 };
        let [top, bottom] = rows_within(radius + 0.51, nearest);
        let [inner_top, inner_bottom] =
            rows_within((radius - 0.51).at_least(0.0), middle + half_width);

        let target = canvas.from(PixelPoint::new(x, area.y0) + place.origin);
        let row = |y: i32| (y - area.y0) as usize * stride;
        for rows in [top..inner_top, inner_bottom..bottom] {
            let mut down = S::f32s::splat(simd, rows.start as f32 + 0.5);
            for y in rows {
                let from_center = down - center_y;
                let distance = (across + from_center * from_center).sqrt();
                let weights = rounded::<S>(clamped::<S>((reach - distance) * peak, peak));
                solid.mix(simd, &mut target[row(y)..], weights);
                down += 1.0;
            }
        }
        if place.alpha == 1.0 && x + lanes <= area.x1 {
            for y in inner_top..inner_bottom {
                color.store_slice(&mut target[row(y)..][..S::u32s::LEN]);
            }
        } else {
            let weights = rounded::<S>(peak);
            for y in inner_top..inner_bottom {
                solid.mix(simd, &mut target[row(y)..], weights);
            }
        }
    }
}
