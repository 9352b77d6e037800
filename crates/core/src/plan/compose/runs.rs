//! Where runs begin and end. A run gains what its members save, less the price of sending its box.

use std::ops::Range;

use super::LEAST_GAIN;
use super::members::{Member, Way};
use crate::backend::{BlendOp, PixelRect};
use crate::cost;
use crate::plan::Job;

/// A stretch is parted at most so often, which bounds the work at this many passes over it.
const MOST_SPLITS: u32 = 12;
/// Parting a run must gain this share of the price of sending it, so that its ends do not wander.
const LEAST_SPLIT_GAIN: f32 = 0.1;
/// The price of sending is taken to be this many times as much to begin composing, and so many times
/// less to go on. A frame near the margin then keeps to one way.
const HYSTERESIS: f32 = 1.4;

/// Consecutive units that are composed in memory.
#[derive(Clone, Debug)]
pub struct Run {
    pub items: Range<usize>,
    pub area: PixelRect,
    /// It takes in the frame's background, and so replaces the whole target. Otherwise it starts
    /// transparent, and meets the target by the blend that all its members share.
    pub leads: bool,
}

/// What may become a run.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub members: Range<usize>,
    pub area: PixelRect,
    pub leads: bool,
    /// The price of sending it.
    pub sending: f32,
    gain: f32,
}

#[derive(Debug, Default)]
pub struct Finder {
    /// In order.
    pub found: Vec<Stretch>,
    /// For each place in a stretch, all that follows it.
    tails: Vec<Tally>,
}

/// Some consecutive members.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    area: PixelRect,
    saving: f32,
}

impl Tally {
    #[inline]
    fn with(self, member: &Member) -> Self {
        Self { area: self.area.union(member.area), saving: self.saving + member.saving }
    }
}

#[derive(Clone, Copy)]
struct Terms<'a> {
    job: &'a Job<'a>,
    members: &'a [Member],
    /// What the price of sending is multiplied by.
    bias: f32,
    least_gain: f32,
}

impl Terms<'_> {
    /// The rest of a sampled frame would share the image.
    #[inline]
    fn sending(&self, area: PixelRect) -> f32 {
        cost::upload_and_copy(self.job.profile, area.area() as f32) / self.job.purpose.weight()
    }

    #[inline]
    fn gain(&self, tally: Tally) -> f32 {
        tally.saving - self.sending(tally.area) * self.bias
    }
}

impl Finder {
    /// Finds the stretches of one pass that gain. The first may lead, if the pass `clears`.
    pub fn find(&mut self, job: &Job<'_>, members: &[Member], clears: bool, is_composing: bool) {
        let bias = if is_composing { HYSTERESIS.recip() } else { HYSTERESIS };
        let terms =
            Terms { job, members, bias, least_gain: LEAST_GAIN * bias / job.purpose.weight() };
        self.found.clear();
        // Only these two blends give the same result however their draws are bracketed.
        let fits = |it: &Member| {
            it.way != Way::Apart && matches!(it.blend, BlendOp::SourceOver | BlendOp::Lighter)
        };
        let mut start = 0;
        for alike in members.chunk_by(|a, b| a.blend == b.blend && fits(a) && fits(b)) {
            if fits(&alike[0]) {
                self.split(terms, start..start + alike.len(), 0);
            }
            start += alike.len();
        }
        if clears {
            self.lead(terms);
        }
    }

    /// Parts a stretch where that gains most, as between two explosions or around a dear member.
    fn split(&mut self, terms: Terms<'_>, stretch: Range<usize>, depth: u32) {
        let members = &terms.members[stretch.clone()];
        let most: f32 =
            members.iter().map(|it| if it.saving > 0.0 { it.saving } else { 0.0 }).sum();
        if most < terms.least_gain {
            return;
        }
        self.tails.clear();
        self.tails.extend(members.iter().rev().scan(Tally::default(), |tail, member| {
            *tail = tail.with(member);
            Some(*tail)
        }));
        let Some(whole) = self.tails.pop() else { return };
        let (gain, sending) = (terms.gain(whole), terms.sending(whole.area));

        // A part that would lose is left to the platform. While all would, the least loss shows the way.
        let floor = if gain > 0.0 { 0.0 } else { f32::MIN };
        let counted =
            |part: Tally| Some(terms.gain(part)).filter(|&it| it > floor).unwrap_or(floor);
        let (mut head, mut best) = (Tally::default(), (gain + sending * LEAST_SPLIT_GAIN, None));
        for (index, (member, &tail)) in members.iter().zip(self.tails.iter().rev()).enumerate() {
            head = head.with(member);
            let [first, second] = [counted(head), counted(tail)];
            let parted = [first, second].into_iter().fold(first + second, |most, alone| {
                if alone > 0.0 && alone > most { alone } else { most }
            });
            if parted > best.0 {
                best = (parted, Some(stretch.start + index + 1));
            }
        }
        match best.1.filter(|_| depth < MOST_SPLITS) {
            Some(middle) => {
                self.split(terms, stretch.start..middle, depth + 1);
                self.split(terms, middle..stretch.end, depth + 1);
            }
            None if gain > terms.least_gain => {
                let area = whole.area;
                self.found.push(Stretch { members: stretch, area, leads: false, sending, gain });
            }
            None => {}
        }
    }

    /// Puts one run from the start of the frame in place of those that it would take in, if it gains
    /// more. It can have any blend in it.
    fn lead(&mut self, terms: Terms<'_>) {
        let (area, sending) = (terms.job.bounds, terms.sending(terms.job.bounds));
        // Of two that gain about the same, this is the one whose pixels can be used again.
        let mut advantage = sending * (LEAST_SPLIT_GAIN - terms.bias);
        let (mut best, mut taken, mut saving) = ((0.0, None), 0, 0.0);
        for (index, member) in
            terms.members.iter().take_while(|it| it.way != Way::Apart).enumerate()
        {
            (advantage, saving) = (advantage + member.saving, saving + member.saving);
            let next = self.found.get(taken).filter(|it| it.members.start <= index);
            match next {
                Some(run) if run.members.end > index + 1 => continue,
                Some(run) => (advantage, taken) = (advantage - run.gain, taken + 1),
                None => {}
            }
            if advantage >= best.0 {
                best = (advantage, Some((index + 1, taken, saving - sending * terms.bias)));
            }
        }
        if let Some((end, taken, gain)) = best.1.filter(|it| it.2 > terms.least_gain) {
            self.found.drain(..taken);
            self.found.insert(0, Stretch { members: 0..end, area, leads: true, sending, gain });
        }
    }
}
