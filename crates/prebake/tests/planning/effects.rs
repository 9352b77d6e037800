use prebake::{Color, CostProfile, DrawKind, DrawList, Reason, Strategy, Transform};

use crate::{bakes, play, renderer};

fn card(list: &mut DrawList, x: f32, is_round: bool) {
    let card = list.layer(Transform::translate(x, 50.3), 1.0, |card| {
        match is_round {
            true => card.ellipse((80.0, 45.0), 80.0, 45.0, Color::WHITE),
            false => card.rounded_rect([0.0, 0.0, 160.0, 90.0], 8.0, Color::WHITE),
        };
        card.circle((60.0, 40.0), 9.0, Color::BLACK);
    });
    card.shadow(Color::BLACK, 6.0, (0.0, 4.0));
}

#[test]
fn a_moving_card_is_baked_once_even_as_it_leaves_the_target() {
    for ((name, profile), is_round) in
        CostProfile::NAMED.iter().flat_map(|it| [(it, false), (it, true)])
    {
        let frames = play(&mut renderer(*profile), 60, |list, time| {
            card(list, 100.0 - time * 4.3, is_round)
        });
        assert_eq!(bakes(&frames), 1, "under {name}");
        assert!(frames[10..].iter().all(|it| (it.copied, it.direct) == (1, 0)), "under {name}");
    }
}

#[test]
fn a_rounded_rectangles_shadow_runs_no_blur() {
    let has_layer = |is_round: bool| {
        let (mut renderer, mut list) = (renderer(CostProfile::SOFTWARE), DrawList::new());
        renderer.options_mut().strategy = Strategy::Direct;
        card(&mut list, 100.0, is_round);
        renderer.render(&list).unwrap();
        let rows = renderer.explain(&list).rows;
        assert!(
            rows.iter()
                .any(|row| (row.kind, row.reason) == (DrawKind::Effect, Reason::StrategyDirect))
        );
        rows.iter().any(|row| row.kind == DrawKind::Layer)
    };
    // It is a plain layer with one more draw in it.
    assert_eq!([has_layer(false), has_layer(true)], [true, false]);
}

#[test]
fn a_wider_blur_touches_no_more_pixels_of_its_content() {
    let pixels = |deviation: f32| {
        let frames = play(&mut renderer(CostProfile::SOFTWARE), 1, |list, _| {
            let whole =
                |list: &mut DrawList| _ = list.rect([0.0, 0.0, 1280.0, 720.0], Color::WHITE);
            list.layer(Transform::IDENTITY, 1.0, whole).blur(deviation);
        });
        frames[0].pixels
    };
    assert!([2.0, 4.0, 16.0, 64.0, 1024.0].map(pixels).is_sorted_by(|a, b| a >= b));
}
