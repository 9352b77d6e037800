//! Drawing by way of a bake.

use super::{Emitter, Job, Reason, Unit};
use crate::backend::{PixelRect, Recolor};
use crate::cache::{Cache, Lifetime, Slot, SlotKind};
use crate::digest::Digest;
use crate::resolve::{Body, Mix, ResolvedBrush};

impl Emitter<'_> {
    #[inline(always)]
    pub(super) fn copy_bake(&mut self, unit: &Unit<'_>) {
        let stored = unit.choice.stored.unwrap_or_else(|| self.baked(unit).corner());
        self.stats.copied += u32::from(!self.baking);
        let mix = Mix {
            alpha: if unit.choice.faded { 1.0 } else { unit.item.alpha },
            ..unit.item.into()
        };
        self.push_copy(stored, unit.choice.region, unit.area, Recolor::None, mix);
    }

    /// Makes every bake that was chosen, at any depth, and copies none.
    pub(super) fn bake_all(&mut self) {
        let items = self.job.resolved.items.iter().zip(self.choices).enumerate();
        for (index, (item, choice)) in items.filter(|(_, (_, it))| it.reason == Reason::Baked) {
            let indices = index..item.inside(index).end;
            self.baked(&Unit { item, choice, indices, area: choice.region });
        }
    }

    /// The bake of a unit, which an earlier one of this plan may have made.
    fn baked(&mut self, unit: &Unit<'_>) -> Slot {
        let key = unit.choice.key(unit.item);
        let made = self.cached(key).map(|entry| entry.slot);
        made.unwrap_or_else(|| self.bake(unit, key))
    }

    /// Draws a unit's body on its own, unblended, and caches that at `key`.
    fn bake(&mut self, unit: &Unit<'_>, key: Digest) -> Slot {
        let (index, region) = (unit.indices.start, unit.choice.region);
        let lifetime = if unit.choice.keep { Lifetime::Kept } else { Lifetime::Transient };
        let outer = std::mem::replace(&mut self.baking, true);
        let abilities = self.job.abilities;
        let apart = abilities.atlas_side.is_some() && !abilities.clamps_sources;
        let kind = if apart { SlotKind::Bakes } else { SlotKind::Rendered };
        let rendered = self.offscreen_in(kind, region, lifetime, |this| match unit.choice.faded {
            true => this.draw(index, Mix { alpha: unit.item.alpha, ..Mix::PLAIN }, region),
            false => this.draw_alone(index, region),
        });
        self.baking = outer;
        self.stats.baked += 1;
        self.keep(key, rendered, lifetime).debt = unit.choice.bake;
        depend_on_images(&self.job, self.cache, key, index);
        rendered.slot
    }

    /// Draws the body of the item at `index` on a transparent pass of its own.
    pub(super) fn draw_alone(&mut self, index: usize, region: PixelRect) {
        match self.job.resolved.items[index].body {
            Body::Layer { recolor: Recolor::None, .. } => self.content(index, region),
            _ => self.draw(index, Mix::PLAIN, region),
        }
    }
}

/// Ties the entry at `key` to the images that the item at `index` shows.
pub fn depend_on_images(
    Job { resolved, .. }: &Job<'_>,
    cache: &mut Cache,
    key: Digest,
    index: usize,
) {
    for item in &resolved.items[index..resolved.items[index].inside(index).end] {
        let mip = match item.body {
            Body::Sprite(sprite) => sprite.mip,
            Body::Batch(batch) => batch.mip,
            Body::Outline(index) => match resolved.outlines[index as usize].brush {
                ResolvedBrush::Pattern(mip, ..) => mip,
                _ => continue,
            },
            _ => continue,
        };
        cache.depend(key, &resolved.images[mip.image as usize]);
    }
}
