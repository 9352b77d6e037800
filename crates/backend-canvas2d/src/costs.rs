//! What this canvas costs: core's calibration, run on a spare canvas.

use std::cell::{Cell, RefCell};

use prebake_core::CostProfile;
use prebake_core::backend::Plan;
use prebake_core::calibration::{Calibration, Change, Watch};

use crate::js;
use crate::kind::Kind;
use crate::spare::Spare;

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
        self.under_way = Some((Calibration::after(self.profile), Spare::new(kind)));
    }

    /// A spare canvas that fails leaves the costs as they were, which harms no picture.
    fn step(&mut self) -> bool {
        let Some((calibration, spare)) = &mut self.under_way else { return false };
        let is_on_gpu = self.profile.is_none_or(|profile| !profile.is_pixel_bound());
        let failed = spare.age(is_on_gpu).and_then(|()| calibration.step(spare)).is_err();
        self.profile = calibration.profile().or(self.profile);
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
