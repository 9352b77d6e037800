//! Timing microseconds with a clock that counts milliseconds, on a target that may only be taking
//! notes until it is made to finish.

use super::{Bench, Probe, Trial};
use crate::{CostProfile, Error};

/// A clock with longer ticks than this cannot time enough within the budget.
const COARSEST_TICK_MS: f64 = 2.5;
/// A clock that has not moved after this many readings is coarse, or stopped. They take 2 to 10 ms.
const MOST_READINGS: u32 = 60_000;
/// The time given to one trial. A fine clock fits several laps in it, and the quickest one counts.
const TRIAL_MS: f64 = 1.9;
const SHORTEST_LAP_MS: f64 = 0.45;
/// What the first batch of a trial would take on a typical software canvas.
const FIRST_BATCH_NS: f32 = 100_000.0;
const LARGEST_BATCH: u32 = 2048;

#[derive(Debug)]
pub struct Stopwatch {
    tick_ms: f64,
    /// What it takes to make the target finish, however little it was given.
    finish_ms: f64,
}

impl Stopwatch {
    /// `None` if the clock is too coarse, or time ran out.
    pub fn new(
        probe: &mut dyn Probe,
        bench: &mut Bench,
        deadline: f64,
    ) -> Result<Option<Self>, Error> {
        let before = probe.now();
        bench.prepare(probe)?;
        // A step may span several ticks if the thread was put aside, so a long one is tried again.
        let mut tick_ms = f64::INFINITY;
        for _ in 0..2 {
            let start = probe.now();
            if tick_ms <= COARSEST_TICK_MS || start + start - before > deadline + TRIAL_MS * 4.0 {
                break;
            }
            let next = (0..MOST_READINGS).map(|_| probe.now()).find(|&now| now > start);
            tick_ms = next.map_or(f64::INFINITY, |next| next - start);
            if tick_ms > COARSEST_TICK_MS * 4.0 {
                break;
            }
        }
        if tick_ms > COARSEST_TICK_MS {
            return Ok(None);
        }
        let mut finish_ms = f64::INFINITY;
        for _ in 0..2 {
            let (start, mut runs) = (probe.now(), 0.0);
            while runs < 8.0 && probe.now() - start < TRIAL_MS / 2.0 {
                bench.run(probe, Trial::SmallCopy, 1)?;
                runs += 1.0;
            }
            finish_ms = finish_ms.min((probe.now() - start) / f64::max(runs, 1.0));
        }
        Ok(Some(Self { tick_ms, finish_ms }))
    }

    /// The nanoseconds that one operation takes, if there is time to find out.
    pub fn time(
        &self,
        probe: &mut dyn Probe,
        bench: &mut Bench,
        trial: Trial,
        deadline: f64,
    ) -> Result<Option<f32>, Error> {
        let finish_ms = if trial == Trial::SoftwareCircle { 0.0 } else { self.finish_ms };
        let lap_ms = (self.tick_ms * TRIAL_MS).max(SHORTEST_LAP_MS).max(finish_ms / 2.0);
        if probe.now() + lap_ms + finish_ms * 2.0 > deadline {
            return Ok(None);
        }
        // The first of anything pays for compiling its code or its shader.
        bench.run(probe, trial, 1)?;
        let mut batch = (FIRST_BATCH_NS / trial.price(&CostProfile::PIXEL_BOUND)).max(1.0) as u32;
        let (began, mut best) = (probe.now(), None::<f64>);
        let (mut lap_start, mut count, mut overhead) = (began, 0, 0.0);
        loop {
            bench.run(probe, trial, batch)?;
            (count, overhead) = (count + batch, overhead + finish_ms);
            let now = probe.now();
            let work = now - lap_start - overhead;
            // The overhead is only known roughly, and its error must not pass for work.
            let measured = work >= lap_ms + overhead / 2.0;
            // Small steps end a lap soon after a tick. Where finishing is dear, there is no time
            // for many.
            let next = if finish_ms > SHORTEST_LAP_MS { batch * 4 } else { batch.max(count / 3) };
            let next_ms = finish_ms + work.max(0.0) * f64::from(next) / f64::from(count);
            // So many operations that have taken no time to speak of are known to be cheap.
            if measured || count >= LARGEST_BATCH * 8 || (next > 200 && finish_ms > SHORTEST_LAP_MS)
            {
                let each = work.max(self.tick_ms / 2.0) / f64::from(count);
                best = Some(best.map_or(each, |best| best.min(each)));
                if now - began >= TRIAL_MS || !measured {
                    break;
                }
                (lap_start, count, overhead) = (now, 0, 0.0);
            } else {
                batch = next.min(LARGEST_BATCH);
            }
            if now + next_ms > deadline {
                break;
            }
        }
        Ok(best.map(|milliseconds| (milliseconds * 1e6) as f32))
    }
}
