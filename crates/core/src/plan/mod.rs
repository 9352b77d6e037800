//! The third stage: from items to a [`Plan`]. This settles *how* things are drawn.
//!
//! Items are priced ([`price`]), each is given a way ([`decide`], [`compose`]), what has not changed
//! is found ([`damage`]), and the rest becomes operations ([`emit`]).

mod compose;
mod damage;
mod decide;
mod emit;
mod explain;
mod ledger;
mod pan;
mod price;
mod reason;
mod route;
mod saving;
mod spans;

use std::ops::Range;

use compose::Composer;
pub(crate) use compose::Composing;
use damage::{Damage, LastFrame, Redraw, note_reused};
pub(crate) use decide::no_sprite_gains_by_a_bake;
use decide::{Choice, Decisions};
pub(crate) use emit::Lowering;
use emit::{Buffers, Emitter, Output};
pub use explain::{Decision, DrawKind, Explanation};
pub use price::stroked_pixels;
pub use reason::Reason;
pub use saving::Saving;

use crate::backend::{Abilities, Backend, CostProfile, PixelRect, Plan};
use crate::cache::policy::{ALWAYS_WHOLE_PIXELS, WHOLE_PER_SEEN};
use crate::cache::{Cache, Slot};
use crate::host::Tracer;
use crate::record::Tables;
use crate::resolve::{Body, Item, Outline, Resolved};
use crate::{Background, Error, Options, Stats};

/// What every step of planning reads.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub resolved: &'a Resolved,
    pub tables: &'a Tables,
    /// Given with a list, and not with a host's draws.
    pub lowering: Option<Lowering>,
    pub composing: Option<Composing>,
    /// Given with a host's draws, and not with a list.
    pub tracer: Option<Tracer<'a>>,
    pub options: &'a Options,
    pub abilities: Abilities,
    pub profile: &'a CostProfile,
    pub background: Background,
    /// The whole target.
    pub bounds: PixelRect,
    pub purpose: Purpose,
}

impl<'a> Job<'a> {
    /// Those that an outline's path, dashes and gradient are in.
    #[inline]
    fn tables_of(&self, outline: &Outline) -> &'a Tables {
        self.resolved.tables(outline.source, self.tables)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    /// A frame for the backend's own target, whose pixels may be `intact` from the frame before.
    Frame { intact: bool },
    /// A paint to a surface, which has this slot if it has been painted before.
    Paint(Option<Slot>),
    /// Bakes alone, as if everything had repeated.
    Prewarm,
    /// Decisions alone, for a sample in which each draw stands for `weight` of the frame's.
    Survey { weight: f32 },
    /// The members of a run, for core's own executor.
    Run,
}

impl Purpose {
    /// How many of the frame's draws each stands for.
    fn weight(self) -> f32 {
        if let Self::Survey { weight } = self { weight } else { 1.0 }
    }
}

/// The planner's memory and buffers.
#[derive(Debug, Default)]
pub(crate) struct Planner {
    pub cache: Cache,
    decisions: Decisions,
    composer: Composer,
    damage: Damage,
    buffers: Buffers,
    plan: Plan,
}

/// What a plan came to.
pub(crate) struct Planned {
    /// The surface's slot, after a paint.
    pub painted: Option<Slot>,
    /// Whether any bake was put off for want of time.
    pub deferred: bool,
    /// It is only reckoned for a host's draws.
    pub saving: Saving,
}

impl Planner {
    /// Starts a frame, whose plans may spend so many milliseconds of predicted cost on bakes.
    pub fn begin_frame(&mut self, options: &Options, bounds: PixelRect, bake_ms: f32) {
        self.composer.begin_frame(options.cache_budget, bounds.area());
        let stamps = self.composer.memory.cache.store.bytes();
        self.cache.begin_frame(options.cache_budget.saturating_sub(stamps));
        self.cache.sightings.begin_frame(bounds.area());
        self.decisions.bake_time = bake_ms * 1e6;
    }

