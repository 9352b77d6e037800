//! A texture with its view, and the arithmetic of copies.

use prebake_core::Error;
use prebake_core::backend::{PixelPoint, PixelRect};
use wgpu::{TextureFormat, TextureUsages};

use crate::device::Gpu;

#[derive(Debug)]
pub(crate) struct Texture {
    pub raw: wgpu::Texture,
    pub view: wgpu::TextureView,
    /// Whether it is the user's, who may draw to it too, and who frees it.
    pub borrowed: bool,
}

impl Texture {
    /// A transparent texture.
    pub fn new(
        gpu: &Gpu,
        size: (u32, u32),
        format: TextureFormat,
        usage: TextureUsages,
    ) -> Result<Self, Error> {
        let out_of_memory = Error::OutOfMemory { width: size.0, height: size.1 };
        gpu.guarded_with(Some(out_of_memory), || {
            let raw = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: crate::LABEL,
                size: extent(size),
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage,
                view_formats: &[],
                texture_binding_view_dimension: None,
            });
            Ok(Self { view: raw.create_view(&Default::default()), raw, borrowed: false })
        })
    }

    /// The user's texture as a target, if it can be one.
    pub fn borrow(gpu: &Gpu, raw: &wgpu::Texture) -> Result<Self, Error> {
        let refuse = |why: String| Err(Error::Unavailable(format!("the target texture {why}")));
        let format = raw.format();
        if !matches!(format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm) {
            return refuse(format!(
                "is {format:?}, and must be Rgba8Unorm or Bgra8Unorm, since colours are blended \
                 as stored; to sample it as sRGB, list that format in its view_formats"
            ));
        }
        if !raw.usage().contains(TextureUsages::RENDER_ATTACHMENT) {
            return refuse("lacks the usage RENDER_ATTACHMENT".into());
        }
        let is_flat =
            raw.dimension() == wgpu::TextureDimension::D2 && raw.depth_or_array_layers() == 1;
        if !is_flat || raw.sample_count() != 1 {
            return refuse("must have two dimensions, one layer and one sample a pixel".into());
        }
        gpu.check_size(raw.width(), raw.height())?;
        let top_level =
            wgpu::TextureViewDescriptor { mip_level_count: Some(1), ..Default::default() };
        let view = gpu.guarded(|| Ok(raw.create_view(&top_level)))?;
        Ok(Self { raw: raw.clone(), view, borrowed: true })
    }

    pub fn size(&self) -> (u32, u32) {
        (self.raw.width(), self.raw.height())
    }

    /// This texture as one end of a copy.
    pub fn at(&self, corner: PixelPoint) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x: corner.x as u32, y: corner.y as u32, z: 0 };
        wgpu::TexelCopyTextureInfo { origin, ..self.raw.as_image_copy() }
    }

    /// Replaces `area` with rows that have no padding.
    pub fn write(&self, gpu: &Gpu, area: PixelRect, bytes: &[u8]) {
        let layout = rows_at(0, bytes.len() / area.height() as usize);
        gpu.queue.write_texture(self.at(area.corner()), bytes, layout, extent(area.size()));
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // WebGPU would otherwise keep the memory until the garbage collector runs.
        if !self.borrowed {
            self.raw.destroy();
        }
    }
}

pub(crate) fn extent((width, height): (u32, u32)) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

/// The bytes that a row takes in a buffer that is copied to or from a texture.
pub(crate) fn padded_row(bytes: usize) -> usize {
    bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize)
}

pub(crate) fn rows_at(offset: usize, row: usize) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout {
        offset: offset as u64,
        bytes_per_row: Some(row as u32),
        rows_per_image: None,
    }
}
