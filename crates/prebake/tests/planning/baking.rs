use prebake::{Blend, Color, CostProfile, DrawList, ParticleFamily, Snap, Strategy, Transform};

use crate::{bakes, image, plate, play, renderer};

fn sprite_and_circle() -> impl Fn(&mut DrawList, f32) {
    let image = image(64);
    move |list, frame| {
        list.sprite(&image, (100.0 + frame * 1.37, 100.0)).angle(0.5);
        list.circle((300.0, 100.0 + frame * 0.61), 8.0, Color::WHITE);
    }
}

#[test]
fn a_pixel_bound_target_bakes_a_rotated_sprite_and_a_circle_that_repeat() {
    let frames = play(&mut renderer(CostProfile::PIXEL_BOUND), 40, sprite_and_circle());
    assert_eq!((frames[0].baked, frames[0].direct), (0, 2));
    assert_eq!((bakes(&frames), frames[39].copied, frames[39].direct), (2, 2, 0));
}

#[test]
fn a_call_bound_target_draws_both_directly() {
    let frames = play(&mut renderer(CostProfile::CALL_BOUND), 200, sprite_and_circle());
    assert_eq!((bakes(&frames), frames[199].direct), (0, 2));
}

#[test]
fn a_call_bound_target_bakes_a_plate_of_twelve_calls() {
    let frames = play(&mut renderer(CostProfile::CALL_BOUND), 40, |list, frame| {
        plate(list, frame * 2.3, "950")
    });
    assert_eq!(frames[0].direct, 12);
    // One call clears, and one copies.
    assert_eq!((bakes(&frames), frames[39].copied, frames[39].calls), (1, 1, 2));
}

#[test]
fn a_plate_whose_text_changes_every_frame_is_not_baked() {
    for profile in [CostProfile::PIXEL_BOUND, CostProfile::CALL_BOUND] {
        let mut renderer = renderer(profile);
        renderer.backend_mut().abilities.draws_paths = true;
        let frames = play(&mut renderer, 200, |list, frame| plate(list, 10.0, &frame.to_string()));
        assert_eq!((bakes(&frames), frames[199].direct), (0, 12));
        assert!(frames[199].cache_bytes < 20_000, "{}", frames[199]);
    }
}

#[test]
fn strategies_bake_nothing_or_everything_at_once() {
    for (strategy, baked) in [(Strategy::Direct, [0, 0]), (Strategy::Bake, [2, 0])] {
        let mut renderer = renderer(CostProfile::CALL_BOUND);
        renderer.options_mut().strategy = strategy;
        let frames = play(&mut renderer, 2, sprite_and_circle());
        assert_eq!([frames[0].baked, frames[1].baked], baked);
    }
}

#[test]
fn content_that_cycles_stays_cached_between_its_turns() {
    let body = image(150);
    let frames = play(&mut renderer(CostProfile::PIXEL_BOUND), 107 * 4, |list, frame| {
        let breath = 1.0 + 0.025 * (frame / 107.0 * std::f32::consts::TAU).sin();
        list.sprite(&body, (100.0, 100.0)).size(130.0, 152.0 * breath);
    });
    assert!(frames[107 * 2..].iter().all(|stats| (stats.baked, stats.copied) == (0, 1)));
}

#[test]
fn a_bake_waits_less_while_the_ones_before_it_have_repaid() {
    // Each circle is new, and lasts so many frames. One bake takes about 20 to earn and 20 to repay.
    let direct_in_the_end = |lasts: f32| {
        let frames =
            play(&mut renderer(CostProfile::PIXEL_BOUND), lasts as u32 * 20, |list, frame| {
                let color = Color::new((frame / lasts).floor() / 20.0, 0.0, 0.0, 1.0);
                list.circle((100.0 + frame % 2.0, 100.0), 8.0, color);
            });
        frames.iter().rev().take(lasts as usize).map(|stats| stats.direct).sum::<u32>()
    };
    let (never_repaid, repaid) = (direct_in_the_end(28.0), direct_in_the_end(80.0));
    assert!(repaid * 3 < never_repaid, "{repaid} direct draws, and {never_repaid}");
}

