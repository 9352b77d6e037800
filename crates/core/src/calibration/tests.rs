//! Simulated targets, whose true costs are known.

use super::trials::{Bench, Trial};
use super::*;
use crate::Cost;
use crate::backend::Usage;
use crate::cost::Workload;

struct Simulated {
    costs: CostProfile,
    slowdown: f64,
    tick_ms: f64,
    /// Seeds where in each tick a reading starts to be rounded up, as in a browser.
    fuzz: Option<u32>,
    finish_ms: f64,
    /// When the thread is put aside, and for how long.
    pause: Option<(f64, f64)>,
    /// Up to so much more that a finish may take, and the state of the dice that decide it.
    jitter: (f64, u32),
    finishes: u32,
    time_ms: f64,
    last_plan: Plan,
    known: Option<CostProfile>,
    is_known_cpu: bool,
}

impl Simulated {
    fn new(costs: CostProfile, tick_ms: f64) -> Self {
        let last_plan = Plan::default();
        Self {
            costs,
            slowdown: 1.0,
            tick_ms,
            fuzz: None,
            finish_ms: 0.02,
            pause: None,
            jitter: (0.0, 1),
            finishes: 0,
            time_ms: 0.37,
            last_plan,
            known: None,
            is_known_cpu: false,
        }
    }

    fn price_ms(&self, plan: &Plan) -> f64 {
        let costs = &self.costs;
        let ops = plan.ops.iter().map(|op| Workload::of(op).price(costs));
        let uploads = plan.uploads.iter().map(|upload| costs.upload.of(upload.area.area() as f32));
        let baked = plan.new_textures.iter().filter(|new| matches!(new.usage, Usage::Rendered));
        let bakes = baked.map(|new| costs.bake.of((new.width * new.height) as f32));
        f64::from(ops.chain(uploads).chain(bakes).sum::<f32>()) / 1e6 * self.slowdown
    }

    /// The profile after each step, with the time and the finishes that the step took.
    fn steps(&mut self) -> Vec<(Option<CostProfile>, f64, u32)> {
        let (mut calibration, mut steps) = (Calibration::after(self.known), Vec::new());
        while !calibration.is_complete() {
            let (start, finishes) = (self.time_ms, self.finishes);
            calibration.step(self).unwrap();
            steps.push((calibration.profile(), self.time_ms - start, self.finishes - finishes));
            self.time_ms += 16.67;
            assert!(steps.len() < 40, "it does not end");
        }
        steps
    }

    fn calibrate(&mut self) -> Option<CostProfile> {
        self.steps().last().unwrap().0
    }
}

impl Probe for Simulated {
    fn is_known_cpu(&self) -> bool {
        self.is_known_cpu
    }

    fn now(&mut self) -> f64 {
        self.time_ms += 0.0001;
        let ticks = self.time_ms / self.tick_ms;
        let midpoint = self.fuzz.map_or(1.0, |seed| {
            (((ticks.floor() + f64::from(seed) * 0.618) * 12.9898).sin() * 43_758.5).rem_euclid(1.0)
        });
        (ticks.floor() + f64::from(ticks.fract() >= midpoint)) * self.tick_ms
    }

    fn rasterize_circles(&mut self, count: u32) {
        let each = f64::from(Trial::SoftwareCircle.price(&self.costs)) / 1e6;
        self.time_ms += each * f64::from(count) * self.slowdown;
    }

    fn run(&mut self, plan: &Plan) -> Result<(), Error> {
        self.jitter.1 = self.jitter.1.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let luck = f64::from(self.jitter.1) / f64::from(u32::MAX);
        self.time_ms += self.price_ms(plan) + self.finish_ms + self.jitter.0 * luck.powi(3);
        self.finishes += 1;
        self.time_ms +=
            self.pause.take_if(|(at, _)| self.time_ms > *at).map_or(0.0, |pause| pause.1);
        self.last_plan = plan.clone();
        Ok(())
    }
}

/// Like a browser that records its calls, with dear ones and cheap mirroring.
fn unusual() -> CostProfile {
    let mut costs = CostProfile::PIXEL_BOUND;
    (costs.copy, costs.circle) = (Cost::new(4_500.0, 0.2), Cost::new(6_000.0, 4.0));
    (costs.scaled, costs.rotated) = (Cost::new(5_000.0, 9.0), Cost::new(5_000.0, 19.0));
    costs
}

#[test]
fn a_software_target_is_measured_with_fine_and_coarse_clocks() {
    for (tick_ms, within) in [(0.005, 1.15), (0.1, 1.3), (1.0, 1.6)] {
        let found = Simulated::new(unusual(), tick_ms).calibrate().unwrap();
        for trial in
            [Trial::Rotated, Trial::SmallCopy, Trial::LargeCopy, Trial::Circle, Trial::Upload]
        {
            let ratio = trial.price(&found) / trial.price(&fit::in_a_frame(unusual()));
            assert!(ratio < within && ratio > 1.0 / within, "{trial:?} at {tick_ms}: {ratio}");
        }
    }
}

