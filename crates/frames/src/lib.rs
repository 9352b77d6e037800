//! Smooth frames for [prebake](https://docs.rs/prebake), and the tools to see them. Each part
//! stands alone.
//!
//! | part | answers |
//! |---|---|
//! | [`Pacer`] | is this refresh of the display one to draw on? |
//! | [`Governor`] | may the interface around the canvas be refreshed now? |
//! | [`Meter`] | how many frames a second were there? |
//! | `Profiler`, [`Experiment`] | which parts of a frame take its time? |
//!
//! None of them reads a clock or sleeps. They are told the time, in milliseconds from any origin,
//! so they behave alike in a window, in a browser and in a test.

mod governor;
mod meter;
mod pacer;
mod profiler;

pub use governor::Governor;
pub use meter::{Meter, Reading};
pub use pacer::{Pacer, Tick};
#[cfg(feature = "lists")]
pub use profiler::{CensusRow, Profile, Profiler, TagShare};
pub use profiler::{Experiment, Findings, Share};

/// A setting that is out of range. It prints as what the setting must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadSetting(&'static str);

impl std::fmt::Display for BadSetting {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.0)
    }
}

impl std::error::Error for BadSetting {}

/// The value that `fraction` of `values` do not exceed, which leaves them in another order.
fn quantile(values: &mut [f64], fraction: f64) -> f64 {
    let rank = ((values.len() as f64 * fraction).ceil() as usize).saturating_sub(1);
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(rank, f64::total_cmp).1 }
}

/// The time from `start` to `end`, or zero if the clock has gone backwards or is not a number.
fn elapsed(start: f64, end: f64) -> f64 {
    Some(end - start).filter(|span| span.is_finite() && *span > 0.0).unwrap_or(0.0)
}