    /// Plans the job, and has `backend` run it.
    pub fn run(
        &mut self,
        job: Job<'_>,
        backend: &mut dyn Backend,
        stats: &mut Stats,
    ) -> Result<Planned, Error> {
        let price = self.decisions.begin(&job, &self.cache);
        match job.composing {
            Some(Composing { choose, .. }) => choose(self, &job, price, backend, stats)?,
            None => self.decisions.choose_all(&job, &mut self.cache, None),
        }
        let Self { cache, decisions, composer, damage, buffers, plan } = self;
        let deferred =
            !matches!(job.purpose, Purpose::Survey { .. }) && decisions.grant(&job, cache);
        let (items, choices) = (&job.resolved.items, &mut decisions.choices);
        let all = 0..items.len();
        let units = Units::between(items, choices, all.clone(), job.bounds);
        let mut redraw = Redraw::All;
        if let Purpose::Frame { intact } = job.purpose {
            let is_composed = job.options.reuse && composer.takes_all(units.clone());
            let was_composed = std::mem::take(&mut composer.memory.holds_frame);
            redraw = match job.background {
                Background::Clear(color) if job.options.tracks_damage() => {
                    let last =
                        LastFrame { intact, may_move: is_composed, is_in_memory: was_composed };
                    damage.compare(job, units, color, last)
                }
                _ => damage.forget(),
            };
            composer.memory.holds_frame = is_composed && (was_composed || redraw.dirty().is_none());
        }
        if let Redraw::Moved(dirty, _) = redraw {
            note_reused(&job, choices, dirty);
        }
        let saving = match job.resolved.is_hosted {
            true => {
                let saving = Saving::of(&job, choices, redraw, decisions.spent);
                let left = saving.plain - saving.hoped;
                let wants_runs = job.composing.is_none() && Composer::is_worth_fetching(&job, left);
                Saving { wants_runs, ..saving }
            }
            false => Saving::default(),
        };
        if matches!(job.purpose, Purpose::Survey { .. }) {
            return Ok(Planned { painted: None, deferred, saving });
        }
        let execute = &mut |plan: &Plan| backend.execute(plan);
        let output = Output { execute, redraw, stats, composer: Some(composer) };
        let emitter = Emitter::new(job, choices, cache, plan, buffers, output);
        let painted = emitter.emit(Units::between(items, choices, all, job.bounds))?;
        Ok(Planned { painted, deferred, saving })
    }

    /// The decisions of the last plan, which was made from `resolved`.
    pub fn explain(&self, resolved: &Resolved, tables: &Tables) -> Explanation {
        Explanation::new(resolved, &self.decisions.choices, tables)
    }

    /// Forgets the target's pixels and every texture, or all but those of surfaces.
    pub fn forget(&mut self, keep_surfaces: bool) {
        self.cache.forget(keep_surfaces);
        self.composer.forget();
        self.damage.forget();
        self.plan.clear();
    }

    /// That of bakes, and that of stamps.
    pub fn caches(&mut self) -> [&mut Cache; 2] {
        [&mut self.cache, &mut self.composer.memory.cache]
    }

    /// Gives up the least recently used until both caches hold `bytes` at most between them.
    pub fn trim(&mut self, bytes: usize) {
        self.composer.memory.trim_with(&mut self.cache, bytes);
    }

    /// Has the backend free what has been forgotten, ahead of a plan that needs the memory.
    pub fn free_now(&mut self, backend: &mut dyn Backend) -> Result<(), Error> {
        self.cache.store.hand_over_frees(&mut self.plan);
        let freed = backend.execute(&self.plan);
        self.plan.clear();
        freed.map(|_| ())
    }
}

/// What lands on the target in one piece: a draw, a bake or a layer.
#[derive(Clone, Debug)]
struct Unit<'a> {
    /// The first of its items, and the way that was chosen for it.
    item: &'a Item,
    choice: &'a Choice,
    indices: Range<usize>,
    /// On the target, and not empty.
    area: PixelRect,
}

/// The units of a frame, in painter's order.
#[derive(Clone)]
struct Units<'a> {
    items: &'a [Item],
    choices: &'a [Choice],
    next: usize,
    bounds: PixelRect,
}

impl<'a> Units<'a> {
    /// The units inside the item at `index`, on a target that covers `bounds`.
    fn inside(items: &'a [Item], choices: &'a [Choice], index: usize, bounds: PixelRect) -> Self {
        Self::between(items, choices, items[index].inside(index), bounds)
    }

    #[inline]
    fn between(
        items: &'a [Item],
        choices: &'a [Choice],
        range: Range<usize>,
        bounds: PixelRect,
    ) -> Self {
        Self { items: &items[..range.end], choices, next: range.start, bounds }
    }
}

impl<'a> Iterator for Units<'a> {
    type Item = Unit<'a>;

    #[inline]
    fn next(&mut self) -> Option<Unit<'a>> {
        loop {
            let (index, item) = (self.next, self.items.get(self.next)?);
            let choice = &self.choices[index];
            self.next += 1;
            let is_whole = || choice.reason.is_baked() || choice.reason.is_in_run();
            if matches!(item.body, Body::Group { clip: None, .. }) && !is_whole() {
                continue;
            }
            self.next += item.descendants();
            let area = item.area.intersect(self.bounds);
            if !area.is_empty() {
                return Some(Unit { item, choice, indices: index..self.next, area });
            }
        }
    }
}

/// The part of `ink` to make pixels for, when `seen` is needed now.
#[inline]
fn region_to_make(ink: PixelRect, seen: PixelRect, abilities: &Abilities) -> PixelRect {
    let fits = ink.width().max(ink.height()) <= abilities.max_texture_side;
    if fits && ink.area() <= (seen.area() * WHOLE_PER_SEEN).max(ALWAYS_WHOLE_PIXELS) {
        ink
    } else {
        seen
    }
}
