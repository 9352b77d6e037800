use std::cell::Cell;
use std::rc::Rc;

use prebake_core::backend::{Abilities, Backend, FrameStart, Plan};
use prebake_core::{
    Background, Color, CostProfile, DrawKind, DrawList, Error, Image, Options, Renderer, Strategy,
    Surface, Transform,
};
use prebake_frames::{Experiment, Profile, Profiler};
use prebake_skia::SkiaBackend;

use crate::assert_near;

/// Draws for real, and moves a clock on by 0.1 ms for each call, give or take, with rare stalls.
struct Metered {
    skia: SkiaBackend,
    now: Rc<Cell<f64>>,
    random: fastrand::Rng,
}

impl Backend for Metered {
    fn abilities(&self) -> Abilities {
        self.skia.abilities()
    }

    fn profile(&self) -> CostProfile {
        CostProfile::PIXEL_BOUND
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        self.skia.resize(width, height)
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        self.skia.begin_frame()
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        let calls = self.skia.execute(plan)?;
        let stall = if self.random.f64() < 0.03 { 25.0 } else { 0.0 };
        let taken = f64::from(calls) * (0.095 + self.random.f64() * 0.01) + stall;
        self.now.set(self.now.get() + taken);
        Ok(calls)
    }
}

fn renderer(strategy: Strategy) -> Renderer<Metered> {
    let (skia, random) = (SkiaBackend::new(256, 128).unwrap(), fastrand::Rng::with_seed(1));
    Renderer::with_options(
        Metered { skia, now: Rc::default(), random },
        Options::new().strategy(strategy),
    )
}

fn profile(renderer: &mut Renderer<Metered>, list: &DrawList) -> Profile {
    let (now, mut profiler) = (renderer.backend().now.clone(), Profiler::new(list, 8000.0));
    while profiler.redraw(renderer, || now.get()).unwrap() {
        profiler.finished(now.get());
    }
    assert_eq!(profiler.progress(), 1.0);
    profiler.profile()
}

fn share_of(profile: &Profile, tag: &str) -> f64 {
    profile.tags.iter().find(|row| row.tag == tag).unwrap().share
}

/// Rectangles that no strategy can merge into fewer calls, unless they are in a group.
fn tiles(list: &mut DrawList, count: u32, y: f32, tag: &str) {
    for index in 0..count {
        list.rect([index as f32 * 4.0, y, 3.0, 9.0], Color::hex(0x4080c0)).alpha(0.5).tag(tag);
    }
}

#[test]
fn it_ranks_a_scene_of_known_shares_and_leaves_the_picture_as_it_was() {
    let (ground, mut list) = (Surface::new(8, 8).unwrap(), DrawList::new());
    list.paint(&ground, Background::Keep, |ground| tiles(ground, 2, 0.0, "painted"));
    list.sprite(ground.image(), (0.0, 100.0));
    let known = [("most", 50), ("some", 28), ("few", 15), ("least", 5)];
    for (row, index) in [2, 0, 3, 1].into_iter().enumerate() {
        tiles(&mut list, known[index].1, row as f32 * 12.0, known[index].0);
    }
    tiles(&mut list, 60, -50.0, "unseen");

    for strategy in [Strategy::Auto, Strategy::Direct] {
        let mut renderer = renderer(strategy);
        renderer.render(&list).unwrap();
        let (picture, options) = (renderer.backend().skia.pixels().unwrap(), *renderer.options());

        let profile = profile(&mut renderer, &list);
        // The best of four times between 9.5 and 10.5 is 9.7, on average.
        assert_near(profile.frame_ms, 9.7, 0.2);
        assert_eq!(profile.tags.len(), 5);
        for (row, (tag, percent)) in profile.tags.iter().zip(known.iter().chain(&[("unseen", 0)])) {
            assert_eq!(row.tag, *tag);
            assert_near(row.share, f64::from(*percent) / 100.0, 0.025);
            assert!(row.uncertainty > 0.0 && row.uncertainty < 0.03, "{row:?}");
        }
        assert_eq!(*renderer.options(), options);
        assert!(renderer.backend().skia.bytes() == picture.premultiplied());
    }
}

#[test]
fn what_never_repeated_is_not_baked_for_being_frozen() {
    let (mut renderer, mut list) = (renderer(Strategy::Auto), DrawList::new());
    for frame in 0..30 {
        list.reset(Color::BLACK);
        list.group(Transform::IDENTITY, |group| {
            (0..40).for_each(|x| _ = group.rect([x as f32 * 4.0, 0.0, 3.0, 9.0], Color::WHITE));
        })
        .tag("steady");
        list.group(Transform::IDENTITY, |group| {
            let color = Color::rgb(frame, 0, 0);
            (0..20).for_each(|x| _ = group.rect([x as f32 * 4.0, 20.0, 3.0, 9.0], color));
        })
        .tag("restless");
        renderer.render(&list).unwrap();
    }
    let profile = profile(&mut renderer, &list);
    assert_near(share_of(&profile, "restless"), 20.0 / 22.0, 0.03);
    assert!(!profile.rebaked);
}

