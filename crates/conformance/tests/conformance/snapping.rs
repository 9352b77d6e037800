//! Snapping moves no point further than promised: a step for a draw, and half a step along each
//! axis for each group around it.

use pollster::block_on;
use prebake_conformance::{Rig, Script, Way, reference};
use prebake_core::{Color, DrawList, Font, Image, Path, Pixels, Snap, TextStyle, Transform};
use prebake_skia::SkiaBackend;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

/// How far ink reaches left, up, right and down, to within a fraction of a pixel.
fn extents(picture: &Pixels) -> [f32; 4] {
    let mut reach = [f32::MIN; 4];
    for (x, y) in (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y))) {
        let share = f32::from(picture.get(x, y).unwrap()[3]) / 255.0;
        if share > 0.0 {
            let here = [-1.0 - x as f32, -1.0 - y as f32, x as f32, y as f32];
            reach = std::array::from_fn(|side| reach[side].max(here[side] + share));
        }
    }
    reach
}

fn nested(list: &mut DrawList, depth: u8, offset: f32, draw: &dyn Fn(&mut DrawList)) {
    if depth == 0 {
        return draw(list);
    }
    list.group(Transform::translate(offset, -offset), |list| {
        // A group of one draw does not snap.
        list.rect([-500.0, 0.0, 1.0, 1.0], Color::WHITE);
        nested(list, depth - 1, offset, draw);
    });
}

#[test]
fn no_point_moves_further_than_promised() {
    let white = Image::from_rgba(4, 4, vec![255; 64]).unwrap();
    let rig = std::cell::RefCell::new(Rig::new(SkiaBackend::new(1, 1).unwrap()));
    let places = (30.0_f32..34.0, 30.0_f32..34.0, 6.0_f32..20.0, 6.0_f32..20.0);
    let cases = (places, 0..5_u8, 0..3_u8, 0.0_f32..1.0, any::<bool>());
    let result = TestRunner::deterministic().run(&cases, |(place, kind, depth, offset, fine)| {
        let (x, y, width, height) = place;
        let draw = |list: &mut DrawList| match kind {
            0 => _ = list.rect([x, y, width, height], Color::WHITE),
            1 => _ = list.circle((x, y), width, Color::WHITE),
            2 => _ = list.sprite(&white, (x, y)).size(width, height),
            3 => _ = list.sprite(&white, (x, y)).size(width, height).angle(offset * 6.0),
            _ => {
                _ = list.text(
                    "H",
                    (x, y),
                    &TextStyle::new(&Font::builtin(), 12.0 + width).weight(900.0),
                )
            }
        };
        let snap = if fine { Snap::Quarter } else { Snap::Pixel };
        let script = Script::new((64, 64), 1, Color::TRANSPARENT, |_, frame| {
            nested(&mut frame.list, depth, offset, &draw);
        });
        let exact = extents(&reference::play(&script).unwrap()[0].pixels());
        let shots = block_on(rig.borrow_mut().play(&script.snap(snap), Way::DIRECT)).unwrap();
        // Coverage places a straight edge exactly, a circle's nearly, and a corner only roughly.
        let blur = [0.02, 0.1, 0.02, 0.5, 0.05][usize::from(kind)];
        let promised = snap.step() * (1.0 + f32::from(depth) / 2.0) + blur;
        for (snapped, exact) in extents(&shots[0].pixels).into_iter().zip(exact) {
            prop_assert!((snapped - exact).abs() <= promised, "{} became {}", exact, snapped);
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn rigid_snapping_moves_a_shape_with_its_origin_and_keeps_its_size() {
    let rig = std::cell::RefCell::new(Rig::new(SkiaBackend::new(1, 1).unwrap()));
    let offsets = prop_oneof![0.0_f32..0.49, 0.51_f32..1.0, Just(0.5)];
    let cases = (20.0_f32..24.0, 1.0_f32..20.0, 0..3_u8, offsets);
    let result = TestRunner::deterministic().run(&cases, |(x, width, kind, offset)| {
        let bar =
            Path::from_svg(&format!("M{x} 20 h{width} v9 H{x} Z")).expect("the path is valid");
        let played = [(Snap::Rigid, offset), (Snap::Off, 0.0)].map(|(snap, offset)| {
            let script = Script::new((64, 64), 1, Color::TRANSPARENT, |_, frame| {
                frame.list.group(Transform::translate(offset, 0.0), |list| match kind {
                    0 => _ = list.rect([x, 20.0, width, 9.0], Color::WHITE),
                    1 => _ = list.path(&bar, Color::WHITE),
                    _ => _ = list.circle((x, 30.5), 4.0 + width / 2.0, Color::WHITE),
                });
            });
            let shots = block_on(rig.borrow_mut().play(&script.snap(snap), Way::DIRECT)).unwrap();
            extents(&shots[0].pixels)
        });
        let origin = if offset == 0.5 { offset } else { offset.round() };
        let [[left, _, right, _], [exact_left, _, exact_right, _]] = played;
        let (moved, grown) = (right - exact_right, left + right - exact_left - exact_right);
        prop_assert!((moved - origin).abs() <= 0.125 + 0.02, "it moved by {}", moved);
        prop_assert!(grown.abs() <= 0.02, "it grew by {}", grown);
        Ok(())
    });
    result.unwrap();
}
