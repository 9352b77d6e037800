//! Noticing that costs have changed, from the time that real plans take to issue.
//!
//! Nothing is made to finish, so that time lies somewhere between the price of the calls alone, on a
//! target that only takes notes, and the full price. Only a time well outside that range counts.

use crate::CostProfile;
use crate::backend::Plan;
use crate::cost::Workload;

/// One plan in this many is timed. It is prime, so as not to keep step with a program's own cycles.
const STRIDE: u32 = 7;
/// Timed plans are judged together once they come to this much, which a 1 ms clock can measure.
const WINDOW_NS: f32 = 12e6;
const TOLERANCE: f32 = 4.0;
/// How many windows in a row must disagree, the first time. A pause spoils only one.
const STRIKES: u32 = 4;

/// What a [`Watch`] has noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The target is much quicker or slower than its profile says.
    Speed,
    /// A target that a GPU drew now costs what a CPU would take. A new spare might still be given
    /// the GPU, so ask for one in software.
    Demoted,
}

/// Compares what plans take with what a profile predicts.
#[derive(Debug, Default)]
pub struct Watch {
    plans: u32,
    window: Window,
    strikes: u32,
    alarms: u32,
}

/// Sums, in nanoseconds.
#[derive(Debug, Default)]
struct Window {
    taken: f32,
    calls: f32,
    full: f32,
    in_software: f32,
}

impl Watch {
    /// Counts a plan, and says whether to time it.
    pub fn is_due(&mut self) -> bool {
        self.plans = (self.plans + 1) % STRIDE;
        self.plans == 0
    }

    /// Takes in that `plan` took so many milliseconds to issue.
    pub fn observe(&mut self, plan: &Plan, taken_ms: f64, profile: &CostProfile) -> Option<Change> {
        let window = &mut self.window;
        window.taken += (taken_ms * 1e6) as f32;
        let sent = plan.uploads.iter().map(|it| it.area).chain(plan.puts.iter().map(|it| it.area));
        let uploaded = sent.map(|area| profile.upload.of(area.area() as f32));
        window.full +=
            uploaded.sum::<f32>() + profile.bake.per_call * plan.new_textures.len() as f32;
        for op in &plan.ops {
            let load = Workload::of(op);
            window.calls += load.primitive.cost(profile).per_call.min(profile.copy.per_call);
            window.full += load.price(profile);
            window.in_software += load.price(&CostProfile::PIXEL_BOUND);
        }
        if window.taken.max(window.calls) < WINDOW_NS {
            return None;
        }
        let Window { taken, calls, full, in_software } = std::mem::take(window);
        let agrees = (calls / TOLERANCE..=full * TOLERANCE).contains(&taken);
        self.strikes = if agrees { 0 } else { self.strikes + 1 };
        // Each alarm makes the next harder, so a program that is merely mispriced settles down.
        if self.strikes < STRIKES << (2 * self.alarms).min(20) {
            return None;
        }
        (self.strikes, self.alarms) = (0, self.alarms + 1);
        let on_gpu = !profile.is_pixel_bound();
        let demoted = on_gpu && in_software > full * TOLERANCE && taken > in_software / 2.0;
        Some(if demoted { Change::Demoted } else { Change::Speed })
    }
}
