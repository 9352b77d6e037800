//! Brings pixels back from the GPU.

use prebake_core::backend::PixelPoint;
use prebake_core::{Error, Pixels};

use crate::device::Gpu;
use crate::texture::{Texture, extent, padded_row, rows_at};

/// The largest buffer to read through. A device need not allow one as large as its textures.
const MOST_BAND_BYTES: usize = 64 << 20;

/// The top left `width` by `height` pixels of `texture`, once all that was sent is drawn.
pub(crate) async fn read(
    gpu: &Gpu,
    texture: &Texture,
    (width, height): (u32, u32),
) -> Result<Pixels, Error> {
    if !texture.raw.usage().contains(wgpu::TextureUsages::COPY_SRC) {
        return Err(Error::Backend("reading the target texture needs the usage COPY_SRC".into()));
    }
    let row = width as usize * 4;
    let mut bytes = Vec::new();
    let room = bytes.try_reserve_exact(row * height as usize);
    room.map_err(|_| Error::OutOfMemory { width, height })?;

    let band = MOST_BAND_BYTES / padded_row(row);
    for top in (0..height).step_by(band) {
        let buffer = copy_band(gpu, texture, top, (width, (height - top).min(band as u32)))?;
        gpu.map(&buffer).await?;
        let mapped = buffer.get_mapped_range(..).map_err(|error| gpu.failure(error))?;
        mapped.chunks(padded_row(row)).for_each(|padded| bytes.extend_from_slice(&padded[..row]));
        drop(mapped);
        buffer.destroy();
    }
    if texture.raw.format() == wgpu::TextureFormat::Bgra8Unorm {
        bytes.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
    }
    Pixels::from_premultiplied(width, height, bytes)
}

fn copy_band(
    gpu: &Gpu,
    texture: &Texture,
    top: u32,
    size: (u32, u32),
) -> Result<wgpu::Buffer, Error> {
    let row = padded_row(size.0 as usize * 4);
    gpu.guarded(|| {
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: crate::LABEL,
            size: row as u64 * u64::from(size.1),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.encoder();
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: rows_at(0, row) };
        let source = texture.at(PixelPoint::new(0, top as i32));
        encoder.copy_texture_to_buffer(source, destination, extent(size));
        gpu.queue.submit([encoder.finish()]);
        Ok(buffer)
    })
}
