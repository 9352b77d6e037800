//! From units to operations, passes and uploads.
//!
//! Operations are made in device space, on a stack. A pass into a texture takes its own off the
//! top once they are all known, since only then can it be given a page that none of them reads.

mod ahead;
mod bakes;
mod draws;
mod lists;
mod masks;
mod mips;
mod outlines;
mod passes;
mod software;
mod windows;

pub use lists::Lowering;

use super::{Choice, Job, Purpose, Reason, Redraw, Unit, Units};
use crate::backend::{Backend, Brush, Op, PixelRect, Plan, Target};
use crate::cache::policy::LEAST_TRANSIENT_BYTES;
use crate::cache::{Cache, Lifetime, Slot, SlotKind};
use crate::resolve::Mix;
use crate::{Background, Error, Stats};

/// Enough to tell the overlay's colours apart, and still see the picture.
const OVERLAY_ALPHA: f32 = 0.35;

/// Memory that is reused from frame to frame.
#[derive(Debug, Default)]
pub struct Buffers {
    /// The operations of every open pass, innermost last.
    stack: Vec<Op>,
    /// The open passes into textures, innermost last.
    open: Vec<passes::OpenPass>,
    /// The textures that the pass being closed reads.
    read: Vec<crate::backend::TextureId>,
    /// Counts the plans made.
    plan_number: u32,
    ahead: ahead::Ahead,
    curves: kurbo::BezPath,
    masks: prebake_vector::mask::Rasterizer,
    pixels: Vec<u32>,
}

/// Where plans go.
pub struct Output<'a> {
    pub backend: &'a mut dyn Backend,
    /// The part of the target that they are to draw.
    pub redraw: Redraw<'a>,
    pub stats: &'a mut Stats,
}

pub struct Emitter<'a> {
    job: Job<'a>,
    choices: &'a [Choice],
    cache: &'a mut Cache,
    plan: &'a mut Plan,
    buffers: &'a mut Buffers,
    backend: &'a mut dyn Backend,
    target: Target,
    redraw: Redraw<'a>,
    stats: &'a mut Stats,
    /// The backend's first error. No plan is run after it.
    failure: Option<Error>,
    /// The host's clips that are open. They do not last from one plan to the next.
    clips: u32,
    /// The latest stage whose result the open pass reads.
    stage: u32,
    /// Whether the open pass is part of a bake.
    baking: bool,
}

impl<'a> Emitter<'a> {
    pub fn new(
        job: Job<'a>,
        choices: &'a [Choice],
        cache: &'a mut Cache,
        plan: &'a mut Plan,
        buffers: &'a mut Buffers,
        Output { backend, redraw, stats }: Output<'a>,
    ) -> Self {
        buffers.open.clear();
        buffers.stack.clear();
        buffers.plan_number = buffers.plan_number.wrapping_add(1).max(1);
        let (target, failure, clips, stage, baking) = (Target::Main, None, 0, 0, false);
        Self {
            job,
            choices,
            cache,
            plan,
            buffers,
            backend,
            target,
            redraw,
            stats,
            failure,
            clips,
            stage,
            baking,
        }
    }

    /// Has the backend draw `units`. After a paint, returns the surface's slot.
    pub fn emit(mut self, units: Units<'_>) -> Result<Option<Slot>, Error> {
        let Job { bounds, purpose, background, options, .. } = self.job;
        let surface = match purpose {
            Purpose::Paint(None) => Some(self.cache.store.allocate(
                bounds.size(),
                SlotKind::Rendered,
                Lifetime::Surface,
                |_| false,
                self.plan,
            )),
            Purpose::Paint(slot) => slot,
            _ => None,
        };
        self.target = surface.map_or(Target::Main, |slot| Target::Texture(slot.texture));
        if let (Background::Clear(color), false) = (background, bounds.is_empty()) {
            self.buffers.stack.push(passes::clear(bounds, color.clamped()));
        }
        if let Some(lowering) = self.job.lowering {
            (lowering.prepare)(&mut self);
        }
        for unit in units.clone() {
            if matches!(self.redraw, Redraw::Only(dirty) if !dirty.meets(unit.area)) {
                self.stats.unchanged += unit.choice.run.items.max(1);
                continue;
            }
            self.bound_memory();
            self.unit(&unit, bounds);
        }
        if matches!(purpose, Purpose::Prewarm) {
            self.bake_all();
        }
        if options.overlay && surface.is_none() {
            units.for_each(|unit| self.wash(&unit));
        }
        self.close_plan();
        if surface.is_none() {
            self.cache.trim(options.cache_budget);
        }
        self.plan.ends_frame = matches!(purpose, Purpose::Frame { .. });
        self.execute();
        self.failure.map_or(Ok(surface), Err)
    }

    /// Runs the plan so far, if what only it needs has grown too large.
    #[inline]
    fn bound_memory(&mut self) {
        let budget = self.job.options.cache_budget;
        let geometry = size_of_val(&self.plan.edges[..]) + size_of_val(&self.plan.segments[..]);
        let allowed = budget.max(LEAST_TRANSIENT_BYTES);
        if self.cache.store.transient_bytes() + geometry > allowed && self.clips == 0 {
            self.suspend_passes();
            self.close_plan();
            self.cache.store.drop_spares(budget.saturating_add(allowed));
            self.execute();
        }
    }

    /// Adds one unit to the open pass, whose target covers `view`.
    #[inline]
    fn unit(&mut self, unit: &Unit<'_>, view: PixelRect) {
        match unit.choice.reason {
            Reason::Cached | Reason::Baked => self.copy_bake(unit),
            Reason::Rasterized => self.rasterize_run(unit),
            _ => self.draw(unit.indices.start, unit.item.into(), unit.item.area.intersect(view)),
        }
    }

    /// Adds what is inside the group or layer at `index` to the open pass.
    fn content(&mut self, index: usize, view: PixelRect) {
        for unit in Units::inside(&self.job.resolved.items, self.choices, index, view) {
            self.unit(&unit, view);
            self.bound_memory();
        }
    }

    /// Colours a unit by the way that it was drawn.
    fn wash(&mut self, unit: &Unit<'_>) {
        let brush = Brush::Solid(unit.choice.reason.overlay_color());
        let mix = Mix { alpha: OVERLAY_ALPHA, ..Mix::PLAIN };
        self.push(passes::whole(unit.area, unit.area.corner(), brush), unit.area, unit.area, mix);
    }

    fn execute(&mut self) {
        self.cache.store.hand_over_frees(self.plan);
        if self.failure.is_none() {
            match self.backend.execute(self.plan) {
                Ok(calls) => self.stats.calls += calls,
                Err(error) => self.failure = Some(error),
            }
        }
        self.plan.clear();
        self.buffers.plan_number = self.buffers.plan_number.wrapping_add(1).max(1);
    }
}
