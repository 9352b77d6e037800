//! Blurs against the Gaussian's own formula, with no allowance for what a pixel has been through.

use pollster::block_on;
use prebake_conformance::{Checker, Script, Way};
use prebake_core::{Color, Transform};

const BOUND: f32 = 10.0;
const SIZE: (u32, u32) = (160, 120);
/// A thin line, a dot and a block, which are the hardest things to enlarge again.
const RECTS: [[f32; 4]; 3] =
    [[20.0, -30.0, 1.0, 110.0], [44.0, 60.0, 3.0, 3.0], [90.0, 30.0, 200.0, 50.0]];

/// The share of a Gaussian about `at` that lies between two lines, by the midpoint rule.
fn between(at: f32, from: f32, to: f32, deviation: f32) -> f32 {
    let [from, to] = [from, to].map(|line| ((line - at) / deviation).clamp(-5.0, 5.0));
    let density =
        |step: u32| (-(from + (to - from) * (step as f32 + 0.5) / 200.0).powi(2) / 2.0).exp();
    (0..200).map(density).sum::<f32>() * (to - from) / 200.0 / std::f32::consts::TAU.sqrt()
}

/// The largest error in alpha, when `rects` are blurred and moved.
fn error(
    checker: &mut Checker,
    rects: &[[f32; 4]],
    deviation: f32,
    (right, down): (f32, f32),
) -> f32 {
    // A shadow is drawn from far above, so that only it is seen.
    let lift = if (right, down) == (0.0, 0.0) { 0.0 } else { 5000.0 };
    let script = Script::new(SIZE, 1, Color::TRANSPARENT, |_, frame| {
        let layer = frame.list.layer(Transform::translate(0.0, -lift), 1.0, |list| {
            rects.iter().for_each(|&rect| _ = list.rect(rect, Color::WHITE));
        });
        _ = if lift > 0.0 {
            layer.shadow(Color::WHITE, deviation, (right, down + lift))
        } else {
            layer.blur(deviation)
        };
    });
    let pixels = block_on(checker.rig.play(&script, Way::DIRECT)).unwrap().remove(0).pixels;
    let along = |count: u32, from: f32, length: f32| -> Vec<f32> {
        (0..count).map(|at| between(at as f32 + 0.5, from, from + length, deviation)).collect()
    };
    let factors: Vec<_> = rects
        .iter()
        .map(|&[x, y, w, h]| (along(SIZE.0, x + right, w), along(SIZE.1, y + down, h)))
        .collect();
    let error_at = |(x, y): (u32, u32)| {
        let exact: f32 =
            factors.iter().map(|(across, down)| across[x as usize] * down[y as usize]).sum();
        (exact * 255.0 - f32::from(pixels.get(x, y).unwrap()[3])).abs()
    };
    (0..SIZE.1).flat_map(|y| (0..SIZE.0).map(move |x| (x, y))).map(error_at).fold(0.0, f32::max)
}

fn holds(mut checker: Checker) {
    let mut worst = 0.0f32;
    for deviation in [0.4, 0.7, 1.0, 1.5, 2.5, 3.99, 4.0, 6.0, 8.0, 15.0, 32.0, 90.0, 300.0] {
        let offsets =
            [(0.0, 0.0), (14.0, 9.0), if deviation < 1.0 { (-3.0, 0.0) } else { (-3.5, 0.25) }];
        for (offset, rects) in
            offsets.into_iter().flat_map(|it| [(it, &RECTS[..]), (it, &RECTS[2..])])
        {
            let error = error(&mut checker, rects, deviation, offset);
            assert!(
                error <= BOUND,
                "{error} levels at a deviation of {deviation}, moved by {offset:?}"
            );
            worst = worst.max(error);
        }
    }
    println!("{worst:.1} levels at most");
}

#[test]
fn blurs_are_gaussian_on_skia() {
    holds(crate::skia());
}

#[test]
fn blurs_are_gaussian_on_tiny_skia() {
    holds(crate::tiny_skia());
}

#[test]
fn blurs_are_gaussian_on_wgpu() {
    holds(crate::wgpu(crate::Branches::Software));
}
