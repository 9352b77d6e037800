//! Drawing the bodies that only a list has: sprites, outlines, layers and effects.

use prebake_raster::Executor;

use super::Emitter;
use crate::Error;
use crate::backend::{Draw, PixelRect, SpriteOp, TextureId};
use crate::cache::{Cache, Lifetime};
use crate::plan::{Job, price};
use crate::resolve::{Batch, Body, Filter, Fit, Item, Mix, Outline, SpriteItem};
use crate::stats::Dropped;

/// The way to this file, and through it to images, masks, strokes, glyphs and blurs.
///
/// A job is given it by whoever resolved a list. A program that only has host draws never names
/// [`Self::OF_LISTS`], so its linker drops all of that: a quarter of the drop-in's download.
#[derive(Clone, Copy)]
pub struct Lowering {
    pub(super) prepare: fn(&mut Emitter<'_>),
    pub(super) lower: fn(&mut Emitter<'_>, usize, Mix, PixelRect),
    /// The price of drawing an outline or an effect directly, given the part seen.
    pub price: fn(&Job<'_>, &Item, PixelRect) -> f32,
    /// See [`Filter::source_of`].
    pub source_of: fn(&Filter, PixelRect) -> PixelRect,
    /// What making an outline's coverage would add to this frame, given its ink and the part seen.
    pub price_coverage: fn(&Job<'_>, &Cache, &Outline, PixelRect, PixelRect) -> f32,
    /// Starts an executor for runs, with a target of some width and height.
    pub executor: fn(u32, u32) -> Result<Executor, Error>,
}

impl Lowering {
    pub const OF_LISTS: Self = Self {
        prepare: |emitter| emitter.trace_ahead(),
        lower: |emitter, index, mix, area| emitter.lower(index, mix, area),
        price: price::lowered,
        source_of: Filter::source_of,
        price_coverage: super::masks::price_unless_kept,
        executor: Executor::new,
    };
}

impl Emitter<'_> {
    #[inline]
    fn lower(&mut self, index: usize, mix: Mix, area: PixelRect) {
        let resolved = self.job.resolved;
        let item = &resolved.items[index];
        let outcome = match &item.body {
            Body::Sprite(sprite) => self.sprite(sprite, item.ink, area, mix),
            Body::Batch(batch) => return self.batch(batch, area, mix),
            Body::Outline(outline) => {
                self.outline(&resolved.outlines[*outline as usize], item.ink, area, mix)
            }
            &Body::Circle { center, radius, color } => {
                self.outline(&Outline::disc(center, radius, color), item.ink, area, mix)
            }
            Body::Layer { recolor, .. } => {
                let sheet =
                    self.offscreen(area, Lifetime::Transient, |this| this.content(index, area));
                return self.push_copy(sheet.slot.corner(), area, area, *recolor, mix);
            }
            &Body::Filtered { filter, .. } => {
                match self.filtered(index, &resolved.filters[filter as usize], area, mix) {
                    Ok(()) => return,
                    failure => failure,
                }
            }
            Body::BoxShadow(shadow, color) => {
                self.box_shadow(shadow, *color, item.ink, area, mix);
                Ok(())
            }
            _ => Err(Dropped::Unavailable),
        };
        match outcome {
            Ok(()) => self.stats.direct += u32::from(!self.baking),
            Err(why) => self.stats.count(why, 1),
        }
    }

    #[inline]
    fn sprite(
        &mut self,
        sprite: &SpriteItem,
        ink: PixelRect,
        area: PixelRect,
        mix: Mix,
    ) -> Result<(), Dropped> {
        let filtered = sprite.fit != Fit::Aligned;
        let stored = self.mip(sprite.mip, filtered && !self.job.abilities.clamps_sources)?;
        let draw = self.sprite_from(stored, sprite);
        self.push(draw, ink, area, mix);
        Ok(())
    }

    fn batch(&mut self, batch: &Batch, area: PixelRect, mix: Mix) {
        let sprites = batch.sprites.of(&self.job.resolved.batched);
        let stored = match self.mip(batch.mip, !self.job.abilities.clamps_sources) {
            Ok(stored) => stored,
            Err(why) => return self.stats.count(why, sprites.len() as u32),
        };
        for sprite in sprites {
            let area = sprite.ink.intersect(area);
            if !area.is_empty() {
                let draw = self.sprite_from(stored, &batch.single(sprite));
                self.push(draw, sprite.ink, area, Mix { alpha: mix.alpha * sprite.alpha, ..mix });
                self.stats.direct += u32::from(!self.baking);
            }
        }
    }

    /// What draws `sprite`, given where its mip is.
    #[inline(always)]
    fn sprite_from(
        &mut self,
        (texture, texels): (TextureId, PixelRect),
        sprite: &SpriteItem,
    ) -> Draw {
        let SpriteItem { mip, source, transform, fit, sampling, recolor } = *sprite;
        let op = SpriteOp { texture, texels, source, transform, sampling, recolor };
        match fit {
            Fit::Aligned => Draw::Copy { texture, from: texels.corner(), recolor },
            Fit::Mirrored if price::unmirrors(&self.job, sprite) => {
                Draw::Sprite(self.unmirrored(mip, op))
            }
            _ => Draw::Sprite(op),
        }
    }
}
