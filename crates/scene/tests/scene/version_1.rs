//! `version-1.json` uses every field, and must mean the same for ever.

use prebake_core::{
    Align, Background, Baseline, Blend, Cap, Color, DrawList, FillRule, Font, Gradient, Image,
    Join, Paint, Path, Pattern, Point, Sampling, Snap, Stroke, Surface, TextStyle, Transform,
};
use prebake_scene::Scene;

use super::{TESTDATA, assert_same, replay};

const RED: Color = Color::hex(0xff0000);
const DOT: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'>\
    <circle cx='4' cy='4' r='3' fill='gold'/></svg>";

fn sprites(list: &mut DrawList, ground: &Surface, quarters: &Image) {
    list.paint(ground, Color::hex(0x008000), |list| {
        list.circle((10.0, 10.0), 6.0, Color::BLACK).tag("ground");
    });
    list.sprite(ground.image(), (4.0, 4.0));
    list.sprite(quarters, (54.0, 4.0))
        .size(32.0, 20.0)
        .source([8.0, 0.0, 24.0, 16.0])
        .angle(0.25)
        .mirror(true)
        .sampling(Sampling::Nearest)
        .tint(Color::hex(0xff8080))
        .tint(Color::new(1.0, 0.5, 0.25, 1.0))
        .brightness(2.0)
        .transform(Transform::shear(0.5, 0.0))
        .alpha(0.9)
        .blend(Blend::Lighter)
        .tag("hero");
    let dot = Image::decode(DOT.as_bytes()).unwrap();
    list.sprite(&dot, (110.0, 4.0)).size(24.0, 8.0).silhouette(Color::WHITE);
    list.sprite(&Image::pending(), Point::ZERO);
    list.sprite(&Image::from_rgba(2, 0, vec![]).unwrap(), (f32::NAN, f32::NEG_INFINITY));
}

fn shapes(list: &mut DrawList, quarters: &Image) {
    let fade = Gradient::linear((4.0, 0.0), (54.0, 0.0));
    let fade = fade.stop(0.0, RED).stop(1.0, Color::new(0.1, 0.2, 1.0, 0.5));
    let pen = Stroke::new(2.0).cap(Cap::Round).join(Join::Bevel).miter_limit(4.0);
    list.rounded_rect([4.0, 34.0, 50.0, 20.0], 6.0, &fade)
        .stroke(Color::WHITE, pen.dashes(&[4.0, 3.0], 1.0));
    let glow = Gradient::radial((76.0, 44.0), 2.0, 12.0);
    list.circle((76.0, 44.0), 12.0, &glow.stop(0.0, Color::WHITE).stop(1.0, Color::BLACK))
        .blend(Blend::Screen);
    let tiles = Pattern::new(quarters).transform(Transform::scale(0.5, 0.5));
    list.ellipse((120.0, 44.0), 20.0, 10.0, Paint::NONE)
        .stroke(&tiles.sampling(Sampling::Nearest), 6.0);
    let mut path = Path::new();
    path.rect([150.0, 30.0, 30.0, 30.0]).move_to((158.0, 38.0));
    path.quad_to((172.0, 38.0), (172.0, 52.0)).cubic_to(
        (165.0, 55.0),
        (158.0, 52.0),
        (158.0, 38.0),
    );
    list.path(path.close(), Color::hex(0x008080)).fill_rule(FillRule::EvenOdd);
}

fn texts(list: &mut DrawList) {
    list.text("Hello", (4.0, 80.0), &TextStyle::new(&Font::builtin(), 14.0).color(Color::WHITE));
    let font = |name| Font::open(format!("{TESTDATA}/fonts/{name}")).unwrap();
    let chain = font("TestSerif-Italic.otf").with_fallback(&font("NotoSansHebrew.ttf"));
    let style = TextStyle::new(&chain.with_fallback(&Font::builtin()), 16.0)
        .weight(700.0)
        .align(Align::Center)
        .baseline(Baseline::Middle)
        .line_height(1.1)
        .color(Color::hex(0xff8000).with_alpha(0.7));
    list.text("Éfi שלום\nЖук", (120.0, 86.0), &style).outline(Color::BLACK, 1.5);
    list.text("late", Point::ZERO, &TextStyle::new(&Font::pending(), 9.0)).fill(Paint::NONE);
}

fn scopes(list: &mut DrawList) {
    let window = |list: &mut DrawList| {
        list.clip_path(Path::new().polygon([(0.0, 0.0), (20.0, 0.0), (0.0, 20.0)]), |list| {
            list.rect([0.0, 0.0, 20.0, 20.0], Color::BLACK);
        })
        .fill_rule(FillRule::EvenOdd)
        .tag("window");
    };
    list.group(Transform::translate(10.0, 110.0), |list| {
        list.layer(Transform::scale(2.0, 2.0), 0.55, |list| {
            list.clip_rect([0.0, 0.0, 15.0, 10.0], window);
        })
        .snap(Snap::Pixel)
        .blend(Blend::Multiply)
        .silhouette(Color::new(0.5, 0.0, 0.0, 1.0));
    })
    .snap(Snap::Off)
    .tag("plate");
    list.circle((92.0, 130.0), 12.0, Color::hex(0x0000ff));
    list.circle((80.0, 130.0), 12.0, RED);
}

pub fn lists() -> [DrawList; 3] {
    let ground = Surface::new(40, 20).unwrap();
    let quarters = Image::open(format!("{TESTDATA}/images/translucent.webp")).unwrap();
    let [mut first, mut second, mut third] = [(); 3].map(|()| DrawList::new());
    first.reset(Color::hex(0x204060));
    sprites(&mut first, &ground, &quarters);
    shapes(&mut first, &quarters);
    texts(&mut first);
    scopes(&mut first);
    second.reset(Background::Keep);
    second.paint(&ground, Background::Keep, |list| {
        list.rect([20.0, 5.0, 10.0, 10.0], Color::BLACK).blend(Blend::DestinationOut);
    });
    second.sprite(ground.image(), (190.0, 130.0));
    third.reset(Color::hex(0x204060));
    [first, second, third]
}

fn check(scene: &Scene) {
    let frames = scene.frames();
    let targets: Vec<_> = frames.iter().map(|f| (f.pixel_size(), f.pixel_ratio, f.snap)).collect();
    let usual = ((480, 320), 2.0, Snap::Quarter);
    assert_eq!(targets, [usual, usual, ((125, 63), 1.25, Snap::Pixel)]);
    for (frame, list) in frames.iter().zip(lists()) {
        assert_same(&frame.list, &list);
    }
}

#[test]
fn the_file_records_what_the_calls_do_and_survives_being_written() {
    let scene = Scene::open(format!("{TESTDATA}/scenes/version-1.json")).unwrap();
    check(&scene);
    check(&replay(&scene));
    assert_eq!(replay(&scene).to_json(), scene.to_json());
}

#[test]
fn every_feature_survives_capture() {
    let mut scene = Scene::new(240.0, 160.0).pixel_ratio(2.0).snap(Snap::Quarter);
    let [first, second, third] = lists();
    scene.push(&first).unwrap();
    scene.push(&second).unwrap();
    let last = scene.push(&third).unwrap();
    (last.width, last.height, last.pixel_ratio, last.snap) = (100.0, 50.5, 1.25, Snap::Pixel);
    check(&scene);
    check(&replay(&scene));
    assert_eq!(scene.to_json().unwrap().matches(r#"{ "width": 40, "height": 20 }"#).count(), 1);
}
