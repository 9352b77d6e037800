use prebake::{Color, CostProfile, Path, Transform};

use crate::{image, plate, play, renderer};

#[test]
fn shapes_off_the_target_reach_no_backend() {
    let (image, path) = (image(16), Path::from_svg("M0 0 L40 20 L0 40 Z").unwrap());
    let stats = play(&mut renderer(CostProfile::CALL_BOUND), 1, |list, _| {
        for index in 0..11_500 {
            let far = 1400.0 + index as f32;
            list.circle((far, 10.0), 8.0, Color::WHITE);
            list.rect([10.0, -far, 50.0, 50.0], Color::WHITE);
            list.sprite(&image, (-far, far)).angle(0.3);
            list.path(&path, Color::WHITE).transform(Transform::translate(0.0, far));
        }
    })[0];
    // The one call is the clear.
    assert_eq!((stats.culled, stats.direct, stats.calls), (46_000, 0, 1));
}

#[test]
fn a_group_off_the_target_goes_without_a_look_inside() {
    let stats = play(&mut renderer(CostProfile::CALL_BOUND), 1, |list, _| {
        list.group(Transform::translate(-500.0, 0.0), |group| {
            plate(group, 0.0, "1");
            // Looked at, this would be counted as skipped.
            group.circle((0.0, 0.0), -1.0, Color::WHITE);
        });
    })[0];
    assert_eq!((stats.culled, stats.skipped.total(), stats.calls), (13, 0, 1));
}

#[test]
fn what_is_transparent_or_clipped_away_is_culled() {
    let stats = play(&mut renderer(CostProfile::CALL_BOUND), 1, |list, _| {
        list.circle((50.0, 50.0), 8.0, Color::WHITE).alpha(0.0);
        list.circle((50.0, 50.0), 8.0, Color::TRANSPARENT);
        list.clip_rect([100.0, 100.0, 10.0, 10.0], |clip| {
            _ = clip.circle((50.0, 50.0), 8.0, Color::WHITE)
        });
    })[0];
    assert_eq!((stats.culled, stats.calls), (3, 1));
}
