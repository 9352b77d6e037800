//! A GPU buffer that is filled anew for every plan.

use prebake_core::Error;
use wgpu::BufferUsages;

use crate::device::Gpu;

const SMALLEST: u64 = 1 << 16;

/// It grows by doubling, so steady frames make no buffer.
#[derive(Debug)]
pub(super) struct StreamBuffer {
    usage: BufferUsages,
    buffer: Option<wgpu::Buffer>,
}

impl StreamBuffer {
    pub fn new(usage: BufferUsages) -> Self {
        Self { usage: usage | BufferUsages::COPY_DST, buffer: None }
    }

    /// Replaces the contents, as the next submission will see them.
    pub fn write(&mut self, gpu: &Gpu, bytes: &[u8]) -> Result<&wgpu::Buffer, Error> {
        let needed = bytes.len() as u64;
        let buffer = match self.buffer.take() {
            Some(buffer) if buffer.size() >= needed => buffer,
            _ => {
                let limit = gpu.device.limits().max_buffer_size;
                if needed > limit {
                    let what = "the size in bytes of a frame's draws on the GPU";
                    return Err(Error::Limit { what, actual: needed, limit });
                }
                gpu.device.create_buffer(&wgpu::BufferDescriptor {
                    label: crate::LABEL,
                    size: needed.next_power_of_two().max(SMALLEST).min(limit),
                    usage: self.usage,
                    mapped_at_creation: false,
                })
            }
        };
        if needed > 0 {
            gpu.queue.write_buffer(&buffer, 0, bytes);
        }
        Ok(self.buffer.insert(buffer))
    }

    /// Lets go of the buffer, which may be one that the device failed to make.
    pub fn release(&mut self) {
        self.buffer = None;
    }
}
