//! What stands behind `wrap`: a renderer that shares a page's context.

mod paths;
mod reader;

use prebake_canvas2d::Canvas2dBackend;
use prebake_canvas2d::page::{self, Artist};
use prebake_core::backend::Backend;
use prebake_core::{Background, DrawList, Error, Image, Renderer};
use wasm_bindgen::prelude::*;

use crate::report;
use crate::tape::{self, Tape};
use reader::Reader;

/// Plans and draws the tapes of one canvas.
#[wasm_bindgen]
pub struct Engine {
    renderer: Renderer<Canvas2dBackend>,
    list: DrawList,
    /// By the numbers that the TypeScript gives out.
    images: Vec<Option<Image>>,
}

/// Has the next canvas that starts begin from a saved profile.
#[wasm_bindgen(js_name = loadProfile)]
pub fn load_profile(numbers: &[f64]) {
    report::read_profile(Tape(numbers)).into_iter().for_each(Canvas2dBackend::load_profile);
}

#[wasm_bindgen]
impl Engine {
    /// Measures the browser's costs first, unless the options force a profile.
    #[wasm_bindgen(constructor)]
    pub fn new(context: &JsValue, artist: Artist, options: &[f64]) -> Result<Engine, JsError> {
        let options = tape::options(Tape(options)).ok_or_else(|| JsError::new("bad options"))?;
        let mut backend = Canvas2dBackend::with_context(context)?;
        page::employ(&mut backend, artist);
        let renderer = Renderer::with_options(backend, options);
        Ok(Self { renderer, list: DrawList::new(), images: Vec::new() })
    }

    /// Gives a picture its number. A width of 0 frees the number, and all that was baked from it.
    #[wasm_bindgen(js_name = setImage)]
    pub fn set_image(&mut self, id: usize, object: JsValue, width: u32, height: u32, quality: u32) {
        if self.images.len() <= id {
            self.images.resize(id + 1, None);
        }
        self.images[id] = (width > 0).then(|| page::browser_image(object, width, height, quality));
    }

    /// Draws a tape, and returns its statistics, or nothing while the context is lost.
    ///
    /// It starts by clearing to `rgb` at `alpha`, unless that is negative. The canvas is `intact` if
    /// nothing else has touched its pixels since the last tape.
    pub fn render(
        &mut self,
        tape: &[f64],
        rgb: f64,
        alpha: f32,
        intact: bool,
    ) -> Result<Vec<f64>, JsError> {
        let clear = (alpha >= 0.0).then(|| tape::color(rgb).with_alpha(alpha));
        self.record(tape, clear.map_or(Background::Keep, Background::Clear));
        if intact {
            page::vouch_for_pixels(self.renderer.backend_mut());
        }
        match self.renderer.render(&self.list) {
            Err(Error::Lost) => Ok(Vec::new()),
            stats => Ok(report::stats(&stats?)),
        }
    }

    /// Bakes what a tape would draw, for so long at most, and says whether that finished it.
    pub fn prewarm(&mut self, tape: &[f64], milliseconds: f32) -> Result<bool, JsError> {
        self.record(tape, Background::Keep);
        Ok(self.renderer.prewarm_slice(&self.list, milliseconds)?)
    }

    /// How the last tape was drawn.
    pub fn explain(&self) -> Vec<f64> {
        report::explanation(&self.renderer.explain(&self.list))
    }

    /// The costs that it plans by.
    pub fn profile(&self) -> Vec<f64> {
        let forced = self.renderer.options().profile;
        report::profile(forced.unwrap_or_else(|| self.renderer.backend().profile()))
    }

    fn record(&mut self, tape: &[f64], background: Background) {
        self.list.reset(background);
        Reader::new(tape, &self.images).all(&mut self.list);
    }
}
