//! The GPU draws what the CPU draws.

use prebake_core::{Color, Image, Options, Strategy};

use crate::scenes::{NAVY, SCENES, SIZE, checks, record};
use crate::{assert_within, cpu, gpu, picture};

#[test]
fn every_operation_brush_and_blend_matches_skia() {
    for strategy in [Strategy::Direct, Strategy::Bake] {
        let options = Options::new().strategy(strategy);
        let mut renderer = gpu(SIZE, options);
        for (name, scene) in SCENES {
            for (ground, background) in [("clear", Color::TRANSPARENT), ("navy", NAVY)] {
                let list = record(background, scene);
                let expected = picture(&mut cpu(SIZE, options), &list);
                let name = format!("{name}-{ground}-{strategy:?}");
                assert_within(3, &name, &picture(&mut renderer, &list), &expected);
            }
        }
    }
}

#[test]
fn opaque_copies_and_rectangles_are_exact() {
    let mut renderer = gpu((256, 12), Options::new());
    let bytes = (0..=255).flat_map(|level| [level, 255 - level, level / 2, 255]).collect();
    let ramp = Image::from_rgba(256, 1, bytes).unwrap();
    let list = record(Color::new(0.5, 0.3, 0.1, 1.0), |list| {
        list.sprite(&ramp, (0.0, 1.0));
        for x in 0..256 {
            // Halfway between two levels, where ways of rounding differ.
            let tie = (x as f32 + 0.5) / 255.0;
            list.rect([x as f32, 3.0, 1.0, 8.0], Color::new(tie, x as f32 / 255.0, 0.5, 1.0));
        }
    });
    let expected = picture(&mut cpu((256, 12), Options::new()), &list);
    assert_within(0, "exact", &picture(&mut renderer, &list), &expected);
}

#[test]
fn colours_are_never_linearised() {
    let mut renderer = gpu((2, 1), Options::new());
    let list = record(Color::BLACK, |list| {
        list.rect([0.0, 0.0, 1.0, 1.0], Color::hex(0x808080));
        list.rect([1.0, 0.0, 1.0, 1.0], Color::WHITE.with_alpha(0.5));
    });
    assert_eq!(picture(&mut renderer, &list).premultiplied(), [128, 128, 128, 255].repeat(2));
}

#[test]
fn many_small_uploads_land_in_their_places() {
    let mut renderer = gpu(SIZE, Options::new());
    let images: Vec<_> = (0..150).map(|index| checks(3 + index % 13, index as u8)).collect();
    let list = record(NAVY, |list| {
        for (index, image) in images.iter().enumerate() {
            list.sprite(image, ((index % 15) as f32 * 16.0, (index / 15) as f32 * 16.0));
        }
    });
    let expected = picture(&mut cpu(SIZE, Options::new()), &list);
    assert_within(1, "uploads", &picture(&mut renderer, &list), &expected);
}
