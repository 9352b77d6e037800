//! Starts a backend on a device of its own.

use prebake_core::{Error, limits};

use crate::WgpuBackend;
use crate::device::{Connector, Host, Request};
use crate::session::Session;

/// Chooses an adapter and a target for a [`WgpuBackend`].
///
/// Each way to finish fails with [`Error::Unavailable`] if there is no adapter, and with
/// [`Error::Limit`] if the target is larger than the device's textures.
///
/// ```no_run
/// # use prebake_wgpu::{WgpuBackend, wgpu};
/// # async fn start() -> Result<(), prebake_core::Error> {
/// let backend = WgpuBackend::builder()
///     .power_preference(wgpu::PowerPreference::HighPerformance)
///     .offscreen(640, 480)
///     .await?;
/// # Ok(()) }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WgpuBuilder {
    request: Request,
    vsync: bool,
}

impl WgpuBuilder {
    pub(crate) fn new() -> Self {
        let backends = wgpu::Backends::all().with_env();
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or_default();
        Self { request: Request { backends, power_preference, as_software: None }, vsync: true }
    }

    /// The interfaces that may be used: by default all, or those that `WGPU_BACKEND` names. In a
    /// browser, `BROWSER_WEBGPU` is tried before `GL`, which is WebGL2.
    pub fn backends(mut self, backends: wgpu::Backends) -> Self {
        self.request.backends = backends;
        self
    }

    /// Which of several adapters to take: by default any, or the one that `WGPU_POWER_PREF` names.
    pub fn power_preference(mut self, preference: wgpu::PowerPreference) -> Self {
        self.request.power_preference = preference;
        self
    }

    /// Whether frames in a window wait for the display, as they do by default.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Takes the branches for a software adapter, or those for a GPU, whichever there is. For tests.
    #[doc(hidden)]
    pub fn as_software(mut self, as_software: bool) -> Self {
        self.request.as_software = Some(as_software);
        self
    }

    /// Draws to a texture of the backend's own, to be read back.
    pub async fn offscreen(self, width: u32, height: u32) -> Result<WgpuBackend, Error> {
        self.start(None, (width, height)).await
    }

    /// Draws to a window, such as an `Arc` of winit's, whose inside has this size in device pixels.
    #[cfg(not(target_family = "wasm"))]
    pub async fn window(
        self,
        window: impl wgpu::DisplayAndWindowHandle + 'static,
        width: u32,
        height: u32,
    ) -> Result<WgpuBackend, Error> {
        self.start(Some(Host(std::sync::Arc::new(window))), (width, height)).await
    }

    /// Draws to a canvas that has no other kind of context, at the size that it has now.
    #[cfg(target_family = "wasm")]
    pub async fn canvas(self, canvas: impl Into<crate::Canvas>) -> Result<WgpuBackend, Error> {
        let canvas = canvas.into();
        let size = canvas.size();
        self.start(Some(canvas), size).await
    }

    async fn start(self, host: Option<Host>, size: (u32, u32)) -> Result<WgpuBackend, Error> {
        limits::check_size(size.0, size.1)?;
        let (connector, connection) = Connector::start(self.request, host).await?;
        let session = Session::owned(connection, size, self.vsync)?;
        Ok(WgpuBackend::with_session(session, size, Some((connector, self.vsync))))
    }
}
