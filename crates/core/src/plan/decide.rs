//! To bake or not, by the rule and the numbers of the cache's [policy](crate::cache::policy).
//!
//! The wait is shorter while the [`Ledger`] shows that what has begun to repeat goes on doing so.

use std::ops::Range;

use super::ledger::Ledger;
use super::{Job, Purpose, Reason, price, region_to_make, spans};
use crate::backend::{PixelPoint, PixelRect, Recolor, TextureId};
use crate::cache::Cache;
use crate::cache::policy::{DEAR_FADE, LEAST_SAVING};
use crate::digest::{Digest, Map, sort_by_rank};
use crate::resolve::{Baking, Body, Fit, Item, siblings};
use crate::{Cost, CostProfile, Strategy};

/// The way chosen for one item.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choice {
    pub reason: Reason,
    /// The price of drawing it directly, with its children drawn their cheapest way.
    pub direct: f32,
    /// What drawing it directly adds to that in this frame, for coverage that no mask holds. Only what
    /// repeats is baked, and that has a mask, so this has no say in baking.
    pub coverage: f32,
    /// The price of copying it.
    pub copy: f32,
    /// What making its bake would add to the frame.
    pub bake: f32,
    /// The pixels that its bake holds.
    pub region: PixelRect,
    /// Whether its bake has its alpha in it already.
    pub faded: bool,
    /// Whether its bake is to outlive the frame.
    pub keep: bool,
    /// The frame in which its bake is made.
    pub born: u32,
    /// Where its bake lies, if that was made before this frame's plan.
    pub stored: Option<(TextureId, PixelPoint)>,
    /// The number of the run that it is in, and its price there, with its share of the sending.
    pub run: u32,
    pub in_run: f32,
    /// Whether that run starts from the background. Blending there rounds otherwise than on a transparent one.
    pub run_leads: bool,
    /// Its stamp of `region`, if it has one.
    pub stamp: Option<TextureId>,
}

impl Choice {
    /// The price of the way chosen.
    pub fn price(&self) -> f32 {
        match self.reason {
            Reason::Cached | Reason::Baked => self.copy,
            Reason::Rasterized | Reason::Stamped => self.in_run,
            Reason::Reused => 0.0,
            _ => self.direct + self.coverage,
        }
    }

    /// The cache key of the bake of `item`.
    #[inline]
    pub fn key(&self, item: &Item) -> Digest {
        let key = if self.faded { item.key.pair(item.alpha, 0.0) } else { item.key };
        if self.region == item.ink { key } else { key.region(self.region - item.ink.corner()) }
    }

    /// Whether `item` would be baked, if it repeated enough.
    #[inline]
    pub fn wants_bake(&self, item: &Item) -> bool {
        self.saves() && can_bake(item).is_ok()
    }

    #[inline]
    fn saves(&self) -> bool {
        self.copy < self.direct * (1.0 - LEAST_SAVING)
    }
}

/// A bake that one or more items want.
#[derive(Clone, Copy, Debug)]
struct Bid {
    /// The index of the first of them.
    first: usize,
    saving: f32,
    cost: f32,
    /// What it adds to this frame: its cost, less what it saves on all but the first of its items.
    added: f32,
    bytes: usize,
    outcome: Reason,
    keep: bool,
}

impl Bid {
    /// By its return, whose bits are in its order, and then by painter's order.
    fn rank(&self) -> u64 {
        let gain = (self.saving / self.cost.max(1.0)).max(0.0);
        u64::from(gain.to_bits()) << 32 | u64::from(!(self.first as u32))
    }
}

#[derive(Debug, Default)]
pub struct Decisions {
    /// One for each item.
    pub choices: Vec<Choice>,
    /// The nanoseconds of predicted cost that this frame may still spend on bakes.
    pub bake_time: f32,
    /// The price of the bakes of the last plan.
    pub spent: f32,
    /// The items that want a bake.
    wanting: Vec<usize>,
    /// For single draws, and for groups and layers.
    ledgers: [Ledger; 2],
    bids: Map<Digest, Bid>,
    ranking: Vec<(u64, Digest)>,
}

