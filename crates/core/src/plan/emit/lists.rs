//! Drawing the bodies that only a list has: sprites, outlines and layers.

use prebake_raster::Executor;

use super::Emitter;
use crate::Error;
use crate::backend::{Draw, PixelRect, SpriteOp};
use crate::cache::{Cache, Lifetime};
use crate::plan::{Job, price};
use crate::resolve::{Body, Fit, Mix, Outline, SpriteItem};
use crate::stats::Dropped;

/// The way to this file, and through it to images, masks, strokes and glyphs.
///
/// A job is given it by whoever resolved a list. A program that only has host draws never names
/// [`Self::OF_LISTS`], so its linker drops all of that: a quarter of the drop-in's download.
#[derive(Clone, Copy)]
pub struct Lowering {
    pub(super) prepare: fn(&mut Emitter<'_>),
    pub(super) lower: fn(&mut Emitter<'_>, usize, Mix, PixelRect),
    /// What making an outline's coverage would add to this frame, given its ink and the part seen.
    pub price_coverage: fn(&Job<'_>, &Cache, &Outline, PixelRect, PixelRect) -> f32,
    /// Starts an executor for runs, with a target of some width and height.
    pub executor: fn(u32, u32) -> Result<Executor, Error>,
}

impl Lowering {
    pub const OF_LISTS: Self = Self {
        prepare: |emitter| emitter.trace_ahead(),
        lower: |emitter, index, mix, area| emitter.lower(index, mix, area),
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
        let SpriteItem { mip, source, transform, fit, sampling, recolor } = *sprite;
        let filtered = fit != Fit::Aligned;
        let (texture, texels) = self.mip(mip, filtered && !self.job.abilities.clamps_sources)?;
        let op = SpriteOp { texture, texels, source, transform, sampling, recolor };
        let draw = match fit {
            Fit::Aligned => Draw::Copy { texture, from: texels.corner(), recolor },
            Fit::Mirrored if price::unmirrors(&self.job, sprite) => {
                Draw::Sprite(self.unmirrored(mip, op))
            }
            _ => Draw::Sprite(op),
        };
        self.push(draw, ink, area, mix);
        Ok(())
    }
}
