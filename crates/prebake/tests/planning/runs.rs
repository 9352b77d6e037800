//! Runs on the skia backend, planned as for a software canvas.

use prebake::{
    Backend, Blend, Color, CostProfile, DrawList, Error, Options, Paint, Reason, Renderer,
    SkiaBackend, Stats, Strategy, Transform,
};
use prebake_core::backend::{Abilities, FrameStart, Plan, TextureId};

use crate::{image, play};

/// skia, whose reads go through a function.
struct Canvas(SkiaBackend, fn(Vec<u8>) -> Option<Vec<u8>>, u32);

impl Backend for Canvas {
    fn abilities(&self) -> Abilities {
        self.0.abilities()
    }

    fn profile(&self) -> CostProfile {
        CostProfile::PIXEL_BOUND
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        self.0.resize(width, height)
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        self.0.begin_frame()
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        self.0.execute(plan)
    }

    fn read_page(&mut self, page: TextureId) -> Option<Vec<u8>> {
        self.2 += 1;
        self.1(self.0.read_page(page)?)
    }
}

fn canvas(options: Options, read: fn(Vec<u8>) -> Option<Vec<u8>>) -> Renderer<Canvas> {
    Renderer::with_options(Canvas(SkiaBackend::new(400, 300).unwrap(), read, 0), options)
}

fn dots(list: &mut DrawList, count: u32, (x, y): (f32, f32)) {
    for index in 0..count {
        let at = ((index * 37 % 601) as f32 - 100.0 + x, (index * 91 % 499) as f32 - 100.0 + y);
        list.circle(at, 4.0, Color::hex(0x3050f0 + index % 3 * 0x500000)).stroke(Color::WHITE, 1.0);
    }
}

fn drifting(list: &mut DrawList, frame: f32) {
    dots(list, 600, (frame * 3.0, 0.0));
    dots(list, 600, (0.0, frame * 5.0));
}

/// The last frame's statistics, once its picture has been held to that of direct drawing.
fn checked(
    renderer: &mut Renderer<Canvas>,
    frames: u32,
    draw: impl Fn(&mut DrawList, f32),
) -> Stats {
    let stats = play(renderer, frames, &draw).pop().unwrap();
    let mut direct = canvas(renderer.options().strategy(Strategy::Direct), Some);
    play(&mut direct, 1, |list, _| draw(list, (frames - 1) as f32));
    let pairs = direct.backend().0.bytes().iter().zip(renderer.backend().0.bytes());
    let error = pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    assert!(error <= 4, "{error} levels");
    stats
}

#[test]
fn what_repeats_is_read_once_and_stamped_from_then_on() {
    let mut renderer = canvas(Options::new().reuse(false), Some);
    checked(&mut renderer, 12, drifting);
    let reads = renderer.backend().2;
    let stats = checked(&mut renderer, 12, drifting);
    assert!(stats.calls <= 2 && stats.copied > 1000 && stats.copied == stats.rasterized, "{stats}");
    assert!((1..=4).contains(&reads) && renderer.backend().2 == reads);
}

#[test]
fn runs_have_an_off_switch_and_reasons() {
    let mut list = DrawList::new();
    drifting(&mut list, 0.0);
    list.circle((9.0, 9.0), 5.123, Paint::NONE).stroke(Color::BLACK, 1.0);
    let reasons = |options: Options| {
        let mut renderer = canvas(options, Some);
        renderer.render(&list).unwrap();
        renderer.explain(&list).rows.iter().map(|row| row.reason).collect::<Vec<_>>()
    };
    let (on, off) = (reasons(Options::new()), reasons(Options::new().runs(false)));
    assert!(on.contains(&Reason::Stamped) && on.contains(&Reason::Rasterized), "{on:?}");
    assert!(!off.contains(&Reason::Stamped) && !off.contains(&Reason::Rasterized), "{off:?}");
}

