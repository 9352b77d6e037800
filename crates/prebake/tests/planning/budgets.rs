use prebake::{Color, CostProfile, DrawList, Image, Reason, Strategy};

use crate::{bakes, image, play, renderer};

fn poses(image: &Image, count: u32) -> impl Fn(&mut DrawList, f32) {
    move |list, _| {
        for pose in 0..count {
            list.sprite(image, (100.0, 100.0)).size(40.0 + pose as f32, 64.0).angle(0.5);
        }
    }
}

#[test]
fn baking_keeps_to_its_time_and_takes_the_best_saving_first() {
    let (image, mut renderer) = (image(64), renderer(CostProfile::PIXEL_BOUND));
    let mut list = DrawList::new();
    list.sprite(&image, (10.0, 10.0)).size(80.0, 80.0).tag("scaled");
    list.sprite(&image, (200.0, 10.0)).angle(0.9).tag("rotated");
    renderer.options_mut().bake_budget_ms = 0.0;
    assert!((0..10).all(|_| renderer.render(&list).unwrap().baked == 0));
    renderer.options_mut().bake_budget_ms = 0.001;
    assert_eq!(renderer.render(&list).unwrap().baked, 1);
    let rows = renderer.explain(&list).rows;
    let baked = rows.iter().filter(|row| row.reason == Reason::Baked);
    assert_eq!(baked.map(|row| row.tag.as_deref()).collect::<Vec<_>>(), [Some("rotated")]);
    assert_eq!(renderer.render(&list).unwrap().baked, 1);
}

#[test]
fn a_bake_that_repays_itself_within_the_frame_takes_none_of_its_time() {
    let (image, mut renderer) = (image(64), renderer(CostProfile::PIXEL_BOUND));
    renderer.options_mut().bake_budget_ms = 0.001;
    let crowd = |list: &mut DrawList, frame| (0..20).for_each(|_| poses(&image, 50)(list, frame));
    assert_eq!(play(&mut renderer, 1, crowd)[0].baked, 50);
}

#[test]
fn the_cache_keeps_to_its_bytes_under_every_strategy() {
    let image = image(64);
    for atlas_side in [None, Some(2048)] {
        for strategy in [Strategy::Auto, Strategy::Bake, Strategy::Direct] {
            for budget in [0, 30_000, 1_000_000] {
                let mut renderer = renderer(CostProfile::PIXEL_BOUND);
                renderer.backend_mut().abilities.atlas_side = atlas_side;
                *renderer.options_mut() =
                    renderer.options().strategy(strategy).cache_budget(budget);
                let frames = play(&mut renderer, 50, poses(&image, 100));
                assert!(frames.iter().all(|stats| stats.cache_bytes <= budget as u64));
                assert!(frames.iter().all(|stats| stats.copied + stats.direct == 100));
            }
        }
    }
}

#[test]
fn more_content_than_fits_does_not_thrash() {
    let (image, mut renderer) = (image(64), renderer(CostProfile::PIXEL_BOUND));
    renderer.options_mut().cache_budget = 1_000_000;
    let frames = play(&mut renderer, 100, poses(&image, 100));
    assert!(frames[99].copied > 10 && frames[99].direct > 10, "{}", frames[99]);
    assert_eq!(bakes(&frames[10..]), 0);
}

#[test]
fn new_content_takes_the_room_of_old() {
    let (old, new, mut renderer) = (image(64), image(64), renderer(CostProfile::PIXEL_BOUND));
    renderer.options_mut().cache_budget = 1_000_000;
    play(&mut renderer, 10, poses(&old, 100));
    let frames = play(&mut renderer, 50, poses(&new, 10));
    assert_eq!(frames[49].copied, 10);
    assert!(frames.iter().any(|stats| stats.evicted > 0));
}

#[test]
fn dropping_an_image_frees_what_was_baked_from_it() {
    let (image, mut renderer) = (image(64), renderer(CostProfile::PIXEL_BOUND));
    assert!(play(&mut renderer, 5, poses(&image, 10))[4].cache_bytes > 100_000);
    drop(image);
    let frames =
        play(&mut renderer, 1, |list, _| _ = list.rect([0.0, 0.0, 1.0, 1.0], Color::WHITE));
    assert_eq!(frames[0].cache_bytes, 0);
}
