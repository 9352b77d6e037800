//! Getting a renderer's frames into a window.

use std::num::NonZero;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use prebake::{Backend, DrawList, Error, Options, Renderer, SkiaBackend, Surface, WgpuBackend};
use winit::window::Window;

pub enum Screen {
    /// Presents by itself.
    Gpu(Box<Renderer<WgpuBackend>>),
    /// Draws into memory, which softbuffer shows.
    Cpu(Box<Renderer<SkiaBackend>>, softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Screen {
    pub fn gpu(window: Arc<Window>, vsync: bool) -> Result<Self> {
        let start = WgpuBackend::builder().vsync(vsync).window(window, 0, 0);
        let backend = pollster::block_on(start).context("wgpu (try --backend skia)")?;
        Ok(Self::Gpu(Renderer::new(backend).into()))
    }

    pub fn cpu(window: Arc<Window>) -> Result<Self> {
        let context = softbuffer::Context::new(window.clone()).map_err(unshown)?;
        let surface = softbuffer::Surface::new(&context, window).map_err(unshown)?;
        Ok(Self::Cpu(Renderer::new(SkiaBackend::new(0, 0)?).into(), surface))
    }

    /// What is drawing, for the title.
    pub fn name(&self) -> String {
        match self {
            Self::Gpu(renderer) => format!("wgpu, {}", renderer.backend().adapter_info().name),
            Self::Cpu(..) => "skia".to_owned(),
        }
    }

    pub fn needs_paint(&self, surface: &Surface) -> bool {
        match self {
            Self::Gpu(renderer) => renderer.needs_paint(surface),
            Self::Cpu(renderer, _) => renderer.needs_paint(surface),
        }
    }

    /// Sets the size in device pixels.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        match self {
            Self::Gpu(renderer) => Ok(renderer.resize(width, height)?),
            Self::Cpu(renderer, _) => Ok(renderer.resize(width, height)?),
        }
    }

    pub fn show(&mut self, list: &DrawList, options: Options) -> Result<()> {
        let (renderer, surface) = match self {
            Self::Gpu(renderer) => return render(renderer, list, options),
            Self::Cpu(renderer, surface) => (renderer, surface),
        };
        render(renderer, list, options)?;
        let (width, height) = renderer.backend().size();
        let Some((width, height)) = NonZero::new(width).zip(NonZero::new(height)) else {
            return Ok(());
        };
        surface.resize(width, height).map_err(unshown)?;
        let mut buffer = surface.buffer_mut().map_err(unshown)?;
        let (pixels, _) = renderer.backend().bytes().as_chunks();
        for (shown, &rgba) in buffer.iter_mut().zip(pixels) {
            *shown = u32::from_be_bytes(rgba) >> 8;
        }
        buffer.present().map_err(unshown)
    }
}

fn render(renderer: &mut Renderer<impl Backend>, list: &DrawList, options: Options) -> Result<()> {
    *renderer.options_mut() = options;
    match renderer.render(list) {
        // The backend gets a new device by itself, and a later frame is drawn on that.
        Ok(_) | Err(Error::Lost) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// softbuffer's errors cannot be sent between threads, as anyhow's must.
fn unshown(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("the window cannot show pixels: {error}")
}
