//! What this canvas costs: core's calibration, run on a spare canvas.

use std::cell::{Cell, RefCell};

use prebake_core::backend::{Backend, Plan};
use prebake_core::calibration::{Calibration, Change, PROBE_SIDE, Probe, Watch};
use prebake_core::{CostProfile, Error};

use crate::canvas::Sheet;
use crate::kind::Kind;
use crate::{Canvas2dBackend, js};

/// Firefox judges a canvas after ten frames, and one that is read in each does not pass. This is prime
/// to the length of a round, so that no trial always has a new canvas.
const STEPS_PER_SPARE: u32 = 9;

/// What is known of one kind of canvas. All of that kind on a thread share it.
#[derive(Default)]
struct Findings {
    profile: Option<CostProfile>,
    /// The timings still to be made.
    under_way: Option<(Calibration, Spare)>,
    has_begun: bool,
}

thread_local! {
    static FINDINGS: RefCell<[Findings; Kind::COUNT]> = RefCell::default();
    static LOADED: Cell<Option<CostProfile>> = const { Cell::new(None) };
}

/// Has the next canvas that starts begin from `profile`.
pub fn load(profile: CostProfile) {
    LOADED.set(Some(profile));
}

/// Makes one more timing of whichever kind needs it, and says whether there was one to make.
pub fn step() -> bool {
    FINDINGS.with_borrow_mut(|all| {
        // A canvas may be waiting for a rough profile.
        all.iter_mut().filter(|it| it.profile.is_none()).any(Findings::step)
            || all.iter_mut().any(Findings::step)
    })
}

/// Whether some kind of canvas has timings still to be made.
pub fn is_under_way() -> bool {
    FINDINGS.with_borrow(|all| all.iter().any(|it| it.under_way.is_some()))
}

/// Whether some kind is being timed and has no profile yet, not even a rough one.
pub fn is_in_the_dark() -> bool {
    FINDINGS.with_borrow(|all| all.iter().any(|it| it.under_way.is_some() && it.profile.is_none()))
}

/// The profile of the kind with this index, and whether all its timings are made. `None` past the last.
pub fn findings(kind: usize) -> Option<(Option<CostProfile>, bool)> {
    FINDINGS.with_borrow(|all| {
        all.get(kind).map(|it| (it.profile, it.has_begun && it.under_way.is_none()))
    })
}

/// Starts from another module's [`findings`]. Timings that were under way there begin again.
pub fn adopt_findings(kind: usize, profile: Option<CostProfile>, is_complete: bool) {
    FINDINGS.with_borrow_mut(|all| {
        if let Some(findings) = all.get_mut(kind) {
            *findings = Findings { profile, under_way: None, has_begun: is_complete };
        }
    });
}

impl Findings {
    fn begin(&mut self, kind: Kind) {
        self.has_begun = true;
        self.under_way =
            Some((Calibration::after(self.profile), Spare { kind, made: None, steps: 0 }));
    }

    /// A spare canvas that fails leaves the costs as they were, which harms no picture.
    fn step(&mut self) -> bool {
        let Some((calibration, spare)) = &mut self.under_way else { return false };
        let is_on_gpu = self.profile.is_none_or(|profile| !profile.is_pixel_bound());
        let failed = spare.age(is_on_gpu).and_then(|()| calibration.step(spare)).is_err();
        // A busy moment can pass for a GPU's slow readback, even where there is known to be no GPU.
        let is_credible = |found: &CostProfile| found.is_pixel_bound() || !spare.kind.in_software;
        let found = calibration.profile();
        let found = found.map(|it| if is_credible(&it) { it } else { CostProfile::PIXEL_BOUND });
        self.profile = found.or(self.profile);
        if failed || calibration.is_complete() {
            self.under_way = None;
        }
        true
    }
}

pub struct Costs {
    profile: CostProfile,
    /// The kind whose findings it follows, unless the profile is the user's.
    follows: Option<Kind>,
    /// Whether the canvas has been seen to lose its GPU.
    is_demoted: bool,
    loaded: bool,
    watch: Watch,
    /// Whether the profile has been read since the last frame began. If one is forced, it is not.
    in_use: Cell<bool>,
}

