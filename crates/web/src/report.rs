//! Statistics, explanations and profiles, as numbers for the TypeScript to name.

use prebake_core::{Cost, CostProfile, Explanation, Stats};
use prebake_tape::{KINDS, REASONS, Record, Row, prices};

use crate::tape::Tape;

pub fn stats(stats: &Stats) -> Vec<f64> {
    let mut numbers = Vec::new();
    let record = prebake_tape::Stats {
        culled: stats.culled.into(),
        direct: stats.direct.into(),
        copied: stats.copied.into(),
        rasterized: stats.rasterized.into(),
        unchanged: stats.unchanged.into(),
        baked: stats.baked.into(),
        evicted: stats.evicted.into(),
        calls: stats.calls.into(),
        skipped: stats.skipped.total().into(),
        pixels: stats.pixels as f64,
        cache_bytes: stats.cache_bytes as f64,
    };
    record.write(&mut numbers);
    numbers
}

pub fn explanation(explanation: &Explanation) -> Vec<f64> {
    let mut numbers = Vec::new();
    for row in &explanation.rows {
        let record = Row {
            kind: KINDS.iter().take_while(|&&kind| kind != row.kind).count() as f64,
            reason: REASONS.iter().take_while(|&&reason| reason != row.reason).count() as f64,
            count: row.count.into(),
            pixels: row.pixels as f64,
            cost_us: row.cost_us.into(),
            direct_us: row.direct_us.into(),
            bytes: row.bytes as f64,
        };
        record.write(&mut numbers);
    }
    numbers
}

#[cfg(feature = "drop-in")]
pub fn profile(mut profile: CostProfile) -> Vec<f64> {
    let mut numbers = vec![profile.path_segment.into()];
    for cost in prices(&mut profile) {
        numbers.extend([cost.per_call, cost.per_pixel].map(f64::from));
    }
    numbers
}

/// Undoes [`profile`].
pub fn read_profile(mut tape: Tape<'_>) -> Option<CostProfile> {
    let mut profile = CostProfile::PIXEL_BOUND;
    profile.path_segment = tape.number()? as f32;
    for cost in prices(&mut profile) {
        let [per_call, per_pixel] = tape.take()?;
        *cost = Cost::new(per_call as f32, per_pixel as f32);
    }
    Some(profile)
}
