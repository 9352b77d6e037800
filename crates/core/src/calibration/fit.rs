//! From a few timings to a whole profile.

use super::trials::{LARGE_PIXELS, SMALL_PIXELS, Trial};
use crate::{Cost, CostProfile};

/// A large turned sprite costs 20 to 200 small copies where a CPU draws it, and 1 to 4 on a GPU.
const PIXEL_BOUND_RATIO: f32 = 9.0;
/// A timing this many times over what the quickest suggest was interrupted, more likely than not.
const MOST_SURPRISE: f32 = 4.0;
/// The nanoseconds that a copied pixel takes in the benchmark's scenes, beyond its time in a probe.
const FROM_MEMORY: f32 = 0.4;

/// Starts from the built-in profile of the same kind, brings it to the target's general speed, then
/// corrects each price that was timed. `timings` are for the first of [`Trial::ALL`].
pub fn profile(timings: &[f32]) -> Option<CostProfile> {
    let &[rotated, _, ..] = timings else { return None };
    // An interruption only ever adds time, so the quicker timings are the ones to trust.
    let cheapest =
        timings.iter().take(Trial::Circle as usize + 1).copied().fold(f32::MAX, f32::min);
    let pixel_bound = rotated > cheapest * PIXEL_BOUND_RATIO;
    let mut profile = if pixel_bound { CostProfile::PIXEL_BOUND } else { CostProfile::CALL_BOUND };

    let mut least = [f32::MAX; 2];
    for (trial, timing) in
        Trial::ALL.into_iter().zip(timings).filter(|(trial, _)| *trial != Trial::SoftwareCircle)
    {
        let ratio = timing / trial.price(&profile);
        least = [ratio.min(least[0]), ratio.max(least[0]).min(least[1])];
    }
    let speed = least[1];
    profile.path_segment *= speed;
    profile.costs_mut().into_iter().for_each(|(_, cost)| scale(cost, speed));

    let expected = profile;
    let timed = |trial: Trial| {
        let price = trial.price(&expected);
        // Core's own kernels are timed before a browser has optimised them, so only good news counts.
        let own = matches!(trial, Trial::SoftwareCircle | Trial::Upload);
        let most = price * if own { 1.0 } else { MOST_SURPRISE };
        timings.get(trial as usize).map_or(price, |timing| timing.min(most))
    };
    if pixel_bound {
        let large = timed(Trial::LargeCopy);
        let small = timed(Trial::SmallCopy).min(large);
        let per_pixel = (large - small).max(large / 4.0) / (LARGE_PIXELS - SMALL_PIXELS);
        profile.copy = Cost::new((small - per_pixel * SMALL_PIXELS).max(small / 4.0), per_pixel);
    } else {
        scale(&mut profile.copy, timed(Trial::SmallCopy) / Trial::SmallCopy.price(&expected));
    }
    // Every image call has the overhead of a copy, so that none seems cheaper than one for want of
    // a timing at a small size.
    let (copy, overhead) = (profile.copy, profile.copy.per_call / expected.copy.per_call);
    for (cost, trial) in [
        (&mut profile.rotated, Trial::Rotated),
        (&mut profile.scaled, Trial::Scaled),
        (&mut profile.mirrored, Trial::Mirrored),
    ] {
        cost.per_call *= overhead;
        // On a GPU the difference is the noise of two timings, and no reason to bake.
        let timed = if pixel_bound { (timed(trial) - cost.per_call) / LARGE_PIXELS } else { 0.0 };
        cost.per_pixel = timed.max(copy.per_pixel);
    }
    for (cost, trial, pixels, copies) in [
        (&mut profile.circle, Trial::Circle, SMALL_PIXELS, 0.0),
        (&mut profile.software_circle, Trial::SoftwareCircle, SMALL_PIXELS, 0.0),
        (&mut profile.upload, Trial::Upload, LARGE_PIXELS, 1.0),
        (&mut profile.bake, Trial::Bake, SMALL_PIXELS, 2.0),
    ] {
        let own = (timed(trial) - copy.of(pixels) * copies).max(timed(trial) / 4.0);
        scale(cost, own / cost.of(pixels));
    }
    // A circle is a path, and the only one that is timed.
    let paths = profile.circle.per_call / expected.circle.per_call;
    scale(&mut profile.path, paths);
    profile.path_segment *= paths;
    Some(if pixel_bound { in_a_frame(profile) } else { profile })
}

/// A probe's pixels stay in the processor's cache, and a frame's do not.
pub fn in_a_frame(mut profile: CostProfile) -> CostProfile {
    let CostProfile { copy, scaled, mirrored, rotated, upload, .. } = &mut profile;
    for cost in [copy, scaled, mirrored, rotated, upload] {
        cost.per_pixel += FROM_MEMORY;
    }
    profile
}

fn scale(cost: &mut Cost, factor: f32) {
    *cost = Cost::new(cost.per_call * factor, cost.per_pixel * factor);
}
