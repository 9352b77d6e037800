//! Rasterising a run of particles here, to send as one image.

use prebake_raster::{Canvas, Isa, Placement, Texels};

use super::{Emitter, Unit};
use crate::backend::{PixelPoint, PixelRect, Recolor, SMALLEST_CIRCLE};
use crate::cache::{Lifetime, SlotKind};
use crate::resolve::{Body, Mix};

/// A transparent canvas over `area`, in a buffer that is reused.
pub fn blank(pixels: &mut Vec<u32>, area: PixelRect) -> Canvas<'_> {
    pixels.clear();
    pixels.resize(area.area() as usize, 0);
    Canvas::new(pixels, area, Isa::best())
}

impl Emitter<'_> {
    pub(super) fn rasterize_run(&mut self, run: &Unit<'_>) {
        let super::Buffers { pixels, masks, .. } = &mut *self.buffers;
        let mut canvas = blank(pixels, run.area);
        for item in &self.job.resolved.items[run.indices.clone()] {
            let Body::Circle { center, radius, color } = item.body else { continue };
            let place = Placement {
                area: item.area,
                origin: item.ink.corner(),
                alpha: item.alpha,
                blend: item.blend,
            };
            if radius >= SMALLEST_CIRCLE {
                canvas.circle(&place, [center.x, center.y], radius, color.to_premultiplied());
            } else {
                masks.disc(center.wide(), radius.into(), item.ink - place.origin);
                let mask = Texels { values: &masks.levels, width: item.ink.width() as usize };
                canvas.fill_masked(&place, color.to_premultiplied(), mask, PixelPoint::ZERO);
            }
        }
        let data = self.plan.stage(bytemuck::cast_slice(pixels));
        let slot = self.upload(run.area.size(), SlotKind::Pixels, Lifetime::Transient, data);
        self.push_copy(
            slot.corner(),
            run.area,
            run.area,
            Recolor::None,
            Mix { alpha: 1.0, blend: run.item.blend },
        );
        if !self.baking {
            self.stats.direct += run.choice.run.items;
            self.stats.rasterized += run.choice.run.items;
        }
    }
}
