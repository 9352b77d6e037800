//! The parts of a stamp that are not transparent. A long slanting line inks a tenth of its box.
//!
//! ```text
//! ┌──┬───────┐
//! │╲ │       │    a box for each band of rows,
//! ├─┬┴─┬─────┤    joined with the one above where that wastes little
//! │ │╲ │     │
//! └─┴──┴─────┘
//! ```

use crate::backend::PixelRect;

const BAND_ROWS: usize = 8;
/// One more copy takes as long as this many pixels.
const PIXELS_PER_COPY: u64 = 192;

/// Replaces `boxes` with some that hold all the ink of an image, whose RGBA `bytes` are in rows of `width`.
pub fn find(bytes: &[u8], width: u32, boxes: &mut Vec<PixelRect>) {
    boxes.clear();
    let mut band = PixelRect::EMPTY;
    let mut rows = bytes.as_chunks::<4>().0.chunks(width as usize).enumerate().peekable();
    while let Some((y, row)) = rows.next() {
        let is_ink = |pixel: &[u8; 4]| *pixel != [0; 4];
        if let Some((first, last)) = row.iter().position(is_ink).zip(row.iter().rposition(is_ink)) {
            band =
                band.union(PixelRect::new(first as i32, y as i32, last as i32 + 1, y as i32 + 1));
        }
        if band.is_empty() || ((y + 1) % BAND_ROWS != 0 && rows.peek().is_some()) {
            continue;
        }
        let band = std::mem::replace(&mut band, PixelRect::EMPTY);
        match boxes.last_mut() {
            Some(last)
                if last.union(band).area() <= last.area() + band.area() + PIXELS_PER_COPY =>
            {
                *last = last.union(band);
            }
            _ => boxes.push(band),
        }
    }
}
