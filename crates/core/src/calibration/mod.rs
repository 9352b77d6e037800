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

use stopwatch::{Lap, Stopwatch};
use trials::{Bench, Trial};
pub use watch::{Change, Watch};

use crate::backend::Plan;
use crate::{CostProfile, Error};

/// The side of a probe's target, in pixels.
pub const PROBE_SIDE: u32 = 256;
/// Every trial is timed once in each round, so that one busy moment spoils only one of its laps.
const ROUNDS: u32 = 3;
/// A target is taken to be slow to finish once it has been so in this many steps. One that left no
/// doubt counts twice.
const SLOW_FINISHES: u32 = 6;
/// A clock that is too coarse will not get better, but a busy moment passes.
const MOST_FALSE_STARTS: u32 = 4;

/// A spare target, [`PROBE_SIDE`] pixels square, and a clock.
pub trait Probe {
    /// The time in milliseconds. It may advance in coarse steps.
    fn now(&mut self) -> f64;

    /// Runs `plan`, and returns only once its last pixel is drawn.
    fn run(&mut self, plan: &Plan) -> Result<(), Error>;

    /// Whether a CPU is known to draw the target, once a plan has run. A busy moment can pass for a GPU's
    /// slow readback, so this counts for more than any timing.
    fn is_known_cpu(&self) -> bool {
        false
    }

    /// Draws so many circles with core's own kernel. Only a simulation has reason to replace this.
    fn rasterize_circles(&mut self, count: u32) {
        trials::rasterize_circles(count);
    }
}

/// A series of timings, made in steps that each fit in a frame.
#[derive(Debug, Default)]
pub struct Calibration {
    bench: Bench,
    stopwatch: Option<Stopwatch>,
    false_starts: u32,
    /// How often finishing has been timed.
    finishes: u32,
    /// For each of [`Trial::ALL`].
    laps: [Vec<Lap>; Trial::ALL.len()],
    /// The rounds that are over, and which trial is next in this one.
    rounds: u32,
    next: usize,
    /// What the target was taken to cost before.
    known: Option<CostProfile>,
    is_known_cpu: bool,
}

impl Calibration {
    /// For a target whose costs may be `known` from earlier timings.
    pub fn after(known: Option<CostProfile>) -> Self {
        Self { known, ..Self::default() }
    }

    /// Makes the next timing. That takes under 3 ms or, if the target is slow to finish, has it do so once.
    pub fn step(&mut self, probe: &mut dyn Probe) -> Result<(), Error> {
        if self.is_complete() {
            return Ok(());
        }
        if !self.bench.is_prepared() {
            self.bench.prepare(probe)?;
            self.is_known_cpu = probe.is_known_cpu();
            return Ok(());
        }
        let has_verdict = self.has_verdict();
        let wanted = (self.next..Trial::ALL.len()).find(|&index| self.wants(Trial::ALL[index]));
        let Some(stopwatch) = &mut self.stopwatch else {
            self.stopwatch = Stopwatch::new(probe);
            self.false_starts += u32::from(self.stopwatch.is_none());
            return Ok(());
        };
        match wanted.filter(|_| has_verdict) {
            Some(index) => {
                let laps = &mut self.laps[index];
                laps.push(stopwatch.lap(probe, &mut self.bench, Trial::ALL[index], laps)?);
                self.next = index + 1;
            }
            None => {
                let is_sure = stopwatch.time_finish(probe, &mut self.bench)?;
                self.finishes += 1 + u32::from(is_sure);
                (self.rounds, self.next) = (self.rounds + u32::from(has_verdict), 0);
            }
        }
        Ok(())
    }

    /// Whether there is nothing more to time.
    pub fn is_complete(&self) -> bool {
        self.rounds >= ROUNDS || self.false_starts >= MOST_FALSE_STARTS
    }

    /// The costs so far. The first are a built-in profile, chosen by how long a readback takes.
    pub fn profile(&self) -> Option<CostProfile> {
        let stopwatch = self.stopwatch.as_ref().filter(|_| self.has_verdict())?;
        // The first lap pays for compiling code or shaders, and any one may have been interrupted.
        if self.rounds < 2 + u32::from(self.is_slow()) {
            return Some(match self.is_slow() {
                // A busy moment can pass for a slow readback, so that alone overturns nothing.
                true => self.known.unwrap_or(CostProfile::CALL_BOUND),
                false => self
                    .known
                    .filter(CostProfile::is_pixel_bound)
                    .unwrap_or(CostProfile::PIXEL_BOUND),
            });
        }
        let timings = |trial: Trial| stopwatch.each_ns(&self.laps[trial as usize]);
        fit::profile(&timings, stopwatch.finish_ns(), self.is_known_cpu)
    }

    /// Whether it is known how long the target takes to finish.
    fn has_verdict(&self) -> bool {
        !self.is_slow() || self.finishes >= SLOW_FINISHES
    }

    fn is_slow(&self) -> bool {
        self.stopwatch.as_ref().is_none_or(Stopwatch::is_slow)
    }

    /// Where each lap costs a slow readback, only those that a GPU's prices depend on are made.
    fn wants(&self, trial: Trial) -> bool {
        use Trial::{Circle, Rotated, SmallCopy, SoftwareCircle};
        match self.stopwatch.as_ref().filter(|it| it.is_slow()) {
            Some(stopwatch) if trial == Rotated => {
                let each_ns = stopwatch.each_ns(&self.laps[trial as usize]);
                each_ns.is_none_or(|each| fit::may_be_a_cpu(each, stopwatch.finish_ns()))
            }
            Some(_) => matches!(trial, SmallCopy | Circle | SoftwareCircle),
            None => true,
        }
    }
}
