use std::sync::Arc;

use prebake_core::backend::HostImage;
use prebake_core::inspect::Content;
use prebake_core::{
    Color, DrawList, Error, Font, Image, Path, Pixels, Point, Stroke, Surface, TextStyle, Transform,
};
use prebake_scene::Scene;

use super::{TESTDATA, assert_same, describe, replay};

fn pixel(red: u8) -> Image {
    Image::from_rgba(1, 1, vec![red, 0, 0, 255]).unwrap()
}

fn serif() -> Font {
    Font::open(format!("{TESTDATA}/fonts/TestSerif-Italic.otf")).unwrap()
}

fn using(image: &Image, font: &Font) -> DrawList {
    let mut list = DrawList::new();
    list.sprite(image, Point::ZERO);
    list.text("a \"b\" \\ \u{7}", Point::ZERO, &TextStyle::new(font, 9.0)).tag("<\"\n>");
    list
}

#[test]
fn any_number_comes_back_as_the_same_bits() {
    let mut seed = 7_u64;
    let mut any = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        f32::from_bits((seed >> 32) as u32)
    };
    let mut list = DrawList::new();
    for _ in 0..2000 {
        let color = Color::new(any(), any().fract(), (any() as u8) as f32 / 255.0, any());
        list.rect([any(), any(), any(), any()], color)
            .stroke(color, Stroke::new(any()).dashes(&[any()], any()))
            .transform(Transform([(); 6].map(|()| any())))
            .alpha(any());
        list.layer(Transform::IDENTITY, any(), |_| {}).tint(color).brightness(any());
        // The second is the one number that rounding through a double changes.
        let corner = (any().max(f32::MIN), f32::from_bits(0x15ae_43fd));
        list.path(Path::new().move_to(corner).line_to(corner), color);
    }
    let mut scene = Scene::new(1.0, 1.0);
    scene.push(&list).unwrap();
    assert_same(&replay(&scene).frames()[0].list, &list);
}

#[test]
fn each_frame_keeps_what_its_handles_held_and_shared_files_are_stored_once() {
    let (image, font, mut scene) = (Image::pending(), Font::pending(), Scene::new(9.0, 9.0));
    let mut expected = Vec::new();
    for (red, face) in [(10, serif()), (20, Font::builtin()), (30, Font::pending())] {
        for _ in 0..2 {
            let list = using(&image, &font.with_fallback(&font));
            expected.push(describe(&list));
            scene.push(&list).unwrap();
        }
        image.replace(&pixel(red));
        font.replace(&face);
    }
    for scene in [&scene, &replay(&scene)] {
        assert!(scene.frames().iter().map(|frame| describe(&frame.list)).eq(expected.clone()));
    }
    let json = scene.to_json().unwrap();
    assert_eq!((json.matches("data:image").count(), json.matches("data:font").count()), (2, 1));
}

#[test]
fn linked_files_are_named_by_path() {
    let folder = tempfile::tempdir().unwrap();
    let (image, font, mut scene) = (pixel(50), serif(), Scene::new(9.0, 9.0));
    let pixels = Pixels::from_rgba(1, 1, vec![50, 0, 0, 255]).unwrap();
    pixels.save_png(folder.path().join("héros 1.png")).unwrap();
    std::fs::copy(
        format!("{TESTDATA}/fonts/TestSerif-Italic.otf"),
        folder.path().join("builtin.otf"),
    )
    .unwrap();
    scene.link_image(&image, "héros 1.png");
    scene.link_font(&font, "builtin.otf");
    let list = using(&image, &font.with_fallback(&Font::builtin()));
    scene.push(&list).unwrap();
    let path = folder.path().join("scene.json");
    scene.save(&path).unwrap();
    assert!(!std::fs::read_to_string(&path).unwrap().contains("data:"));
    assert_same(&Scene::open(&path).unwrap().frames()[0].list, &list);
}

#[test]
fn a_scene_says_which_surfaces_it_lacks() {
    let (ground, mut list, mut scene) =
        (Surface::new(4, 4).unwrap(), DrawList::new(), Scene::new(4.0, 4.0));
    list.sprite(ground.image(), Point::ZERO);
    scene.push(&list).unwrap();
    assert!(scene.needs_paint(&ground));
    list.paint(&ground, Color::WHITE, |_| {});
    scene.push(&list).unwrap();
    assert!(!scene.needs_paint(&ground));
    ground.resize(8, 8).unwrap();
    assert!(scene.needs_paint(&ground));
    assert!(describe(&scene.frames()[1].list).contains("paint (4, 4)"));
}

#[derive(Debug)]
struct Host(Option<Pixels>);

impl HostImage for Host {
    fn size(&self) -> (u32, u32) {
        (1, 1)
    }

    fn read_pixels(&self) -> Option<Pixels> {
        self.0.clone()
    }
}

pub fn host_image(pixels: Option<Pixels>) -> Image {
    Content::Host(Arc::new(Host(pixels))).into()
}

#[test]
fn what_cannot_be_saved_is_an_error() {
    let host = |pixels| using(&host_image(pixels), &Font::builtin());
    let mut scene = Scene::new(1.0, 1.0);
    scene.push(&host(Pixels::from_rgba(1, 1, vec![9, 0, 0, 255]).ok())).unwrap();
    assert!(scene.push(&host(None)).unwrap_err().to_string().contains("will not give up"));
    let mut long = DrawList::new();
    long.text(&"a".repeat(70_000), Point::ZERO, &TextStyle::new(&Font::builtin(), 9.0));
    assert!(matches!(scene.push(&long), Err(Error::Limit { .. })));
    assert_eq!(scene.frames().len(), 1);
    assert_same(&replay(&scene).frames()[0].list, &using(&pixel(9), &Font::builtin()));
    assert!(Scene::new(f32::NAN, 1.0).to_json().is_err());
}
