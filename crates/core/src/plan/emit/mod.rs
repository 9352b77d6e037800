//! From units to operations, passes and uploads.
//!
//! Operations are made in device space, on a stack. A pass into a texture takes its own off the
//! top once they are all known, since only then can it be given a page that none of them reads.

mod ahead;
mod bakes;
mod clips;
mod draws;
mod filters;
mod lists;
mod masks;
mod mips;
mod outlines;
mod passes;
mod runs;
mod traced;
mod windows;

pub use bakes::depend_on_images;
pub use lists::Lowering;

use super::compose::Composer;
use super::{Choice, Job, Purpose, Reason, Redraw, Unit, Units};
use crate::backend::{Brush, Op, PixelRect, Plan, Target};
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
    /// For each texture that is a stamp, boxes that hold all its ink.
    pub stamp_inks: Vec<Vec<PixelRect>>,
}

/// Where plans go.
pub struct Output<'a> {
    /// Runs one, and says how many calls that made on the platform.
    pub execute: &'a mut dyn FnMut(&Plan) -> Result<u32, Error>,
    /// The part of the target that they are to draw.
    pub redraw: Redraw<'a>,
    pub stats: &'a mut Stats,
    /// What draws its runs. With none, their members are drawn directly.
    pub composer: Option<&'a mut Composer>,
}

pub struct Emitter<'a> {
    job: Job<'a>,
    choices: &'a [Choice],
    cache: &'a mut Cache,
    plan: &'a mut Plan,
    buffers: &'a mut Buffers,
    execute: &'a mut dyn FnMut(&Plan) -> Result<u32, Error>,
    composer: Option<&'a mut Composer>,
    /// The number of the last run that was sent.
    last_run: Option<u32>,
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
        Output { execute, redraw, stats, composer }: Output<'a>,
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
            execute,
            composer,
            last_run: None,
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
        let dirty = self.redraw.dirty();
        let first_run = self.composer.as_ref().and_then(|composer| composer.runs.first());
        if let Some(composing) =
            self.job.composing.filter(|_| first_run.is_some_and(|run| run.leads))
        {
            if !matches!(self.redraw, Redraw::Only(dirty) if !dirty.meets(bounds)) {
                (composing.send)(&mut self, 0);
            }
        } else if let (Background::Clear(color), false) = (background, bounds.is_empty()) {
            self.buffers.stack.push(passes::clear(bounds, color.clamped()));
        }
        if let Some(lowering) = self.job.lowering {
            (lowering.prepare)(&mut self);
        }
        for unit in units.clone() {
            if dirty.is_some_and(|dirty| !dirty.meets(unit.area)) {
                self.stats.unchanged += 1;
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
        if let (None, Some(composer)) = (surface, &mut self.composer) {
            composer.memory.trim_with(self.cache, options.cache_budget);
        }
        self.plan.ends_frame = matches!(purpose, Purpose::Frame { .. });
        self.execute();
        self.failure.map_or(Ok(surface), Err)
    }

    /// Runs the plan so far, if what only it needs has grown too large.
    #[inline(always)]
    fn bound_memory(&mut self) {
        let budget = self.job.options.cache_budget;
        let geometry = size_of_val(&self.plan.edges[..]) + size_of_val(&self.plan.segments[..]);
        let allowed = budget.max(LEAST_TRANSIENT_BYTES);
        if self.cache.store.transient_bytes() + geometry > allowed && self.clips == 0 {
            self.run_early(budget.saturating_add(allowed));
        }
    }

    #[cold]
    fn run_early(&mut self, bytes_to_keep: usize) {
        self.suspend_passes();
        self.close_plan();
        self.cache.store.drop_spares(bytes_to_keep);
        self.execute();
    }

    /// Adds one unit to the open pass, whose target covers `view`.
    #[inline]
    fn unit(&mut self, unit: &Unit<'_>, view: PixelRect) {
        match (unit.choice.reason, self.job.composing) {
            (_, Some(it)) if matches!(self.job.purpose, Purpose::Run) => {
                (it.member)(self, unit, view)
            }
            (Reason::Cached | Reason::Baked, _) => self.copy_bake(unit),
            (reason, Some(it)) if reason.is_in_run() && self.composer.is_some() => {
                if self.last_run != Some(unit.choice.run) {
                    (it.send)(self, unit.choice.run);
                }
            }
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
            match (self.execute)(self.plan) {
                Ok(calls) => self.stats.calls += calls,
                Err(error) => self.failure = Some(error),
            }
        }
        self.plan.clear();
        self.buffers.plan_number = self.buffers.plan_number.wrapping_add(1).max(1);
    }
}
