//! What this canvas costs: core's calibration, run on a spare canvas.

use std::cell::Cell;

use prebake_core::backend::{Backend, Plan};
use prebake_core::calibration::{Calibration, Change, PROBE_SIDE, Probe, Watch};
use prebake_core::{CostProfile, Error};

use crate::{Canvas2dBackend, canvas, js};

/// How many frames a calibration that is under way may take a step in. A clock that was too coarse
/// at first will not get better, but a busy moment passes.
const MOST_STEPS: u32 = 14;
const MOST_FALSE_STARTS: u32 = 3;
/// A page is busy as it loads, and its code is cold, so the timings are repeated after these frames.
const FRAMES_BEFORE_REPEAT: u32 = 16;

thread_local! {
    /// What has been measured: for an ordinary canvas, and for one kept in software.
    static KNOWN: [Cell<Option<CostProfile>>; 2] = const { [const { Cell::new(None) }; 2] };
    /// The timings still to be made of each kind. Whichever canvas draws next carries them on.
    static UNDER_WAY: [Cell<Option<Box<Session>>>; 2] = const { [const { Cell::new(None) }; 2] };
    static LOADED: Cell<Option<CostProfile>> = const { Cell::new(None) };
}

/// Has the next canvas that starts begin from `profile`.
pub fn load(profile: CostProfile) {
    LOADED.set(Some(profile));
}

pub struct Costs {
    profile: CostProfile,
    in_software: bool,
    /// Whether the profile is the user's, which other canvases' timings leave alone.
    loaded: bool,
    watch: Watch,
    /// Whether the profile has been read since the last frame began. If one is forced, it is not.
    in_use: Cell<bool>,
}

struct Session {
    calibration: Calibration,
    spare: Spare,
    steps: u32,
    /// The frames still to pass before the next step.
    rest: u32,
    repeated: bool,
}

impl Costs {
    /// Costs that stay at `profile` until they are measured.
    pub fn assumed(profile: CostProfile) -> Self {
        let (watch, in_use) = Default::default();
        Self { profile, in_software: false, loaded: false, watch, in_use }
    }

    /// Measures now, unless this thread has done so already.
    pub fn measure(&mut self, in_software: bool) {
        let loaded = LOADED.take();
        (self.in_software, self.loaded) = (in_software, loaded.is_some());
        if let Some(known) = loaded.or(self.known()) {
            self.profile = known;
            return;
        }
        let start = js::now();
        self.start_again();
        self.advance(self.swap_session(None), |it| it.calibration.run(&mut it.spare, start));
    }

    /// Measures again, a little in each of the next frames.
    pub fn start_again(&mut self) {
        let session = |spare| Session {
            calibration: Calibration::default(),
            spare,
            steps: 0,
            rest: 0,
            repeated: false,
        };
        self.loaded = false;
        self.swap_session(Spare::new(self.in_software).ok().map(session).map(Box::new));
    }

    pub fn profile(&self) -> CostProfile {
        self.in_use.set(true);
        self.profile
    }

    /// Whether the canvas seems to be drawn by the CPU.
    pub fn is_pixel_bound(&self) -> bool {
        self.profile.is_pixel_bound()
    }

    pub fn begin_frame(&mut self) {
        if !self.in_use.take() || self.loaded {
            return;
        }
        // Another canvas may have found out more.
        self.profile = self.known().unwrap_or(self.profile);
        match self.swap_session(None) {
            Some(mut session) if session.rest > 0 => {
                session.rest -= 1;
                self.swap_session(Some(session));
            }
            session => self.advance(session, |it| it.calibration.step(&mut it.spare)),
        }
    }

    fn swap_session(&self, session: Option<Box<Session>>) -> Option<Box<Session>> {
        UNDER_WAY.with(|sessions| sessions[usize::from(self.in_software)].replace(session))
    }

    fn is_measuring(&self) -> bool {
        let session = self.swap_session(None);
        let found = session.is_some();
        self.swap_session(session);
        found && !self.loaded
    }

    fn known(&self) -> Option<CostProfile> {
        KNOWN.with(|known| known[usize::from(self.in_software)].get())
    }

    /// The time, if the plan that is about to run is one to watch.
    pub fn before_plan(&mut self) -> Option<f64> {
        (self.in_use.get() && !self.is_measuring() && self.watch.is_due()).then(js::now)
    }

    pub fn after_plan(&mut self, plan: &Plan, start: f64) {
        if let Some(change) = self.watch.observe(plan, js::now() - start, &self.profile) {
            self.in_software |= change == Change::Demoted;
            self.start_again();
        }
    }

    /// A spare canvas that fails leaves the costs as they were, which harms no picture.
    fn advance(
        &mut self,
        session: Option<Box<Session>>,
        action: impl FnOnce(&mut Session) -> Result<(), Error>,
    ) {
        let Some(mut session) = session else { return };
        let failed = action(&mut session).is_err();
        session.steps += 1;
        let found = session.calibration.profile();
        let most = if session.calibration.has_begun() { MOST_STEPS } else { MOST_FALSE_STARTS };
        let ended = failed || session.calibration.is_complete() || session.steps >= most;
        if ended || (session.steps == 1 && !session.repeated) {
            self.profile = found.unwrap_or(self.profile);
            // At once, or each of a page's many canvases would start measuring for itself.
            KNOWN.with(|known| known[usize::from(self.in_software)].set(Some(self.profile)));
        }
        if ended {
            if failed || session.repeated || !session.calibration.has_begun() {
                return;
            }
            session.calibration.repeat();
            (session.steps, session.rest, session.repeated) = (0, FRAMES_BEFORE_REPEAT, true);
        }
        self.swap_session(Some(session));
    }
}

/// A canvas that nobody sees, so that reading it back demotes nothing of the user's.
struct Spare {
    backend: Canvas2dBackend,
    context: js::Context,
}

impl Spare {
    fn new(in_software: bool) -> Result<Self, Error> {
        let canvas = js::Canvas::new(PROBE_SIDE, PROBE_SIDE).map_err(js::unavailable)?;
        let context = canvas::context_in(&canvas, in_software)?;
        Ok(Self { backend: Canvas2dBackend::unmeasured(context.clone())?, context })
    }
}

impl Probe for Spare {
    fn now(&mut self) -> f64 {
        js::now()
    }

    fn run(&mut self, plan: &Plan) -> Result<(), Error> {
        self.backend.execute(plan)?;
        // Chromium only records calls, until something needs their result.
        self.context.get_image_data(0, 0, 1, 1).map(drop).map_err(js::refused)
    }
}

impl Drop for Spare {
    fn drop(&mut self) {
        _ = self.context.canvas().set_width(0);
    }
}