impl Decisions {
    /// Prices every item, and returns what the draws would cost one by one.
    pub fn begin(&mut self, job: &Job<'_>, cache: &Cache) -> f32 {
        let items = &job.resolved.items;
        self.choices.clear();
        self.wanting.clear();
        self.spent = 0.0;
        let direct = job.options.strategy == Strategy::Direct;
        let reason = if direct { Reason::StrategyDirect } else { Reason::InsideBake };
        self.choices.resize(items.len(), Choice { reason, ..Choice::default() });
        self.price(job, cache, 0..items.len())[1]
    }

    /// Chooses a way for every item. What has one of `stamps` is taken to be in a run.
    pub fn choose_all(&mut self, job: &Job<'_>, cache: &mut Cache, stamps: Option<&mut Cache>) {
        if job.options.strategy != Strategy::Direct {
            self.choose(job, cache, stamps, 0..job.resolved.items.len(), job.bounds, false);
        }
    }

    /// Chooses anew for the item at `index`, which has a stamp and is in no run after all.
    pub fn choose_again(
        &mut self,
        job: &Job<'_>,
        cache: &mut Cache,
        index: usize,
        view: PixelRect,
    ) {
        let range = index..job.resolved.items[index].inside(index).end;
        self.choose(job, cache, None, range, view, false);
    }

    /// Prices the items of `range`. Returns the least that they could cost, and their cost with no bakes.
    fn price(&mut self, job: &Job<'_>, cache: &Cache, range: Range<usize>) -> [f32; 2] {
        let (mut total, mut singly) = (0.0, 0.0);
        for (index, item) in siblings(&job.resolved.items, range) {
            let inside =
                (item.descendants() > 0).then(|| self.price(job, cache, item.inside(index)));
            let (choice, seen) = (&mut self.choices[index], item.area.intersect(job.bounds));
            choice.direct = price::direct(job, item, seen, inside.map_or(0.0, |it| it[0]));
            choice.copy = price::copy(job, seen, item.alpha);
            if let (Body::Outline(index), Some(lowering)) = (&item.body, job.lowering) {
                let outline = &job.resolved.outlines[*index as usize];
                choice.coverage = (lowering.price_coverage)(job, cache, outline, item.ink, seen);
            }
            let least = if choice.wants_bake(item) { choice.copy } else { choice.direct };
            (total, singly) = (total + least, singly + inside.map_or(choice.direct, |it| it[1]));
        }
        [total, singly]
    }

    /// Chooses for the items of `range`, drawn over `view`. Inside something `baking`, they may use
    /// bakes that exist, and want none.
    fn choose(
        &mut self,
        job: &Job<'_>,
        cache: &mut Cache,
        mut stamps: Option<&mut Cache>,
        range: Range<usize>,
        view: PixelRect,
        baking: bool,
    ) {
        let items = &job.resolved.items;
        for (index, item) in siblings(items, range) {
            let seen = item.area.intersect(view);
            if let Some(stamps) = stamps.as_deref_mut().filter(|_| !baking && !seen.is_empty()) {
                let region = region_to_make(item.ink, seen, &job.abilities);
                if let Some(entry) = stamps.get(item.key_over(region)) {
                    let choice = &mut self.choices[index];
                    (choice.reason, choice.region) = (Reason::Stamped, region);
                    choice.stamp = Some(entry.slot.texture);
                    continue;
                }
            }
            let reason = self.reason(job, cache, index, seen, baking);
            self.choices[index].reason = reason;
            // Later frames may arrange a sample's parts in other ways, so each gets its own bake.
            let parts_too = matches!(job.purpose, Purpose::Prewarm);
            if item.descendants() > 0 && (reason != Reason::Cached || parts_too) {
                let wanted = reason == Reason::Baked;
                let view = if wanted { self.choices[index].region } else { seen };
                let baking = baking || (wanted && !parts_too);
                // A filter's content may lie off the target, where no run can.
                let (view, stamps) = match (item.body, job.lowering) {
                    (Body::Filtered { filter, .. }, Some(it)) => {
                        ((it.source_of)(&job.resolved.filters[filter as usize], view), None)
                    }
                    _ => (view, stamps.as_deref_mut()),
                };
                self.choose(job, cache, stamps, item.inside(index), view, baking);
            }
        }
    }

