//! Writes `examples/arena.json`: `cargo run -p prebake-scenes --example arena`.

use prebake_core::{Color, DrawList, Error};
use prebake_scene::Scene;
use prebake_scenes::arena::Cast;
use prebake_scenes::{Art, Ground, HEIGHT, Picture, WIDTH};

/// Enough frames for what repeats to be baked, at a moment when much is going on.
const FRAMES: std::ops::Range<u32> = 124..128;

fn main() -> Result<(), Error> {
    let (art, mut ground, mut list) = (Art::load()?, Ground::new()?, DrawList::new());
    let mut scene = Scene::new(WIDTH as f32, HEIGHT as f32);
    for &picture in Picture::ALL {
        scene.link_image(&art[picture], &format!("art/{}.png", picture.name()));
    }
    // The fight so far has left its marks.
    for number in 0..FRAMES.start {
        ground.record(&Cast::SHOWCASE.frame(number), &art, &mut list);
    }
    ground.repaint();
    for number in FRAMES {
        let arena = Cast::SHOWCASE.frame(number);
        list.reset(Color::TRANSPARENT);
        ground.record(&arena, &art, &mut list);
        arena.record(&art, &mut list);
        scene.push(&list)?;
    }
    scene.save(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/arena.json"))
}
