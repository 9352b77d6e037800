//! Finding a device, hearing of its errors and its loss, and finding another.

mod gpu;
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
#[cfg_attr(target_family = "wasm", path = "web.rs")]
mod platform;

pub(crate) use gpu::{Gpu, is_software};
#[cfg(target_family = "wasm")]
pub use platform::Canvas;
pub(crate) use platform::{Connector, Host};
use prebake_core::Error;

/// Which adapter to ask for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub backends: wgpu::Backends,
    pub power_preference: wgpu::PowerPreference,
    /// Whether to draw as on a software adapter, if that is not to follow the adapter.
    pub as_software: Option<bool>,
}

/// A new device, and the surface that it was chosen for.
#[derive(Debug)]
pub(crate) struct Connection {
    pub surface: Option<(Host, wgpu::Surface<'static>)>,
    pub gpu: Gpu,
    pub adapter: wgpu::Adapter,
    pub instance: wgpu::Instance,
}

impl Request {
    fn instance(self) -> Result<wgpu::Instance, Error> {
        let (wanted, built) = (self.backends, wgpu::Instance::enabled_backend_features());
        if !built.intersects(wanted) {
            let why = format!(
                "no graphics adapter: {wanted:?} was asked for, and this build has {built:?}"
            );
            return Err(Error::Unavailable(why));
        }
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.backends = wanted;
        // WebGL2's fences only move between tasks, and its reads wait for the GPU anyway.
        descriptor.backend_options.gl.fence_behavior = wgpu::GlFenceBehavior::AutoFinish;
        Ok(wgpu::Instance::new(descriptor))
    }

    /// Opens a device that can draw to `surface`. The connection has no surface of its own yet.
    async fn open(
        self,
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface<'static>>,
    ) -> Result<Connection, Error> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: self.power_preference,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await;
        let adapter = adapter.map_err(|error| unavailable("no graphics adapter", error))?;

        let offered = adapter.limits();
        let required_limits = wgpu::Limits {
            max_buffer_size: offered.max_buffer_size,
            ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(offered)
        };
        let descriptor =
            wgpu::DeviceDescriptor { label: crate::LABEL, required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|error| {
            unavailable(&format!("the adapter {:?} gave no device", adapter.get_info().name), error)
        })?;
        let mut gpu = Gpu::owned(device, queue);
        gpu.is_software = self.as_software.unwrap_or(gpu.is_software);
        Ok(Connection { surface: None, gpu, adapter, instance })
    }
}

fn unavailable(what: &str, cause: impl std::fmt::Display) -> Error {
    Error::Unavailable(format!("{what}: {cause}"))
}
