use prebake::{Color, DrawList, Font, Options, Renderer, SkiaBackend, Snap, TextStyle};

#[test]
fn text_from_cached_glyphs_is_as_if_rasterised_whole() {
    let backend = SkiaBackend::new(400, 80).unwrap();
    let mut renderer = Renderer::with_options(backend, Options::new().snap(Snap::Off));
    let mut largest = 0;
    for step in 0..60 {
        let style = TextStyle::new(&Font::builtin(), 6.0 + (step / 6) as f32 * 2.7);
        let style = style.line_height([1.3, 0.4][step % 2]);
        // Only text on a quarter of a pixel is put together from glyphs.
        let [cached, whole] = [30.0, 30.0005].map(|y| {
            let mut list = DrawList::new();
            list.reset(Color::WHITE);
            list.text("Tiffy jill 1089 Éf\nWAVy ij", (4.0 + step as f32 * 0.137, y), &style);
            renderer.render(&list).unwrap();
            renderer.backend().bytes().to_vec()
        });
        largest = cached.iter().zip(&whole).map(|(a, b)| a.abs_diff(*b)).fold(largest, u8::max);
    }
    assert!((2..=4).contains(&largest), "{largest} levels");
}
