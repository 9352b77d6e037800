//! Whatever a program passes, the renderer goes on.

mod bad_draws;
mod failures;
mod fuzz;
mod limits;
mod soak;

use prebake::{DrawList, Image, Pixels, Renderer, SkiaBackend, Stats};

fn renderer() -> Renderer<SkiaBackend> {
    Renderer::new(SkiaBackend::new(64, 48).unwrap())
}

fn render(draw: impl FnOnce(&mut DrawList)) -> (Stats, Pixels) {
    let (mut renderer, mut list) = (renderer(), DrawList::new());
    draw(&mut list);
    (renderer.render(&list).unwrap(), renderer.backend().pixels().unwrap())
}

fn image(width: u32, height: u32) -> Image {
    let bytes = (0..width * height * 4).map(|index| (index * 37 % 256) as u8).collect();
    Image::from_rgba(width, height, bytes).unwrap()
}

/// How many rounds a seeded test runs: `quick`, or as many as `PREBAKE_ROUNDS` says.
fn rounds(quick: u64) -> u64 {
    std::env::var("PREBAKE_ROUNDS")
        .map_or(quick, |rounds| rounds.parse().expect("PREBAKE_ROUNDS is a number"))
}
