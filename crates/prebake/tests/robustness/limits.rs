use prebake::limits::{MAX_COMMANDS, MAX_NESTING, MAX_SIDE, MAX_TEXT_BYTES};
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
