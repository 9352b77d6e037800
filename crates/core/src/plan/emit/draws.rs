//! Drawing directly.

use super::{Emitter, Lowering};
use crate::backend::{Brush, Draw, HostAction, PixelRect};
use crate::resolve::{Body, HostClip, HostForm, HostItem, Mix};
use crate::stats::Dropped;

impl Emitter<'_> {
    /// Draws the body of the item at `index` over `area`, which lies within its ink.
    #[inline]
    pub(super) fn draw(&mut self, index: usize, mix: Mix, area: PixelRect) {
        let item = &self.job.resolved.items[index];
        let draw = match item.body {
            Body::Rect(rect, color) => Draw::Rect(rect, Brush::Solid(color)),
            Body::Quad(transform, color) => Draw::Quad(transform, color),
            Body::Circle { center, radius, color }
                if radius >= self.job.abilities.smallest_circle =>
            {
                Draw::Circle { center, radius, color }
            }
            Body::Host(HostItem { token, transform, .. }) => {
                Draw::Host { action: HostAction::Draw, token, transform }
            }
            Body::Group { clip: None, .. } => return self.content(index, area),
            Body::Group { clip: Some(HostClip { token, transform, .. }), .. } => {
                let op = |action| Draw::Host { action, token, transform };
                self.push(op(HostAction::Clip), item.ink, area, Mix::PLAIN);
                self.clips += 1;
                self.content(index, area);
                self.clips -= 1;
                return self.push(op(HostAction::Unclip), item.ink, area, Mix::PLAIN);
            }
            Body::Sprite(_)
            | Body::Batch(_)
            | Body::Outline(_)
            | Body::Circle { .. }
            | Body::Layer { .. }
            | Body::Filtered { .. }
            | Body::BoxShadow(..) => {
                return match self.job.lowering {
                    Some(Lowering { lower, .. }) => lower(self, index, mix, area),
                    None => self.stats.count(Dropped::Unavailable, 1),
                };
            }
        };
        self.push(draw, item.ink, area, mix);
        self.stats.direct += u32::from(!self.baking);
        // A clip spares the platform the work of blending the transparent margin.
        if let Body::Host(HostItem { form: HostForm::Image { trimmed: true, .. }, .. }) = item.body
            && let Some(op) = self.buffers.stack.last_mut()
        {
            op.cut = true;
        }
    }
}
