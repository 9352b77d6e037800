//! Shows the frame in a window or on a canvas.
//!
//! A surface's textures take turns and cannot be read. So the frame lives in a texture of its own,
//! which is what lets it be kept, redrawn in part and read back, and is copied here.

use prebake_core::{Color, Error};
use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture, TextureFormat};

use crate::device::{Connection, Gpu, Host};
use crate::draw::{begin_pass, pipeline, pipeline_layout, texture_layout};
use crate::texture::Texture;

/// The formats that store values as they are given. An sRGB one would encode them a second time.
const FORMATS: [TextureFormat; 3] =
    [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm, TextureFormat::Rgb10a2Unorm];

#[derive(Debug)]
pub(crate) struct Screen {
    /// Absent from its loss until it can be made again.
    surface: Option<wgpu::Surface<'static>>,
    instance: wgpu::Instance,
    host: Host,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    /// Binds the frame, unless that has no pixels.
    frame: Option<wgpu::BindGroup>,
}

impl Screen {
    /// The screen of the connection's surface, if it has one.
    pub fn new(connection: &mut Connection, vsync: bool) -> Result<Option<Self>, Error> {
        let Some((host, surface)) = connection.surface.take() else { return Ok(None) };
        let offered = surface.get_capabilities(&connection.adapter);
        let Some(&format) = offered.formats.iter().find(|format| FORMATS.contains(format)) else {
            let formats = offered.formats;
            let why = format!("the surface offers {formats:?}, and one of {FORMATS:?} is needed");
            return Err(Error::Unavailable(why));
        };
        // A page shows through a canvas, as it does on every backend; a window is opaque.
        let see_through = cfg!(target_family = "wasm")
            && offered.alpha_modes.contains(&CompositeAlphaMode::PreMultiplied);
        let config = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format,
            color_space: wgpu::SurfaceColorSpace::Auto,
            width: 0,
            height: 0,
            present_mode: if vsync {
                wgpu::PresentMode::Fifo
            } else {
                wgpu::PresentMode::AutoNoVsync
            },
            desired_maximum_frame_latency: 2,
            alpha_mode: if see_through {
                CompositeAlphaMode::PreMultiplied
            } else {
                CompositeAlphaMode::Auto
            },
            view_formats: Vec::new(),
        };

        let device = &connection.gpu.device;
        connection.gpu.guarded(|| {
            let shader = device.create_shader_module(wgpu::include_wgsl!("shaders/present.wgsl"));
            let layout = texture_layout(device, 1);
            let whole_layout = pipeline_layout(device, &layout);
            Ok(Some(Self {
                surface: Some(surface),
                instance: connection.instance.clone(),
                host,
                config,
                configured: false,
                pipeline: pipeline(
                    device,
                    &whole_layout,
                    &shader,
                    &[],
                    ("fragment", &[]),
                    format.into(),
                ),
                layout,
                frame: None,
            }))
        })
    }

    /// Sets the texture to show, whose size the surface takes.
    pub fn show(&mut self, gpu: &Gpu, frame: Option<&Texture>) {
        (self.config.width, self.config.height) = frame.map_or((0, 0), Texture::size);
        // Configuring would do this too, but only with the next frame, and never for a size of zero.
        #[cfg(target_family = "wasm")]
        self.host.set_size(self.config.width, self.config.height);
        self.configured = false;
        self.frame = frame.map(|frame| {
            let resource = wgpu::BindingResource::TextureView(&frame.view);
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: crate::LABEL,
                layout: &self.layout,
                entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
            })
        });
    }

    /// Encodes the copy, and returns what to present after it. With nowhere to show this frame,
    /// as in a hidden window, that is nothing.
    pub fn encode(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<Option<wgpu::SurfaceTexture>, Error> {
        let Some(frame) = self.frame.clone() else { return Ok(None) };
        let Some(output) = self.acquire(gpu)? else { return Ok(None) };
        let view = output.texture.create_view(&Default::default());
        let mut pass = begin_pass(encoder, &view, Some(Color::TRANSPARENT));
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &frame, &[]);
        pass.draw(0..3, 0..1);
        Ok(Some(output))
    }

    fn acquire(&mut self, gpu: &Gpu) -> Result<Option<wgpu::SurfaceTexture>, Error> {
        // The second try follows a repair.
        for _ in 0..2 {
            let surface = match &mut self.surface {
                Some(surface) => surface,
                lost => lost.insert(self.host.surface(&self.instance)?),
            };
            if !self.configured {
                gpu.guarded(|| {
                    surface.configure(&gpu.device, &self.config);
                    Ok(())
                })?;
                self.configured = true;
            }
            match surface.get_current_texture() {
                CurrentSurfaceTexture::Success(output) => return Ok(Some(output)),
                CurrentSurfaceTexture::Suboptimal(output) => {
                    self.configured = false;
                    return Ok(Some(output));
                }
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => break,
                CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {
                    self.configured = false;
                }
                CurrentSurfaceTexture::Lost => (self.surface, self.configured) = (None, false),
            }
        }
        Ok(None)
    }
}
