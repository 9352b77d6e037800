//! For the npm package, which shares a context with a page. This changes along with that package.

use std::sync::Arc;

use prebake_core::Image;
use prebake_core::backend::Content;
use wasm_bindgen::prelude::*;

use crate::Canvas2dBackend;
use crate::canvas::{Matrix, Word};
use crate::host::Picture;

#[wasm_bindgen]
extern "C" {
    /// An object that makes host draws. It sets the transform that it is given, and may change the
    /// colours, the pen and the text style.
    pub type Artist;
    #[wasm_bindgen(catch, method, js_name = draw)]
    fn draw_at(
        this: &Artist,
        context: &JsValue,
        token: u32,
        a: f64,
        b: f64,
        c: f64,
        d: f64,
        e: f64,
        f: f64,
    ) -> Result<(), JsValue>;
}

impl Artist {
    pub(crate) fn draw(
        &self,
        context: &JsValue,
        token: u32,
        matrix: Matrix,
    ) -> Result<(), JsValue> {
        let [a, b, c, d, e, f] = matrix;
        self.draw_at(context, token, a, b, c, d, e, f)
    }
}

/// Says who makes the backend's host draws.
pub fn employ(backend: &mut Canvas2dBackend, artist: Artist) {
    backend.artist = Some(artist);
}

/// Tells the backend that nothing has touched the canvas's pixels since its last frame.
pub fn vouch_for_pixels(backend: &mut Canvas2dBackend) {
    backend.vouched_for = true;
}

/// An image that the browser filters its own way, at an `imageSmoothingQuality` from 0 to 2.
pub fn browser_image(object: JsValue, width: u32, height: u32, quality: u32) -> Image {
    let quality = Some([Word::Low, Word::Medium, Word::High][quality.min(2) as usize]);
    Content::Host(Arc::new(Picture { object, width, height, quality })).into()
}
