//! Statistics, explanations and profiles, as numbers for the TypeScript to name.

use prebake_core::{Cost, CostProfile, DrawKind, Explanation, Reason, Stats};

use crate::tape::Tape;

/// In the order of `STATS`.
pub fn stats(stats: &Stats) -> Vec<f64> {
    let Stats { culled, direct, copied, rasterized, unchanged, baked, evicted, calls, .. } = *stats;
    let counts = [
        culled,
        direct,
        copied,
        rasterized,
        unchanged,
        baked,
        evicted,
        calls,
        stats.skipped.total(),
    ];
    counts
        .map(f64::from)
        .into_iter()
        .chain([stats.pixels as f64, stats.cache_bytes as f64])
        .collect()
}

/// Seven numbers for each row. Kinds and reasons are in the order of `KINDS` and `REASONS`, and
/// one that those lack is past their end.
pub fn explanation(explanation: &Explanation) -> Vec<f64> {
    use DrawKind as K;
    use Reason as R;
    const KINDS: [K; 11] = [
        K::AlignedSprite,
        K::FractionalSprite,
        K::ScaledSprite,
        K::MirroredSprite,
        K::RotatedSprite,
        K::Rect,
        K::Circle,
        K::Path,
        K::Text,
        K::Group,
        K::Layer,
    ];
    const REASONS: [R; 13] = [
        R::Cached,
        R::Baked,
        R::Rasterized,
        R::Cheap,
        R::Unseen,
        R::NotYetRepaid,
        R::Deferred,
        R::NoRoom,
        R::BlendsWithBackdrop,
        R::StrategyDirect,
        R::InsideBake,
        R::PartsRepeatBetter,
        R::Unknown,
    ];
    let mut numbers = Vec::new();
    for row in &explanation.rows {
        numbers.extend([
            KINDS.iter().take_while(|&&kind| kind != row.kind).count() as f64,
            REASONS.iter().take_while(|&&reason| reason != row.reason).count() as f64,
            row.count.into(),
            row.pixels as f64,
            row.cost_us.into(),
            row.direct_us.into(),
            row.bytes as f64,
        ]);
    }
    numbers
}

/// The price of a segment, and then two numbers for each of `PRICES`.
#[cfg(feature = "drop-in")]
pub fn profile(mut profile: CostProfile) -> Vec<f64> {
    let mut numbers = vec![profile.path_segment.into()];
    for (_, cost) in profile.costs_mut() {
        numbers.extend([cost.per_call, cost.per_pixel].map(f64::from));
    }
    numbers
}

/// Undoes [`profile`].
pub fn read_profile(mut tape: Tape<'_>) -> Option<CostProfile> {
    let mut profile = CostProfile::PIXEL_BOUND;
    profile.path_segment = tape.take::<1>()?[0] as f32;
    for (_, cost) in profile.costs_mut() {
        let [per_call, per_pixel] = tape.take()?;
        *cost = Cost::new(per_call as f32, per_pixel as f32);
    }
    Some(profile)
}
