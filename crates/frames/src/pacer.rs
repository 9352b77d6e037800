//! Which refreshes of the display to draw on.

use crate::{BadSetting, elapsed, quantile};

/// Real displays run at 59.94 or 120.1, and must be paced as 60 and 120 are.
const SLACK: f64 = 0.02;
/// A cap gives way before it takes the rate under this.
const SMOOTH_RATE: f64 = 60.0;
/// The intervals that the display's rate is found from.
const WINDOW: usize = 64;
/// The most that one frame advances an animation.
const LONGEST_STEP_MS: f64 = 250.0;

/// Caps the frame rate by drawing on every nth refresh, so that frames stay evenly spaced.
///
/// It finds the display's rate from the times that it is given, and follows a window to another
/// display. The cap yields rather than take the rate under 60, or under the cap if that is less.
///
/// ```
/// # use prebake_frames::Pacer;
/// let mut pacer = Pacer::new();
/// let refreshes = (0..144).map(|count| f64::from(count) * 1000.0 / 144.0);
/// assert_eq!(refreshes.filter_map(|now| pacer.refresh(now)).count(), 72);
/// ```
#[derive(Clone, Debug)]
pub struct Pacer {
    cap: f64,
    /// A ring of the latest intervals between refreshes.
    intervals: [f64; WINDOW],
    count: usize,
    /// The times of the last refresh and the last frame, unless paused.
    last: Option<(f64, f64)>,
    time_ms: f64,
}

/// A frame that is due.
///
/// See the example on [`Pacer`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tick {
    /// How far to advance: the time since the last frame, up to 250 ms. It is 0 for the first
    /// frame, and for the first after a pause.
    pub delta_ms: f64,
    /// The sum of those steps, which is a clock that stops while paused.
    pub time_ms: f64,
}

impl Pacer {
    /// The cap of a new pacer, in frames a second.
    pub const DEFAULT_CAP: f64 = 80.0;

    /// A pacer with the default cap.
    pub fn new() -> Self {
        let intervals = [0.0; WINDOW];
        Self { cap: Self::DEFAULT_CAP, intervals, count: 0, last: None, time_ms: 0.0 }
    }

    /// Sets the cap, in frames a second. With [`f64::INFINITY`] every call draws; make those calls
    /// without waiting for the display, and the frame rate shows the headroom.
    pub fn set_cap(&mut self, cap: f64) -> Result<(), BadSetting> {
        if cap.is_nan() || cap <= 0.0 {
            return Err(BadSetting("the cap must be above 0 frames a second"));
        }
        self.cap = cap;
        Ok(())
    }

    /// The cap, in frames a second.
    pub fn cap(&self) -> f64 {
        self.cap
    }

    /// Call this on every refresh of the display. It returns a tick if this is one to draw on.
    pub fn refresh(&mut self, now_ms: f64) -> Option<Tick> {
        if !now_ms.is_finite() {
            return None;
        }
        let Some((refreshed, drawn)) = self.last.filter(|(refreshed, _)| *refreshed <= now_ms)
        else {
            return Some(self.tick(now_ms, 0.0));
        };
        // Uncapped calls do not come from the display, and say nothing of it.
        if self.cap.is_finite() && now_ms > refreshed {
            self.intervals[self.count % WINDOW] = now_ms - refreshed;
            self.count += 1;
        }
        // Time is counted rather than calls, since a slow frame has used up some of its wait.
        let waited = elapsed(drawn, now_ms);
        let due = self.display_rate().is_none_or(|rate| {
            let every = every_nth(rate, self.cap);
            every == 1.0 || waited * rate / 1e3 >= every - 0.5
        });
        self.last = Some((now_ms, drawn));
        due.then(|| self.tick(now_ms, waited.min(LONGEST_STEP_MS)))
    }

    /// Stops the clock, as when the window is hidden. The next refresh resumes it where it stood.
    pub fn pause(&mut self) {
        self.last = None;
    }

    /// The refreshes that the display makes in a second, once two have been seen. While every
    /// frame overruns its refresh, this is the lower rate at which calls come.
    pub fn display_rate(&self) -> Option<f64> {
        let mut intervals = self.intervals;
        let intervals = &mut intervals[..self.count.min(WINDOW)];
        // Below the median, because up to half of them may span a refresh that a frame missed.
        let mut period = quantile(intervals, 0.4);
        // Jitter makes that rough. In a sum of neighbours, the jitter of their shared ends cancels.
        for _ in 0..2 {
            let usable = || intervals.iter().filter(|&&interval| interval < period * 3.5);
            let refreshes: f64 =
                usable().map(|interval| (interval / period).round().max(1.0)).sum();
            period = usable().sum::<f64>() / refreshes;
        }
        (period > 0.0).then(|| 1e3 / period)
    }

    fn tick(&mut self, now_ms: f64, delta_ms: f64) -> Tick {
        self.last = Some((now_ms, now_ms));
        self.time_ms += delta_ms;
        Tick { delta_ms, time_ms: self.time_ms }
    }
}

impl Default for Pacer {
    fn default() -> Self {
        Self::new()
    }
}

/// How many refreshes make one frame.
fn every_nth(display_rate: f64, cap: f64) -> f64 {
    let to_keep_under_cap = (display_rate / (cap * (1.0 + SLACK))).ceil();
    let to_stay_smooth = (display_rate / (cap.min(SMOOTH_RATE) * (1.0 - SLACK))).floor();
    to_keep_under_cap.min(to_stay_smooth).max(1.0)
}
