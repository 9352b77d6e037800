//! Whether to bake a group whole, or to leave it to the bakes of its parts.
//!
//! Parts that change out of phase make as many groups as the product of their poses. Each of those
//! repeats, and would in time earn a bake, yet together they only push the parts out of the cache:
//!
//! ```text
//! body   a a a b b b a a a b b b
//! hat    x x y y z z x x y y z z      2 + 3 parts, 6 groups
//! ```
//!
//! So the usual rule holds only for a group whose parts all came with it, or that came with a new part
//! and has been in every frame since. There are no more of those than there are parts. Any other
//! arrangement has to do better than that.

use super::{Choice, Job};
use crate::cache::Cache;
use crate::cache::policy::{MANY_ITEMS, RECURRING, SETTLED};
use crate::digest::Digest;
use crate::resolve::Body;

/// Whether the item at `index`, whose bake would be known by `key`, repeats well enough as a whole.
pub fn beats_its_parts(
    job: &Job<'_>,
    cache: &Cache,
    choices: &[Choice],
    index: usize,
    key: Digest,
) -> bool {
    let items = &job.resolved.items;
    // A layer or a clip costs work of its own, which no bake of a part saves.
    let Body::Group { clip: None, .. } = items[index].body else { return true };
    let inside = items[index].inside(index);
    let is_whole_frame = job.resolved.is_hosted && inside.len() + 1 == items.len();
    if is_whole_frame && inside.len() > MANY_ITEMS && job.options.tracks_damage() {
        return false;
    }
    let Some(whole) = cache.sightings.history(key) else { return true };

    let (mut prewarmed, mut older, mut newer) = (false, false, false);
    for (part, choice) in items[inside.clone()].iter().zip(&choices[inside]) {
        if matches!(part.body, Body::Group { clip: None, .. }) || !choice.wants_bake(part) {
            continue;
        }
        let history = cache.sightings.history(part.key);
        match history.map_or(cache.contains(part.key), |part| part.age > whole.age) {
            _ if cache.is_pinned(part.key) => prewarmed = true,
            true => older = true,
            false => newer = true,
        }
    }
    // A group that its author chose, with no part to bake, has no rival.
    if !(job.resolved.is_hosted || prewarmed || older || newer) {
        return true;
    }
    if newer && (whole.streak == whole.count || !(older || prewarmed)) {
        return true;
    }
    // What was prewarmed is promised no more bakes.
    if prewarmed && !(older || newer) {
        return false;
    }
    let Choice { direct, copy, bake, .. } = choices[index];
    let missed = |sightings: u32| sightings as f32 * (direct - copy);
    missed(whole.streak) >= bake * SETTLED || missed(whole.count) >= bake * RECURRING
}
