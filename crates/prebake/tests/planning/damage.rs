use prebake::{Color, CostProfile, DrawList};
use prebake_core::backend::Remains;

use crate::{play, renderer};

fn board(list: &mut DrawList, marker: f32) {
    for cell in 0..40 {
        list.rect(
            [(cell % 8) as f32 * 160.0, (cell / 8) as f32 * 140.0, 150.0, 130.0],
            Color::WHITE,
        );
    }
    list.rect([marker, 10.0, 8.0, 8.0], Color::BLACK);
}

#[test]
fn an_unchanged_frame_draws_nothing_under_any_profile() {
    for (_, profile) in CostProfile::NAMED {
        let mut renderer = renderer(*profile);
        renderer.backend_mut().remains = Remains::Everything;
        let stats = play(&mut renderer, 2, |list, _| board(list, 10.0))[1];
        assert_eq!((stats.calls, stats.pixels, stats.unchanged), (0, 0, 41));
    }
}

#[test]
fn a_small_change_redraws_its_tiles_alone() {
    let mut renderer = renderer(CostProfile::SOFTWARE);
    renderer.backend_mut().remains = Remains::Everything;
    let stats = play(&mut renderer, 2, |list, frame| board(list, 10.0 + frame))[1];
    assert_eq!((stats.calls, stats.pixels), (3, 32 * 32 * 2 + 8 * 8));
}

#[test]
fn a_target_that_lost_its_pixels_is_drawn_whole() {
    let mut renderer = renderer(CostProfile::SOFTWARE);
    renderer.backend_mut().remains = Remains::Everything;
    play(&mut renderer, 2, |list, _| board(list, 10.0));
    renderer.resize(1280, 720).unwrap();
    assert_eq!(play(&mut renderer, 1, |list, _| board(list, 10.0))[0].direct, 41);
}

#[test]
fn entering_and_leaving_the_cache_are_changes() {
    let mut renderer = renderer(CostProfile::PIXEL_BOUND);
    renderer.backend_mut().remains = Remains::Everything;
    let disc = |list: &mut DrawList, _| _ = list.circle((50.0, 50.0), 20.0, Color::WHITE);
    let frames = play(&mut renderer, 20, disc);
    assert_eq!(frames.iter().map(|stats| stats.copied).sum::<u32>(), 1);
    renderer.options_mut().cache_budget = 0;
    renderer.trim_cache(0);
    assert_eq!(play(&mut renderer, 1, disc)[0].direct, 1);
}
