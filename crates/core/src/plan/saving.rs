//! What a plan saves over making the program's own calls, so that a host can tell whether planning
//! repays its price.

use std::ops::Range;

use super::{Choice, Job, Purpose, Reason, Redraw, price};
use crate::digest::hash_word;
use crate::resolve::siblings;

/// Predicted nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Saving {
    /// The price of the draws in view, each made where the program put it.
    pub plain: f32,
    /// That, less the price of the plan and of its bakes. It may be below zero.
    pub made: f32,
    /// What would be saved once all that has repeated is baked.
    pub hoped: f32,
    /// The same for the same picture.
    pub picture: u32,
    /// It was planned without [`Runs`](crate::host::Runs), which would be likely to save more.
    pub wants_runs: bool,
}

/// The price of some items, drawn in each of three ways.
#[derive(Clone, Copy, Default)]
struct Prices {
    plain: f32,
    planned: f32,
    hoped: f32,
}

impl Saving {
    /// For a plan whose bakes cost `spent`.
    pub(super) fn of(job: &Job<'_>, choices: &[Choice], redraw: Redraw<'_>, spent: f32) -> Self {
        let items = &job.resolved.items;
        let Prices { plain, planned, hoped } = prices(job, choices, redraw, 0..items.len());
        let picture = items.iter().fold(0, |hash, item| {
            let corner = u64::from(item.ink.x0 as u32) << 32 | u64::from(item.ink.y0 as u32);
            hash_word(hash, item.key.short() ^ corner)
        });
        let (made, hoped) = (plain - planned - spent, plain - hoped);
        Self { plain, made, hoped, picture: picture as u32, wants_runs: false }
    }
}

fn prices(job: &Job<'_>, choices: &[Choice], redraw: Redraw<'_>, range: Range<usize>) -> Prices {
    let mut total = Prices::default();
    for (index, item) in siblings(&job.resolved.items, range) {
        let (choice, seen) = (&choices[index], item.area.intersect(job.bounds));
        let mut one = if item.descendants() > 0 {
            let inside = prices(job, choices, redraw, item.inside(index));
            let own = price::direct(job, item, seen, 0.0);
            Prices {
                plain: inside.plain + own,
                planned: inside.planned + own,
                hoped: inside.hoped + own,
            }
        } else {
            let plain = choice.direct + price::unsnapped(job, item, seen);
            Prices { plain, planned: choice.direct, hoped: choice.direct }
        };
        match choice.reason {
            // A survey's bakes are only wishes.
            Reason::Baked if matches!(job.purpose, Purpose::Survey { .. }) => {
                one.hoped = choice.copy;
            }
            reason if reason.is_baked() || reason.is_in_run() => {
                (one.planned, one.hoped) = (choice.price(), choice.price());
            }
            Reason::NotYetRepaid | Reason::Deferred => one.hoped = one.hoped.min(choice.copy),
            _ => {}
        }
        if redraw.dirty().is_some_and(|dirty| seen.is_empty() || !dirty.meets(seen)) {
            (one.planned, one.hoped) = (0.0, 0.0);
        }
        total.plain += one.plain;
        total.planned += one.planned;
        total.hoped += one.hoped;
    }
    total
}
