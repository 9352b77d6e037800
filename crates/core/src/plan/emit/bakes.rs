//! Drawing by way of a bake.

use super::passes::Mix;
use super::{Emitter, Unit};
use crate::backend::Recolor;
use crate::cache::{Life, Slot};
use crate::digest::Digest;
use crate::resolve::{Body, ResolvedInk};

impl Emitter<'_> {
    #[inline]
    pub(super) fn copy_bake(&mut self, unit: &Unit<'_>) {
        let stored = unit.choice.stored.unwrap_or_else(|| {
            let key = unit.choice.key(unit.item);
            let made = self.cached(key).map(|entry| entry.slot);
            made.unwrap_or_else(|| self.bake(unit, key)).corner()
        });
        self.stats.copied += u32::from(!self.baking);
        let mix = Mix {
            alpha: if unit.choice.faded { 1.0 } else { unit.item.alpha },
            ..unit.item.into()
        };
        self.push_copy(stored, unit.choice.region, unit.area, Recolor::None, mix);
    }

    /// Draws a unit's body on its own, unblended, and caches that at `key`.
    fn bake(&mut self, unit: &Unit<'_>, key: Digest) -> Slot {
        let (index, region) = (unit.indices.start, unit.choice.region);
        let life = if unit.choice.keep { Life::Kept } else { Life::Passing };
        let outer = std::mem::replace(&mut self.baking, true);
        let rendered = self.offscreen(region, life, |this| match unit.item.body {
            _ if unit.choice.faded => {
                this.draw(index, Mix { alpha: unit.item.alpha, ..Mix::PLAIN }, region)
            }
            Body::Layer { recolor: Recolor::None, .. } => this.content(index, region),
            _ => this.draw(index, Mix::PLAIN, region),
        });
        self.baking = outer;
        self.stats.baked += 1;
        self.keep(key, rendered, life).debt = unit.choice.bake;

        let resolved = self.job.resolved;
        for item in &resolved.items[unit.indices.clone()] {
            let cel = match item.body {
                Body::Sprite(sprite) => sprite.cel,
                Body::Outline(index) => match resolved.outlines[index as usize].ink {
                    ResolvedInk::Pattern(cel, ..) => cel,
                    _ => continue,
                },
                _ => continue,
            };
            self.cache.depend(key, &resolved.images[cel.image as usize]);
        }
        rendered.slot
    }
}
