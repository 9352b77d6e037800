//! What stands behind `wrap`: a renderer that shares a page's context.

mod layout;
mod paths;
mod reader;

use prebake_canvas2d::Canvas2dBackend;
use prebake_canvas2d::page::{self, HostPainter, Loan};
use prebake_core::backend::Backend;
use prebake_core::host::{self, Part};
use prebake_core::{Background, CostProfile, Error, Renderer};
use wasm_bindgen::prelude::*;

use crate::report;
use crate::tape::{self, Tape};

/// Plans and draws the tapes of one canvas.
#[wasm_bindgen]
pub struct Engine(Renderer<Canvas2dBackend>);

/// Has the next canvas that starts begin from a saved profile.
#[wasm_bindgen(js_name = loadProfile)]
pub fn load_profile(numbers: &[f64]) {
    report::read_profile(Tape(numbers)).into_iter().for_each(Canvas2dBackend::load_profile);
}

#[wasm_bindgen]
impl Engine {
    /// Measures the browser's costs first, unless they are known.
    #[wasm_bindgen(constructor)]
    pub fn new(context: JsValue, options: &[f64]) -> Result<Engine, JsError> {
        let options = tape::options(Tape(options)).ok_or_else(|| JsError::new("bad options"))?;
        Ok(Self(Renderer::with_options(page::backend(context)?, options)))
    }

    /// Draws a tape, and returns its statistics, or nothing while the context is lost.
    ///
    /// It starts by clearing to the colour `clear`, or to nothing if that is -1, or not at all if it
    /// is less. The canvas is `intact` if nothing else has touched its pixels since the last tape.
    pub fn render(
        &mut self,
        context: JsValue,
        painter: HostPainter,
        tape: &[f64],
        clear: i32,
        intact: bool,
        begins_frame: bool,
    ) -> Result<Vec<f64>, JsError> {
        let background = match clear {
            0.. => Background::Clear(tape::color(clear.into())),
            -1 => Background::default(),
            _ => Background::Keep,
        };
        let (loan, part) =
            (Loan { context, painter, intact, begins_frame }, Part { background, begins_frame });
        match self.on_loan(loan, |it| host::render(it, part, &|into| _ = reader::read(tape, into)))
        {
            Err(Error::Lost) => Ok(Vec::new()),
            stats => Ok(report::stats(&stats?)),
        }
    }

    /// Bakes what a tape would draw, for so long at most, and says whether that finished it.
    pub fn prewarm(
        &mut self,
        context: JsValue,
        painter: HostPainter,
        tape: &[f64],
        milliseconds: f32,
    ) -> Result<bool, JsError> {
        let loan = Loan { context, painter, intact: true, begins_frame: true };
        let draws = |into: &mut host::HostResolver<'_>| _ = reader::read(tape, into);
        Ok(self.on_loan(loan, |renderer| host::prewarm(renderer, milliseconds, &draws))?)
    }

    /// How the last tape was drawn.
    pub fn explain(&mut self) -> Vec<f64> {
        report::explanation(&host::explain(&mut self.0))
    }

    /// The costs that it plans by.
    pub fn profile(&self) -> Vec<f64> {
        report::profile(self.costs())
    }

    /// Whether a CPU seems to draw the canvas, so that reading pixels back is cheap.
    #[wasm_bindgen(js_name = isPixelBound)]
    pub fn is_pixel_bound(&self) -> bool {
        self.costs().is_pixel_bound()
    }

    fn costs(&self) -> CostProfile {
        self.0.options().profile.unwrap_or_else(|| self.0.backend().profile())
    }

    fn on_loan<T>(
        &mut self,
        loan: Loan,
        work: impl FnOnce(&mut Renderer<Canvas2dBackend>) -> T,
    ) -> T {
        page::lend(self.0.backend_mut(), Some(loan));
        let result = work(&mut self.0);
        page::lend(self.0.backend_mut(), None);
        result
    }
}
