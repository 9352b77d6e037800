//! From a few timings to a whole profile.

use super::trials::{LARGE_PIXELS, SMALL_PIXELS, Trial};
use crate::{Cost, CostProfile};

/// A timing this many times over what the quickest suggest was interrupted, more likely than not.
const MOST_SURPRISE: f32 = 4.0;
/// The same for core's own kernel, which a browser may not have optimised yet when it is timed.
const MOST_KERNEL_SURPRISE: f32 = 2.5;
/// The nanoseconds that a copied pixel takes in the benchmark's scenes, beyond its time in a probe.
const FROM_MEMORY: f32 = 0.4;

/// The nanoseconds that one operation of a trial took, if it was timed.
type Timings<'a> = &'a dyn Fn(Trial) -> Option<f32>;

/// Starts from the built-in profile of the same kind, and corrects it by what was timed.
pub fn profile(timings: Timings<'_>, finish_ns: f32, is_known_cpu: bool) -> Option<CostProfile> {
    let small = timings(Trial::SmallCopy)?;
    let copy = timings(Trial::LargeCopy).map_or(small, |large| large.min(small));
    let rotated = timings(Trial::Rotated)?;
    let seems_a_cpu =
        CostProfile::pixels_dominate(rotated, copy) && may_be_a_cpu(rotated, finish_ns);
    let (mut profile, slowest_kernel) = match is_known_cpu || seems_a_cpu {
        true => (in_a_frame(in_software(timings)), slowness(timings) * MOST_KERNEL_SURPRISE),
        false => (on_a_gpu(small, timings(Trial::Circle)?), f32::MAX),
    };
    // Core's own kernel does not depend on who draws the canvas.
    let kernel = Trial::SoftwareCircle;
    let ratio = (timings(kernel)? / kernel.price(&profile)).min(slowest_kernel);
    scale(&mut profile.software_circle, ratio);
    Some(profile)
}

/// A CPU takes at least three readbacks' time over a large turned sprite, which no jitter can feign. A
/// software GPU can take half of one.
pub fn may_be_a_cpu(rotated_ns: f32, finish_ns: f32) -> bool {
    rotated_ns > finish_ns * 1.5
}

/// Images and shapes take separate ways to a GPU, and either may be ten times as dear as the other.
fn on_a_gpu(copy: f32, circle: f32) -> CostProfile {
    let mut profile = CostProfile::CALL_BOUND;
    let circles = circle / Trial::Circle.price(&profile);
    let images = copy / Trial::SmallCopy.price(&profile);
    // A circle is the only path that is timed. Where it is dear, that is for the call, more than
    // for its segments.
    let segments = circles.min(circles.sqrt());
    for (name, cost) in profile.costs_mut() {
        let ratio = match name {
            "circle" | "path" => circles,
            "rect" | "shaded" => segments,
            _ => images,
        };
        scale(cost, ratio);
    }
    profile.path_segment *= segments;
    profile
}

/// How many times the built-in prices a software target takes in general.
fn slowness(timings: Timings<'_>) -> f32 {
    // An interruption only ever adds time, so the second quickest is the one to trust.
    let mut least = [f32::MAX; 2];
    for trial in Trial::ALL.into_iter().filter(|&trial| trial != Trial::SoftwareCircle) {
        let price = trial.price(&CostProfile::PIXEL_BOUND);
        let ratio = timings(trial).map_or(f32::MAX, |timing| timing / price);
        least = [ratio.min(least[0]), ratio.max(least[0]).min(least[1])];
    }
    least[1]
}

/// Brings every price to the target's general speed, and then corrects each that was timed.
fn in_software(timings: Timings<'_>) -> CostProfile {
    let (mut profile, speed) = (CostProfile::PIXEL_BOUND, slowness(timings));
    profile.path_segment *= speed;
    profile.costs_mut().into_iter().for_each(|(_, cost)| scale(cost, speed));

    let expected = profile;
    let timed = |trial: Trial| {
        let price = trial.price(&expected);
        // An upload runs core's own code before a browser has optimised it, so only good news counts.
        let most = price * if trial == Trial::Upload { 1.0 } else { MOST_SURPRISE };
        timings(trial).map_or(price, |timing| timing.min(most))
    };
    let large = timed(Trial::LargeCopy);
    let small = timed(Trial::SmallCopy).min(large);
    let per_pixel = (large - small).max(large / 4.0) / (LARGE_PIXELS - SMALL_PIXELS);
    profile.copy = Cost::new((small - per_pixel * SMALL_PIXELS).max(small / 4.0), per_pixel);
    // Every image call has the overhead of a copy, so that none seems cheaper than one for want of
    // a timing at a small size.
    let (copy, overhead) = (profile.copy, profile.copy.per_call / expected.copy.per_call);
    for (cost, trial) in [
        (&mut profile.rotated, Trial::Rotated),
        (&mut profile.scaled, Trial::Scaled),
        (&mut profile.mirrored, Trial::Mirrored),
    ] {
        cost.per_call *= overhead;
        cost.per_pixel = ((timed(trial) - cost.per_call) / LARGE_PIXELS).max(copy.per_pixel);
    }
    for (cost, trial, pixels, copies) in [
        (&mut profile.circle, Trial::Circle, SMALL_PIXELS, 0.0),
        (&mut profile.rect, Trial::Rect, SMALL_PIXELS, 0.0),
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
    profile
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