#[test]
fn a_tag_inside_a_baked_group_costs_nothing_rather_than_less_than_nothing() {
    let (mut renderer, mut list) = (renderer(Strategy::Auto), DrawList::new());
    list.group(Transform::IDENTITY, |group| {
        tiles(group, 30, 0.0, "upper");
        tiles(group, 30, 10.0, "lower");
    });
    (0..30).for_each(|_| _ = renderer.render(&list).unwrap());
    let profile = profile(&mut renderer, &list);
    assert_near(share_of(&profile, "upper"), 0.0, 0.2);
    assert!(profile.rebaked);
}

#[test]
fn the_census_sees_inside_bakes() {
    let (image, mut list) = (Image::from_rgba(8, 8, vec![255; 256]).unwrap(), DrawList::new());
    list.group(Transform::IDENTITY, |group| {
        (0..3).for_each(|x| _ = group.sprite(&image, (x as f32 * 9.0, 0.0)));
        group.sprite(&image, (0.0, 20.0)).size(16.0, 12.0);
        group.sprite(&image, (40.0, 20.0)).angle(0.5);
        group.circle((80.0, 40.0), 5.0, Color::WHITE);
    });
    list.sprite(&image, (100.5, 0.0)).transform(Transform::translate(-500.0, 0.0));
    let mut renderer = renderer(Strategy::Bake);
    renderer.render(&list).unwrap();

    let profile = profile(&mut renderer, &list);
    let counts: Vec<_> = profile.census.iter().map(|row| (row.kind, row.count)).collect();
    use DrawKind::*;
    assert_eq!(
        counts,
        [(AlignedSprite, 3), (ScaledSprite, 1), (RotatedSprite, 1), (Circle, 1), (Group, 1)]
    );
    assert_eq!((profile.census[0].pixels, profile.census[1].pixels), (3 * 64, 16 * 12));
    assert!(profile.to_string().starts_with("Nothing in this frame has a tag."));
}

#[test]
fn the_uncertainty_holds_the_truth_about_19_times_in_20() {
    let costs = [4.0, 1.5, 0.2];
    for tick in [0.001, 1.0] {
        let (mut random, mut held) = (fastrand::Rng::with_seed(7), 0);
        for _ in 0..200 {
            let mut experiment = Experiment::new(costs.len(), 600.0);
            while !experiment.is_done() {
                let saved = experiment.left_out().map_or(0.0, |part| costs[part]);
                let noise = random.f64() + if random.f64() < 0.05 { 15.0 } else { 0.0 };
                experiment.record(((7.0 - saved + noise) / tick + random.f64()).floor() * tick);
            }
            let findings = experiment.findings();
            for found in &findings.shares {
                let error = (found.ms - costs[found.part]).abs();
                held += u32::from(error <= found.uncertainty * findings.whole_ms);
            }
        }
        assert!((540..=594).contains(&held), "{held} of 600, with a clock of {tick} ms");
    }
}

#[test]
fn a_machine_that_interrupts_half_of_all_runs_does_not_change_the_order() {
    let (costs, mut random) = ([0.2, 0.8, 0.4], fastrand::Rng::with_seed(3));
    let mut experiment = Experiment::new(costs.len(), 2000.0);
    while !experiment.is_done() {
        let saved = experiment.left_out().map_or(0.0, |part| costs[part]);
        let interruption = if random.bool() { 3.0 + random.f64() * 6.0 } else { 0.0 };
        experiment.record(2.0 - saved + random.f64() * 0.05 + interruption);
    }
    for (found, part) in experiment.findings().shares.into_iter().zip([1, 2, 0]) {
        assert_eq!(found.part, part);
        assert_near(found.ms, costs[part], 0.05);
    }
}

#[test]
fn an_experiment_ends_whatever_its_budget_and_its_clock() {
    for (budget_ms, taken) in [(0.0, 0.0), (f64::NAN, 1.0), (-1.0, 1.0), (f64::INFINITY, f64::NAN)]
    {
        let mut experiment = Experiment::new(2, budget_ms);
        let runs = (0..50_000).position(|_| {
            experiment.record(taken);
            experiment.is_done()
        });
        assert!(runs.is_some(), "a budget of {budget_ms} never ends");
        assert!(experiment.findings().shares.iter().all(|found| found.share == 0.0));
    }
}
