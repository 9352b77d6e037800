use prebake::{
    Cap, Color, DrawList, Font, Gradient, Options, Paint, Path, Renderer, SkiaBackend, Snap,
    Strategy, Stroke, TextStyle,
};
use prebake_core::backend::Draw;

use crate::play;
use crate::spy::spied;

fn leaf() -> Path {
    Path::from_svg("M10.3 10.6 C200 -40 330 90 250 190 Q20 230 10.3 10.6 L200 150").unwrap()
}

#[test]
fn lines_and_rings_need_no_edges_and_no_mask() {
    let (mut renderer, line) = (spied(400, 300), Path::from_svg("M3 4 L390 250").unwrap());
    play(&mut renderer, 1, |list, _| {
        list.path(&line, Paint::NONE).stroke(Color::WHITE, Stroke::new(1.5).cap(Cap::Square));
        list.circle((50.0, 90.0), 20.0, Paint::NONE).stroke(Color::WHITE, 2.0);
    });
    let draws = &renderer.backend().draws;
    assert!(matches!(draws[..], [Draw::Clear(_), Draw::Quad(..), Draw::Ring { .. }]), "{draws:?}");
}

#[test]
fn a_path_is_filled_from_its_edges_until_it_repeats() {
    let mut renderer = spied(400, 300);
    renderer.options_mut().strategy = Strategy::Direct;
    let draw = |list: &mut DrawList, _| _ = list.path(&leaf(), Color::WHITE);
    play(&mut renderer, 1, draw);
    assert!(matches!(renderer.backend().draws[..], [Draw::Clear(_), Draw::Fill { .. }]));
    assert_eq!(renderer.backend().uploaded_bytes, 0);
    play(&mut renderer, 9, draw);
    let draws = &renderer.backend().draws;
    assert!(draws.iter().any(|draw| matches!(draw, Draw::Mask { .. })));
    assert!(!draws.iter().any(|draw| matches!(draw, Draw::Fill { .. })));
}

#[test]
fn its_mask_gives_the_bytes_of_its_edges() {
    let options = Options::new().strategy(Strategy::Direct);
    let mut renderer = Renderer::with_options(SkiaBackend::new(300, 220).unwrap(), options);
    let fade = Gradient::linear((0.0, 0.0), (300.0, 0.0))
        .stop(0.0, Color::WHITE)
        .stop(1.0, Color::TRANSPARENT);
    let mut list = DrawList::new();
    list.reset(Color::hex(0x304050));
    list.path(&leaf(), &fade).stroke(Color::hex(0xf0c040), 3.0);
    list.path(&leaf(), Paint::NONE).stroke(Color::hex(0x40f0c0).with_alpha(0.4), 9.0);
    assert_eq!(renderer.render(&list).unwrap().cache_bytes, 0);
    let first = renderer.backend().bytes().to_vec();
    let last = (0..9).map(|_| renderer.render(&list).unwrap()).last().unwrap();
    assert!(last.cache_bytes > 0 && renderer.backend().bytes() == first);
}

#[test]
fn coverage_is_priced_until_it_is_kept() {
    let (mut renderer, style) = (spied(400, 300), TextStyle::new(&Font::builtin(), 14.0));
    renderer.options_mut().strategy = Strategy::Direct;
    let mut list = DrawList::new();
    list.text("Score 12345", (9.0, 30.0), &style).outline(Color::WHITE, 2.0);
    list.path(&leaf(), Color::WHITE);
    let prices = [(); 10].map(|()| {
        renderer.render(&list).unwrap();
        renderer.explain(&list).rows.iter().map(|row| row.cost_us).sum::<f32>()
    });
    assert!(prices[0] > prices[9] + 3.0, "{prices:?}");
}

#[test]
fn a_rectangles_stroke_within_one_pixel_covers_just_its_width() {
    let alpha = unsnapped(|list| {
        _ = list.rect([4.5, 4.5, 10.0, 10.0], Paint::NONE).stroke(Color::WHITE, 0.4)
    });
    assert!(alpha(9, 4).abs_diff(102) <= 1, "{}", alpha(9, 4));
}

fn unsnapped(draw: impl Fn(&mut DrawList)) -> impl Fn(usize, usize) -> u8 {
    let options = Options::new().snap(Snap::Off);
    let mut renderer = Renderer::with_options(SkiaBackend::new(60, 40).unwrap(), options);
    play(&mut renderer, 1, |list, _| draw(list));
    move |x, y| renderer.backend().bytes()[(y * 60 + x) * 4 + 3]
}

#[test]
fn a_stroke_has_no_hole_where_a_curve_all_but_stops() {
    let path = Path::from_svg("M-11 4 C20.117647 16 2 13 2 4").unwrap();
    let alpha = unsnapped(|list| _ = list.path(&path, Paint::NONE).stroke(Color::WHITE, 3.0));
    assert!(alpha(7, 12) >= 252, "{}", alpha(7, 12));
}

#[test]
fn a_circle_keeps_out_of_the_row_that_it_touches() {
    let white =
        Gradient::linear((0.0, 0.0), (9.0, 0.0)).stop(0.0, Color::WHITE).stop(1.0, Color::WHITE);
    for radius in 20..200 {
        let alpha =
            unsnapped(|list| _ = list.circle((30.0, (24 - radius) as f32), radius as f32, &white));
        assert!(alpha(30, 23) > 240 && (0..60).all(|x| alpha(x, 24) <= 3), "radius {radius}");
    }
}
