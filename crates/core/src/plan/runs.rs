//! Dense runs of particles, which can be cheaper to rasterise here and send as one image than to
//! draw with a call each. Unlike a bake, a run needs nothing to repeat.

use std::ops::Range;

use super::{Choice, Job, Purpose, Reason};
use crate::backend::{BlendOp, PixelRect};
use crate::cost;
use crate::resolve::{Body, Item, siblings};

/// Fewer items than this never repay an upload.
const SHORTEST: usize = 8;
/// A stretch is halved at most so often, which bounds the work at this many passes over it.
const MOST_SPLITS: u32 = 12;

/// Consecutive items that are rasterised together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Run {
    pub items: u32,
    pub bounds: PixelRect,
    /// Of rasterising them all, and sending the result.
    pub price: f32,
}

#[derive(Debug, Default)]
pub struct Finder {
    /// For each place in a stretch, all that follows it.
    tails: Vec<Tally>,
}

/// Some consecutive items.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    bounds: PixelRect,
    /// What rasterising them saves, before the price of sending the result.
    saving: f32,
}

impl Tally {
    fn with(self, job: &Job<'_>, item: &Item, choice: &Choice, view: PixelRect) -> Self {
        let seen = item.area.intersect(view);
        let saving = choice.price() - job.profile.software_circle.of(seen.area() as f32);
        Self { bounds: self.bounds.union(seen), saving: self.saving + saving }
    }

    fn sending(&self, job: &Job<'_>) -> f32 {
        let pixels = self.bounds.area() as f32;
        // The rest of a sampled frame would share the image.
        let sharers = if let Purpose::Survey { weight } = job.purpose { weight } else { 1.0 };
        cost::upload_and_copy(job.profile, pixels) / sharers
    }

    fn net(&self, job: &Job<'_>) -> f32 {
        self.saving - self.sending(job)
    }
}

impl Finder {
    /// Turns into runs those stretches of `range` that are cheaper so than as already chosen.
    pub fn find(
        &mut self,
        job: &Job<'_>,
        choices: &mut [Choice],
        range: Range<usize>,
        view: PixelRect,
    ) {
        if range.len() < SHORTEST
            || !job.abilities.takes_runs
            || job.profile.software_circle.per_call >= job.profile.circle.per_call
        {
            return;
        }
        let items = &job.resolved.items;
        let mut stretch = range.start..range.start;
        for (index, item) in siblings(items, range) {
            let fits = matches!(
                (item.body, item.blend),
                (Body::Circle { .. }, BlendOp::SourceOver | BlendOp::Lighter)
            );
            if fits && stretch.end == index && items[stretch.start].blend == item.blend {
                stretch.end += 1;
            } else {
                self.split(job, choices, stretch, view, 0);
                stretch = index..index + usize::from(fits);
            }
        }
        self.split(job, choices, stretch, view, 0);
    }

    /// Parts a stretch where that sends the fewest pixels, as between two explosions.
    fn split(
        &mut self,
        job: &Job<'_>,
        choices: &mut [Choice],
        stretch: Range<usize>,
        view: PixelRect,
        depth: u32,
    ) {
        if stretch.len() < SHORTEST {
            return;
        }
        let add = |tally: Tally, index: usize| {
            tally.with(job, &job.resolved.items[index], &choices[index], view)
        };
        self.tails.clear();
        self.tails.extend(stretch.clone().rev().scan(Tally::default(), |tail, index| {
            *tail = add(*tail, index);
            Some(*tail)
        }));
        let Some(whole) = self.tails.pop() else { return };
        let (mut head, mut best) = (Tally::default(), (whole.sending(job), None));
        for (index, tail) in stretch.clone().zip(self.tails.iter().rev()) {
            head = add(head, index);
            // A part that would not repay its upload is left to be drawn, and forgoes its saving.
            let price = head.sending(job).min(head.saving) + tail.sending(job).min(tail.saving);
            let sent = head.sending(job) + tail.sending(job);
            let price = if whole.net(job) > 0.0 { price } else { sent };
            if price < best.0 {
                best = (price, Some(index + 1));
            }
        }
        match best.1.filter(|_| depth < MOST_SPLITS) {
            Some(middle) => {
                self.split(job, choices, stretch.start..middle, view, depth + 1);
                self.split(job, choices, middle..stretch.end, view, depth + 1);
            }
            None if whole.net(job) > 0.0 && !whole.bounds.is_empty() => {
                let members = &mut choices[stretch];
                let price = members.iter().map(Choice::price).sum::<f32>() - whole.net(job);
                for member in &mut *members {
                    (member.reason, member.run) = (Reason::Rasterized, Run::default());
                }
                members[0].run = Run { items: members.len() as u32, bounds: whole.bounds, price };
            }
            None => {}
        }
    }
}
