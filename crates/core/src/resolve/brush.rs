//! Gradients and patterns.

use kurbo::{Affine, Vec2};

use super::{ResolvedBrush, Resolver, well_formed};
use crate::backend::{GradientShape, PixelRect};
use crate::digest::Digest;
use crate::record::PaintRecord;
use crate::stats::Dropped;
use crate::{Sampling, Transform};

/// In device pixels. The two differ, so that diagonals lean too.
const GRADIENT_LEAN: Vec2 = Vec2::new(-1.0 / 1024.0, -1.0 / 2500.0);

impl Resolver<'_> {
    /// Places a paint by `space`, which leads to the item's coordinates, and adds it to `key`.
    pub(super) fn brush(
        &self,
        paint: PaintRecord,
        space: Affine,
        key: Digest,
    ) -> Result<(ResolvedBrush, Digest), Dropped> {
        match paint {
            PaintRecord::None => Err(Dropped::Culled),
            PaintRecord::Solid(color) => Ok((ResolvedBrush::Solid(color), key.color(color))),
            PaintRecord::Gradient(index) => {
                let (shape, stops) = self.tables.gradient(index);
                let (numbers, length) = match shape {
                    GradientShape::Linear { from, to } => (
                        [from.x, from.y, to.x, to.y, 0.0],
                        (to.x - from.x).abs() + (to.y - from.y).abs(),
                    ),
                    GradientShape::Radial { center, inner_radius, radius } => {
                        let length =
                            (radius - inner_radius).abs().copysign(radius.min(inner_radius) + 0.0);
                        ([center.x, center.y, inner_radius, radius, 1.0], length)
                    }
                };
                well_formed(numbers, [length, stops.len() as f32])?;
                // A hard stop through pixel centres is a tie, which backends would break differently.
                let transform = narrow(space.then_translate(GRADIENT_LEAN))?;
                let key = key.floats(&numbers).floats(&transform.0);
                let key = stops
                    .iter()
                    .fold(key, |key, stop| key.pair(stop.offset, 0.0).color(stop.color));
                Ok((ResolvedBrush::Gradient(index, transform), key))
            }
            PaintRecord::Pattern(index) => {
                let pattern = self.tables.pattern(index);
                let (width, height) = self.image_size(pattern.image)?;
                let space = space * pattern.transform.wide();
                let [a, b, c, d, ..] = narrow(space)?.wide().as_coeffs();
                let shown = [(a * a + b * b).sqrt(), (c * c + d * d).sqrt()];
                let (mip, _) = self.mip(
                    pattern.image,
                    PixelRect::sized(width, height),
                    shown,
                    pattern.sampling,
                );
                // A reduced tile is stretched over the whole period. Nearest leans past ties, as
                // a sprite does.
                let stretch = |full: u32, reduced: u32| f64::from(full) / f64::from(reduced);
                let lean = if pattern.sampling == Sampling::Nearest { -1.0 / 1024.0 } else { 0.0 };
                let space = space
                    .pre_scale_non_uniform(stretch(width, mip.size.0), stretch(height, mip.size.1));
                let transform = narrow(space.pre_translate(Vec2::splat(lean)))?;
                let key = key
                    .with(mip.digest(self.out.images[mip.image as usize].id))
                    .floats(&transform.0);
                Ok((
                    ResolvedBrush::Pattern(mip, transform, pattern.sampling),
                    key.word(pattern.sampling as u64),
                ))
            }
        }
    }
}

/// `space` in single precision, if it has an inverse there.
fn narrow(space: Affine) -> Result<Transform, Dropped> {
    let transform = Transform::narrow(space);
    well_formed(transform.0, [])?;
    transform.inverse().map(|_| transform).ok_or(Dropped::Degenerate)
}
