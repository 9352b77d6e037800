//! Small images, made by rule, and a font.

use std::sync::LazyLock;

use prebake_core::{Font, Pixels};

/// The built-in font, with a few emoji as `COLR` graphs and then others as bitmaps. It is one handle.
pub fn font_with_emoji() -> Font {
    static FONT: LazyLock<Font> = LazyLock::new(|| {
        let files: [&[u8]; 2] = [
            include_bytes!("../../../testdata/fonts/emoji-colr.ttf"),
            include_bytes!("../../../testdata/fonts/emoji-bitmap.ttf"),
        ];
        let fonts = files.map(|file| Font::from_bytes(file).expect("the test fonts are valid"));
        fonts.iter().fold(Font::builtin(), |all, next| all.with_fallback(next))
    });
    FONT.clone()
}

/// An image from a function that gives RGBA with straight alpha.
pub fn paint(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 4]) -> Pixels {
    let bytes = (0..width * height).flat_map(|index| color(index % width, index / width));
    Pixels::from_rgba(width, height, bytes.collect()).expect("the bytes were made for this size")
}

/// Every texel differs from its neighbours, so any error in sampling shows.
pub fn noise(width: u32, height: u32, opaque: bool) -> Pixels {
    paint(width, height, |x, y| {
        let mixed = (x * 73 + y * 9_151 + width).wrapping_mul(0x9e37_79b9);
        let [r, g, b, a] = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b).to_le_bytes();
        [r, g, b, if opaque { 255 } else { a }]
    })
}

/// A disc with a soft rim, on transparent black.
pub fn disc(side: u32, color: impl Fn(u32, u32) -> [u8; 3]) -> Pixels {
    paint(side, side, |x, y| {
        let [across, down] = [x, y].map(|at| at as f32 + 0.5 - side as f32 / 2.0);
        let inside = side as f32 / 2.0 - 0.5 - (across * across + down * down).sqrt();
        let [r, g, b] = color(x, y);
        if inside > 0.0 { [r, g, b, (inside * 255.0) as u8] } else { [0; 4] }
    })
}

/// A ball with a different colour in each quarter, which shows how it was turned or mirrored.
pub fn ball(side: u32) -> Pixels {
    let quarters = [[230, 60, 50], [250, 200, 40], [50, 110, 230], [245, 245, 235]];
    disc(side, |x, y| quarters[(x * 2 / side + y * 2 / side * 2) as usize])
}
