//! A newcomer's program. It is built outside the checkout, natively and for wasm.

use prebake::{Color, DrawList, Font, Renderer, SkiaBackend, TextStyle};

/// Draws a frame, and returns the colour of a circle in it as 0xRRGGBB.
#[unsafe(no_mangle)]
pub extern "C" fn circle_color() -> u32 {
    let mut renderer = Renderer::new(SkiaBackend::new(64, 48).unwrap());
    let mut list = DrawList::new();
    list.circle((16.0, 16.0), 9.5, Color::hex(0xff8000));
    list.text("Ada", (30.0, 40.0), &TextStyle::new(&Font::builtin(), 14.0));
    assert_eq!(renderer.render(&list).unwrap().direct, 2);
    let [r, g, b, _] = renderer.backend().pixels().unwrap().get(16, 16).unwrap();
    u32::from_be_bytes([0, r, g, b])
}

fn main() {
    println!("{:x}", circle_color());
}
