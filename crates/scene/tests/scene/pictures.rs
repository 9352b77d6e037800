use prebake_core::{Color, DrawList, Image, Instance, Picture, Renderer, Transform};
use prebake_scene::{FrameDecoder, FrameEncoder, Scene};
use prebake_skia::SkiaBackend;

use super::replay;

fn pixels(list: &DrawList) -> Vec<u8> {
    let mut renderer = Renderer::new(SkiaBackend::new(20, 10).unwrap());
    assert_eq!(renderer.render(list).unwrap().skipped.total(), 0);
    renderer.backend().bytes().to_vec()
}

fn flat(level: u8) -> Image {
    Image::from_rgba(4, 4, vec![level; 64]).unwrap()
}

#[test]
fn a_picture_is_written_once_for_each_thing_that_it_has_shown() {
    let image = flat(100);
    let inner =
        Picture::record(|list| _ = list.sprites(&image, &[Instance::at((2.0, 2.0)); 2])).unwrap();
    let outer = Picture::record(|list| {
        list.picture(&inner, Transform::translate(6.0, 1.0));
        list.circle((3.0, 3.0), 3.0, Color::WHITE);
    })
    .unwrap();
    let (mut scene, mut encoder, mut decoder) =
        (Scene::new(20.0, 10.0), FrameEncoder::new(), FrameDecoder::new());
    let (mut expected, mut sent) = (Vec::new(), Vec::new());
    for frame in 0..4 {
        if frame == 2 {
            image.replace(&flat(200));
        }
        let (mut list, mut received) = (DrawList::new(), DrawList::new());
        list.picture(&outer, Transform::translate(frame as f32, 0.0));
        expected.push(pixels(&list));
        scene.push(&list).unwrap();
        let json = serde_json::to_string(&encoder.encode(&list).unwrap()).unwrap();
        decoder.decode(serde_json::from_str(&json).unwrap(), &mut received).unwrap();
        assert_eq!(pixels(&received), expected[frame]);
        sent.push(json.matches("circle").count());
    }
    assert_eq!(sent, [1, 0, 1, 0]);
    assert_eq!(scene.to_json().unwrap().matches("circle").count(), 2);
    assert_eq!(
        replay(&scene).frames().iter().map(|it| pixels(&it.list)).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn a_picture_that_draws_itself_or_nests_without_end_is_refused() {
    let refusal = |pictures: &str| {
        let file = format!(
            r#"{{ "version": 1, "width": 9, "height": 9, "pictures": {{ {pictures} }}, "frames": [[]] }}"#
        );
        Scene::from_bytes(file.as_bytes()).unwrap_err().to_string()
    };
    let draws = |name: u32, other: u32| {
        format!(r#""{name:05}": [{{ "op": "picture", "picture": "{other:05}" }}]"#)
    };
    assert!(refusal(&draws(1, 1)).contains("unknown picture"), "{}", refusal(&draws(1, 1)));
    let chain: Vec<_> = (0..20_000).map(|name| draws(name, name + 1)).collect();
    assert!(refusal(&chain.join(",")).contains("nesting"));
}
