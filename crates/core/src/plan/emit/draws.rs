//! Drawing directly.

use super::Emitter;
use super::passes::Mix;
use crate::backend::{Draw, HostAction, Ink, PixelRect, SpriteOp};
use crate::cache::Life;
use crate::host::HOST_ONLY;
use crate::plan::price;
use crate::resolve::{Body, Fit, HostClip, HostForm, HostItem, Outline, SpriteItem};
use crate::stats::Dropped;

impl Emitter<'_> {
    /// Draws the body of the item at `index` over `area`, which lies within its ink.
    #[inline]
    pub(super) fn draw(&mut self, index: usize, mix: Mix, area: PixelRect) {
        let resolved = self.job.resolved;
        let item = &resolved.items[index];
        let plain = |this: &mut Self, draw: Draw| {
            this.push(draw, item.ink, area, mix);
            Ok(())
        };
        let outcome = match &item.body {
            Body::Sprite(_) | Body::Outline(_) | Body::Layer { .. } if HOST_ONLY => {
                Err(Dropped::Unavailable)
            }
            Body::Rect(rect, color) => plain(self, Draw::Rect(*rect, Ink::Solid(*color))),
            Body::Quad(transform, color) => plain(self, Draw::Quad(*transform, *color)),
            &Body::Circle { center, radius, color }
                if !HOST_ONLY && radius < self.job.abilities.smallest_circle =>
            {
                self.outline(&Outline::disc(center, radius, color), item.ink, area, mix)
            }
            &Body::Circle { center, radius, color } => {
                plain(self, Draw::Circle { center, radius, color })
            }
            &Body::Host(HostItem { token, transform, form, .. }) => {
                self.push(
                    Draw::Host { action: HostAction::Draw, token, transform },
                    item.ink,
                    area,
                    mix,
                );
                // A clip spares the platform the work of blending the transparent margin.
                if let (HostForm::Image { trimmed: true, .. }, Some(op)) =
                    (form, self.buffers.stack.last_mut())
                {
                    op.cut = true;
                }
                Ok(())
            }
            Body::Sprite(sprite) => self.sprite(sprite, item.ink, area, mix),
            Body::Outline(outline) => {
                self.outline(&resolved.outlines[*outline as usize], item.ink, area, mix)
            }
            Body::Group { clip: None, .. } => return self.content(index, area),
            &Body::Group { clip: Some(HostClip { token, transform, .. }), .. } => {
                let op = |action| Draw::Host { action, token, transform };
                self.push(op(HostAction::Clip), item.ink, area, Mix::PLAIN);
                self.content(index, area);
                return self.push(op(HostAction::Unclip), item.ink, area, Mix::PLAIN);
            }
            Body::Layer { recolor, .. } => {
                let sheet = self.offscreen(area, Life::Passing, |this| this.content(index, area));
                return self.push_copy(sheet.slot.corner(), area, area, *recolor, mix);
            }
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
        let SpriteItem { cel, source, transform, fit, sampling, recolor } = *sprite;
        let filtered = fit != Fit::Aligned;
        let (texture, texels) = self.cel(cel, filtered && !self.job.abilities.clamps_sources)?;
        let op = SpriteOp { texture, texels, source, transform, sampling, recolor };
        let draw = match fit {
            Fit::Aligned => Draw::Copy { texture, from: texels.corner(), recolor },
            Fit::Mirrored if price::unmirrors(&self.job, sprite) => {
                Draw::Sprite(self.unmirrored(cel, op))
            }
            _ => Draw::Sprite(op),
        };
        self.push(draw, ink, area, mix);
        Ok(())
    }
}
