//! The third stage: from items to a [`Plan`]. This settles *how* things are drawn.
//!
//! Items are priced ([`price`]), each is given a way ([`decide`], [`runs`]), what has not changed
//! is found ([`damage`]), and the rest becomes operations ([`emit`]).

mod damage;
mod decide;
mod emit;
mod explain;
mod ledger;
mod price;
mod reason;
mod route;
mod runs;
mod saving;
mod spans;

use std::ops::Range;

use damage::{Damage, Redraw};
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
use crate::record::Tables;
use crate::resolve::{Body, Item, Resolved};
use crate::{Background, Error, Options, Stats};

/// What every step of planning reads.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub resolved: &'a Resolved,
    pub tables: &'a Tables,
    /// Given with a list, and not with a host's draws.
    pub lowering: Option<Lowering>,
    pub options: &'a Options,
    pub abilities: Abilities,
    pub profile: &'a CostProfile,
    pub background: Background,
    /// The whole target.
    pub bounds: PixelRect,
    pub purpose: Purpose,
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
}

/// The planner's memory and buffers.
#[derive(Debug, Default)]
pub(crate) struct Planner {
    pub cache: Cache,
    decisions: Decisions,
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
        self.cache.begin_frame(options.cache_budget);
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
        let deferred = self.decisions.decide(job, &mut self.cache);
        let choices = &self.decisions.choices[..];
        let units = Units { items: &job.resolved.items, choices, next: 0, bounds: job.bounds };
        let redraw = match (job.purpose, job.background) {
            (Purpose::Frame { intact }, Background::Clear(color))
                if job.options.tracks_damage() =>
            {
                self.damage.compare(job, units.clone(), color, intact)
            }
            (Purpose::Frame { .. }, _) => self.damage.forget(),
            _ => Redraw::All,
        };
        let saving = match job.resolved.is_hosted {
            true => Saving::of(&job, choices, redraw, self.decisions.spent),
            false => Saving::default(),
        };
        if matches!(job.purpose, Purpose::Survey { .. }) {
            return Ok(Planned { painted: None, deferred, saving });
        }
        let output = Output { backend, redraw, stats };
        let emitter =
            Emitter::new(job, choices, &mut self.cache, &mut self.plan, &mut self.buffers, output);
        let painted = emitter.emit(units)?;
        Ok(Planned { painted, deferred, saving })
    }

    /// The decisions of the last plan, which was made from `resolved`.
    pub fn explain(&self, resolved: &Resolved, tables: &Tables) -> Explanation {
        Explanation::new(resolved, &self.decisions.choices, tables)
    }

    /// Forgets the target's pixels and every texture, or all but those of surfaces.
    pub fn forget(&mut self, keep_surfaces: bool) {
        self.cache.forget(keep_surfaces);
        self.damage.forget();
        self.plan.clear();
    }

    /// Has the backend free what has been forgotten, ahead of a plan that needs the memory.
    pub fn free_now(&mut self, backend: &mut dyn Backend) -> Result<(), Error> {
        self.cache.store.hand_over_frees(&mut self.plan);
        let freed = backend.execute(&self.plan);
        self.plan.clear();
        freed.map(|_| ())
    }
}

/// What lands on the target in one piece: a draw, a bake, a layer or a run.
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
        Self { items: &items[..items[index].inside(index).end], choices, next: index + 1, bounds }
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
            if matches!(item.body, Body::Group { clip: None, .. }) && !choice.reason.is_baked() {
                continue;
            }
            let (followers, area) = match choice.reason {
                Reason::Rasterized => (choice.run.items as usize - 1, choice.run.bounds),
                _ => (item.descendants(), item.area),
            };
            self.next += followers;
            let area = area.intersect(self.bounds);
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
