//! Blurs and shadows: each pixel of the content is spread over its neighbours.

use std::collections::BTreeMap;

use kurbo::{Affine, Vec2};
use prebake_core::inspect::{Command, Effects, Recolor, Shadow};
use prebake_core::{Blend, Color};

use super::sheet::Texel;
use super::{Painter, Sheet, composite, outline, stretch};

/// A Gaussian is followed for so many deviations.
const REACH: f64 = 4.0;

impl Painter<'_> {
    pub(super) fn layer(
        &self,
        commands: &[Command],
        recolor: Recolor,
        effects: Effects,
        place: Affine,
    ) -> Vec<Texel> {
        let linear = place.with_translation(Vec2::ZERO);
        let Shadow { color, offset, .. } = effects.shadow.unwrap_or(Shadow {
            color: Color::TRANSPARENT,
            blur: 0.0,
            offset: (0.0, 0.0).into(),
        });
        let offset = ((linear * outline::point(offset)).to_vec2() * 16.0).round() / 16.0;
        let deviations = [effects.blur, effects.shadow_blur()].map(f64::from);
        // What lies off the sheet may cast onto it.
        let margin =
            (deviations[0].max(deviations[1]) * stretch(place) * REACH + offset.hypot()).ceil();
        let size = (self.size.0 + 2 * margin as u32, self.size.1 + 2 * margin as u32);
        let mut content =
            Painter { size, ..*self }.alone(commands, place.then_translate(Vec2::splat(margin)));
        content.texels.iter_mut().for_each(|texel| *texel = texel.recolored(recolor));

        let spread = |deviation: f64, offset: Vec2| {
            self.spread(&content, margin as i32, &kernel(linear.pre_scale(deviation), offset))
        };
        let blurred = spread(deviations[0], Vec2::ZERO);
        if color.a == 0.0 {
            return blurred.texels;
        }
        let (mut sheet, flat) =
            (spread(deviations[1], offset), Recolor::Flat([color.r, color.g, color.b]));
        sheet.texels.iter_mut().for_each(|texel| *texel = texel.recolored(flat).faded(color.a));
        composite(&mut sheet, blurred.texels, 1.0, Blend::SourceOver, None);
        sheet.texels
    }

    fn spread(&self, content: &Sheet, margin: i32, kernel: &[((i32, i32), f32)]) -> Sheet {
        let mut sheet = Sheet::filled(self.size, Color::TRANSPARENT);
        let inked =
            content.texels.iter().enumerate().filter(|(_, texel)| **texel != Texel::default());
        for (index, texel) in inked {
            let (x, y) =
                ((index % content.width) as i32 - margin, (index / content.width) as i32 - margin);
            for &((right, down), weight) in kernel {
                let (x, y) = ((x + right) as usize, (y + down) as usize);
                if x < sheet.width && y < sheet.height {
                    sheet.texels[y * sheet.width + x].accumulate(texel, weight);
                }
            }
        }
        let reached = sheet.texels.iter_mut().filter(|texel| **texel != Texel::default());
        reached.for_each(|texel| texel.history.blurs += f32::from(kernel.len() > 1));
        sheet
    }
}

/// The share of a pixel that lands on each neighbour, under the Gaussian that `shape` makes of the standard one.
///
/// A fraction of `offset` shares that between two pixels. Sharing blurs too, so the Gaussian is that much narrower.
fn kernel(shape: Affine, offset: Vec2) -> Vec<((i32, i32), f32)> {
    let ([a, b, c, d, ..], (whole, part)) =
        (shape.as_coeffs(), (offset.floor(), offset - offset.floor()));
    let variance = |own: f64, part: f64| (own - part * (1.0 - part)).max(0.0);
    let (across, down) =
        (variance(a * a + c * c, part.x).sqrt(), variance(b * b + d * d, part.y).sqrt());
    let lean = if down > 0.0 { ((a * b + c * d) / down).clamp(-across, across) } else { 0.0 };
    let shape =
        Affine::new([(across * across - lean * lean).sqrt(), 0.0, lean, down, whole.x, whole.y]);

    // The Gaussian, as a fine grid of points.
    let count =
        if across + down > 0.0 { (across.max(down) * 6.0).max(50.0) * REACH } else { 1.0 } as i32;
    let places = (-count..count).map(|step| (f64::from(step) + 0.5) * REACH / f64::from(count));
    let points: Vec<_> = places.map(|at| (at, (-at * at / 2.0).exp())).collect();
    let total: f64 = points.iter().map(|(_, density)| density).sum();
    let mut shares = BTreeMap::new();
    for &(v, row) in &points {
        let pixel = |&(u, _): &(f64, f64)| (shape * kurbo::Point::new(u, v)).round();
        for alike in points.chunk_by(|a, b| pixel(a) == pixel(b)) {
            let (at, share) =
                (pixel(&alike[0]), alike.iter().map(|it| it.1).sum::<f64>() * row / total / total);
            for (right, wide) in [(0, 1.0 - part.x), (1, part.x)] {
                for (down, high) in [(0, 1.0 - part.y), (1, part.y)] {
                    *shares.entry((at.x as i32 + right, at.y as i32 + down)).or_insert(0.0) +=
                        share * wide * high;
                }
            }
        }
    }
    shares
        .into_iter()
        .filter(|(_, share)| *share > 0.0)
        .map(|(at, share)| (at, share as f32))
        .collect()
}