#[test]
fn a_read_that_fails_or_is_falsified_is_not_used_or_tried_again() {
    let noisy = |mut bytes: Vec<u8>| {
        bytes.iter_mut().step_by(7).for_each(|byte| *byte ^= 16);
        Some(bytes)
    };
    for read in [|_| None, noisy as fn(_) -> _] {
        let mut renderer = canvas(Options::new().reuse(false), read);
        assert!(checked(&mut renderer, 12, drifting).rasterized > 1000);
        assert_eq!(renderer.backend().2, 1);
    }
}

#[test]
fn order_blends_and_clips_hold_around_runs() {
    let sheet = image(64);
    let stats = checked(&mut canvas(Options::new(), Some), 12, |list, frame| {
        list.reset(prebake::Background::Keep);
        list.rect([0.0, 0.0, 400.0, 300.0], Color::hex(0x406040));
        list.clip_rect([30.0, 20.0, 300.0, 250.0], |list| drifting(list, frame));
        list.sprite(&sheet, (100.0, 100.0)).blend(Blend::Multiply);
        list.layer(Transform::IDENTITY, 0.5, |list| dots(list, 900, (frame, 7.0)));
    });
    assert!(stats.rasterized > 500 && stats.calls < 20, "{stats}");
}

#[test]
fn a_panned_frame_keeps_its_pixels() {
    let pan = |list: &mut DrawList, frame: f32| {
        dots(list, 1500, (frame * 3.0 - 20.0, 20.0 - frame * 2.0))
    };
    let mut renderer = canvas(Options::new(), Some);
    let [with, without] = [&mut renderer, &mut canvas(Options::new().reuse(false), Some)]
        .map(|it| checked(it, 20, pan));
    assert!(with.unchanged > with.rasterized && without.unchanged == 0, "{with}; {without}");
    let mut list = DrawList::new();
    pan(&mut list, 20.0);
    renderer.render(&list).unwrap();
    assert!(renderer.explain(&list).rows.iter().any(|row| row.reason == Reason::Reused));
}

#[test]
fn a_frame_near_the_margin_keeps_to_one_way() {
    for count in (100..700).step_by(20) {
        let frames = play(&mut canvas(Options::new().damage(false), Some), 40, |list, frame| {
            dots(list, count + frame as u32 % 2 * count / 10, (frame % 2.0, 0.0))
        });
        let changes =
            frames[10..].windows(2).filter(|it| (it[0].rasterized > 0) != (it[1].rasterized > 0));
        assert!(changes.count() <= 1, "{count} dots");
    }
}

#[test]
fn stamps_and_bakes_share_the_budget() {
    for budget in [0, 20_000, 300_000] {
        let frames =
            play(&mut canvas(Options::new().cache_budget(budget), Some), 40, |list, frame| {
                for index in 0..600 {
                    let at = ((index * 37 % 400) as f32 + frame, (index * 91 % 300) as f32);
                    list.circle(at, 3.0 + (index % 20) as f32 / 2.0, Color::hex(index % 10 * 20));
                }
            });
        assert!(frames.iter().all(|stats| stats.cache_bytes <= budget as u64));
    }
}

#[test]
fn a_run_that_takes_in_the_background_is_redrawn_where_it_was_apart() {
    let mut renderer = canvas(Options::new().reuse(false), Some);
    // A dense patch is a run of its own, until dots in the far corners join it.
    let draw = |list: &mut DrawList, spreads: bool| {
        list.reset(Color::new(0.9, 0.5, 0.2, 0.6));
        for index in 0..400 {
            let at = [(index * 7 % 50) as f32, (index * 11 % 43) as f32, 2.0, 2.0];
            list.rect(at, Color::hex(index * 40_009).with_alpha(0.37));
        }
        for index in (0..2000).filter(|_| spreads) {
            let at = [[398.0, 0.0, 2.0, 2.0], [0.0, 298.0, 2.0, 2.0]][index % 2];
            list.rect(at, Color::BLACK);
        }
    };
    let mut list = DrawList::new();
    for spreads in [false, true] {
        draw(&mut list, spreads);
        assert!(renderer.render(&list).unwrap().rasterized >= 400);
    }
    let mut fresh = canvas(*renderer.options(), Some);
    fresh.render(&list).unwrap();
    assert!(renderer.backend().0.bytes() == fresh.backend().0.bytes());
}
