//! Finding out what a target really costs.
//!
//! A backend lends a [`Probe`]: a clock, and a spare target of its own kind. A [`Calibration`] times
//! a few plans there, and a [`Watch`] says when real frames no longer agree with the result.

mod fit;
mod stopwatch;
#[cfg(test)]
mod tests;
mod trials;
mod watch;

use stopwatch::Stopwatch;
use trials::{Bench, Trial};
pub use watch::{Change, Watch};

use crate::backend::Plan;
use crate::{CostProfile, Error};

/// The side of a probe's target, in pixels.
pub const PROBE_SIDE: u32 = 256;
/// How long [`Calibration::run`] may take, in milliseconds.
pub const BUDGET_MS: f64 = 30.0;
/// What is kept back from the budget, for a last batch that runs over.
const RESERVE_MS: f64 = 3.0;

/// A spare target, [`PROBE_SIDE`] pixels square, and a clock.
pub trait Probe {
    /// The time in milliseconds. It may advance in coarse steps.
    fn now(&mut self) -> f64;

    /// Runs `plan`, and returns only once its last pixel is drawn.
    fn run(&mut self, plan: &Plan) -> Result<(), Error>;

    /// Draws so many circles with core's own kernel. Only a simulation has reason to replace this.
    fn rasterize_circles(&mut self, count: u32) {
        trials::rasterize_circles(count);
    }
}

/// A series of timings, made all at once or one at a time.
#[derive(Debug, Default)]
pub struct Calibration {
    bench: Bench,
    stopwatch: Option<Stopwatch>,
    /// The nanoseconds that one operation took, for each of the first [`Trial::ALL`].
    timings: Vec<f32>,
    /// Which of them is timed next.
    next: usize,
}

impl Calibration {
    /// Makes as many timings as fit in [`BUDGET_MS`], counted from the time `start`.
    pub fn run(&mut self, probe: &mut dyn Probe, start: f64) -> Result<(), Error> {
        while !self.is_complete() && self.advance(probe, start + BUDGET_MS - RESERVE_MS)? {}
        Ok(())
    }

    /// Makes the next timing, which takes about 3 ms, or tries to.
    pub fn step(&mut self, probe: &mut dyn Probe) -> Result<(), Error> {
        let deadline = probe.now() + BUDGET_MS / 2.0;
        self.advance(probe, deadline).map(drop)
    }

    /// Whether the clock has been found fine enough.
    pub fn has_begun(&self) -> bool {
        self.stopwatch.is_some()
    }

    /// Whether there is nothing more to time.
    pub fn is_complete(&self) -> bool {
        self.next == Trial::ALL.len()
    }

    /// Has every timing made once more. The quicker of the two counts, as a busy machine and code
    /// that is not yet optimised only ever add time.
    pub fn repeat(&mut self) {
        self.next = 0;
    }

    /// The costs, once there are enough timings to tell what kind of target it is.
    pub fn profile(&self) -> Option<CostProfile> {
        fit::profile(&self.timings)
    }

    /// Says whether there was time for it.
    fn advance(&mut self, probe: &mut dyn Probe, deadline: f64) -> Result<bool, Error> {
        let Some(&trial) = Trial::ALL.get(self.next) else { return Ok(false) };
        let Some(stopwatch) = &self.stopwatch else {
            self.stopwatch = Stopwatch::new(probe, &mut self.bench, deadline)?;
            return Ok(self.stopwatch.is_some());
        };
        let Some(timing) = stopwatch.time(probe, &mut self.bench, trial, deadline)? else {
            return Ok(false);
        };
        match self.timings.get_mut(self.next) {
            Some(earlier) => *earlier = earlier.min(timing),
            None => self.timings.push(timing),
        }
        self.next += 1;
        Ok(true)
    }
}