impl Costs {
    /// Costs that stay at `profile` until they are measured.
    pub fn assumed(profile: CostProfile) -> Self {
        let (watch, in_use) = Default::default();
        Self { profile, follows: None, is_demoted: false, loaded: false, watch, in_use }
    }

    /// Starts from the profile that was loaded for this canvas, if one was.
    pub fn take_loaded(&mut self) {
        if let Some(profile) = LOADED.take() {
            (self.profile, self.loaded) = (profile, true);
        }
    }

    /// Takes up what is known of `kind`, and has that measured if it has not been.
    pub fn follow(&mut self, kind: Kind) {
        let kind = kind.in_software_if(self.is_demoted);
        self.follows = Some(kind);
        if !self.loaded {
            FINDINGS.with_borrow_mut(|all| {
                let sibling = all[Kind { is_element: !kind.is_element, ..kind }.index()].profile;
                let findings = &mut all[kind.index()];
                if !findings.has_begun {
                    findings.begin(kind);
                }
                let assumed =
                    if kind.in_software { CostProfile::PIXEL_BOUND } else { self.profile };
                self.profile = findings.profile.or(sibling).unwrap_or(assumed);
            });
        }
    }

    /// Measures again, a little at a time.
    pub fn start_again(&mut self) {
        self.loaded = false;
        if let Some(kind) = self.follows.map(|kind| kind.in_software_if(self.is_demoted)) {
            FINDINGS.with_borrow_mut(|all| all[kind.index()].begin(kind));
        }
    }

    pub fn profile(&self) -> CostProfile {
        self.in_use.set(true);
        let follows = self.follows.filter(|_| !self.loaded);
        let latest = follows.and_then(|kind| FINDINGS.with_borrow(|all| all[kind.index()].profile));
        latest.unwrap_or(self.profile)
    }

    /// Whether the canvas seems to be drawn by the CPU.
    pub fn is_pixel_bound(&self) -> bool {
        self.profile.is_pixel_bound()
    }

    pub fn is_demoted(&self) -> bool {
        self.is_demoted
    }

    /// Whether the last frame planned by these costs, rather than by forced ones.
    pub fn take_use(&mut self) -> bool {
        self.in_use.take() && !self.loaded
    }

    /// The time, if the plan that is about to run is one to watch.
    pub fn before_plan(&mut self) -> Option<f64> {
        let is_watched = self.follows.is_some() && self.in_use.get();
        (is_watched && (self.loaded || !is_under_way()) && self.watch.is_due()).then(js::now)
    }

    pub fn after_plan(&mut self, plan: &Plan, start: f64) {
        if let Some(change) = self.watch.observe(plan, js::now() - start, &self.profile) {
            self.is_demoted |= change == Change::Demoted;
            self.start_again();
        }
    }
}

/// A canvas that nobody sees, so that reading it back demotes nothing of the user's.
struct Spare {
    kind: Kind,
    /// It is made for the first timing.
    made: Option<(Canvas2dBackend, Box<Sheet>)>,
    steps: u32,
}

impl Spare {
    /// Counts a step, and takes a new canvas before a browser would take this one off its GPU.
    fn age(&mut self, is_on_gpu: bool) -> Result<(), Error> {
        self.steps += 1;
        let is_due = is_on_gpu && self.steps.is_multiple_of(STEPS_PER_SPARE);
        if let Some((backend, sheet)) = self.made.as_mut().filter(|_| is_due)
            && backend.prior().demotes_for_uploads
        {
            *sheet = Sheet::new(PROBE_SIDE, PROBE_SIDE, self.kind)?;
            backend.retarget(sheet.painter.context.clone());
        }
        Ok(())
    }
}

impl Probe for Spare {
    fn now(&mut self) -> f64 {
        js::now()
    }

    fn run(&mut self, plan: &Plan) -> Result<(), Error> {
        let (backend, sheet) = match &mut self.made {
            Some(made) => made,
            None => {
                let sheet = Sheet::new(PROBE_SIDE, PROBE_SIDE, self.kind)?;
                let backend = Canvas2dBackend::unmeasured(sheet.painter.context.clone())?;
                self.made.insert((backend, sheet))
            }
        };
        backend.execute(plan)?;
        // Chromium only records calls, until something needs their result.
        sheet.painter.context.get_image_data(0, 0, 1, 1).map(drop).map_err(js::refused)
    }
}
