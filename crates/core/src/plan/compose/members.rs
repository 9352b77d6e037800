//! How each unit would be made in a run, and what that would save.

use crate::assets::Content;
use crate::backend::{BlendOp, PixelRect};
use crate::cache::Cache;
use crate::cache::policy::{LARGEST_STAMP, SETTLED_FRAMES, STAMP_WAIT};
use crate::plan::{Choice, Job, Purpose, Reason, price, region_to_make};
use crate::resolve::{Baking, Body, Fit, Item, Mip, ResolvedBrush};

/// Core draws no more than this under one clip. More can have a run of their own there, with stamps.
const MOST_IN_A_CLIP: u32 = 32;

/// How a unit gets into a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// It cannot.
    Apart,
    /// Core draws it.
    Drawn,
    /// Core draws it until there is time to make its stamp.
    Wanted,
    /// Only the platform can draw it, so its stamp must be made first.
    Needed,
    /// It has a stamp.
    Stamped,
}

/// A unit, as a run would have it. Prices are in nanoseconds.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// That of its first item.
    pub index: u32,
    pub area: PixelRect,
    pub blend: BlendOp,
    pub way: Way,
    /// Whether a run has it.
    pub is_taken: bool,
    /// In a run, once all that repeats has a stamp.
    pub price: f32,
    /// The same on the platform, less `price`.
    pub saving: f32,
    /// Core's drawing of it. Infinite if it cannot.
    pub drawn: f32,
    /// Copying its stamp.
    pub copy: f32,
    /// Making its stamp.
    pub stamping: f32,
}

pub struct Pricer<'a> {
    pub job: &'a Job<'a>,
    pub in_memory: &'a Job<'a>,
    pub may_stamp: bool,
}

impl Pricer<'_> {
    /// The unit at `index`, given the platform's cache and the stamps'.
    #[inline]
    pub fn member(
        &self,
        index: usize,
        area: PixelRect,
        choice: &mut Choice,
        caches: [&mut Cache; 2],
    ) -> Member {
        let item = &self.job.resolved.items[index];
        let copy = price::copy(self.in_memory, area, item.alpha);
        let mut member = Member {
            index: index as u32,
            area,
            blend: item.blend,
            way: Way::Stamped,
            is_taken: false,
            price: copy,
            saving: 0.0,
            drawn: f32::INFINITY,
            copy,
            stamping: 0.0,
        };
        let would_be_copied = match choice.reason {
            Reason::Stamped => choice.wants_bake(item),
            _ => is_soon_copied(choice),
        };
        if choice.reason != Reason::Stamped {
            self.price_unstamped(&mut member, choice, caches);
        }
        let apart = if would_be_copied { choice.copy } else { choice.direct + choice.coverage };
        Member { saving: apart - member.price, ..member }
    }

    fn price_unstamped(
        &self,
        member: &mut Member,
        choice: &Choice,
        [cache, stamps]: [&mut Cache; 2],
    ) {
        let (job, index, area) = (self.job, member.index as usize, member.area);
        let items = &job.resolved.items[index..job.resolved.items[index].inside(index).end];
        let item = &items[0];
        member.drawn = items.iter().map(|item| self.drawn(item, area, stamps)).sum();
        let can_draw = member.drawn < f32::INFINITY;
        (member.way, member.price) = (if can_draw { Way::Drawn } else { Way::Apart }, member.drawn);

        let region = region_to_make(item.ink, area, &job.abilities);
        // Core's pixels for these are the platform's, and it makes them as quickly as a copy.
        let is_exact = match item.body {
            Body::Sprite(sprite) => sprite.fit == Fit::Aligned && can_draw,
            body => matches!(body, Body::Rect(..)),
        };
        // A page has a row for its pattern.
        let fits = region.width().max(region.height() + 1) <= job.abilities.max_texture_side;
        if !self.may_stamp || is_exact || !can_stamp(item) || region.area() > LARGEST_STAMP || !fits
        {
            return;
        }
        let is_baked = choice.reason == Reason::Cached;
        member.stamping =
            price::stamp(job, if is_baked { choice.copy } else { choice.direct }, region);

        let key = item.key_over(region);
        if choice.reason == Reason::Cheap {
            cache.sightings.see(key);
        }
        let history = cache.sightings.history(key);
        let (before, age) = history.map_or((0, 0), |it| (it.count - 1, it.age));
        let missed = before as f32 * (member.drawn - member.copy);
        let repeats = is_baked
            || (before > 0 && matches!(job.purpose, Purpose::Survey { .. }))
            || (before > 0 && missed >= member.stamping * STAMP_WAIT)
            || before.min(age.into()) >= SETTLED_FRAMES;
        (member.way, member.price) = match (can_draw, repeats || stamps.contains(key)) {
            // The platform's price counts on a bake that is still to come, so this counts on a stamp.
            (true, false) if is_soon_copied(choice) && member.drawn < choice.direct => {
                (Way::Drawn, member.copy)
            }
            (true, false) => return,
            (true, true) => (Way::Wanted, member.copy),
            (false, true) => (Way::Needed, member.copy),
            (false, false) => (Way::Needed, member.copy + member.stamping),
        };
    }

    /// What core takes over `item` within `view`, without its descendants.
    #[inline]
    fn drawn(&self, item: &Item, view: PixelRect, cache: &Cache) -> f32 {
        let (job, seen) = (self.in_memory, item.area.intersect(view));
        let has_pixels = |mip: Mip| {
            let content = &job.resolved.images[mip.image as usize].content;
            matches!(content, Content::Pixels(it) if PixelRect::sized(it.width(), it.height()).area() <= LARGEST_STAMP)
        };
        let coverage = match (&item.body, job.lowering) {
            (Body::Host(host), _) => return price::traced(job, host, seen),
            (&Body::Group { clip: Some(clip), separable, descendants }, _) => {
                let can_draw = clip.rect.is_some() && separable && descendants <= MOST_IN_A_CLIP;
                return if can_draw { 0.0 } else { f32::INFINITY };
            }
            (Body::Sprite(sprite), _) if !has_pixels(sprite.mip) => f32::INFINITY,
            (Body::Batch(batch), _) if !has_pixels(batch.mip) => f32::INFINITY,
            (Body::Outline(index), Some(lowering)) => match &job.resolved.outlines[*index as usize]
            {
                outline if matches!(outline.brush, ResolvedBrush::Pattern(mip, ..) if !has_pixels(mip)) => {
                    f32::INFINITY
                }
                outline => (lowering.price_coverage)(job, cache, outline, item.ink, seen),
            },
            (Body::Circle { radius, .. }, _) if *radius < job.abilities.smallest_circle => {
                price::small_circle(job)
            }
            _ => 0.0,
        };
        price::direct(job, item, seen, 0.0) + coverage
    }
}

/// Whether the platform has a bake for it, or is on the way to one.
#[inline]
fn is_soon_copied(choice: &Choice) -> bool {
    choice.reason.is_baked() || choice.reason == Reason::NotYetRepaid
}

/// Whether a copy of the platform's drawing of `item` can stand for it.
fn can_stamp(item: &Item) -> bool {
    match item.body {
        Body::Host(host) => host.baking == Baking::Possible,
        Body::Batch(_) => false,
        _ => item.is_separable(),
    }
}
