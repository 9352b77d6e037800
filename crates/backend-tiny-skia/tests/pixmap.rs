//! Sharing a pixmap with the program. The conformance suite checks the pictures.

use prebake_core::{Color, DrawList, Error, Renderer, limits};
use prebake_tiny_skia::TinySkiaBackend;
use prebake_tiny_skia::tiny_skia::{self, Pixmap};

fn dot() -> DrawList {
    let mut list = DrawList::new();
    list.reset(Color::BLACK);
    list.circle((8.0, 8.0), 5.0, Color::WHITE);
    list
}

#[test]
fn an_unchanged_frame_is_redrawn_after_the_program_has_drawn_over_it() {
    let mut renderer = Renderer::new(TinySkiaBackend::new(16, 16).unwrap());
    for _ in 0..3 {
        renderer.render(&dot()).unwrap();
    }
    let drawn = renderer.backend().pixels().unwrap();
    renderer.backend_mut().pixmap_mut().fill(tiny_skia::Color::TRANSPARENT);
    renderer.render(&dot()).unwrap();
    assert_eq!(renderer.backend().pixels().unwrap(), drawn);
    assert_eq!(drawn.get(8, 8), Some([255; 4]));
}

#[test]
fn a_pixmap_of_another_size_can_be_swapped_in_even_at_size_zero() {
    let mut renderer = Renderer::new(TinySkiaBackend::new(0, 7).unwrap());
    renderer.render(&dot()).unwrap();
    assert_eq!(renderer.backend().size(), (0, 7));
    *renderer.backend_mut().pixmap_mut() = Pixmap::new(30, 20).unwrap();
    renderer.render(&dot()).unwrap();
    assert_eq!(renderer.backend().pixels().unwrap().get(29, 19), Some([0, 0, 0, 255]));
}

#[test]
fn a_pixmap_past_the_limits_is_refused() {
    let wide = || Pixmap::new(limits::MAX_SIDE + 1, 1).unwrap();
    assert!(matches!(TinySkiaBackend::from_pixmap(wide()), Err(Error::Limit { .. })));
    let mut renderer = Renderer::new(TinySkiaBackend::new(1, 1).unwrap());
    *renderer.backend_mut().pixmap_mut() = wide();
    assert!(matches!(renderer.render(&dot()), Err(Error::Limit { .. })));
}
