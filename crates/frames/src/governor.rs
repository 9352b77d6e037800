//! When to refresh the interface around the canvas.

use crate::{BadSetting, elapsed};

/// The longest that one freak refresh, which met a collection or a sleep, holds up the next.
const LONGEST_FREAK_WAIT_MS: f64 = 2000.0;

/// Spaces the refreshes of an interface by what they cost, so that they keep to a share of the
/// time on any machine. Changes in between are merged, and the last is always delivered.
///
/// ```
/// # use prebake_frames::Governor;
/// let mut governor = Governor::new();
/// governor.mark_changed();
/// // Once a frame has been presented:
/// if governor.begin(0.0) {
///     // Refresh the interface. Say that takes 30 ms.
///     governor.end(30.0);
/// }
/// governor.mark_changed();
/// assert_eq!(governor.wait_ms(30.0).map(f64::round), Some(170.0));
/// ```
#[derive(Clone, Debug)]
pub struct Governor {
    share: f64,
    changed: bool,
    /// When the refresh that is under way began.
    began: Option<f64>,
    /// When the last one ended, and the rest that it must be followed by.
    rest: Option<(f64, f64)>,
    cost_ms: f64,
}

impl Governor {
    /// The share of the time that a new governor allows.
    pub const DEFAULT_SHARE: f64 = 0.15;

    /// A governor with the default share, and nothing to deliver.
    pub fn new() -> Self {
        Self { share: Self::DEFAULT_SHARE, changed: false, began: None, rest: None, cost_ms: 0.0 }
    }

    /// Sets the share of the time that refreshes may take, above 0 and up to 1.
    pub fn set_share(&mut self, share: f64) -> Result<(), BadSetting> {
        if !(share > 0.0 && share <= 1.0) {
            return Err(BadSetting("the share must be above 0 and at most 1"));
        }
        self.share = share;
        Ok(())
    }

    /// Notes that the interface is out of date. Call it as often as you like.
    pub fn mark_changed(&mut self) {
        self.changed = true;
    }

    /// How long until a refresh may begin. `None` if nothing has changed, or one is under way.
    ///
    /// If frames may stop, set a timer by this, so that the last change does not wait for one.
    pub fn wait_ms(&self, now_ms: f64) -> Option<f64> {
        let left = |(ended, rest): (f64, f64)| (rest - elapsed(ended, now_ms)).max(0.0);
        (self.changed && self.began.is_none()).then(|| self.rest.map_or(0.0, left))
    }

    /// Says whether to refresh now. If so, call [`end`](Self::end) once that is over, however it went.
    #[must_use]
    pub fn begin(&mut self, now_ms: f64) -> bool {
        let due = self.wait_ms(now_ms) == Some(0.0);
        if due {
            (self.changed, self.began) = (false, Some(now_ms));
        }
        due
    }

    /// Ends the refresh that is under way, whose cost decides when the next may begin.
    pub fn end(&mut self, now_ms: f64) {
        let Some(began) = self.began.take() else { return };
        let cost_ms = elapsed(began, now_ms);
        let rest_after = |cost_ms: f64| cost_ms * (1.0 - self.share) / self.share;
        // Two slow ones in a row are believed.
        let rest = rest_after(cost_ms).min(rest_after(self.cost_ms).max(LONGEST_FREAK_WAIT_MS));
        (self.rest, self.cost_ms) = (now_ms.is_finite().then_some((now_ms, rest)), cost_ms);
    }

    /// What the last refresh took.
    pub fn cost_ms(&self) -> f64 {
        self.cost_ms
    }
}

impl Default for Governor {
    fn default() -> Self {
        Self::new()
    }
}
