//! What the planner decides under fixed profiles.

mod allocation;
mod baking;
mod budgets;
mod culling;
mod damage;
mod effects;
mod explaining;
mod memory;
mod outlines;
mod retained;
mod runs;
mod spans;
mod spy;

use prebake::{
    Backend, Color, CostProfile, DrawList, Font, Image, Renderer, Stats, TextStyle, Transform,
};
use prebake_core::backend::NullBackend;

fn renderer(profile: CostProfile) -> Renderer<NullBackend> {
    Renderer::new(NullBackend::new(1280, 720, profile))
}

fn image(side: u32) -> Image {
    Image::from_rgba(side, side, vec![200; (side * side * 4) as usize]).unwrap()
}

/// The statistics of each of `frames` frames.
fn play(
    renderer: &mut Renderer<impl Backend>,
    frames: u32,
    draw: impl Fn(&mut DrawList, f32),
) -> Vec<Stats> {
    let mut list = DrawList::new();
    let frame = |frame: u32| {
        list.reset(Color::TRANSPARENT);
        draw(&mut list, frame as f32);
        renderer.render(&list).unwrap()
    };
    (0..frames).map(frame).collect()
}

fn bakes(frames: &[Stats]) -> u32 {
    frames.iter().map(|stats| stats.baked).sum()
}

/// A name plate of 12 draws.
fn plate(list: &mut DrawList, x: f32, life: &str) {
    let style = TextStyle::new(&Font::builtin(), 14.0).color(Color::WHITE);
    list.group(Transform::translate(x, 50.3), |plate| {
        plate.rect([0.0, 0.0, 120.0, 30.0], Color::BLACK).alpha(0.6);
        plate.text("Sorrel", (4.0, 14.0), &style);
        plate.text(life, (70.0, 14.0), &style);
        for pip in 0..9 {
            plate.rect([4.0 + pip as f32 * 12.0, 20.0, 10.0, 6.0], Color::hex(0x33cc33));
        }
    })
    .tag("plate");
}
