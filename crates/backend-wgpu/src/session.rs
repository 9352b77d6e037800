//! All that lives and dies with one device.

use prebake_core::backend::Plan;
use prebake_core::{Color, Error, Pixels};
use wgpu::{TextureFormat, TextureUsages};

use crate::device::{Connection, Gpu};
use crate::draw::{Painter, begin_pass};
use crate::readback;
use crate::screen::Screen;
use crate::texture::Texture;

const FRAME_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

#[derive(Debug)]
pub(crate) struct Session {
    screen: Option<Screen>,
    /// The main target, unless it has no pixels.
    pub frame: Option<Texture>,
    painter: Painter,
    pub gpu: Gpu,
}

impl Session {
    /// On a device of the backend's own.
    pub fn owned(mut connection: Connection, size: (u32, u32), vsync: bool) -> Result<Self, Error> {
        let screen = Screen::new(&mut connection, vsync)?;
        let gpu = connection.gpu;
        let mut session =
            Self { screen, frame: None, painter: Painter::new(&gpu, FRAME_FORMAT)?, gpu };
        session.resize(size)?;
        Ok(session)
    }

    /// On the user's device, drawing to the user's texture.
    pub fn borrowed(gpu: Gpu, texture: &wgpu::Texture) -> Result<Self, Error> {
        let frame = Some(Texture::borrow(&gpu, texture)?);
        Ok(Self { screen: None, frame, painter: Painter::new(&gpu, texture.format())?, gpu })
    }

    /// Gives the main target this size, and clears it.
    pub fn resize(&mut self, size: (u32, u32)) -> Result<(), Error> {
        let gpu = &self.gpu;
        gpu.check_size(size.0, size.1)?;
        gpu.guarded(|| {
            match &self.frame {
                Some(frame) if frame.size() == size => {
                    let mut encoder = gpu.encoder();
                    begin_pass(&mut encoder, &frame.view, Some(Color::TRANSPARENT));
                    gpu.queue.submit([encoder.finish()]);
                }
                Some(frame) if frame.borrowed => {
                    let why =
                        "the target is your own texture: pass one of the new size to set_texture";
                    return Err(Error::Backend(why.into()));
                }
                _ if size.0 == 0 || size.1 == 0 => self.frame = None,
                _ => self.frame = Some(frame_texture(gpu, size)?),
            }
            if let Some(screen) = &mut self.screen {
                screen.show(gpu, self.frame.as_ref());
            }
            Ok(())
        })
    }

    /// Runs `plan`, and returns the number of draw calls.
    pub fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        let Self { screen, frame, painter, gpu } = self;
        let result = gpu.guarded(|| {
            gpu.take_late_error()?;
            let mut encoder = gpu.encoder();
            let calls = painter.encode(gpu, &mut encoder, plan, frame.as_ref())?;
            // Even an unchanged frame is shown: its window may have been uncovered meanwhile.
            let output = match screen {
                Some(screen) if plan.ends_frame => screen.encode(gpu, &mut encoder)?,
                _ => None,
            };
            gpu.queue.submit([encoder.finish()]);
            let copies = output.map_or(0, |output| {
                gpu.queue.present(output);
                1
            });
            Ok(calls + copies)
        });
        painter.end_plan(plan);
        result.inspect_err(|_| painter.recover())
    }

    pub async fn read_pixels(&self, size: (u32, u32)) -> Result<Pixels, Error> {
        match &self.frame {
            Some(frame) => readback::read(&self.gpu, frame, size).await,
            None => Pixels::from_premultiplied(size.0, size.1, Vec::new()),
        }
    }

    /// Waits by reading one pixel, since WebGL2 has no other wait that is both prompt and true.
    pub async fn finish(&self) -> Result<(), Error> {
        let spare;
        let texture = match &self.frame {
            Some(frame) if frame.raw.usage().contains(TextureUsages::COPY_SRC) => frame,
            _ => {
                spare = frame_texture(&self.gpu, (1, 1))?;
                &spare
            }
        };
        readback::read(&self.gpu, texture, (1, 1)).await.map(drop)
    }
}

fn frame_texture(gpu: &Gpu, size: (u32, u32)) -> Result<Texture, Error> {
    let usage =
        TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
    Texture::new(gpu, size, FRAME_FORMAT, usage)
}
