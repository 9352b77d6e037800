//! Sprites in bulk, as one item for each stretch of them that reads the same texels.
//!
//! They are placed as single sprites are, so no pixel changes. What they are spared is a key, a price,
//! a decision and a cache lookup each.

use super::sprites::{Look, Placed};
use super::{Body, Mip, Mix, Resolver, SpriteItem, State};
use crate::backend::{BlendOp, PixelPoint, PixelRect, Recolor, Span};
use crate::digest::Digest;
use crate::record::{Command, Kind};
use crate::stats::Dropped;
use crate::{Rect, Sampling, Transform};

/// Sprites that are drawn one by one, each with the item's blend. There is at least one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch {
    pub mip: Mip,
    /// In the mip's own pixels.
    pub source: Rect,
    pub sampling: Sampling,
    /// Its part of [`Resolved::batched`](super::Resolved::batched).
    pub sprites: Span,
    /// The sum of their areas.
    pub pixels: f32,
}

/// One sprite of a [`Batch`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batched {
    pub ink: PixelRect,
    pub alpha: f32,
    /// From the unit square to the corner of `ink`.
    transform: Transform,
    recolor: Recolor,
}

impl Batch {
    /// The body that one of its sprites would have had alone.
    #[inline(always)]
    pub fn single(&self, sprite: &Batched) -> SpriteItem {
        let Self { mip, source, sampling, .. } = *self;
        SpriteItem::new(mip, source, sampling, sprite.transform, sprite.recolor)
    }
}

/// A batch that sprites are still being added to.
struct Open {
    look: Look,
    first: usize,
    /// The key takes positions from here, so that it is the same wherever the batch lies.
    anchor: PixelPoint,
    ink: PixelRect,
    pixels: u64,
    key: Digest,
}

impl Open {
    fn new(look: &Look, first: usize, ink: PixelRect) -> Self {
        Self {
            look: *look,
            first,
            anchor: ink.corner(),
            ink,
            pixels: 0,
            key: look.key.word(b'B'.into()),
        }
    }

    #[inline(always)]
    fn include(&mut self, &Batched { ink, alpha, transform, recolor }: &Batched, area: PixelRect) {
        let at = ink.corner() - self.anchor;
        self.key = self.key.ints(at.x, at.y).floats(&transform.0).recolor(recolor).pair(alpha, 0.0);
        (self.ink, self.pixels) = (self.ink.union(ink), self.pixels + area.area());
    }
}

impl Resolver<'_> {
    /// Resolves a `command` that draws sprites of this `size` in bulk, under no cut.
    pub(super) fn batch(
        &mut self,
        command: &Command,
        size: [f32; 2],
        blend: BlendOp,
        outer: &State<'_>,
    ) {
        let (state, mut open) = (&self.state_of(command, outer), None::<Open>);
        for instance in self.tables.instances(command.bulk) {
            let single = command.instance(instance, size);
            let Kind::Sprite(sprite) = &single.kind else { return };
            let first = self.out.batched.len();
            let placed = match single.alpha {
                _ if self.is_plainly_out_of_sight(&single, outer) => Err(Dropped::Culled),
                alpha if !alpha.is_finite() => Err(Dropped::NotFinite),
                alpha if alpha <= 0.0 => Err(Dropped::Culled),
                _ => self.place_sprite(sprite, state),
            };
            let Placed { ink, area, transform, look } = match placed {
                Ok(placed) => placed,
                Err(why) => {
                    self.stats.count(why, 1);
                    continue;
                }
            };
            let batch = match &mut open {
                Some(batch) if batch.look.key == look.key => batch,
                _ => {
                    let next = Open::new(look, first, ink);
                    self.close_batch(open.take(), blend, state);
                    open.insert(next)
                }
            };
            let sprite =
                Batched { ink, alpha: single.alpha.min(1.0), transform, recolor: sprite.recolor };
            batch.include(&sprite, area);
            self.out.batched.push(sprite);
        }
        self.close_batch(open, blend, state);
    }

    fn close_batch(&mut self, open: Option<Open>, blend: BlendOp, state: &State<'_>) {
        let Some(Open { look, first, ink, pixels, key, .. }) = open else { return };
        let Look { mip, source, sampling, .. } = look;
        let (sprites, pixels) = (Span::new(first..self.out.batched.len()), pixels as f32);
        let body = Body::Batch(Batch { mip, source, sampling, sprites, pixels });
        self.add(ink, ink.intersect(state.clip), key, body, state, Mix { alpha: 1.0, blend });
    }
}
