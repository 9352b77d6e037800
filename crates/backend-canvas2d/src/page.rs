//! For the npm package, which shares a context with a page. This changes along with that package.

use prebake_core::backend::{HostAction, Op, PixelRect};
use prebake_core::{CostProfile, Error};
use wasm_bindgen::prelude::*;

use crate::Canvas2dBackend;
pub use crate::canvas::Kept;
use crate::canvas::{Matrix, Painter};
pub use crate::costs::{
    adopt_findings, findings, is_in_the_dark, is_under_way as is_calibrating, step as calibrate,
};
use crate::draw::operation;
use crate::kind::Kind;

#[wasm_bindgen]
extern "C" {
    /// An object that makes host draws, and never throws.
    pub type HostPainter;
    /// Draws or clips under the six numbers. It may change the colours, the pen and the text style,
    /// and says whether it changed the alpha or the operation too.
    #[wasm_bindgen(method)]
    fn paint(
        this: &HostPainter,
        context: &JsValue,
        kept: u8,
        token: u32,
        a: f64,
        b: f64,
        c: f64,
        d: f64,
        e: f64,
        f: f64,
    ) -> bool;
    /// The left, top, right and bottom of what is not transparent, or nothing if that is not known.
    #[wasm_bindgen(method, js_name = inkOf)]
    fn ink_of(this: &HostPainter, image: &JsValue, width: u32, height: u32) -> Vec<i32>;
}

impl HostPainter {
    /// The part of an image that is not known to be transparent.
    pub(crate) fn ink(&self, image: &JsValue, bounds: PixelRect) -> PixelRect {
        match self.ink_of(image, bounds.width(), bounds.height())[..] {
            [x0, y0, x1, y1] => PixelRect::new(x0, y0, x1, y1),
            _ => bounds,
        }
    }

    /// Returns how many drawing calls it took.
    pub(crate) fn run(
        &self,
        painter: &mut Painter,
        op: &Op,
        action: HostAction,
        token: u32,
        [a, b, c, d, e, f]: Matrix,
    ) -> u32 {
        match action {
            HostAction::Draw => painter.composite(operation(op.blend), op.alpha),
            HostAction::Clip => painter.enter_clip(op.area),
            HostAction::Unclip => {
                painter.leave_clip();
                return 0;
            }
        }
        let kept: Kept = painter.hand_over();
        if self.paint(&painter.context, kept as u8, token, a, b, c, d, e, f) {
            painter.forget_compositing();
        }
        u32::from(action == HostAction::Draw)
    }
}

/// A page's context, for one flush. Between flushes the backend holds nothing of the page's, so
/// that a canvas which the page drops can be collected.
pub struct Loan {
    /// The 2D context of either kind of canvas.
    pub context: JsValue,
    /// What makes the host draws.
    pub painter: HostPainter,
    /// Nothing has touched the canvas's pixels since the last flush.
    pub intact: bool,
    /// It is the first flush of a frame.
    pub begins_frame: bool,
    /// The canvas may be off the GPU, whatever its attributes say.
    pub in_software: bool,
    /// The context holds a path of the page's, which must still be there afterwards.
    pub keeps_path: bool,
}

/// A backend that draws only on a [`Loan`] of this context.
pub fn backend(context: JsValue) -> Result<Canvas2dBackend, Error> {
    let mut backend = Canvas2dBackend::shared(context)?;
    backend.set_loan(None);
    Ok(backend)
}

/// The costs that have been found for canvases of the same kind as that of `context`.
pub fn known_profile(context: &JsValue) -> Option<CostProfile> {
    findings(Kind::of(context.unchecked_ref()).index())?.0
}

/// Begins a loan, or ends it.
pub fn lend(backend: &mut Canvas2dBackend, loan: Option<Loan>) {
    backend.set_loan(loan);
}