#[test]
fn measuring_again_changes_the_kind_only_once_operations_have_been_timed() {
    for (costs, is_cpu) in [(unusual(), true), (CostProfile::CALL_BOUND, false)] {
        let target = Simulated::new(costs, 0.005);
        let steps = Simulated { finish_ms: 0.09, known: Some(unusual()), ..target }.steps();
        let kinds: Vec<_> =
            steps.iter().filter_map(|step| Some(step.0?.is_pixel_bound())).collect();
        assert!(kinds[0] && kinds.last() == Some(&is_cpu), "{kinds:?}");
        assert!(!is_cpu || kinds.iter().all(|&it| it), "{kinds:?}");
    }
}

#[test]
fn measuring_again_keeps_the_known_prices_until_it_has_its_own() {
    let known = Some(unusual());
    let steps = Simulated { known, ..Simulated::new(unusual(), 0.005) }.steps();
    assert!(steps.iter().find_map(|step| step.0) == known);
    assert!(steps.iter().all(|step| step.0 != Some(CostProfile::PIXEL_BOUND)));
}

#[test]
fn a_known_cpu_is_pixel_bound_at_every_step_however_slow_its_readbacks() {
    let found = |is_known_cpu| {
        let steps =
            Simulated { finish_ms: 0.2, is_known_cpu, ..Simulated::new(unusual(), 0.005) }.steps();
        steps.iter().filter_map(|step| Some(step.0?.is_pixel_bound())).collect::<Vec<_>>()
    };
    assert!(!found(false)[0] && found(true)[0] && !found(true).contains(&false));
}

#[test]
fn a_busy_cpu_is_known_by_its_readback() {
    for seed in 0..100 {
        let target = Simulated::new(unusual(), 0.1);
        let steps = Simulated { finish_ms: 0.045, fuzz: Some(seed), ..target }.steps();
        assert!(steps.iter().filter_map(|step| step.0).all(|it| it.is_pixel_bound()), "{seed}");
    }
}

#[test]
fn a_slow_machine_is_measured() {
    for slowdown in [4.0, 12.0] {
        let mut target = Simulated { slowdown, ..Simulated::new(unusual(), 1.0) };
        let found = target.calibrate().unwrap();
        let ratio = Trial::Rotated.price(&found) / Trial::Rotated.price(&unusual());
        assert!(found.is_pixel_bound() && (0.6..1.5).contains(&(f64::from(ratio) / slowdown)));
    }
}

#[test]
fn a_gpu_is_call_bound_at_every_step_however_its_readbacks_jitter() {
    for (tick_ms, finish_ms) in [(0.005, 0.4), (0.1, 1.0), (1.0, 0.7), (1.0, 1.0), (0.1, 3.0)] {
        for seed in 0..100 {
            let gpu = Simulated::new(CostProfile::CALL_BOUND, tick_ms);
            let steps = Simulated { finish_ms, jitter: (5.0, seed), ..gpu }.steps();
            let mut found = steps.iter().filter_map(|step| step.0).peekable();
            assert!(found.peek().is_some());
            assert!(found.all(|it| !it.is_pixel_bound()), "{tick_ms}, {finish_ms}, seed {seed}");
        }
    }
}

#[test]
fn a_round_trip_that_is_far_shorter_than_a_tick_shows_a_gpu_at_once() {
    for start in 0..100 {
        let gpu = Simulated::new(CostProfile::CALL_BOUND, 1.0);
        let steps = Simulated { finish_ms: 0.08, time_ms: f64::from(start) / 100.0, ..gpu }.steps();
        assert!(steps.iter().filter_map(|step| step.0).all(|it| !it.is_pixel_bound()), "{start}");
    }
}

#[test]
fn a_clock_that_rounds_at_random_does_not_mislead_as_to_the_kind() {
    for (costs, finish_ms) in [(CostProfile::CALL_BOUND, 0.07), (unusual(), 0.015)] {
        for seed in 0..1000 {
            let steps =
                Simulated { finish_ms, fuzz: Some(seed), ..Simulated::new(costs, 1.0) }.steps();
            let mut found = steps.iter().filter_map(|step| step.0).peekable();
            assert!(found.peek().is_some(), "seed {seed}");
            assert!(
                found.all(|it| it.is_pixel_bound() == costs.is_pixel_bound()),
                "{finish_ms}, seed {seed}"
            );
        }
    }
}

#[test]
fn a_gpu_that_is_quick_to_answer_is_found_by_its_prices() {
    let mut target = Simulated { finish_ms: 0.03, ..Simulated::new(CostProfile::CALL_BOUND, 0.1) };
    assert!(!target.calibrate().unwrap().is_pixel_bound());
}

