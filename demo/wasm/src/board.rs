//! The board of `examples/board`, on a canvas. Places are in CSS pixels.

use prebake_board::Board;
use prebake_canvas2d::Canvas2dBackend;
use prebake_core::{Point, Renderer};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// A board and its renderer. The methods that have no comment are [`Board`]'s.
#[wasm_bindgen]
pub struct ShownBoard {
    board: Board,
    renderer: Renderer<Canvas2dBackend>,
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "see above")]
impl ShownBoard {
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: &HtmlCanvasElement) -> Result<Self, JsError> {
        Ok(Self { board: Board::default(), renderer: Renderer::new(Canvas2dBackend::new(canvas)?) })
    }

    /// Sets the size in device pixels.
    pub fn resize(&mut self, width: u32, height: u32, pixel_ratio: f32) -> Result<(), JsError> {
        self.renderer.options_mut().pixel_ratio = pixel_ratio;
        Ok(self.renderer.resize(width, height)?)
    }

    /// Draws it, and returns the frame's statistics.
    pub fn draw(&mut self) -> Result<String, JsError> {
        Ok(self.renderer.render(self.board.record())?.to_string())
    }

    pub fn press(&mut self, x: f32, y: f32) -> Result<(), JsError> {
        Ok(self.board.press(Point::new(x, y), self.renderer.options())?)
    }

    pub fn drag(&mut self, x: f32, y: f32) -> bool {
        self.board.drag(Point::new(x, y))
    }

    pub fn release(&mut self) {
        self.board.release();
    }

    pub fn nudge(&mut self, right: f32, down: f32) {
        self.board.nudge(right, down);
    }

    #[wasm_bindgen(js_name = zoomBy)]
    pub fn zoom_by(&mut self, factor: f32, x: f32, y: f32) {
        self.board.zoom_by(factor, Point::new(x, y));
    }

    #[wasm_bindgen(js_name = chooseNext)]
    pub fn choose_next(&mut self, any: bool) {
        self.board.choose_next(any);
    }

    pub fn chosen(&self) -> Option<String> {
        self.board.chosen().map(str::to_owned)
    }
}
