//! The backend of this build, and how its pixels reach the canvas.

#[cfg(not(any(feature = "cpu", feature = "gpu")))]
pub use canvas2d::{Backend, Target};
#[cfg(all(feature = "cpu", not(feature = "gpu")))]
pub use cpu::{Backend, Target};
#[cfg(feature = "gpu")]
pub use gpu::{Backend, Target};

#[cfg(not(any(feature = "cpu", feature = "gpu")))]
mod canvas2d {
    pub use prebake_canvas2d::Canvas2dBackend as Backend;
    use prebake_core::Error;
    use wasm_bindgen::prelude::*;

    pub struct Target;

    impl Target {
        pub async fn open(canvas: JsValue, _: &str) -> Result<(Backend, Self), Error> {
            let backend = match canvas.dyn_ref() {
                Some(offscreen) => Backend::offscreen(offscreen),
                None => Backend::new(canvas.unchecked_ref()),
            };
            Ok((backend?, Self))
        }

        pub fn show(&mut self, _: &Backend) -> Result<(), Error> {
            Ok(())
        }
    }
}

#[cfg(all(feature = "cpu", not(feature = "gpu")))]
mod cpu {
    use prebake_core::Error;
    pub use prebake_skia::SkiaBackend as Backend;
    use wasm_bindgen::Clamped;
    use wasm_bindgen::prelude::*;
    use web_sys::{ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d};

    /// A canvas element answers these calls as an offscreen one does.
    pub struct Target {
        context: OffscreenCanvasRenderingContext2d,
        straight: Vec<u8>,
    }

    impl Target {
        pub async fn open(canvas: JsValue, _: &str) -> Result<(Backend, Self), Error> {
            let canvas: OffscreenCanvas = canvas.unchecked_into();
            let context = canvas.get_context("2d").ok().flatten().map(JsCast::unchecked_into);
            let context = context
                .ok_or_else(|| Error::Unavailable("the canvas gave no 2D context".into()))?;
            Ok((
                Backend::new(canvas.width(), canvas.height())?,
                Self { context, straight: Vec::new() },
            ))
        }

        pub fn show(&mut self, backend: &Backend) -> Result<(), Error> {
            self.straight.resize(backend.bytes().len(), 0);
            if self.straight.is_empty() {
                return Ok(());
            }
            prebake_raster::unpremultiply(backend.bytes(), &mut self.straight);
            ImageData::new_with_u8_clamped_array(Clamped(&self.straight), backend.size().0)
                .and_then(|image| self.context.put_image_data(&image, 0.0, 0.0))
                .map_err(|thrown| Error::Backend(format!("{thrown:?}")))
        }
    }
}

#[cfg(feature = "gpu")]
mod gpu {
    use prebake_core::Error;
    use prebake_wgpu::Canvas;
    pub use prebake_wgpu::WgpuBackend as Backend;
    use prebake_wgpu::wgpu::Backends;
    use wasm_bindgen::prelude::*;

    pub struct Target;

    impl Target {
        pub async fn open(canvas: JsValue, interface: &str) -> Result<(Backend, Self), Error> {
            let canvas = match canvas.dyn_into() {
                Ok(offscreen) => Canvas::Offscreen(offscreen),
                Err(element) => Canvas::Element(element.unchecked_into()),
            };
            let backends =
                if interface == "webgl2" { Backends::GL } else { Backends::BROWSER_WEBGPU };
            Ok((Backend::builder().backends(backends).canvas(canvas).await?, Self))
        }

        pub fn show(&mut self, _: &Backend) -> Result<(), Error> {
            Ok(())
        }
    }
}
