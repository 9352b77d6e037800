//! Every part, on a simulated clock.

mod governing;
mod metering;
mod pacing;
mod profiling;

/// The rates of real displays, and the frame rate that the default cap makes of each.
const DISPLAYS: [(f64, f64); 11] = [
    (30.0, 30.0),
    (59.94, 59.94),
    (60.0, 60.0),
    (75.0, 75.0),
    (90.0, 90.0),
    (119.88, 59.94),
    (120.0, 60.0),
    (144.0, 72.0),
    (165.0, 82.5),
    (240.0, 80.0),
    (360.0, 72.0),
];

/// A display, and the imperfect clock that its refreshes are read from.
struct Display {
    period: f64,
    /// The true time.
    now: f64,
    jitter: f64,
    /// What readings are rounded down to.
    tick: f64,
    random: fastrand::Rng,
}

impl Display {
    /// Readings are up to a fifth of a refresh out either way, or 1 ms if that is less.
    fn jittery(rate: f64, seed: u64) -> Self {
        let (period, random) = (1e3 / rate, fastrand::Rng::with_seed(seed));
        Self { period, now: 1e3, jitter: (period / 5.0).min(1.0), tick: 1e-6, random }
    }

    /// Readings are in whole milliseconds, as Firefox's and Safari's are.
    fn coarse(rate: f64) -> Self {
        Self { jitter: 0.0, tick: 1.0, ..Self::jittery(rate, 0) }
    }

    /// Works for so long, waits for the next refresh, and reads the clock.
    fn refresh_after(&mut self, work_ms: f64) -> f64 {
        self.now += ((work_ms / self.period).floor() + 1.0) * self.period;
        let reading = self.now + (self.random.f64() * 2.0 - 1.0) * self.jitter;
        (reading / self.tick).floor() * self.tick
    }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, within: f64) {
    assert!((actual - expected).abs() <= within, "{actual} is not {expected}, within {within}");
}
