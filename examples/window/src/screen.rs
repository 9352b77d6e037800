//! Getting a renderer's frames into a window.

use std::num::NonZero;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use prebake::{
    Buffer, DrawList, Error, Options, Region, Renderer, SkiaBackend, Surface, WgpuBackend,
};
use winit::dpi::PhysicalSize;
use winit::window::Window;

type Presenter = softbuffer::Surface<Arc<Window>, Arc<Window>>;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum BackendName {
    /// The GPU
    Wgpu,
    /// The CPU
    Skia,
}

pub struct Screen {
    window: Arc<Window>,
    size: PhysicalSize<u32>,
    /// Whether the window still shows the last frame.
    is_intact: bool,
    target: Target,
}

enum Target {
    /// Presents by itself.
    Gpu(Box<Renderer<WgpuBackend>>),
    /// Draws straight into the memory that softbuffer shows.
    Cpu(Box<Renderer<SkiaBackend>>, Presenter),
}

impl Screen {
    pub fn open(window: Arc<Window>, backend: BackendName, vsync: bool) -> Result<Self> {
        let target = match backend {
            BackendName::Wgpu => {
                let start = WgpuBackend::builder().vsync(vsync).window(window.clone(), 0, 0);
                let backend = pollster::block_on(start).context("wgpu (try --backend skia)")?;
                Target::Gpu(Renderer::new(backend).into())
            }
            BackendName::Skia => {
                let context = softbuffer::Context::new(window.clone()).map_err(unshown)?;
                let presenter = Presenter::new(&context, window.clone()).map_err(unshown)?;
                Target::Cpu(Renderer::new(SkiaBackend::new(0, 0)?).into(), presenter)
            }
        };
        Ok(Self { window, size: PhysicalSize::default(), is_intact: false, target })
    }

    /// What is drawing, for the title.
    pub fn name(&self) -> String {
        match &self.target {
            Target::Gpu(renderer) => format!("wgpu, {}", renderer.backend().adapter_info().name),
            Target::Cpu(..) => "skia".to_owned(),
        }
    }

    pub fn needs_paint(&self, surface: &Surface) -> bool {
        match &self.target {
            Target::Gpu(renderer) => renderer.needs_paint(surface),
            Target::Cpu(renderer, _) => renderer.needs_paint(surface),
        }
    }

    /// Call this when the system asks for a redraw, as it does for a window that was behind another.
    pub fn uncover(&mut self) {
        self.is_intact = false;
    }

    /// Draws `list` at the size that the window has now.
    pub fn show(&mut self, list: &DrawList, options: Options) -> Result<()> {
        let size = self.window.inner_size();
        let is_resized = std::mem::replace(&mut self.size, size) != size;
        let is_intact = std::mem::replace(&mut self.is_intact, true) && !is_resized;
        match &mut self.target {
            Target::Gpu(renderer) => {
                *renderer.options_mut() = options;
                if is_resized {
                    renderer.resize(size.width, size.height)?;
                }
                match renderer.render(list) {
                    // The backend gets a new device by itself, and a later frame is drawn on that.
                    Ok(_) | Err(Error::Lost) => Ok(()),
                    Err(error) => Err(error.into()),
                }
            }
            Target::Cpu(renderer, presenter) => {
                *renderer.options_mut() = options;
                present(renderer, presenter, list, size, is_intact)
            }
        }
    }
}

/// Draws and presents only what has changed, with no copy between.
fn present(
    renderer: &mut Renderer<SkiaBackend>,
    presenter: &mut Presenter,
    list: &DrawList,
    PhysicalSize { width, height }: PhysicalSize<u32>,
    is_intact: bool,
) -> Result<()> {
    let Some(size) = NonZero::new(width).zip(NonZero::new(height)) else { return Ok(()) };
    presenter.resize(size.0, size.1).map_err(unshown)?;
    let mut pixels = presenter.buffer_mut().map_err(unshown)?;
    let holds_last_frame = is_intact && pixels.age() == 1;
    let buffer = Buffer::new(&mut pixels, width, height).bgra().holds_last_frame(holds_last_frame);
    let rect = |&Region { x, y, width, height }: &Region| {
        Some(softbuffer::Rect { x, y, width: NonZero::new(width)?, height: NonZero::new(height)? })
    };
    let damage: Vec<_> =
        renderer.render_into(list, buffer)?.changed.iter().filter_map(rect).collect();
    pixels.present_with_damage(&damage).map_err(unshown)
}

/// softbuffer's errors cannot be sent between threads, as anyhow's must.
fn unshown(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("the window cannot show pixels: {error}")
}
