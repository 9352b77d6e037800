//! The CPU backend, ending on a canvas as the others do.

use prebake_core::backend::{Abilities, Backend, FrameStart, Plan};
use prebake_core::{CostProfile, Error};
use prebake_skia::SkiaBackend;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

pub struct ShownSkia {
    skia: SkiaBackend,
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    straight: Vec<u8>,
}

impl ShownSkia {
    pub fn new(canvas: HtmlCanvasElement) -> Result<Self, Error> {
        let context = canvas.get_context("2d").ok().flatten();
        let context = context.ok_or(Error::Unavailable("no 2D context".into()))?.unchecked_into();
        let skia = SkiaBackend::new(canvas.width(), canvas.height())?;
        Ok(Self { skia, canvas, context, straight: Vec::new() })
    }
}

impl Backend for ShownSkia {
    fn abilities(&self) -> Abilities {
        self.skia.abilities()
    }

    fn profile(&self) -> CostProfile {
        self.skia.profile()
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        self.canvas.set_width(width);
        self.canvas.set_height(height);
        self.skia.resize(width, height)
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        self.skia.begin_frame()
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        let calls = self.skia.execute(plan)?;
        self.straight.resize(self.skia.bytes().len(), 0);
        prebake_raster::unpremultiply(self.skia.bytes(), &mut self.straight);
        ImageData::new_with_u8_clamped_array(Clamped(&self.straight), self.skia.size().0)
            .and_then(|image| self.context.put_image_data(&image, 0.0, 0.0))
            .map_err(|why| Error::Backend(format!("the canvas refused the frame: {why:?}")))?;
        Ok(calls)
    }
}
