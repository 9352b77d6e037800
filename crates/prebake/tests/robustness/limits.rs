use prebake::limits::{MAX_BLUR, MAX_COMMANDS, MAX_NESTING, MAX_SIDE, MAX_TEXT_BYTES};
use prebake::{Color, DrawList, Error, Font, Renderer, SkiaBackend, Surface, TextStyle, Transform};

use crate::renderer;

/// The error of a frame, after which the renderer and the list must still work.
fn refusal(draw: impl FnOnce(&mut DrawList)) -> String {
    let (mut renderer, mut list) = (renderer(), DrawList::new());
    draw(&mut list);
    let error = renderer.render(&list).unwrap_err();
    list.reset(Color::WHITE);
    renderer.render(&list).unwrap();
    error.to_string()
}

#[test]
fn endless_nesting_stops_at_the_limit() {
    fn nest(list: &mut DrawList) {
        list.group(Transform::IDENTITY, nest);
    }
    assert!(refusal(nest).contains(&format!("nesting is 65, and the limit is {MAX_NESTING}")));
}

#[test]
fn too_many_commands_and_too_long_a_text_are_named() {
    let flood = |list: &mut DrawList| {
        (0..=MAX_COMMANDS).for_each(|_| _ = list.circle((0.0, 0.0), 1.0, Color::WHITE))
    };
    assert!(refusal(flood).contains("number of commands"));
    let (text, style) =
        ("a".repeat(MAX_TEXT_BYTES as usize + 1), TextStyle::new(&Font::builtin(), 14.0));
    assert!(refusal(|list| _ = list.text(&text, (0.0, 0.0), &style)).contains("length of a text"));
    let pages = |list: &mut DrawList| {
        (0..999).for_each(|_| _ = list.text(&text[..4000], (0.0, 0.0), &style))
    };
    assert!(refusal(pages).contains("glyph segments"));
}

#[test]
fn pushes_and_pops_must_match() {
    let push = |list: &mut DrawList| _ = list.push_group(Transform::IDENTITY);
    assert!(refusal(push).contains("never popped"));
    assert!(refusal(DrawList::pop).contains("a pop has no push"));
    assert!(refusal(|list| _ = list.clip_rect([0.0; 4], push)).contains("never popped"));
    assert!(refusal(|list| list.sorted(|order| order.at(0.0, push))).contains("never popped"));
    let across_a_closure = |list: &mut DrawList| {
        push(list);
        list.group(Transform::IDENTITY, DrawList::pop);
    };
    assert!(refusal(across_a_closure).contains("a pop has no push"));
    assert!(matches!(prebake::Picture::record(push), Err(Error::Unbalanced(_))));
    let deep = |list: &mut DrawList| {
        (0..1000).for_each(|_| push(list));
        (0..1000).for_each(|_| list.pop());
    };
    assert!(refusal(deep).contains("nesting is 65"));
}

#[test]
fn too_wide_a_blur_is_refused_and_one_that_a_transform_widens_is_skipped() {
    let dot = |list: &mut DrawList| _ = list.circle((0.0, 0.0), 9.0, Color::WHITE);
    let glow = |list: &mut DrawList| {
        _ = list.layer(Transform::IDENTITY, 1.0, dot).glow(Color::WHITE, 1025.0)
    };
    assert!(refusal(glow).contains(&format!("blur is 1025, and the limit is {MAX_BLUR}")));
    let (stats, _) = crate::render(|list| {
        list.layer(Transform::IDENTITY, 1.0, dot).blur(MAX_BLUR as f32);
        list.layer(Transform::scale(2.0, 2.0), 1.0, dot).blur(MAX_BLUR as f32);
        list.layer(Transform::IDENTITY, 1.0, dot).blur(f32::NAN);
        list.layer(Transform::IDENTITY, 1.0, dot).blur(-1.0);
    });
    let prebake::Skipped { too_large, not_finite, degenerate, .. } = stats.skipped;
    assert_eq!([stats.direct, too_large, not_finite, degenerate], [1; 4]);
}

#[test]
fn sizes_past_the_limit_are_refused() {
    assert!(matches!(SkiaBackend::new(MAX_SIDE + 1, 1), Err(Error::Limit { .. })));
    assert!(matches!(Surface::new(1, u32::MAX), Err(Error::Limit { .. })));
    assert!(matches!(renderer().resize(u32::MAX, u32::MAX), Err(Error::Limit { .. })));
}

#[test]
fn a_target_of_no_size_is_fine() {
    let mut list = DrawList::new();
    list.circle((0.0, 0.0), 5.0, Color::WHITE);
    for (width, height) in [(0, 0), (0, 10), (10, 0)] {
        let mut renderer = Renderer::new(SkiaBackend::new(width, height).unwrap());
        assert_eq!([(); 2].map(|()| renderer.render(&list).unwrap().calls), [0, 0]);
    }
}
