//! The meter as a picture. It has letters of its own, so that it is the same with or without a
//! font, a renderer or a browser.

use super::{Meter, PERIODS};

pub const WIDTH: usize = MARGIN * 2 + PERIODS * BAR;
pub const HEIGHT: usize = GRAPH_TOP + GRAPH_HEIGHT + MARGIN;
const MARGIN: usize = 6;
const BAR: usize = 3;
const GRAPH_TOP: usize = 39;
const GRAPH_HEIGHT: usize = 31;
/// The width of a letter and the gap after it.
const ADVANCE: usize = 6;

type Rgba = [u8; 4];
const BACKGROUND: Rgba = [16, 20, 32, 225];
const TRACK: Rgba = [38, 44, 62, 235];
const TEXT: Rgba = [214, 221, 236, 255];

pub fn paint(meter: &Meter) -> Vec<u8> {
    let (mut panel, reading) = (Panel(vec![BACKGROUND; WIDTH * HEIGHT]), meter.reading());
    // Whole numbers, since printing floats would double the size of the wasm.
    let whole = |value: f64| (value.round() as u32).min(9999);
    let current = format!("{} fps", whole(reading.current));
    panel.text(&current, (MARGIN, MARGIN), 2, color_of(reading.current));
    let tenths = ((reading.p99_ms * 10.0).round() as u32).min(99_999);
    let p99 = format!("p99 {}.{} ms", tenths / 10, tenths % 10);
    panel.text(&p99, (WIDTH - MARGIN - p99.len() * ADVANCE + 1, MARGIN + 7), 1, TEXT);
    let [min, mean, max] = [reading.min, reading.mean, reading.max].map(whole);
    panel.text(&format!("min {min}  mean {mean}  max {max}"), (MARGIN, 27), 1, TEXT);

    panel.fill((MARGIN, GRAPH_TOP), (PERIODS * BAR, GRAPH_HEIGHT), TRACK);
    for (place, rate) in (0..PERIODS).rev().zip(meter.history().rev()) {
        let height = (rate / reading.max.max(60.0) * GRAPH_HEIGHT as f64).round() as usize;
        let height = height.clamp(1, GRAPH_HEIGHT);
        let corner = (MARGIN + place * BAR, GRAPH_TOP + GRAPH_HEIGHT - height);
        panel.fill(corner, (BAR - 1, height), color_of(rate));
    }
    panel.0.into_flattened()
}

fn color_of(rate: f64) -> Rgba {
    match rate {
        54.5.. => [110, 226, 140, 255],
        28.5.. => [250, 204, 80, 255],
        _ => [255, 112, 104, 255],
    }
}

struct Panel(Vec<Rgba>);

impl Panel {
    fn fill(&mut self, (x, y): (usize, usize), (width, height): (usize, usize), color: Rgba) {
        for row in self.0.chunks_mut(WIDTH).skip(y).take(height) {
            row.iter_mut().skip(x).take(width).for_each(|pixel| *pixel = color);
        }
    }

    fn text(&mut self, text: &str, (x, y): (usize, usize), scale: usize, color: Rgba) {
        for (index, letter) in text.bytes().enumerate() {
            for (row, bits) in rows_of(letter).into_iter().enumerate() {
                for column in (0..5).filter(|column| bits & (0b10000 >> column) != 0) {
                    let corner = (x + (index * ADVANCE + column) * scale, y + row * scale);
                    self.fill(corner, (scale, scale), color);
                }
            }
        }
    }
}

/// Five pixels to a row, the leftmost in the highest bit. The last row is below the baseline.
fn rows_of(letter: u8) -> [u8; 8] {
    match letter {
        b'0' => [14, 17, 17, 17, 17, 17, 14, 0],
        b'1' => [4, 12, 20, 4, 4, 4, 31, 0],
        b'2' => [14, 17, 1, 6, 8, 16, 31, 0],
        b'3' => [30, 1, 1, 14, 1, 1, 30, 0],
        b'4' => [18, 18, 18, 18, 31, 2, 2, 0],
        b'5' => [31, 16, 16, 30, 1, 1, 30, 0],
        b'6' => [14, 16, 16, 30, 17, 17, 14, 0],
        b'7' => [31, 1, 2, 2, 4, 4, 4, 0],
        b'8' => [14, 17, 17, 14, 17, 17, 14, 0],
        b'9' => [14, 17, 17, 15, 1, 1, 14, 0],
        b'.' => [0, 0, 0, 0, 0, 0, 4, 0],
        b'a' => [0, 0, 15, 17, 17, 19, 13, 0],
        b'e' => [0, 0, 14, 17, 31, 16, 15, 0],
        b'f' => [7, 8, 30, 8, 8, 8, 8, 0],
        b'i' => [4, 0, 12, 4, 4, 4, 14, 0],
        b'm' => [0, 0, 30, 21, 21, 21, 21, 0],
        b'n' => [0, 0, 30, 17, 17, 17, 17, 0],
        b'p' => [0, 0, 30, 17, 17, 30, 16, 16],
        b's' => [0, 0, 15, 16, 14, 1, 30, 0],
        b'x' => [0, 0, 17, 10, 4, 10, 17, 0],
        _ => [0; 8],
    }
}