    /// [`Reason::Baked`] is only a wish here, which [`Self::grant`] may turn down.
    #[inline]
    fn reason(
        &mut self,
        job: &Job<'_>,
        cache: &mut Cache,
        index: usize,
        seen: PixelRect,
        baking: bool,
    ) -> Reason {
        let (item, forced) = (&job.resolved.items[index], job.options.strategy == Strategy::Bake);
        if item.alpha < 1.0
            && job.profile.fade.per_pixel > job.profile.copy.per_pixel * DEAR_FADE
            && !forced
            && !baking
            && !seen.is_empty()
            && let Some(reason) = self.with_alpha(job, cache, index, seen)
        {
            return reason;
        }
        let choice = &mut self.choices[index];
        if let Err(reason) = can_bake(item) {
            return reason;
        }
        if seen.is_empty() || !(forced || choice.saves()) {
            return Reason::Cheap;
        }
        choice.region = region_to_make(item.ink, seen, &job.abilities);
        let (key, prewarming) = (choice.key(item), matches!(job.purpose, Purpose::Prewarm));
        if let Some(entry) = cache.get(key) {
            entry.pinned |= prewarming;
            (choice.born, choice.stored) = (entry.born, Some(entry.slot.corner()));
            self.ledgers[family(item)].note_use(&mut entry.debt, choice.direct - choice.copy);
            return Reason::Cached;
        }
        if baking {
            return Reason::InsideBake;
        }
        choice.bake = price::bake(job, item, choice.direct, choice.region, seen);
        if !forced && !prewarming {
            let before = cache.sightings.see(key);
            let (ledger, saving, cost) =
                (&self.ledgers[family(item)], choice.direct - choice.copy, choice.bake);
            if before == 0 {
                if item.descendants() > 0 || !ledger.ventures(saving, cost) {
                    return Reason::Unseen;
                }
            } else {
                let unbaked = self.unbaked(job, cache, item.inside(index), before);
                if before as f32 * (saving + unbaked) < ledger.hurdle(cost) {
                    return Reason::NotYetRepaid;
                }
                if !spans::beats_its_parts(job, cache, &self.choices, index, key) {
                    return Reason::PartsRepeatBetter;
                }
            }
        }
        self.wanting.push(index);
        Reason::Baked
    }

    /// A bake serves every alpha, but a software canvas takes twice as long or more to fade it as to
    /// copy it. So an alpha that stays, as a shadow's does, can earn a bake of its own.
    fn with_alpha(
        &mut self,
        job: &Job<'_>,
        cache: &mut Cache,
        index: usize,
        seen: PixelRect,
    ) -> Option<Reason> {
        let (item, choice) = (&job.resolved.items[index], self.choices[index]);
        let copy = price::copy(job, seen, 1.0);
        let region = region_to_make(item.ink, seen, &job.abilities);
        let (plain, faded) =
            (Choice { region, ..choice }, Choice { region, copy, faded: true, ..choice });
        if choice.copy < copy * (1.0 + DEAR_FADE)
            || !faded.saves()
            || matches!(item.body, Body::Rect(..))
            || matches!(item.body, Body::Host(host) if host.baking != Baking::Possible)
        {
            return None;
        }
        let prewarming = matches!(job.purpose, Purpose::Prewarm);
        if let Some(entry) = cache.get(faded.key(item)) {
            entry.pinned |= prewarming;
            self.ledgers[family(item)].note_use(&mut entry.debt, choice.direct - copy);
            self.choices[index] =
                Choice { born: entry.born, stored: Some(entry.slot.corner()), ..faded };
            return Some(Reason::Cached);
        }
        let before = cache.sightings.see(faded.key(item));
        let now = match cache.get(plain.key(item)) {
            // What was prewarmed is promised no more bakes.
            Some(entry) if entry.pinned && !prewarming => return None,
            Some(_) => choice.copy,
            None => choice.direct + self.unbaked(job, cache, item.inside(index), before),
        };
        let bake = price::bake(job, item, choice.direct, region, seen);
        (before > 0 && before as f32 * (now - copy) >= self.ledgers[family(item)].hurdle(bake))
            .then(|| {
                self.choices[index] = Choice { bake, ..faded };
                self.wanting.push(index);
                Reason::Baked
            })
    }

