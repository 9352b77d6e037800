//! Passes and uploads: how operations and pixels get into textures.

use super::{Emitter, Purpose, Redraw};
use crate::Color;
use crate::backend::{
    BlendOp, Brush, Draw, Op, Pass, PathStyle, PixelPoint, PixelRect, Plan, Recolor, Span, Target,
    TextureId, Upload, UploadData,
};
use crate::cache::{Entry, Lifetime, Slot, SlotKind};
use crate::digest::Digest;
use crate::resolve::{Mix, wide_rect};

/// A texture region, and the stage of this plan after which it can be read.
#[derive(Clone, Copy, Debug)]
pub struct Rendered {
    pub slot: Slot,
    pub stage: u32,
}

/// A pass into a texture, whose operations are still being made.
#[derive(Debug)]
pub struct OpenPass {
    /// Where they start on the stack.
    mark: usize,
    region: PixelRect,
    kind: SlotKind,
    /// It has one already if an earlier plan drew a part of it.
    slot: Option<Slot>,
}

pub fn clear(area: PixelRect, color: Color) -> Op {
    Op {
        area,
        cut: false,
        origin: area.corner(),
        alpha: 1.0,
        blend: BlendOp::SourceOver,
        draw: Draw::Clear(color),
    }
}

impl Emitter<'_> {
    /// Adds `draw`, whose shape lies in `ink`, over the `area` of it that is wanted.
    #[inline(always)]
    pub(super) fn push(&mut self, draw: Draw, ink: PixelRect, area: PixelRect, mix: Mix) {
        let op = Op {
            area: ink,
            cut: false,
            origin: ink.corner(),
            alpha: mix.alpha,
            blend: mix.blend,
            draw,
        };
        self.buffers.stack.push(if area == ink { op } else { within(op, area) });
    }

    /// Copies the pixels of `region`, which start at `from` in `texture`.
    #[inline]
    pub(super) fn push_copy(
        &mut self,
        (texture, from): (TextureId, PixelPoint),
        region: PixelRect,
        area: PixelRect,
        recolor: Recolor,
        mix: Mix,
    ) {
        self.push(Draw::Copy { texture, from, recolor }, region, area, mix);
    }

    /// Runs `content` as a pass into a new slot that stands for `region`, for the open pass to read.
    pub(super) fn offscreen(
        &mut self,
        region: PixelRect,
        lifetime: Lifetime,
        content: impl FnOnce(&mut Self),
    ) -> Rendered {
        self.offscreen_in(SlotKind::Rendered, region, lifetime, content)
    }

    /// The same, in a slot of `kind`.
    pub(super) fn offscreen_in(
        &mut self,
        kind: SlotKind,
        region: PixelRect,
        lifetime: Lifetime,
        content: impl FnOnce(&mut Self),
    ) -> Rendered {
        self.pass(
            OpenPass { mark: self.buffers.stack.len(), region, kind, slot: None },
            lifetime,
            content,
        )
    }

    /// The same, in a `cell` of a page that outlives the plan.
    pub(super) fn onto(&mut self, cell: Slot, region: PixelRect, content: impl FnOnce(&mut Self)) {
        let (mark, kind) = (self.buffers.stack.len(), SlotKind::Page);
        self.pass(OpenPass { mark, region, kind, slot: Some(cell) }, Lifetime::Surface, content);
    }

    fn pass(
        &mut self,
        pass: OpenPass,
        lifetime: Lifetime,
        content: impl FnOnce(&mut Self),
    ) -> Rendered {
        let (outer, region, kind) = (std::mem::take(&mut self.stage), pass.region, pass.kind);
        self.buffers.open.push(pass);
        content(self);
        self.end_pass(outer, region, kind, lifetime)
    }

    /// `outer` is the stage that the pass around it had reached.
    fn end_pass(
        &mut self,
        outer: u32,
        region: PixelRect,
        kind: SlotKind,
        lifetime: Lifetime,
    ) -> Rendered {
        let stage = self.stage + 1;
        self.stage = outer.max(stage);

        let Self { buffers, cache, plan, .. } = self;
        let (mark, slot) = buffers.open.pop().map_or((0, None), |pass| (pass.mark, pass.slot));
        let slot = match slot {
            Some(slot) => cache.store.settle(slot, lifetime),
            None => {
                buffers.read.clear();
                buffers
                    .read
                    .extend(buffers.stack[mark..].iter().filter_map(|op| texture_read(op, plan)));
                let is_read = |page| buffers.read.contains(&page);
                cache.store.allocate(region.size(), kind, lifetime, is_read, plan)
            }
        };
        add_pass(plan, buffers.stack.drain(mark..), region, slot, stage);
        Rendered { slot, stage }
    }

    /// Adds what the open passes hold so far to the plan, so that it can be run.
    pub(super) fn suspend_passes(&mut self) {
        let Self { buffers, cache, plan, .. } = self;
        for pass in buffers.open.iter_mut().rev() {
            let mark = std::mem::take(&mut pass.mark);
            if mark < buffers.stack.len() {
                let allocate = || cache.store.allocate_open(pass.region.size(), pass.kind, plan);
                let slot = pass.slot.get_or_insert_with(allocate);
                add_pass(plan, buffers.stack.drain(mark..), pass.region, *slot, u32::MAX - 1);
                slot.needs_clear = false;
            }
        }
    }

    /// The entry at `key`, for the open pass to read.
    #[inline]
    pub(super) fn cached(&mut self, key: Digest) -> Option<&mut Entry> {
        let entry = self.cache.get(key)?;
        if entry.stage.0 == self.buffers.plan_number {
            self.stage = self.stage.max(entry.stage.1);
        }
        Some(entry)
    }

    /// Caches the result of a pass.
    pub(super) fn keep(
        &mut self,
        key: Digest,
        rendered: Rendered,
        lifetime: Lifetime,
    ) -> &mut Entry {
        let entry = self.cache.insert(key, rendered.slot, lifetime);
        entry.stage = (self.buffers.plan_number, rendered.stage);
        entry.pinned = matches!(self.job.purpose, Purpose::Prewarm);
        entry
    }

    /// Counts a sighting of pixels that take `effort` nanoseconds to make, and says whether making them
    /// again has cost as much as a texture of their own would.
    pub(super) fn has_repaid(&mut self, key: Digest, effort: f32) -> bool {
        let before = self.cache.sightings.see(key) as f32;
        let repaid = before > 0.0 && before * effort >= self.job.profile.bake.per_call;
        repaid || matches!(self.job.purpose, Purpose::Prewarm)
    }

    /// Puts `data` in a new slot.
    pub(super) fn upload(
        &mut self,
        size: (u32, u32),
        kind: SlotKind,
        lifetime: Lifetime,
        data: UploadData,
    ) -> Slot {
        let slot = self.cache.store.allocate(size, kind, lifetime, |_| false, self.plan);
        self.plan.uploads.push(Upload { texture: slot.texture, area: slot.area, data });
        slot
    }

    /// Turns what is on the stack into the plan's last pass, and lets go of what only it needed.
    pub(super) fn close_plan(&mut self) {
        let Self { ref mut plan, ref mut buffers, target, redraw, .. } = *self;
        plan.passes.sort_unstable_by_key(|pass| (pass.stage, pass.target, pass.ops.range().start));
        let first = plan.ops.len();
        let dirty = match (redraw, self.job.purpose) {
            // What has moved is in memory, and the platform is sent all of it.
            (Redraw::Moved(..), Purpose::Frame { .. }) => None,
            _ => redraw.dirty(),
        };
        match dirty {
            _ if matches!(self.job.purpose, Purpose::Prewarm) => {}
            None if first == 0 => std::mem::swap(&mut plan.ops, &mut buffers.stack),
            None => plan.ops.append(&mut buffers.stack),
            Some(dirty) => {
                for op in &buffers.stack {
                    dirty.pieces(op.area, |piece| plan.ops.push(within(*op, piece)));
                }
            }
        }
        buffers.stack.clear();
        if plan.ops.len() > first {
            plan.passes.push(Pass {
                target,
                ops: Span::new(first..plan.ops.len()),
                stage: u32::MAX,
            });
        }
        let areas = plan.ops.iter().map(|op| op.area).chain(plan.puts.iter().map(|put| put.area));
        self.stats.pixels += areas.map(|area| area.area()).sum::<u64>();
        self.stage = 0;
        self.cache.end_plan();
    }
}

