//! The backend, which outlives its devices.

use prebake_core::backend::{Abilities, Backend, FrameStart, Plan, Readback, Remains};
use prebake_core::{CostProfile, Error, Pixels, limits};

use crate::WgpuBuilder;
use crate::device::{Connector, Gpu, is_software};
use crate::session::Session;
use crate::texture::Texture;

/// The side of an atlas page, which is the largest that WebGL2 promises.
const ATLAS_SIDE: u32 = 2048;

/// Draws with a GPU: offscreen, in a window, on a canvas, or into a texture of yours.
///
/// When a device that it made is lost, it makes another and carries on. Until that is ready, which
/// in a browser takes a few frames, rendering fails with [`Error::Lost`]: just render the next
/// frame as usual. For a device of your own, see [`WgpuBackend::set_texture`].
///
/// ```no_run
/// # use prebake_wgpu::WgpuBackend;
/// let backend = WgpuBackend::new(640, 480)?;
/// println!("drawing on {}", backend.adapter_info().name);
/// # Ok::<(), prebake_core::Error>(())
/// ```
#[derive(Debug)]
pub struct WgpuBackend {
    /// Absent from a loss until there is a new device.
    session: Option<Session>,
    /// How to get a new device, and whether its window waits for the display. The user's has none.
    restart: Option<(Connector, bool)>,
    size: (u32, u32),
    adapter: wgpu::AdapterInfo,
    max_side: u32,
    remains: Remains,
}

impl WgpuBackend {
    /// Draws offscreen on the default adapter, and blocks until that is ready.
    #[cfg(not(target_family = "wasm"))]
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        pollster::block_on(Self::builder().offscreen(width, height))
    }

    /// Starts choosing an adapter and a target: a window, a canvas or neither.
    pub fn builder() -> WgpuBuilder {
        WgpuBuilder::new()
    }

    /// Draws into `texture`, on your own device. Each frame is submitted to `queue` as it is
    /// rendered, and the device's error handlers stay yours.
    ///
    /// The texture must be `Rgba8Unorm` or `Bgra8Unorm`, with the usage `RENDER_ATTACHMENT`, and
    /// `COPY_SRC` too if its pixels are to be read. It receives premultiplied sRGB values.
    pub fn for_texture(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        texture: &wgpu::Texture,
    ) -> Result<Self, Error> {
        let session = Session::borrowed(Gpu::borrowed(device.clone(), queue.clone()), texture)?;
        Ok(Self::with_session(session, (texture.width(), texture.height()), None))
    }

    /// Draws into another texture from now on, of any size; see [`WgpuBackend::for_texture`]. After
    /// an error, the old one stays.
    ///
    /// On the same device this is cheap enough for every frame. Pass another device to replace one
    /// that was lost: images and bakes are then made again on it.
    pub fn set_texture(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        texture: &wgpu::Texture,
    ) -> Result<(), Error> {
        if self.restart.is_some() {
            let why = "set_texture is only for a backend that for_texture made";
            return Err(Error::Backend(why.into()));
        }
        match &mut self.session {
            Some(session) if session.gpu.device == *device => {
                session.frame = Some(Texture::borrow(&session.gpu, texture)?);
                self.size = (texture.width(), texture.height());
            }
            _ => {
                *self = Self::for_texture(device, queue, texture)?;
                self.remains = Remains::Nothing;
            }
        }
        Ok(())
    }

    pub(crate) fn with_session(
        session: Session,
        size: (u32, u32),
        restart: Option<(Connector, bool)>,
    ) -> Self {
        let (adapter, max_side) = (session.gpu.device.adapter_info(), session.gpu.max_side());
        Self {
            session: Some(session),
            restart,
            size,
            adapter,
            max_side,
            remains: Remains::Textures,
        }
    }

    /// The adapter's name, driver and interface. A browser may leave these vague or empty.
    pub fn adapter_info(&self) -> &wgpu::AdapterInfo {
        &self.adapter
    }

    /// Whether the adapter is known to be a CPU that imitates a GPU. Its speed then says nothing
    /// of a GPU's, and the skia backend is likely to be quicker.
    pub fn is_software(&self) -> bool {
        is_software(&self.adapter)
    }

    /// The device in use, unless it is lost and not yet replaced.
    pub fn device(&self) -> Option<&wgpu::Device> {
        Some(&self.live().ok()?.gpu.device)
    }

    /// Waits until the GPU has drawn all that was sent to it. Rendering alone only sends.
    pub async fn finish(&self) -> Result<(), Error> {
        self.live()?.finish().await
    }

    fn live(&self) -> Result<&Session, Error> {
        self.session.as_ref().filter(|session| !session.gpu.is_lost()).ok_or(Error::Lost)
    }

    fn replace_device(&mut self) -> Result<(), Error> {
        // The old surface must go first: a window can have only one.
        self.session = None;
        let (connector, vsync) = self.restart.as_mut().ok_or(Error::Lost)?;
        let connection = connector.reconnect().ok_or(Error::Lost)?;
        let session = Session::owned(connection, self.size, *vsync)?;
        *self = Self::with_session(session, self.size, self.restart.take());
        self.remains = Remains::Nothing;
        Ok(())
    }
}

impl Backend for WgpuBackend {
    fn abilities(&self) -> Abilities {
        Abilities {
            max_texture_side: self.max_side,
            atlas_side: Some(ATLAS_SIDE.min(self.max_side)),
            fills_edges: false,
            ..Abilities::SOFTWARE
        }
    }

    fn profile(&self) -> CostProfile {
        CostProfile::BATCHED
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        limits::check_size(width, height)?;
        match self.session.as_mut().map(|session| session.resize((width, height))) {
            // The next device starts at this size.
            None | Some(Err(Error::Lost)) => {}
            Some(result) => result?,
        }
        self.size = (width, height);
        self.remains = self.remains.min(Remains::Textures);
        Ok(())
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        if self.live().is_err() {
            self.replace_device()?;
        }
        // The user may draw to a texture of theirs at any time.
        let next = if self.restart.is_some() { Remains::Everything } else { Remains::Textures };
        let remains = std::mem::replace(&mut self.remains, next);
        Ok(FrameStart { width: self.size.0, height: self.size.1, remains })
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        let result = self.session.as_mut().ok_or(Error::Lost)?.execute(plan);
        result.inspect_err(|_| self.remains = self.remains.min(Remains::Textures))
    }
}

impl Readback for WgpuBackend {
    async fn read_pixels(&mut self) -> Result<Pixels, Error> {
        self.live()?.read_pixels(self.size).await
    }
}
