//! Questions about a text. JavaScript counts it in UTF-16, and Rust in bytes.

use prebake_core::{Paragraph, Rect};
use wasm_bindgen::prelude::*;

/// A text with its style. An empty answer means that it is too long to lay out.
#[wasm_bindgen]
pub struct Measured(pub(super) Paragraph);

#[wasm_bindgen]
impl Measured {
    /// Its width, height, ascent and descent, the box of its ink, and the start and end of each line.
    pub fn metrics(&self) -> Vec<f32> {
        let Some((it, lines)) = self.0.measure().zip(self.0.lines()) else { return Vec::new() };
        let (mut byte, mut unit) = (0, 0);
        let ends = lines.into_iter().flat_map(|line| [line.start, line.end]).map(|end| {
            unit += units(&self.0.text()[std::mem::replace(&mut byte, end)..end]);
            unit as f32
        });
        [it.width, it.height, it.ascent, it.descent]
            .into_iter()
            .chain(<[f32; 4]>::from(it.ink))
            .chain(ends)
            .collect()
    }

    /// The x, the top and the height of the caret before `index`.
    pub fn caret(&self, index: f64) -> Vec<f32> {
        let mut left = index as usize;
        let fits = |character: &char| {
            left.checked_sub(character.len_utf16()).map(|rest| left = rest).is_some()
        };
        let byte = self.0.text().chars().take_while(fits).map(char::len_utf8).sum();
        self.0.caret(byte).map_or(Vec::new(), |Rect { x, y, height, .. }| vec![x, y, height])
    }

    /// The index whose caret is nearest to a point.
    #[wasm_bindgen(js_name = indexAt)]
    pub fn index_at(&self, x: f32, y: f32) -> Vec<f32> {
        self.0
            .index_at((x, y))
            .map_or(Vec::new(), |byte| vec![units(&self.0.text()[..byte]) as f32])
    }
}

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}
