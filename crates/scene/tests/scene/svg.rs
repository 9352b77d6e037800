//! SVG images in a scene.

use prebake_core::{DrawList, Font, Image, Pixels, Renderer};
use prebake_scene::Scene;
use prebake_skia::SkiaBackend;

fn drawn(list: &DrawList, width: u32) -> Pixels {
    let mut renderer = Renderer::new(SkiaBackend::new(width, 20).unwrap());
    renderer.render(list).unwrap();
    renderer.backend().pixels().unwrap()
}

fn svg(size: u32, content: &str, fonts: &[Font]) -> Image {
    let file = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}">{content}</svg>"#
    );
    Image::decode_with_fonts(file.as_bytes(), fonts).unwrap()
}

#[test]
fn a_capture_keeps_the_fonts_of_an_svg() {
    let fonts = [Font::open(format!("{}/fonts/NotoSansHebrew.ttf", crate::TESTDATA)).unwrap()];
    let text = r#"<text y="20000" font-size="20000" font-family="Noto Sans Hebrew">אב</text>"#;
    let (mut list, mut scene) = (DrawList::new(), Scene::new(20.0, 20.0));
    list.sprite(&svg(30_000, text, &fonts), (0.0, 0.0)).size(20.0, 20.0);
    scene.push(&list).unwrap();
    let replay = Scene::from_bytes(scene.to_json().unwrap().as_bytes()).unwrap();
    assert_eq!(replay.warnings(), [""; 0]);
    assert_eq!(drawn(&replay.frames()[0].list, 20), drawn(&list, 20));
    assert_ne!(drawn(&list, 20), drawn(&DrawList::new(), 20));
}

#[test]
fn an_svg_that_fills_a_large_target_is_sharp() {
    let mut list = DrawList::new();
    list.sprite(&svg(3840, r#"<rect width="1001" height="3840"/>"#, &[]), (0.0, 0.0))
        .size(3840.0, 20.0);
    let pixels = drawn(&list, 3840);
    assert_eq!([1000, 1001].map(|x| pixels.get(x, 10).unwrap()[3]), [255, 0]);
}
