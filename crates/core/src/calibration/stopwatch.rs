//! Timing microseconds with a clock that counts milliseconds, on a target that may only be taking
//! notes until it is made to finish.

use super::{Bench, Probe, Trial};
use crate::{CostProfile, Error};

/// A clock with longer ticks than this cannot time a lap within a step.
const COARSEST_TICK_MS: f64 = 1.5;
/// A clock that has not moved after this many readings is coarse, or stopped. They take 1 to 3 ms.
const MOST_READINGS: u32 = 25_000;
/// A lap lasts this long, or just under two ticks.
const SHORTEST_LAP_MS: f64 = 0.6;
const TICKS_PER_LAP: f64 = 1.9;
/// A CPU's target is read in 5 to 30 µs, or twice that on a busy machine. A GPU's takes a round trip to
/// another process, of 80 µs or more.
const SLOW_FINISH_MS: f64 = 0.058;
/// A series of finishes that seem quick may last this long, so that the clock's error counts for less.
const LONGEST_SERIES_MS: f64 = 2.0;
const LEAST_FINISHES: u32 = 16;
/// Browsers round each reading up or down at random, so a span may be this many ticks longer than it seems.
const HIDDEN_TICKS: f64 = 1.5;
/// What the first batch of a lap would take on a typical software canvas.
const FIRST_BATCH_NS: f32 = 100_000.0;
/// Where finishing is slow, a lap is one batch. The first is small, as a GPU's prices vary thirtyfold.
const FIRST_LONE_BATCH: u32 = 64;
const LARGEST_BATCH: u32 = 2048;

/// So many operations, in so many batches, took so long.
#[derive(Clone, Copy, Debug)]
pub struct Lap {
    operations: u32,
    batches: u32,
    ms: f64,
}

#[derive(Debug)]
pub struct Stopwatch {
    tick_ms: f64,
    /// The least that it has taken to make the target finish, however little it was given.
    finish_ms: f64,
    /// Whether finishing has been quicker than a GPU's, by more than the clock can be wrong, or there is no GPU.
    is_quick: bool,
}

impl Stopwatch {
    /// `None` if the clock is too coarse, or the thread was put aside as it was read.
    pub fn new(probe: &mut dyn Probe) -> Option<Self> {
        let start = probe.now();
        let next = (0..MOST_READINGS).map(|_| probe.now()).find(|&now| now > start)?;
        let tick_ms = next - start;
        (tick_ms <= COARSEST_TICK_MS).then_some(Self {
            tick_ms,
            finish_ms: f64::INFINITY,
            is_quick: false,
        })
    }

    /// Whether the target is slow to finish, so that a step may make it do so only once.
    pub fn is_slow(&self) -> bool {
        !self.is_quick
    }

    pub fn finish_ns(&self) -> f32 {
        (self.finish_ms * 1e6) as f32
    }

    /// Times finishing with next to nothing to do. Says whether it was slow by more than the clock can be wrong.
    pub fn time_finish(&mut self, probe: &mut dyn Probe, bench: &mut Bench) -> Result<bool, Error> {
        let start = probe.now();
        let (mut first_end, mut end, mut runs) = (start, start, 0);
        let (mut is_quick, mut allowed_ms) = (false, self.lap_ms());
        while end - start < allowed_ms && !(is_quick && runs >= LEAST_FINISHES) {
            bench.run(probe, Trial::SmallCopy, 1)?;
            (end, runs) = (probe.now(), runs + 1);
            first_end = if runs == 1 { end } else { first_end };
            let spare_ms = SLOW_FINISH_MS * f64::from(runs - 1) - (end - first_end);
            is_quick |= runs > 2 && spare_ms > self.tick_ms * HIDDEN_TICKS;
            if runs > 2 && spare_ms > 0.0 {
                allowed_ms = allowed_ms.max(LONGEST_SERIES_MS);
            }
        }
        self.is_quick |= is_quick || probe.is_known_cpu();
        // The first finds the processor's caches cold.
        let each = match runs {
            1 | 2 => (end - start) / f64::from(runs),
            _ => (end - first_end - self.tick_ms / 2.0).max(0.0) / f64::from(runs - 1),
        };
        self.finish_ms = self.finish_ms.min(each);
        Ok(end - start - self.tick_ms * HIDDEN_TICKS > SLOW_FINISH_MS * f64::from(runs))
    }

    /// Times one more lap of `trial`, which has had those in `before`.
    pub fn lap(
        &self,
        probe: &mut dyn Probe,
        bench: &mut Bench,
        trial: Trial,
        before: &[Lap],
    ) -> Result<Lap, Error> {
        let finishes = u32::from(trial != Trial::SoftwareCircle);
        let start = probe.now();
        if self.is_slow() && finishes > 0 {
            let operations = self.lone_batch(before);
            bench.run(probe, trial, operations)?;
            return Ok(Lap { operations, batches: 1, ms: probe.now() - start });
        }
        let mut batch = (FIRST_BATCH_NS / trial.price(&CostProfile::PIXEL_BOUND)).max(1.0) as u32;
        let mut lap = Lap { operations: 0, batches: 0, ms: 0.0 };
        while lap.ms < self.lap_ms() && lap.operations < LARGEST_BATCH * 8 {
            bench.run(probe, trial, batch)?;
            lap.operations += batch;
            lap.batches += finishes;
            lap.ms = probe.now() - start;
            // Small batches end a lap soon after a tick, and large ones drown the price of finishing.
            let finishing = f64::from(lap.batches) * self.finish_ms;
            batch *= if finishing * 2.0 > lap.ms + self.tick_ms { 4 } else { 1 };
            batch = batch.max(lap.operations / 4).min(LARGEST_BATCH);
        }
        // It ended just after a tick, and began some way into one.
        Ok(Lap { ms: (lap.ms - self.tick_ms / 4.0).max(0.0), ..lap })
    }

    /// The nanoseconds that one operation takes. A pause or a slow readback only ever adds time, so
    /// the quickest lap counts, of those that held enough work to outweigh the error in `finish_ms`.
    pub fn each_ns(&self, laps: &[Lap]) -> Option<f32> {
        let most = laps.iter().map(|lap| lap.operations).max()?;
        let trusted =
            |lap: &&Lap| lap.operations == most || self.work_ms(lap) >= self.lap_ms() / 2.0;
        let each = |lap: &Lap| self.work_ms(lap) / f64::from(lap.operations);
        Some((laps.iter().filter(trusted).map(each).fold(f64::MAX, f64::min) * 1e6) as f32)
    }

    /// As many operations as would fill a lap, going by the quickest so far.
    fn lone_batch(&self, before: &[Lap]) -> u32 {
        let Some((last, each_ns)) = before.last().zip(self.each_ns(before)) else {
            return FIRST_LONE_BATCH;
        };
        let filling = (self.lap_ms().max(1.0) * 1e6 / f64::from(each_ns)) as u32;
        // A lap that seemed long may only have had a slow readback, so batches never shrink.
        filling.clamp(last.operations.min(LARGEST_BATCH), (last.operations * 4).min(LARGEST_BATCH))
    }

    fn lap_ms(&self) -> f64 {
        (self.tick_ms * TICKS_PER_LAP).max(SHORTEST_LAP_MS)
    }

    fn work_ms(&self, lap: &Lap) -> f64 {
        (lap.ms - f64::from(lap.batches) * self.finish_ms)
            .max(self.tick_ms / 2.0)
            .max(lap.ms / 16.0)
    }
}
