//! A device whose errors come back as values. Left to itself, wgpu panics on them.

use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

use prebake_core::Error;
use prebake_core::limits::MAX_SIDE;
use wgpu::ErrorFilter;

use super::platform;

/// Holds the first value that a callback leaves, until it is taken.
#[derive(Debug)]
pub(super) struct Mailbox<T>(Arc<Mutex<(Option<T>, Option<Waker>)>>);

impl<T> Mailbox<T> {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new((None, None))))
    }

    pub fn sender(&self) -> impl Fn(T) + use<T> {
        let shared = Arc::clone(&self.0);
        move |value| {
            let mut state = shared.lock().unwrap_or_else(PoisonError::into_inner);
            state.0.get_or_insert(value);
            let waiting = state.1.take();
            drop(state);
            waiting.into_iter().for_each(Waker::wake);
        }
    }

    pub fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).0.take()
    }

    pub async fn receive(&self) -> T {
        std::future::poll_fn(|context| {
            let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            state.1 = Some(context.waker().clone());
            state.0.take().map_or(Poll::Pending, Poll::Ready)
        })
        .await
    }
}

#[derive(Debug)]
pub(crate) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub is_software: bool,
    max_side: u32,
    /// Whether the backend made the device, and so may set its handlers and destroy it.
    owned: bool,
    lost: Arc<AtomicBool>,
    /// An error that came after its call had returned, as all do on WebGPU.
    late_error: Mailbox<Error>,
    watch: platform::Watch,
}

impl Gpu {
    /// The user's device, whose handlers stay the user's.
    pub fn borrowed(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self {
            max_side: device.limits().max_texture_dimension_2d.min(MAX_SIDE),
            is_software: is_software(&device.adapter_info()),
            owned: false,
            lost: Arc::default(),
            late_error: Mailbox::new(),
            watch: platform::Watch::new(&device),
            device,
            queue,
        }
    }

    pub(super) fn owned(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let mut gpu = Self::borrowed(device, queue);
        gpu.owned = true;
        let lost = Arc::clone(&gpu.lost);
        gpu.device.set_device_lost_callback(move |_, _| lost.store(true, Ordering::Relaxed));
        let send = gpu.late_error.sender();
        gpu.device.on_uncaptured_error(Arc::new(move |error| send(translate(error, None))));
        gpu
    }

    /// The longest side of a texture.
    pub fn max_side(&self) -> u32 {
        self.max_side
    }

    pub fn check_size(&self, width: u32, height: u32) -> Result<(), Error> {
        let (actual, limit) = (width.max(height).into(), self.max_side.into());
        let what = "the target's longer side in pixels";
        if actual > limit { Err(Error::Limit { what, actual, limit }) } else { Ok(()) }
    }

    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed) || self.watch.saw_loss()
    }

    #[cfg(target_family = "wasm")]
    pub(super) fn is_webgpu(&self) -> bool {
        self.watch.is_webgpu()
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: crate::LABEL })
    }

    /// Runs `work`, and fails with whatever the device objects to meanwhile.
    pub fn guarded<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        self.guarded_with(None, work)
    }

    /// As [`Self::guarded`], with the error to give if memory runs out.
    pub fn guarded_with<T>(
        &self,
        out_of_memory: Option<Error>,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.is_lost() {
            return Err(Error::Lost);
        }
        let [validation, internal, memory] =
            [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory]
                .map(|filter| self.device.push_error_scope(filter));
        let result = work();
        // A failed allocation makes its later uses invalid, so it is the cause to name.
        let mut objection = None;
        for scope in [memory, internal, validation] {
            let (popped, out_of_memory) = (scope.pop(), out_of_memory.clone());
            let error = self.settle(async move { Some(translate(popped.await?, out_of_memory)) });
            objection = objection.or(error);
        }
        if self.is_lost() {
            return Err(Error::Lost);
        }
        let value = result?;
        objection.map_or(Ok(value), Err)
    }

    /// The error, if it is known at once. Otherwise it will be a late one.
    fn settle(&self, error: impl Future<Output = Option<Error>> + 'static) -> Option<Error> {
        #[cfg(target_family = "wasm")]
        if self.is_webgpu() {
            let send = self.late_error.sender();
            wasm_bindgen_futures::spawn_local(
                async move { error.await.into_iter().for_each(send) },
            );
            return None;
        }
        match pin!(error).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(error) => error,
            Poll::Pending => None,
        }
    }

    pub fn take_late_error(&self) -> Result<(), Error> {
        self.late_error.take().map_or(Ok(()), Err)
    }

    /// Waits until `buffer` can be read.
    pub async fn map(&self, buffer: &wgpu::Buffer) -> Result<(), Error> {
        let mapped = Mailbox::new();
        self.guarded(|| {
            buffer.map_async(wgpu::MapMode::Read, .., mapped.sender());
            Ok(())
        })?;
        platform::wait(self, &mapped).await?.map_err(|error| self.failure(error))?;
        self.take_late_error()
    }

    /// The error for something that went wrong on this device.
    pub fn failure(&self, cause: impl std::fmt::Display) -> Error {
        if self.is_lost() { Error::Lost } else { Error::Backend(cause.to_string()) }
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // WebGPU would otherwise keep the device until the garbage collector runs.
        if self.owned {
            self.device.destroy();
        }
    }
}

pub(crate) fn is_software(adapter: &wgpu::AdapterInfo) -> bool {
    adapter.device_type == wgpu::DeviceType::Cpu
}

fn translate(error: wgpu::Error, out_of_memory: Option<Error>) -> Error {
    match (&error, out_of_memory) {
        (wgpu::Error::OutOfMemory { .. }, Some(out_of_memory)) => out_of_memory,
        _ => Error::Backend(error.to_string()),
    }
}
