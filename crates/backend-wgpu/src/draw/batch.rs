//! Sorts a plan's operations into as few draw calls as painter's order allows.

use std::ops::Range;

use prebake_core::Color;
use prebake_core::backend::{Brush, Draw, Format, Op, PixelRect, Plan, Target};

use super::bindings::{Reads, TextureSet};
use super::instance::{Instance, Slots};
use super::overlap::{Cells, Overlaps};
use super::pipelines::Blending;

/// How many of the latest batches an operation may join, which bounds the search.
const LOOK_BACK: usize = 16;

/// One draw call.
#[derive(Debug)]
pub(super) struct Batch {
    pub blending: Blending,
    /// Whether it needs the dearer shader, which has gradients, patterns and blurs.
    pub inked: bool,
    pub textures: TextureSet,
    pub instances: Range<u32>,
}

/// Adjacent passes to one target, which share a render pass.
#[derive(Debug)]
pub(super) struct RenderPass {
    pub target: Target,
    /// The colour that the whole target starts from, unless it keeps its pixels.
    pub clear: Option<Color>,
    pub batches: Range<usize>,
}

/// A plan as draw calls over one stream of instances. Its buffers are reused.
#[derive(Debug, Default)]
pub(super) struct Batcher {
    pub passes: Vec<RenderPass>,
    pub batches: Vec<Batch>,
    pub instances: Vec<Instance>,
    /// The batch of each instance.
    homes: Vec<u32>,
    spare: Vec<Instance>,
    overlaps: Overlaps,
    cells: Cells,
}

impl Batcher {
    /// Replaces the contents with `plan`. Targets that have no size are left out.
    pub fn fill(&mut self, plan: &Plan, size_of: impl Fn(Target) -> Option<(u32, u32)>) {
        self.passes.clear();
        self.batches.clear();
        self.instances.clear();
        self.homes.clear();
        for passes in plan.passes.chunk_by(|a, b| a.target == b.target) {
            let target = passes[0].target;
            let Some((width, height)) = size_of(target) else { continue };
            let first = self.batches.len();
            let mut clear = None;
            self.overlaps.start(width, height);
            self.cells.start();
            for pass in passes {
                for op in plan.ops(pass) {
                    match op.draw {
                        Draw::Clear(color)
                            if self.batches.len() == first
                                && op.area == PixelRect::sized(width, height) =>
                        {
                            clear = Some(color);
                        }
                        _ => self.push(op, plan, first, [width as u16, height as u16]),
                    }
                }
            }
            if clear.is_some() || self.batches.len() > first {
                self.passes.push(RenderPass { target, clear, batches: first..self.batches.len() });
            }
        }
        self.gather();
    }

    #[inline]
    fn push(&mut self, op: &Op, plan: &Plan, first: usize, target_size: [u16; 2]) {
        let (texture, brush) = match op.draw {
            Draw::Copy { texture, .. } => (Some((texture, Format::Rgba)), None),
            Draw::Sprite(ref sprite) => (Some((sprite.texture, Format::Rgba)), None),
            Draw::Convolve(ref it) => (Some((it.texture, Format::Rgba)), None),
            Draw::Mask { texture, brush, .. } => (Some((texture, Format::Alpha)), Some(brush)),
            Draw::Rect(_, brush) => (None, Some(brush)),
            _ => (None, None),
        };
        let (inked, tile) = match brush {
            None | Some(Brush::Solid(_)) => (matches!(op.draw, Draw::Convolve(_)), None),
            Some(Brush::Gradient(_)) => (true, None),
            Some(Brush::Pattern(index)) => {
                (true, Some((plan.patterns[index as usize].texture, Format::Rgba)))
            }
        };
        // Inside the loop, the compiler would hoist every kind's arithmetic out of it, and do it all.
        let instance = Instance::new(op, plan, target_size);
        for &blending in Blending::steps(op) {
            let (home, slots) = self.place(op.area, blending, [texture, tile], first);
            let batch = &mut self.batches[home];
            batch.inked |= inked;
            batch.instances.end += 1;
            self.homes.push(home as u32);
            self.instances.push(instance.reading(slots));
        }
    }

    /// Finds the earliest batch, from `first` on, that can take a draw and that runs no sooner than
    /// anything it overlaps. So additive draws all over a frame still share one call.
    #[inline]
    fn place(
        &mut self,
        area: PixelRect,
        blending: Blending,
        textures: Reads,
        first: usize,
    ) -> (usize, Slots) {
        let opens_with_clears =
            self.batches.get(first).is_none_or(|batch| batch.blending == Blending::Replace);
        let mut home =
            if opens_with_clears && self.cells.is_fresh(area, blending == Blending::Replace) {
                first
            } else {
                let oldest = self.batches.len().saturating_sub(LOOK_BACK);
                (first + self.overlaps.latest(area)).max(oldest)
            };
        loop {
            if home == self.batches.len() {
                let textures = TextureSet::EMPTY;
                self.batches.push(Batch { blending, inked: false, textures, instances: 0..0 });
            }
            let batch = &mut self.batches[home];
            if batch.blending == blending
                && let Some(slots) = batch.textures.admit(textures)
            {
                self.overlaps.mark(area, home - first);
                return (home, slots);
            }
            home += 1;
        }
    }

    /// Brings each batch's instances together, and turns its count into their range.
    fn gather(&mut self) {
        let in_order = self.batches.len() == 1 || self.homes.is_sorted();
        let mut start = 0;
        for batch in &mut self.batches {
            let count = batch.instances.end;
            batch.instances = start..if in_order { start + count } else { start };
            start += count;
        }
        if !in_order {
            self.spare.resize(self.instances.len(), Instance::default());
            for (instance, &home) in self.instances.iter().zip(&self.homes) {
                let range = &mut self.batches[home as usize].instances;
                self.spare[range.end as usize] = *instance;
                range.end += 1;
            }
            std::mem::swap(&mut self.instances, &mut self.spare);
        }
    }
}
