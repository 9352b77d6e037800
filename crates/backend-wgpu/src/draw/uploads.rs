//! Sends a plan's pixels to their textures.

use prebake_core::Error;
use prebake_core::backend::Plan;

use super::buffer::StreamBuffer;
use super::textures::Textures;
use crate::device::Gpu;
use crate::texture::{extent, padded_row, rows_at};

/// Each direct write costs wgpu a staging buffer, so more uploads than this share one.
const FEW: usize = 4;
/// Past this many bytes the extra copy costs more than it saves, and its buffer is too large to keep.
const MOST_SHARED_BYTES: u64 = 8 << 20;

#[derive(Debug)]
pub(super) struct Uploader {
    bytes: Vec<u8>,
    pub buffer: StreamBuffer,
}

impl Uploader {
    pub fn new() -> Self {
        Self { bytes: Vec::new(), buffer: StreamBuffer::new(wgpu::BufferUsages::COPY_SRC) }
    }

    pub fn send(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        textures: &Textures,
        plan: &Plan,
    ) -> Result<(), Error> {
        let uploads = plan.uploads.iter().filter_map(|upload| {
            let texture = textures.get(upload.texture).filter(|_| !upload.area.is_empty())?;
            let bytes = plan.upload_bytes(upload);
            Some((texture, upload.area, bytes, bytes.len() / upload.area.height() as usize))
        });
        let padded = uploads
            .clone()
            .map(|(_, area, _, row)| u64::from(area.height()) * padded_row(row) as u64);
        if plan.uploads.len() <= FEW || padded.sum::<u64>() > MOST_SHARED_BYTES {
            uploads.for_each(|(texture, area, bytes, _)| texture.write(gpu, area, bytes));
            return Ok(());
        }

        self.bytes.clear();
        for (_, _, bytes, row) in uploads.clone() {
            for pixels in bytes.chunks_exact(row) {
                self.bytes.extend_from_slice(pixels);
                self.bytes.resize(padded_row(self.bytes.len()), 0);
            }
        }
        let buffer = self.buffer.write(gpu, &self.bytes)?;
        let mut offset = 0;
        for (texture, area, _, row) in uploads {
            let source =
                wgpu::TexelCopyBufferInfo { buffer, layout: rows_at(offset, padded_row(row)) };
            encoder.copy_buffer_to_texture(source, texture.at(area.corner()), extent(area.size()));
            offset += padded_row(row) * area.height() as usize;
        }
        Ok(())
    }
}
