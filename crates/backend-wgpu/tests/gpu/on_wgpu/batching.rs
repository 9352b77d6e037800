//! Few draw calls, no GPU objects in a steady frame, and painter's order all the same.

use std::cell::RefCell;

use prebake_core::{Blend, Color, DrawList, Image, Options, Transform};

use crate::scenes::{GOLD, NAVY, RED, SIZE, TEAL, checks, record, star};
use crate::{assert_within, cpu, gpu, picture};

const ARENA: (u32, u32) = (960, 540);

/// An image too long for an atlas page, and so a texture of its own.
fn ribbon(seed: u8) -> Image {
    let bytes = (0..2100 * 4).flat_map(|at: u32| [seed, at as u8, 255 - seed, 255]).collect();
    Image::from_rgba(2100, 4, bytes).unwrap()
}

/// Thirty fighters, each made of every kind of draw, and one in three of them flashing.
fn arena(images: &[Image], frame: usize) -> DrawList {
    record(Color::TRANSPARENT, |list| {
        for fighter in (0..30).map(|index| (index * 7 + frame) % 30) {
            let (x, y) = ((fighter % 6) as f32 * 150.0 + 20.0, (fighter / 6) as f32 * 104.0 + 8.0);
            let body = &images[fighter % images.len()];
            let pose = |list: &mut DrawList, blend| {
                let source = [0.0, 0.0, 40.0, 4.0];
                list.sprite(body, (x, y)).source(source).size(50.0, 60.0).blend(blend);
            };
            list.layer(Transform::translate(x + 30.0, y + 20.0), 0.55, |shadow| {
                shadow.sprite(&images[0], (0.0, 0.0)).angle(0.7);
                shadow.circle((10.0, 10.0), 12.0, RED);
            })
            .silhouette(Color::BLACK);
            pose(list, Blend::SourceOver);
            if (fighter + frame).is_multiple_of(3) {
                pose(list, Blend::Lighter);
            }
            list.path(&star(), GOLD).transform(Transform::translate(x + 25.0, y));
            list.rect([x, y + 50.0, 60.0, 12.0], NAVY);
            list.circle((x + frame as f32, y + 30.0), 7.0, TEAL);
        }
    })
}

fn cast() -> Vec<Image> {
    [checks(40, 0), checks(64, 99)]
        .into_iter()
        .chain((1..5).map(|seed| ribbon(seed * 50)))
        .collect()
}

#[test]
fn a_steady_arena_frame_takes_at_most_ten_calls() {
    let mut renderer = gpu(ARENA, Options::new());
    let images = cast();
    let calls: Vec<_> =
        (0..16).map(|at| renderer.render(&arena(&images, at)).unwrap().calls).collect();
    assert!(calls[10..].iter().all(|calls| (1..=10).contains(calls)), "calls: {calls:?}");

    let list = arena(&images, 16);
    let expected = picture(&mut cpu(ARENA, Options::new()), &list);
    assert_within(3, "arena", &picture(&mut renderer, &list), &expected);
}

#[test]
fn a_hundred_thousand_sprites_take_one_call() {
    let mut renderer = gpu(SIZE, Options::new());
    let image = checks(2, 0);
    let list = record(NAVY, |list| {
        for index in 0..100_000 {
            list.sprite(&image, ((index % 240) as f32, (index % 163) as f32)).angle(index as f32);
        }
    });
    let stats = renderer.render(&list).unwrap();
    assert_eq!((stats.direct + stats.copied, stats.calls), (100_000, 1));
}

#[test]
fn painters_order_survives_more_textures_and_blends_than_a_batch_holds() {
    let mut renderer = gpu(SIZE, Options::new());
    let ribbons: Vec<_> = (0..30).map(|seed| ribbon(seed * 8)).collect();
    let mut state = 1_u32;
    let mut random = |below: u32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) % below
    };
    for round in 0..4 {
        let list = record(NAVY, |list| {
            for _ in 0..600 {
                // Opaque and on the grid, so that any difference is one of order.
                let blends =
                    [Blend::SourceOver, Blend::SourceOver, Blend::Lighter, Blend::DestinationOut];
                let at = (random(250) as f32, random(170) as f32);
                let source = [random(999) as f32, 0.0, 1.0 + random(60) as f32, 4.0];
                let image = &ribbons[random(30) as usize];
                list.sprite(image, at).source(source).blend(blends[random(4) as usize]);
            }
        });
        let expected = picture(&mut cpu(SIZE, Options::new()), &list);
        assert_within(0, &format!("order-{round}"), &picture(&mut renderer, &list), &expected);
    }
}

thread_local! {
    static MADE: RefCell<Vec<String>> = RefCell::default();
}

/// Notes each object that wgpu says it makes, but for the encoder that every frame needs.
struct Spy;

impl log::Log for Spy {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        let message = record.args().to_string();
        let call = message.split([' ', '(']).next().unwrap_or_default();
        if call.contains("::create_") && !call.ends_with("command_encoder") {
            MADE.with_borrow_mut(|made| made.push(call.to_owned()));
        }
    }

    fn flush(&self) {}
}

#[test]
fn a_steady_frame_makes_no_gpu_object() {
    let mut renderer = gpu(ARENA, Options::new());
    log::set_logger(&Spy).unwrap();
    log::set_max_level(log::LevelFilter::Trace);
    let images = cast();
    let mut play = |frames: std::ops::Range<usize>| {
        frames.for_each(|at| assert!(renderer.render(&arena(&images, at)).unwrap().calls > 0));
        MADE.take()
    };
    let (at_first, later) = (play(0..10), play(10..20));
    log::set_max_level(log::LevelFilter::Off);
    for call in ["Device::create_buffer", "Device::create_bind_group", "Device::create_texture"] {
        assert!(at_first.iter().any(|made| made == call), "wgpu no longer logs {call}");
    }
    assert_eq!(later, [""; 0]);
}
