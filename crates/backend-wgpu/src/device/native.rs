//! Devices and windows outside a browser, where waiting is allowed.

use std::fmt;
use std::sync::Arc;

use prebake_core::Error;

use super::gpu::Mailbox;
use super::{Connection, Gpu, Request, unavailable};

/// A window, kept so that its surface can be made again.
#[derive(Clone)]
pub(crate) struct Host(pub Arc<dyn wgpu::DisplayAndWindowHandle>);

impl Host {
    pub fn surface(&self, instance: &wgpu::Instance) -> Result<wgpu::Surface<'static>, Error> {
        let surface = instance.create_surface(Arc::clone(&self.0));
        surface.map_err(|error| unavailable("the window gave no surface", error))
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Window")
    }
}

/// Makes a device, and another whenever that is lost.
#[derive(Debug)]
pub(crate) struct Connector {
    request: Request,
    host: Option<Host>,
}

impl Connector {
    pub async fn start(request: Request, host: Option<Host>) -> Result<(Self, Connection), Error> {
        let connector = Self { request, host };
        let connection = connector.connect().await?;
        Ok((connector, connection))
    }

    /// A new device, unless there is none to be had yet, as while a driver restarts.
    pub fn reconnect(&mut self) -> Option<Connection> {
        pollster::block_on(self.connect()).ok()
    }

    async fn connect(&self) -> Result<Connection, Error> {
        let instance = self.request.instance()?;
        let surface = self.host.as_ref().map(|host| host.surface(&instance)).transpose()?;
        let connection = self.request.open(instance, surface.as_ref()).await?;
        Ok(Connection { surface: self.host.clone().zip(surface), ..connection })
    }
}

/// Sees a loss without taking the device's one callback, and before that would run.
#[derive(Debug)]
pub(super) struct Watch(wgpu::Device);

impl Watch {
    pub fn new(device: &wgpu::Device) -> Self {
        Self(device.clone())
    }

    pub fn saw_loss(&self) -> bool {
        self.0.as_core().is_some_and(|device| device.check_is_valid().is_err())
    }
}

/// Drives the device until one of its callbacks has filled `mailbox`.
pub(super) async fn wait<T>(gpu: &Gpu, mailbox: &Mailbox<T>) -> Result<T, Error> {
    // wgpu's own `poll` panics when it is the one to find the device lost.
    if let Some(device) = gpu.device.as_core() {
        device
            .poll(wgpu::wgt::PollType::wait_indefinitely())
            .map_err(|error| gpu.failure(error))?;
    }
    if gpu.is_lost() { Err(Error::Lost) } else { Ok(mailbox.receive().await) }
}
