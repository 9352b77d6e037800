//! What stands behind `wrap`: a renderer that shares a page's context.

mod paths;
mod reader;
mod tracing;

use kurbo::BezPath;
use prebake_canvas2d::Canvas2dBackend;
use prebake_canvas2d::page::{self, HostPainter, Loan};
use prebake_core::backend::Backend;
use prebake_core::host::{self, Part, Runs, Saving, Tracer};
use prebake_core::{Background, CostProfile, Error, Renderer, Stats};
use prebake_tape::{Kept, Record, Start, Term, Yield};
use wasm_bindgen::prelude::*;

use crate::report;
use crate::tape::{self, Tape};

// The backend is published, and so cannot take these from the table.
const _: () = assert!(
    page::Kept::Nothing as u8 == Kept::Nothing as u8
        && page::Kept::Pen as u8 == Kept::Pen as u8
        && page::Kept::Everything as u8 == Kept::Everything as u8
);

/// Plans and draws the tapes of one canvas.
#[wasm_bindgen]
pub struct Engine(Renderer<Canvas2dBackend>);

/// Has the next canvas that starts begin from a saved profile.
#[wasm_bindgen(js_name = loadProfile)]
pub fn load_profile(numbers: &[f64]) {
    report::read_profile(Tape(numbers)).into_iter().for_each(Canvas2dBackend::load_profile);
}

/// What has been timed of one kind of canvas: whether that is all, and then its profile if it has one.
#[wasm_bindgen]
pub fn findings(kind: usize) -> Option<Vec<f64>> {
    let (profile, is_complete) = page::findings(kind)?;
    let mut numbers = vec![u8::from(is_complete).into()];
    numbers.extend(profile.map(report::profile).unwrap_or_default());
    Some(numbers)
}

/// What the kind of canvas that `context` draws on is known to cost, if a GPU draws it.
#[wasm_bindgen(js_name = gpuProfile)]
pub fn gpu_profile(context: &JsValue) -> Option<Vec<f64>> {
    page::known_profile(context).filter(|profile| !profile.is_pixel_bound()).map(report::profile)
}

/// Takes over the [`findings`] of the engine that was loaded first.
#[cfg(feature = "runs")]
#[wasm_bindgen(js_name = adoptFindings)]
pub fn adopt_findings(kind: usize, numbers: &[f64]) {
    if let Some((&is_complete, profile)) = numbers.split_first() {
        page::adopt_findings(kind, report::read_profile(Tape(profile)), is_complete != 0.0);
    }
}

/// Makes the next timing of the browser's costs, and says whether there was one to make.
#[wasm_bindgen]
pub fn calibrate() -> bool {
    page::calibrate()
}

/// Whether there are timings to make.
#[wasm_bindgen(js_name = isCalibrating)]
pub fn is_calibrating() -> bool {
    page::is_calibrating()
}

/// Whether the timings have yet to show who draws some canvas.
#[wasm_bindgen(js_name = isInTheDark)]
pub fn is_in_the_dark() -> bool {
    page::is_in_the_dark()
}

/// Where the grid with this code puts one coordinate of a group's origin.
#[wasm_bindgen(js_name = snapOrigin)]
pub fn snap_origin(snap: f32, offset: f64) -> f64 {
    tape::snap(snap).map_or(offset, |snap| host::snap_origin(snap, offset))
}

/// Where it puts the middle of an upright line that is so many pixels wide.
#[wasm_bindgen(js_name = snapLine)]
pub fn snap_line(snap: f32, middle: f64, width: f64) -> f64 {
    tape::snap(snap).map_or(middle, |snap| host::snap_line(snap, middle, width))
}

#[wasm_bindgen]
impl Engine {
    /// Has the browser's costs measured by [`calibrate`], unless they are known.
    #[wasm_bindgen(constructor)]
    pub fn new(context: JsValue, options: &[f64]) -> Result<Engine, JsError> {
        let options = tape::options(Tape(options)).ok_or_else(|| JsError::new("bad options"))?;
        Ok(Self(Renderer::with_options(page::backend(context)?, options)))
    }

    /// Draws a tape, and returns its report, or nothing while the context is lost.
    ///
    /// It starts by clearing to the colour `start`, unless that is a [`Start`].
    /// `terms` are those of the loan.
    pub fn render(
        &mut self,
        context: JsValue,
        painter: HostPainter,
        tape: &[f64],
        start: f64,
        terms: u32,
    ) -> Result<Vec<f64>, JsError> {
        let background = match Start::of(start) {
            None => Background::Clear(tape::color(start)),
            Some(Start::Transparent) => Background::default(),
            Some(Start::Keep) => Background::Keep,
        };
        let loan = loan(context, painter, terms);
        let part = Part { background, begins_frame: loan.begins_frame };
        let draws = |into: &mut host::HostResolver<'_>| _ = reader::read(tape, into);
        let tracer = |token: u32, path: &mut BezPath| reader::trace(tape, token, path);
        let outcome =
            self.on_loan(loan, |renderer| host::render(renderer, part, &draws, runs(&tracer)));
        self.report(outcome)
    }

    /// The report that a sample of a frame would get. Each of its draws stands for `weight` of the frame's.
    pub fn survey(
        &mut self,
        context: JsValue,
        painter: HostPainter,
        tape: &[f64],
        weight: f32,
        terms: u32,
    ) -> Result<Vec<f64>, JsError> {
        let draws = |into: &mut host::HostResolver<'_>| _ = reader::read(tape, into);
        let loan = loan(context, painter, terms);
        let runs = runs(&|_, _| None);
        let outcome = self.on_loan(loan, |renderer| host::survey(renderer, weight, &draws, runs));
        self.report(outcome)
    }

    /// Bakes what a tape would draw, for so long at most, and says whether that finished it.
    pub fn prewarm(
        &mut self,
        context: JsValue,
        painter: HostPainter,
        tape: &[f64],
        milliseconds: f32,
        terms: u32,
    ) -> Result<bool, JsError> {
        let draws = |into: &mut host::HostResolver<'_>| _ = reader::read(tape, into);
        let loan = loan(context, painter, terms);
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

    /// The statistics, and then the [`Yield`].
    fn report(&self, outcome: Result<(Stats, Saving), Error>) -> Result<Vec<f64>, JsError> {
        if outcome == Err(Error::Lost) {
            return Ok(Vec::new());
        }
        let ((stats, Saving { plain, made, hoped, picture, wants_runs }), costs) =
            (outcome?, self.costs());
        let mut numbers = report::stats(&stats);
        let prices = [plain, made, hoped, costs.copy.per_call, costs.software_circle.per_call];
        let [plain, made, hoped, copy, kernel] = prices.map(f64::from);
        let (picture, wants_runs) = (picture.into(), u8::from(wants_runs).into());
        Yield { plain, made, hoped, copy, kernel, picture, wants_runs }.write(&mut numbers);
        Ok(numbers)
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

#[inline]
fn runs(tracer: Tracer<'_>) -> Option<Runs<'_>> {
    cfg!(feature = "runs").then(|| Runs::new(tracer))
}

fn loan(context: JsValue, painter: HostPainter, terms: u32) -> Loan {
    let has = |term: u32| terms & term != 0;
    Loan {
        context,
        painter,
        intact: has(Term::INTACT),
        begins_frame: has(Term::BEGINS_FRAME),
        in_software: has(Term::IN_SOFTWARE),
        keeps_path: has(Term::KEEPS_PATH),
    }
}