/// Adds a pass of `ops`, which draw `region`, into `slot`.
fn add_pass(
    plan: &mut Plan,
    ops: impl Iterator<Item = Op>,
    region: PixelRect,
    slot: Slot,
    stage: u32,
) {
    let (first, shift) = (plan.ops.len(), slot.area.corner() - region.corner());
    if slot.needs_clear {
        plan.ops.push(clear(slot.area, Color::TRANSPARENT));
    }
    plan.ops.extend(ops.map(|op| op.moved(shift)));
    let (target, ops) = (Target::Texture(slot.texture), Span::new(first..plan.ops.len()));
    plan.passes.push(Pass { target, ops, stage });
}

/// The part of `op` in `area`. What fills its area needs no clip to fill less.
#[inline]
pub fn within(op: Op, area: PixelRect) -> Op {
    match op.draw {
        Draw::Clear(_) | Draw::Copy { .. } | Draw::Mask { .. } | Draw::Fill { .. } => {
            Op { area, ..op }
        }
        Draw::Rect(rect, brush) if rect.wide().contains_rect(wide_rect(area - op.origin)) => {
            Op { area, cut: false, draw: whole(area, op.origin, brush), ..op }
        }
        _ => Op { area, cut: op.cut || area != op.area, ..op },
    }
}

/// A fill of all of `area`, for an operation at `origin`.
#[inline]
pub fn whole(area: PixelRect, origin: PixelPoint, brush: Brush) -> Draw {
    Draw::Rect(crate::Rect::narrow(wide_rect(area - origin)), brush)
}

/// The texture that `op` reads colour from.
fn texture_read(op: &Op, plan: &Plan) -> Option<TextureId> {
    match op.draw {
        Draw::Copy { texture, .. } => Some(texture),
        Draw::Sprite(sprite) => Some(sprite.texture),
        Draw::Convolve(convolution) => Some(convolution.texture),
        Draw::Rect(_, Brush::Pattern(index))
        | Draw::Fill { brush: Brush::Pattern(index), .. }
        | Draw::Mask { brush: Brush::Pattern(index), .. }
        | Draw::Path { style: PathStyle::Fill(_, Brush::Pattern(index)), .. } => {
            Some(plan.patterns[index as usize].texture)
        }
        _ => None,
    }
}
