//! Composing in memory. A software canvas charges microseconds for its smallest call, so a long run of
//! draws is cheaper to make with core's own executor, and send as one image.
//!
//! ```text
//! never seen before ── drawn by core ───────────────────┐
//!                                                       ├─> run ─> one image
//! repeating ── drawn by the platform ─> read ─> stamp ──┘
//! ```
//!
//! What repeats is stamped from the platform's own pixels, even if core could draw it. It then looks
//! the same in a run and out of one.
//!
//! Units are priced both ways ([`members`]), parted into [`runs`], and given their [`stamps`].

mod ink;
mod members;
mod runs;
mod stamps;

use members::{Member, Way};
use prebake_raster::Executor;
pub use runs::Run;
pub use stamps::Cell;

use super::decide::Decisions;
use super::emit::{Buffers, Emitter, Output};
use super::{Job, Planner, Purpose, Reason, Redraw, Unit, Units};
use crate::backend::{Abilities, Backend, CostProfile, PixelRect, Plan};
use crate::cache::Cache;
use crate::cache::policy::{FORGOTTEN_FRAMES, STAMP_QUARTERS};
use crate::digest::{Digest, Map};
use crate::resolve::Body;
use crate::{Background, Cost, Error, Stats, Strategy};

/// A run must save this many nanoseconds. Less is within the error of the prices, and would give every
/// small canvas a second target.
const LEAST_GAIN: f32 = 150_000.0;
/// The nanoseconds of a frame that may gain enough to be worth a download.
const LEAST_FETCHED_FOR: f32 = 1_000_000.0;
/// The platform's calls must cost this many of core's, or there is nothing to gain.
const DEAR_CALL: f32 = 2.0;
/// The pixels of the largest target that gets a copy in memory: twice 4K.
const LARGEST_TARGET: u64 = 1 << 24;

