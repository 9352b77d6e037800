use prebake::{Color, CostProfile, DrawList, Font, Image, Paint, Path, TextStyle, Transform};

use crate::spy::spied;
use crate::{image, play, renderer};

const MB: usize = 1 << 20;
const WHOLE: [f32; 4] = [0.0, 0.0, 3840.0, 2160.0];
const LAYER_BYTES: usize = 3840 * 2160 * 4;

fn forty_layers(list: &mut DrawList) {
    for index in 0..40 {
        list.layer(Transform::IDENTITY, 0.5, |list| {
            list.rect(WHOLE, Color::hex(index * 1000));
            list.circle((50.0 * index as f32, 500.0), 90.0, Color::WHITE);
        });
    }
}

fn peak_texture_bytes(draw: impl Fn(&mut DrawList)) -> usize {
    let mut renderer = spied(3840, 2160);
    play(&mut renderer, 3, |list, _| draw(list));
    renderer.backend().peak_bytes
}

/// The cache, as much again for the frame, the target that passes that, and one for each open layer.
fn bound(depth: usize) -> usize {
    2 * 64 * MB + (depth + 1) * LAYER_BYTES
}

#[test]
fn temporary_targets_keep_to_their_bound_at_any_depth() {
    let in_layer = |list: &mut DrawList| _ = list.layer(Transform::IDENTITY, 0.5, forty_layers);
    let oval = Path::new().ellipse((1920.0, 1080.0), 1900.0, 1000.0).clone();
    assert!((LAYER_BYTES..=bound(0)).contains(&peak_texture_bytes(forty_layers)));
    assert!(peak_texture_bytes(in_layer) <= bound(1));
    assert!(peak_texture_bytes(|list| _ = list.clip_path(&oval, forty_layers)) <= bound(1));
    assert!(peak_texture_bytes(|list| _ = list.clip_path(&oval, in_layer)) <= bound(2));
}

#[test]
fn so_do_the_sizes_of_an_svg() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="1" height="1"/></svg>"#;
    let art = Image::decode(svg.as_bytes()).unwrap();
    let sizes = |list: &mut DrawList| {
        for side in (1200..1400).step_by(2).map(|side| side as f32) {
            list.sprite(&art, (0.0, 0.0)).size(side, side);
        }
    };
    assert!(peak_texture_bytes(|list| _ = list.layer(Transform::IDENTITY, 0.5, sizes)) <= bound(1));
}

#[test]
fn panning_over_a_shrunk_photo_reduces_it_once() {
    let (photo, mut renderer) = (image(2048), spied(1280, 720));
    let pan = |list: &mut DrawList, frame: f32| {
        let source = [frame * 7.3, frame * 3.1, 1600.0, 1200.0];
        list.sprite(&photo, (0.0, 0.0)).source(source).size(400.0, 300.0);
    };
    play(&mut renderer, 1, pan);
    assert!(renderer.backend().uploaded_bytes > 0);
    play(&mut renderer, 3, pan);
    for frame in 3..40 {
        play(&mut renderer, 1, |list, _| pan(list, frame as f32));
        assert_eq!(renderer.backend().uploaded_bytes, 0, "in frame {frame}");
    }
}

fn peak_heap_bytes(draw: impl Fn(&mut DrawList)) -> u64 {
    let mut renderer = renderer(CostProfile::SOFTWARE);
    allocation_counter::measure(|| _ = play(&mut renderer, 1, |list, _| draw(list))).bytes_max
}

#[test]
fn ten_times_the_work_takes_at_most_twelve_times_the_memory() {
    let zigzag = |points: u32| {
        let mut path = Path::new();
        (0..points).for_each(|at| _ = path.line_to(((at % 1280) as f32, (at * 37 % 700) as f32)));
        path
    };
    let points = |count: u32| {
        peak_heap_bytes(|list| _ = list.path(&zigzag(count), Paint::NONE).stroke(Color::WHITE, 1.0))
    };
    let paths = |count: u32| {
        let (path, turn) = (zigzag(9), |index: u32| Transform::rotate(index as f32 / 9e4));
        peak_heap_bytes(|list| {
            (0..count).for_each(|it| _ = list.path(&path, Color::WHITE).transform(turn(it)))
        })
    };
    let letters = |count: u32| peak_heap_bytes(|list| label(list, count as usize, 2.0));
    for (what, [few, many]) in [
        ("points", [32_768, 327_680].map(points)),
        ("paths", [1024, 10_240].map(paths)),
        ("letters", [660, 6600].map(letters)),
    ] {
        assert!(many <= few * 12, "{what}: {few} bytes, then {many}");
    }
}

fn label(list: &mut DrawList, letters: usize, outline: f32) {
    let text: String = "eleven long".chars().cycle().take(letters).collect();
    let label = list.text(&text, (0.0, 20.0), &TextStyle::new(&Font::builtin(), 12.0));
    if outline > 0.0 {
        label.outline(Color::WHITE, outline);
    }
}

#[test]
fn a_long_outlined_text_takes_a_few_times_the_memory_of_a_plain_one() {
    // The font keeps its layout, which neither should pay for.
    peak_heap_bytes(|list| label(list, 6601, 0.0));
    let [plain, outlined] = [0.0, 2.0].map(|it| peak_heap_bytes(|list| label(list, 6601, it)));
    assert!(outlined <= plain * 4 && outlined < 8 << 20, "{plain} bytes, and {outlined} outlined");
}
