//! Frames sent through serde, in a format for people and in one that has no field names.

use prebake_core::inspect::Recording;
use prebake_core::{
    Color, DrawList, Font, Image, Pixels, Point, Renderer, Surface, TextStyle, Transform,
};
use prebake_scene::{EncodedFrame, FrameDecoder, FrameEncoder, Scene};
use prebake_skia::SkiaBackend;

use super::version_1::lists;
use super::{TESTDATA, assert_same};

type Trip = fn(&EncodedFrame) -> EncodedFrame;

const TRIPS: [Trip; 3] = [
    |frame| serde_json::from_str(&serde_json::to_string(frame).unwrap()).unwrap(),
    // This sorts the keys, so that `op` comes late.
    |frame| serde_json::from_value(serde_json::to_value(frame).unwrap()).unwrap(),
    |frame| postcard::from_bytes(&postcard::to_allocvec(frame).unwrap()).unwrap(),
];

fn pixels(renderer: &mut Renderer<SkiaBackend>, list: &DrawList) -> Pixels {
    renderer.render(list).unwrap();
    renderer.backend().pixels().unwrap()
}

fn dot(red: u8) -> Image {
    Image::from_rgba(1, 1, vec![red, 0, 0, 255]).unwrap()
}

#[test]
fn every_feature_arrives_and_draws_the_same_pixels() {
    for trip in TRIPS {
        let (mut encoder, mut decoder) = (FrameEncoder::new(), FrameDecoder::new());
        let [mut here, mut there] =
            [(); 2].map(|()| Renderer::new(SkiaBackend::new(240, 160).unwrap()));
        let mut received = DrawList::new();
        for list in lists() {
            decoder.decode(trip(&encoder.encode(&list).unwrap()), &mut received).unwrap();
            assert_same(&received, &list);
            let expected = pixels(&mut here, &list);
            assert!(expected.premultiplied().iter().any(|&byte| byte > 0));
            assert!(pixels(&mut there, &received) == expected);
        }
    }
}

#[test]
fn json_has_the_shape_of_a_scene_file() {
    let [list, ..] = lists();
    let mut json = serde_json::to_value(FrameEncoder::new().encode(&list).unwrap()).unwrap();
    let commands = json.as_object_mut().unwrap().remove("commands").unwrap();
    (json["width"], json["height"], json["frames"]) = (1.into(), 1.into(), [commands].into());
    assert_same(&Scene::from_bytes(json.to_string().as_bytes()).unwrap().frames()[0].list, &list);
}

#[test]
fn assets_are_sent_once_and_let_go_when_dropped() {
    let (mut encoder, mut decoder) = (FrameEncoder::new(), FrameDecoder::new());
    let font = Font::open(format!("{TESTDATA}/fonts/TestSerif-Italic.otf")).unwrap();
    let (image, mut received, mut sent) = (dot(1), DrawList::new(), Vec::new());
    let mut held = Vec::new();
    for frame in 0..4 {
        if frame == 2 {
            image.replace(&dot(2));
        }
        let mut list = DrawList::new();
        list.sprite(&image, Point::ZERO);
        list.text("a", Point::ZERO, &TextStyle::new(&font, 9.0));
        let encoded = encoder.encode(&list).unwrap();
        let json = serde_json::to_string(&encoded).unwrap();
        sent.push((json.matches("data:image").count(), json.matches("data:font").count()));
        decoder.decode(encoded, &mut received).unwrap();
        assert_same(&received, &list);
        held.push(std::sync::Arc::downgrade(&Recording::from(&received).tables.image_version(0)));
    }
    assert_eq!(sent, [(1, 1), (0, 0), (1, 0), (0, 0)]);
    assert_eq!(held.iter().map(|it| it.strong_count()).collect::<Vec<_>>(), [0, 0, 1, 1]);
}

#[test]
fn a_list_that_fails_loses_no_asset_and_a_missed_frame_is_named() {
    let (mut encoder, image, mut list) = (FrameEncoder::new(), dot(1), DrawList::new());
    list.sprite(&image, Point::ZERO);
    let mut unreadable = list.clone();
    unreadable.sprite(&super::capture::host_image(None), Point::ZERO);
    assert!(encoder.encode(&unreadable).is_err());
    let mut received = DrawList::new();
    FrameDecoder::new().decode(encoder.encode(&list).unwrap(), &mut received).unwrap();
    assert_same(&received, &list);

    let late = FrameDecoder::new().decode(encoder.encode(&list).unwrap(), &mut received);
    assert!(late.unwrap_err().to_string().starts_with("at commands[0].image: unknown image"));
    assert!(Recording::from(&received).commands.is_empty());
}

#[test]
fn damaged_or_endlessly_nested_bytes_are_refused() {
    let bytes = |list: &DrawList| {
        postcard::to_allocvec(&FrameEncoder::new().encode(list).unwrap()).unwrap()
    };
    let mut list = DrawList::new();
    let empty = bytes(&list);
    list.group(Transform::IDENTITY, |_| {});
    let (head, one) = (&empty[..empty.len() - 1], bytes(&list));
    let nested = |depth| [head, &one[head.len()..one.len() - 1].repeat(depth), &[0]].concat();
    assert!(postcard::from_bytes::<EncodedFrame>(&nested(100_000)).is_err());
    assert!(postcard::from_bytes::<EncodedFrame>(&nested(64)).is_ok());

    let [_, second, _] = lists();
    let (whole, mut refused) = (bytes(&second), 0);
    for (index, byte) in (0..whole.len()).flat_map(|at| [0, 1, 5, 0x7f, 0xff].map(|it| (at, it))) {
        let mut damaged = whole.clone();
        damaged[index] = byte;
        let frame = postcard::from_bytes(&damaged).ok();
        let decoded = frame.and_then(|it| FrameDecoder::new().decode(it, &mut list).ok());
        refused += u32::from(decoded.is_none());
    }
    assert!(refused > 0);
}

#[test]
fn an_encoder_says_which_surfaces_the_other_end_lacks() {
    let (mut encoder, ground) = (FrameEncoder::new(), Surface::new(4, 4).unwrap());
    let mut list = DrawList::new();
    list.sprite(ground.image(), Point::ZERO);
    encoder.encode(&list).unwrap();
    assert!(encoder.needs_paint(&ground));
    list.paint(&ground, Color::WHITE, |_| {});
    encoder.encode(&list).unwrap();
    assert!(!encoder.needs_paint(&ground));

    let mut failing = list.clone();
    failing.sprite(&super::capture::host_image(None), Point::ZERO);
    assert!(encoder.encode(&failing).is_err() && encoder.needs_paint(&ground));
    ground.image().replace(&dot(1));
    assert!(encoder.encode(&list).unwrap_err().to_string().contains("image was replaced"));
}

#[test]
fn more_pixels_than_a_decoder_takes_are_refused_until_some_are_dropped() {
    let (mut encoder, mut decoder) = (FrameEncoder::new(), FrameDecoder::new());
    let mut send = |surface: &Surface| {
        let mut list = DrawList::new();
        list.sprite(surface.image(), Point::ZERO);
        encoder.encode(&list).map(|frame| decoder.decode(frame, &mut list).unwrap())
    };
    let [first, second, third] = [(); 3].map(|()| Surface::new(16_384, 16_384).unwrap());
    assert!(send(&first).is_ok() && send(&second).is_ok());
    assert!(send(&third).unwrap_err().to_string().contains("pixels in all images"));
    drop(first);
    assert!(send(&third).is_ok());
}