#[test]
fn a_gpu_has_its_circles_and_its_images_priced_apart() {
    for circle in [700.0, 24_000.0] {
        let mut costs = CostProfile::CALL_BOUND;
        costs.circle = Cost::new(circle, 0.0);
        let mut target = Simulated { finish_ms: 1.0, ..Simulated::new(costs, 0.1) };
        let found = target.calibrate().unwrap();
        for trial in [Trial::SmallCopy, Trial::Circle] {
            let ratio = trial.price(&found) / trial.price(&costs);
            assert!((0.75..1.33).contains(&ratio), "{trial:?} beside {circle}: {ratio}");
        }
    }
}

#[test]
fn a_pause_at_any_moment_does_not_make_software_seem_a_gpu() {
    for at in 0..600 {
        let pause = Some((f64::from(at), 6.0));
        let steps = Simulated { pause, ..Simulated::new(unusual(), 1.0) }.steps();
        assert!(steps.iter().filter_map(|step| step.0).all(|it| it.is_pixel_bound()), "{pause:?}");
    }
}

#[test]
fn a_cold_start_or_a_busy_spell_does_not_spoil_the_result() {
    let slow_calls = Cost::new(30_000.0, 0.2);
    let mut cold = unusual();
    (cold.copy, cold.circle) = (slow_calls, slow_calls);
    for spell in [0..14, 14..28] {
        let (mut target, mut calibration) = (Simulated::new(cold, 0.1), Calibration::default());
        for step in 0..40 {
            target.costs = if spell.contains(&step) { cold } else { unusual() };
            calibration.step(&mut target).unwrap();
        }
        assert!(Trial::SmallCopy.price(&calibration.profile().unwrap()) < 6_000.0);
    }
}

#[test]
fn a_clock_that_is_too_coarse_gives_no_profile() {
    for tick_ms in [16.67, 100.0, 1e9] {
        assert_eq!(Simulated::new(unusual(), tick_ms).calibrate(), None);
    }
}

#[test]
fn a_step_takes_3_ms_at_most_where_a_readback_is_quick() {
    for tick_ms in [0.005, 0.1, 1.0, 16.67] {
        let steps = Simulated::new(unusual(), tick_ms).steps();
        assert!(steps.iter().all(|step| step.1 <= 3.0), "{tick_ms}: {steps:?}");
    }
}

#[test]
fn a_step_reads_back_once_at_most_where_that_is_slow() {
    for (tick_ms, finish_ms) in [(0.1, 1.0), (0.1, 3.0), (1.0, 3.0)] {
        let gpu = Simulated::new(CostProfile::CALL_BOUND, tick_ms);
        assert!(Simulated { finish_ms, ..gpu }.steps().iter().all(|step| step.2 <= 1));
    }
}

/// The changes noticed in a minute of frames of 200 turned sprites, with the frame of each.
fn watched(believed: CostProfile, taken_ms: impl Fn(&Plan, u32) -> f64) -> Vec<(u32, Change)> {
    let (mut target, mut watch) = (Simulated::new(believed, 1.0), Watch::default());
    Bench::default().run(&mut target, Trial::Rotated, 200).unwrap();
    let plan = &target.last_plan;
    let frame = |frame: u32| {
        let start = f64::from(frame) * 16.67;
        let taken = (start + taken_ms(plan, frame)).floor() - start.floor();
        Some((frame, watch.is_due().then(|| watch.observe(plan, taken, &believed))??))
    };
    (0..3600).filter_map(frame).collect()
}

#[test]
fn steady_costs_raise_no_alarm() {
    let target = Simulated::new(unusual(), 1.0);
    assert_eq!(watched(unusual(), |plan, _| target.price_ms(plan)), []);
    // A target that only takes notes, and a collector that pauses now and then.
    assert_eq!(watched(unusual(), |_, frame| if frame % 97 == 0 { 300.0 } else { 0.4 }), []);
}

#[test]
fn a_target_that_loses_its_gpu_is_noticed_within_a_second() {
    let [gpu, cpu] = [CostProfile::CALL_BOUND, unusual()].map(|costs| Simulated::new(costs, 1.0));
    let taken = |plan: &Plan, frame| if frame < 1000 { &gpu } else { &cpu }.price_ms(plan);
    let changes = watched(CostProfile::CALL_BOUND, taken);
    assert!(matches!(changes[0], (1000..1060, Change::Demoted)), "{changes:?}");
    assert!(changes.len() <= 4, "alarms do not die down: {changes:?}");
}

#[test]
fn a_machine_that_slows_down_is_noticed() {
    let target = Simulated { slowdown: 6.0, ..Simulated::new(unusual(), 1.0) };
    assert_eq!(watched(unusual(), |plan, _| target.price_ms(plan))[0].1, Change::Speed);
}
