//! The frame rate, counted.

#[cfg(feature = "lists")]
mod lists;
mod panel;

use std::collections::VecDeque;

use crate::{elapsed, quantile};

/// Frames are counted over periods of this length.
const PERIOD_MS: f64 = 500.0;
const PERIODS: usize = 60;
const HISTORY_MS: f64 = PERIOD_MS * PERIODS as f64;
/// Bounds the memory of a loop that makes thousands of frames a second.
const MOST_FRAMES: usize = 1 << 16;

/// Measures the last 30 seconds of frames.
///
/// Rates are frames counted over time passed. A mean of each frame's own rate would hide the very
/// stutter that a meter is for:
///
/// ```
/// # use prebake_frames::Meter;
/// let mut meter = Meter::new();
/// for now in [0.0, 10.0, 60.0] {
///     meter.frame(now);
/// }
/// assert_eq!(meter.reading().mean.round(), 33.0); // not (100 + 20) / 2
/// ```
#[derive(Clone, Debug, Default)]
pub struct Meter {
    last: Option<f64>,
    /// The frames in each full period. One that spans several is shared out among them.
    periods: VecDeque<f64>,
    open_frames: f64,
    open_ms: f64,
    frame_times: VecDeque<f64>,
    frame_times_ms: f64,
    /// Where the frame times are put in order.
    scratch: Vec<f64>,
    reading: Reading,
    /// The panel of this reading, once it has been drawn.
    #[cfg(feature = "lists")]
    image: std::sync::OnceLock<Option<prebake_core::Image>>,
}

/// What a [`Meter`] shows. Rates are in frames a second, and all is 0 before the second frame.
///
/// See the example on [`Meter`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reading {
    /// The rate in the last half second.
    pub current: f64,
    /// The rate in the worst half second.
    pub min: f64,
    /// The rate over all of them.
    pub mean: f64,
    /// The rate in the best half second.
    pub max: f64,
    /// The time between frames that 99 in 100 kept within.
    pub p99_ms: f64,
}

impl Meter {
    /// The width and height of the meter's panel.
    pub const SIZE: (u32, u32) = (panel::WIDTH as u32, panel::HEIGHT as u32);

    /// A meter that has seen no frame.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts a frame, and says whether there is a new reading. There is one every half second,
    /// and one for each frame until the first half second is over.
    pub fn frame(&mut self, now_ms: f64) -> bool {
        let Some(last) = self.last.replace(now_ms) else { return false };
        let frame_ms = elapsed(last, now_ms);
        self.keep_time(frame_ms);
        let renewed = self.count(frame_ms) || self.periods.is_empty() && self.open_ms > 0.0;
        if renewed {
            self.read();
        }
        renewed
    }

    /// Leaves the time until the next frame out, as when the window is hidden.
    pub fn pause(&mut self) {
        self.last = None;
    }

    /// The latest reading.
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// The rate in each half second, oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = f64> + ExactSizeIterator + Clone {
        self.periods.iter().map(|frames| frames * 1e3 / PERIOD_MS)
    }

    /// The reading and a graph of the history, as RGBA with straight alpha, [`Self::SIZE`] large.
    pub fn panel(&self) -> Vec<u8> {
        panel::paint(self)
    }

    fn keep_time(&mut self, frame_ms: f64) {
        // Clamped, so that the running sum keeps its precision.
        let weight = |frame_ms: f64| frame_ms.min(HISTORY_MS);
        self.frame_times_ms += weight(frame_ms);
        while (self.frame_times_ms > HISTORY_MS || self.frame_times.len() >= MOST_FRAMES)
            && let Some(oldest) = self.frame_times.pop_front()
        {
            self.frame_times_ms -= weight(oldest);
        }
        self.frame_times.push_back(frame_ms);
    }

    /// Says whether the frame ended a period.
    fn count(&mut self, frame_ms: f64) -> bool {
        if self.open_ms + frame_ms < PERIOD_MS {
            self.open_frames += 1.0;
            self.open_ms += frame_ms;
            return false;
        }
        let mut left_ms = frame_ms.min(HISTORY_MS + PERIOD_MS);
        while self.open_ms + left_ms >= PERIOD_MS {
            let inside_ms = PERIOD_MS - self.open_ms;
            if self.periods.len() == PERIODS {
                self.periods.pop_front();
            }
            self.periods.push_back(self.open_frames + inside_ms / frame_ms);
            (self.open_frames, self.open_ms, left_ms) = (0.0, 0.0, (left_ms - inside_ms).max(0.0));
        }
        (self.open_frames, self.open_ms) = (left_ms / frame_ms, left_ms);
        true
    }

    fn read(&mut self) {
        self.scratch.clear();
        self.scratch.extend(&self.frame_times);
        let p99_ms = quantile(&mut self.scratch, 0.99);
        let current = self.history().next_back().unwrap_or(self.open_frames * 1e3 / self.open_ms);
        self.reading = Reading {
            current,
            min: self.history().fold(current, f64::min),
            mean: (self.periods.iter().sum::<f64>() + self.open_frames) * 1e3
                / (self.periods.len() as f64 * PERIOD_MS + self.open_ms),
            max: self.history().fold(current, f64::max),
            p99_ms,
        };
        #[cfg(feature = "lists")]
        self.image.take();
    }
}