/// The way to this folder, and through it to the executor and the stroker. A program that never names
/// [`Self::LINKED`] has no runs, and is a quarter smaller.
#[derive(Clone, Copy)]
pub struct Composing {
    pub(super) choose: Choose,
    pub(super) send: fn(&mut Emitter<'_>, u32),
    pub(super) member: fn(&mut Emitter<'_>, &Unit<'_>, PixelRect),
}

/// Chooses a way for every item, runs included, and makes the stamps. It is given the items' price.
type Choose = fn(&mut Planner, &Job<'_>, f32, &mut dyn Backend, &mut Stats) -> Result<(), Error>;

impl Composing {
    pub const LINKED: Self = Self {
        choose,
        send: |emitter, run| emitter.send_run(run),
        member: |emitter, unit, view| emitter.member(unit, view),
    };
}

fn choose(
    planner: &mut Planner,
    job: &Job<'_>,
    price: f32,
    backend: &mut dyn Backend,
    stats: &mut Stats,
) -> Result<(), Error> {
    let Planner { cache, decisions, composer, buffers, plan, .. } = planner;
    composer.memory.execute()?;
    let composes = Composer::is_promising(job, price);
    loop {
        let stamps = (composes && composer.is_active()).then_some(&mut composer.memory.cache);
        decisions.choose_all(job, cache, stamps);
        composer.runs.clear();
        if !composes {
            return Ok(());
        }
        composer.find_runs(job, decisions, cache);
        let made = composer.make_stamps(job, &mut |cells, size| {
            let execute = &mut |plan: &Plan| backend.execute(plan);
            let output = Output { execute, redraw: Redraw::All, stats, composer: None };
            let emitter = Emitter::new(*job, &decisions.choices, cache, plan, buffers, output);
            let page = emitter.emit_page(cells, size)?;
            cache.store.release(page);
            Ok(backend.read_page(page.texture))
        })?;
        if let Some(baked) = made {
            stats.baked += baked;
            return Ok(());
        }
        // No more stamps will be made, so this comes round only once.
        decisions.begin(job, cache);
    }
}

/// The runs of a plan, and all that draws them.
#[derive(Debug, Default)]
pub struct Composer {
    pub runs: Vec<Run>,
    pub memory: Memory,
    /// The frames since the last that had a run, if there has been one.
    idle: Option<u32>,
    /// The frames for which no stamp is counted on, after one found no room.
    crowded: u32,
    /// A read has failed or been falsified, so nothing more is stamped.
    is_blind: bool,
    /// Those of one pass.
    members: Vec<Member>,
    /// The layers and clips that are still to be looked into, each with what is seen of it.
    passes: Vec<(usize, PixelRect)>,
    finder: runs::Finder,
    /// The stamps to make.
    cells: Vec<Cell>,
    counted: Map<Digest, ()>,
}

/// What a renderer has for its backend, over again for core's executor.
#[derive(Debug, Default)]
pub struct Memory {
    /// Stamps, and what a list's draws need: images, mips and masks.
    pub cache: Cache,
    pub plan: Plan,
    pub buffers: Buffers,
    pub executor: Option<Executor>,
    /// Whether the executor's target holds all of the last frame.
    pub holds_frame: bool,
}

impl Composer {
    pub fn begin_frame(&mut self, budget: usize, target_pixels: u64) {
        self.idle = self.idle.map(|frames| frames + 1).filter(|&it| it < FORGOTTEN_FRAMES);
        if self.idle.is_none()
            && self.memory.executor.is_some()
            && self.memory.cache.store.bytes() == 0
        {
            self.forget();
        }
        self.crowded = self.crowded.saturating_sub(1);
        let cache = &mut self.memory.cache;
        cache.adapt_to(&Abilities::SOFTWARE);
        cache.begin_frame(budget / 4 * STAMP_QUARTERS);
        cache.sightings.begin_frame(target_pixels);
    }

    /// Gives up every stamp, and the target.
    pub fn forget(&mut self) {
        self.memory.cache.forget(false);
        self.memory.plan.clear();
        self.cells.clear();
        (self.memory.executor, self.memory.holds_frame, self.idle) = (None, false, None);
    }

    /// Whether to look for runs in a job whose draws have this `price` on the platform.
    pub fn is_promising(job: &Job<'_>, price: f32) -> bool {
        let CostProfile { copy, circle, software_circle, .. } = job.profile;
        job.options.runs
            && job.options.strategy == Strategy::Auto
            && job.abilities.takes_runs
            && matches!(job.purpose, Purpose::Frame { .. } | Purpose::Survey { .. })
            && job.bounds.area() <= LARGEST_TARGET
            && copy.per_call.max(circle.per_call) > software_circle.per_call * DEAR_CALL
            && price * job.purpose.weight() > LEAST_GAIN
    }

    /// The same, for a program that would first have to fetch the code.
    pub fn is_worth_fetching(job: &Job<'_>, price: f32) -> bool {
        job.profile.is_pixel_bound()
            && Self::is_promising(job, price * (LEAST_GAIN / LEAST_FETCHED_FOR))
    }

    /// Whether there are runs in this frame or the last, and so are likely to be again.
    fn is_active(&self) -> bool {
        self.idle.is_some_and(|frames| frames <= 1)
    }

    /// Turns into runs the stretches that are cheaper so than as chosen.
    fn find_runs(&mut self, job: &Job<'_>, decisions: &mut Decisions, cache: &mut Cache) {
        let (profile, items) = (costs_in_memory(job.profile), &job.resolved.items);
        let may_stamp = job.abilities.reads_pages
            && job.options.bake_budget_ms > 0.0
            && !self.is_blind
            && self.crowded == 0;
        let pricer = members::Pricer { job, in_memory: &job_in_memory(job, &profile), may_stamp };
        let (mut next, is_active) = (Some((0..items.len(), job.bounds)), self.is_active());
        while let Some((range, view)) = next {
            let leads = range.start == 0 && matches!(job.background, Background::Clear(_));
            let Self { members, memory, .. } = self;
            members.clear();
            let mut start = range.start;
            while let Some(unit) =
                Units::between(items, &decisions.choices, start..range.end, view).next()
            {
                let (index, area) = (unit.indices.start, unit.area);
                start = unit.indices.end;
                let choice = &mut decisions.choices[index];
                members.push(pricer.member(index, area, choice, [cache, &mut memory.cache]));
            }

            self.finder.find(job, &self.members, leads, is_active);
            for index in 0..self.finder.found.len() {
                self.admit(job, decisions, self.finder.found[index].clone());
            }

            for &Member { index, area, is_taken, .. } in &self.members {
                let (index, item) = (index as usize, &items[index as usize]);
                if is_taken {
                    continue;
                }
                if decisions.choices[index].reason == Reason::Stamped {
                    decisions.choose_again(job, cache, index, view);
                } else if matches!(item.body, Body::Group { .. } | Body::Layer { .. })
                    && !decisions.choices[index].reason.is_baked()
                {
                    self.passes.push((index, area));
                }
            }
            next = self.passes.pop().map(|(index, area)| (items[index].inside(index), area));
        }
        if !self.runs.is_empty() && matches!(job.purpose, Purpose::Frame { .. }) {
            self.idle = Some(0);
        }
    }

    /// Makes a run of `stretch`, unless its stamps would take too long. Then it makes some of those.
    fn admit(&mut self, job: &Job<'_>, decisions: &mut Decisions, stretch: runs::Stretch) {
        let members = stretch.members.clone();
        let is_sample = matches!(job.purpose, Purpose::Survey { .. });
        if !is_sample && !self.order_stamps(job, decisions, members.clone(), stretch.sending) {
            return;
        }
        let (members, items) = (&mut self.members[members], &job.resolved.items);
        let (share, run) = (stretch.sending / members.len() as f32, self.runs.len() as u32);
        let (first, mut end) = (members[0].index as usize, 0);
        for member in members {
            let index = member.index as usize;
            let choice = &mut decisions.choices[index];
            let is_drawn = member.way == Way::Drawn || (member.way == Way::Wanted && !is_sample);
            choice.reason = if is_drawn { Reason::Rasterized } else { Reason::Stamped };
            let price = match (is_drawn, is_sample) {
                (true, _) => member.drawn,
                (false, true) => member.price,
                (false, false) => member.copy,
            };
            (choice.run, choice.in_run, choice.faded) = (run, price + share, false);
            choice.run_leads = stretch.leads;
            (member.is_taken, end) = (true, items[index].inside(index).end);
            for inner in &mut decisions.choices[index + 1..end] {
                if inner.reason == Reason::Baked {
                    inner.reason = Reason::InsideBake;
                }
            }
        }
        let runs::Stretch { area, leads, .. } = stretch;
        self.runs.push(Run { items: first..end, area, leads });
    }

    /// Whether one run has the background and every one of a frame's `units`.
    pub fn takes_all(&self, units: Units<'_>) -> bool {
        matches!(&self.runs[..], [run] if run.leads && Units { next: run.items.end, ..units }.next().is_none())
    }
}

impl Memory {
    /// Has an executor ready, with a target of the job's size.
    pub fn prepare(&mut self, job: &Job<'_>) -> Result<(), Error> {
        let (width, height) = job.bounds.size();
        match &mut self.executor {
            Some(executor) if executor.size() == (width, height) => {}
            Some(executor) => {
                executor.resize(width, height)?;
                self.holds_frame = false;
            }
            None => {
                let start = job.lowering.map_or(Executor::of_flat_draws as _, |it| it.executor);
                self.executor.insert(start(width, height)?).set_threads(1);
            }
        }
        Ok(())
    }

    /// Runs the plan, which frees what the cache has given up.
    fn execute(&mut self) -> Result<(), Error> {
        let Some(executor) = &mut self.executor else { return Ok(()) };
        self.cache.store.hand_over_frees(&mut self.plan);
        let outcome = executor.execute(&self.plan);
        self.plan.clear();
        outcome.map(drop)
    }

    /// Has its own cache and the platform's hold `bytes` at most between them.
    pub fn trim_with(&mut self, platform: &mut Cache, bytes: usize) {
        self.cache.trim(bytes / 4 * STAMP_QUARTERS);
        platform.trim(bytes.saturating_sub(self.cache.store.bytes()));
    }
}

/// `job`, for core's executor, which has these `costs`.
pub fn job_in_memory<'a>(job: &Job<'a>, costs: &'a CostProfile) -> Job<'a> {
    Job { abilities: Abilities::SOFTWARE, profile: costs, purpose: Purpose::Run, ..*job }
}

/// The `software` profile, at the speed that `platform` has found for core's circle kernel.
pub fn costs_in_memory(platform: &CostProfile) -> CostProfile {
    let (mut profile, here) = (CostProfile::SOFTWARE, platform.software_circle);
    let usual = profile.software_circle;
    let scale = |cost: &mut Cost| {
        cost.per_call *= here.per_call / usual.per_call;
        cost.per_pixel *= here.per_pixel / usual.per_pixel;
    };
    scale(&mut profile.coverage);
    profile.costs_mut().into_iter().for_each(|(_, cost)| scale(cost));
    profile
}
