//! The normal distribution, which every blur follows.

use std::f32::consts::FRAC_1_SQRT_2;

/// A blur is taken to reach this many standard deviations. Beyond lies a third of a level.
pub const REACH: f32 = 3.0;

/// The share of it that lies below so many standard deviations.
#[inline]
pub fn cdf(deviations: f32) -> f32 {
    match deviations {
        ..-4.5 => 0.0,
        4.5.. => 1.0,
        // The platform's own function differs in its last bit between native and wasm.
        _ => 0.5 + 0.5 * libm::erff(deviations * FRAC_1_SQRT_2),
    }
}
