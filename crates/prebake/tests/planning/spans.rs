//! Groups, against the bakes of their parts.

use prebake::{Color, CostProfile, DrawList, Image, Transform};

use crate::{bakes, image, play, renderer};

/// Three turned parts, each in the pose that it is given.
fn figure(list: &mut DrawList, parts: &[Image; 3], poses: [u32; 3]) {
    list.group(Transform::translate(200.0, 200.0), |figure| {
        for (part, pose) in parts.iter().zip(poses) {
            figure.sprite(part, (0.0, 0.0)).angle(0.3 + pose as f32 * 0.1);
        }
    });
}

#[test]
fn parts_that_change_out_of_phase_do_not_churn_the_cache() {
    let parts = [image(60), image(70), image(80)];
    let frames = play(&mut renderer(CostProfile::PIXEL_BOUND), 3000, |list, frame| {
        figure(list, &parts, [5, 7, 9].map(|poses| frame as u32 / 2 % poses));
    });
    // There are 315 arrangements, each of which is seen ten times or so.
    assert!((21..=42).contains(&bakes(&frames)), "{} bakes", bakes(&frames));
    assert_eq!(bakes(&frames[200..]), 0);
}

#[test]
fn an_arrangement_that_settles_is_baked_whole() {
    let parts = [image(60), image(70), image(80)];
    let frames = play(&mut renderer(CostProfile::PIXEL_BOUND), 400, |list, frame| {
        let poses = if frame < 100.0 { [frame as u32 % 3; 3] } else { [0, 1, 2] };
        figure(list, &parts, poses);
    });
    assert_eq!(frames[399].copied, 1);
}

#[test]
fn prewarming_bakes_the_parts_so_that_other_arrangements_bake_nothing() {
    let (parts, mut renderer) =
        ([image(60), image(70), image(80)], renderer(CostProfile::PIXEL_BOUND));
    let mut sample = DrawList::new();
    sample.reset(Color::TRANSPARENT);
    (0..3).for_each(|pose| figure(&mut sample, &parts, [pose; 3]));
    renderer.prewarm(&sample).unwrap();
    let frames = play(&mut renderer, 300, |list, frame| {
        figure(list, &parts, [0, 1, frame as u32 / 100]);
    });
    assert!(frames.iter().all(|stats| (stats.baked, stats.copied) == (0, 3)));
}