#[test]
fn sprites_are_baked_at_first_sight_only_while_that_repays() {
    let body = image(150);
    let frames = play(&mut renderer(CostProfile::PIXEL_BOUND), 400, |list, frame| {
        // Poses that last ten frames, and then poses that last one.
        let pose = if frame < 200.0 { (frame / 10.0).floor() } else { frame };
        list.sprite(&body, (100.0 + frame % 2.0, 100.0)).angle(0.1 + pose * 0.0137);
    });
    assert_eq!((frames[0].baked, frames[190].baked), (0, 1));
    assert!(bakes(&frames[200..]) <= 8, "{} were wasted", bakes(&frames[200..]));
}

#[test]
fn one_bake_serves_a_whole_fade() {
    let frames = play(&mut renderer(CostProfile::BATCHED), 50, |list, frame| {
        list.layer(Transform::IDENTITY, frame / 50.0, |layer| plate(layer, 0.0, "1"));
    });
    assert_eq!((frames[0].culled, bakes(&frames), frames[49].copied), (12, 1, 1));
}

#[test]
fn where_fading_is_dear_an_alpha_that_stays_is_baked_in_and_a_fade_is_not() {
    let (image, mut renderer, mut list) =
        (image(150), renderer(CostProfile::PIXEL_BOUND), DrawList::new());
    let mut baked = 0;
    for frame in 0..50 {
        list.reset(Color::BLACK);
        list.sprite(&image, (0.0, 0.0)).angle(0.5).alpha(0.55).tag("stays");
        list.sprite(&image, (300.0, 0.0)).angle(-0.5).alpha(0.1 + frame as f32 / 60.0).tag("fades");
        baked += renderer.render(&list).unwrap().baked;
    }
    let rows = renderer.explain(&list).rows;
    assert_eq!((baked, rows[0].tag.as_deref()), (2, Some("fades")));
    assert!(rows[0].cost_us > rows[1].cost_us * 3.0);
}

#[test]
fn a_group_that_multiplies_is_never_baked_whole() {
    let mut renderer = renderer(CostProfile::PIXEL_BOUND);
    renderer.options_mut().strategy = Strategy::Bake;
    let frames = play(&mut renderer, 1, |list, _| {
        list.group(Transform::IDENTITY, |group| {
            group.circle((20.0, 20.0), 9.0, Color::WHITE);
            group.circle((30.0, 20.0), 8.0, Color::WHITE).blend(Blend::Multiply);
        });
    });
    assert_eq!(frames[0].copied, 2);
}

#[test]
fn dense_particles_that_never_repeat_are_sent_as_one_image_for_each_burst() {
    let bursts = |list: &mut DrawList, frame: f32| {
        for index in 0..600 {
            let (x, t) = (if index < 300 { 150.0 } else { 1100.0 }, index as f32 + frame * 0.37);
            let at = (x + (t * 1.7).sin() * 90.0, 300.0 + (t * 2.3).cos() * 90.0);
            list.circle(at, 4.0 + t % 13.0, Color::new(1.0, t / 700.0, 0.0, 0.8));
        }
    };
    let stats = play(&mut renderer(CostProfile::PIXEL_BOUND), 3, bursts)[2];
    assert_eq!((stats.rasterized, stats.calls), (600, 3));
    assert_eq!(play(&mut renderer(CostProfile::BATCHED), 3, bursts)[2].rasterized, 0);
}

#[test]
fn nothing_is_baked_after_a_prewarm_in_slices() {
    for (ratio, snap) in [(1.0, Snap::Pixel), (1.5, Snap::Pixel), (1.0, Snap::Quarter)] {
        let mut renderer = renderer(CostProfile::PIXEL_BOUND);
        *renderer.options_mut() = renderer.options().pixel_ratio(ratio).snap(snap);
        let family = ParticleFamily::new(4.0..=9.0, &[Color::WHITE, Color::hex(0xff0000)], 4);
        let sample = family.sample(renderer.options());
        let slices =
            (0..1000).take_while(|_| !renderer.prewarm_slice(&sample, 0.5).unwrap()).count();
        assert!((1..1000).contains(&slices), "{slices} slices");

        let frames = play(&mut renderer, 100, |list, frame| {
            list.circle(
                (50.0 + frame * 0.73, 80.0 - frame * 0.41),
                4.0 + frame / 20.0,
                family.color(frame / 99.0),
            );
        });
        assert!(frames.iter().all(|stats| (stats.baked, stats.copied) == (0, 1)));
    }
}