    /// What the items of `range` cost beyond their least, for want of bakes. Counting that has a
    /// group baked ahead of its children, whose bakes it would only make useless. But if any has been
    /// seen more often than the group's `sightings`, they come and go apart, and need their own.
    fn unbaked(&self, job: &Job<'_>, cache: &Cache, range: Range<usize>, sightings: u32) -> f32 {
        let mut excess = 0.0;
        for (item, choice) in job.resolved.items[range.clone()].iter().zip(&self.choices[range]) {
            if choice.wants_bake(item) {
                if cache.contains(item.key) || cache.sightings.count(item.key) > sightings {
                    return 0.0;
                }
                excess += choice.direct - choice.copy;
            }
        }
        excess
    }

    /// Shares out the frame's time and the cache's room, best return first, and says whether any bake had
    /// to wait.
    pub fn grant(&mut self, job: &Job<'_>, cache: &mut Cache) -> bool {
        let Self { choices, wanting, bids, ranking, ledgers, bake_time: time, spent, .. } = self;
        let items = &job.resolved.items;
        wanting.retain(|&index| choices[index].reason == Reason::Baked);
        bids.clear();
        ranking.clear();
        for &index in &*wanting {
            let (choice, key) = (&choices[index], choices[index].key(&items[index]));
            let saving = choice.direct - choice.copy;
            let bid = bids.entry(key).and_modify(|bid| bid.added -= saving).or_insert_with(|| {
                ranking.push((0, key));
                Bid {
                    first: index,
                    saving: 0.0,
                    cost: choice.bake,
                    added: choice.bake,
                    bytes: choice.region.area() as usize * 4,
                    outcome: Reason::Deferred,
                    keep: false,
                }
            });
            bid.saving += saving;
        }
        for (rank, key) in &mut *ranking {
            *rank = bids.get(key).map_or(0, Bid::rank);
        }
        sort_by_rank(ranking);

        let forced = job.options.strategy == Strategy::Bake;
        let prewarming = matches!(job.purpose, Purpose::Prewarm);
        let mut deferred = false;
        for (_, key) in &*ranking {
            // The last bake may overrun, or one dearer than the budget would never be made.
            let Some(bid) = bids.get_mut(key).filter(|_| *time > 0.0) else {
                deferred = true;
                break;
            };
            bid.keep = cache.reserve(bid.bytes, forced);
            bid.outcome = if bid.keep || forced { Reason::Baked } else { Reason::NoRoom };
            if bid.keep {
                *time -= if prewarming { bid.cost } else { bid.added.max(0.0) };
                *spent += bid.cost;
                ledgers[family(&items[bid.first])].note_bake();
            }
        }
        for &index in &*wanting {
            let choice = &mut choices[index];
            if let Some(bid) = bids.get(&choice.key(&items[index])) {
                (choice.reason, choice.keep, choice.born) = (bid.outcome, bid.keep, cache.frame());
            }
        }
        deferred
    }
}

/// Whether a sprite costs about what its copy would, however it is turned, faded or recoloured.
pub fn no_sprite_gains_by_a_bake(profile: &CostProfile) -> bool {
    let CostProfile { copy, scaled, mirrored, rotated, recolor, fade, .. } = *profile;
    let parts: [fn(Cost) -> f32; 2] = [|cost| cost.per_call, |cost| cost.per_pixel];
    parts.into_iter().all(|part| {
        let dearest =
            part(scaled).max(part(mirrored)).max(part(rotated)) + part(recolor) + part(fade);
        dearest * (1.0 - LEAST_SAVING) <= part(copy)
    })
}

#[inline]
fn family(item: &Item) -> usize {
    (item.descendants() > 0).into()
}

#[inline]
fn can_bake(item: &Item) -> Result<(), Reason> {
    match &item.body {
        Body::Group { separable: false, .. } => Err(Reason::BlendsWithBackdrop),
        Body::Sprite(sprite) if sprite.fit == Fit::Aligned && sprite.recolor == Recolor::None => {
            Err(Reason::Cheap)
        }
        Body::Rect(..) | Body::Batch(_) => Err(Reason::Cheap),
        Body::Host(host) => match host.baking {
            Baking::Possible => Ok(()),
            Baking::Clipped => Err(Reason::Cheap),
            Baking::Blends => Err(Reason::BlendsWithBackdrop),
            Baking::Unknown => Err(Reason::Unknown),
        },
        _ => Ok(()),
    }
}
