//! Pixels in memory.

use super::Rows;
use crate::Texels;
use prebake_ops::seam::{Format, NewTexture, TextureId, Upload};
use prebake_ops::{Error, PixelRect};

/// Lets a kernel's last vector hang past the last pixel of a texture, which spares it a copy.
const OVERHANG: usize = 64;

/// Colour pixels, or bytes of coverage.
#[derive(Debug, Default)]
pub struct Pixmap<T = u32> {
    pub pixels: Vec<T>,
    pub bounds: PixelRect,
}

impl<T: bytemuck::Pod> Pixmap<T> {
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Self::padded(width, height, 0)
    }

    fn padded(width: u32, height: u32, extra_bytes: usize) -> Result<Self, Error> {
        let len = width as usize * height as usize + extra_bytes / size_of::<T>();
        let pixels =
            bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory { width, height })?;
        Ok(Self { pixels, bounds: PixelRect::sized(width, height) })
    }

    pub fn texels(&self) -> Texels<'_, T> {
        Texels { values: &self.pixels, width: self.bounds.width() as usize }
    }

    fn write(&mut self, area: PixelRect, bytes: &[u8]) {
        let rows = self.pixels.chunks_mut(self.bounds.width() as usize).skip(area.y0 as usize);
        for (row, bytes) in rows.zip(bytes.chunks(area.width() as usize * size_of::<T>())) {
            bytemuck::cast_slice_mut(&mut row[area.x0 as usize..area.x1 as usize])
                .copy_from_slice(bytes);
        }
    }
}

impl Pixmap {
    pub fn rows(&mut self) -> Rows<'_> {
        Rows::new(&mut self.pixels, self.bounds.size(), self.bounds.width() as usize)
    }
}

#[derive(Debug, Default)]
enum Texture {
    #[default]
    Freed,
    Rgba(Pixmap),
    Alpha(Pixmap<u8>),
}

/// By id.
#[derive(Debug, Default)]
pub struct Textures(Vec<Texture>);

impl Textures {
    pub fn create(&mut self, new: &NewTexture) -> Result<(), Error> {
        let index = new.id.0 as usize;
        if index >= self.0.len() {
            self.0.resize_with(index + 1, Texture::default);
        }
        self.0[index] = match new.format {
            Format::Rgba => Texture::Rgba(Pixmap::padded(new.width, new.height, OVERHANG)?),
            Format::Alpha => Texture::Alpha(Pixmap::padded(new.width, new.height, OVERHANG)?),
        };
        Ok(())
    }

    pub fn upload(&mut self, upload: &Upload, bytes: &[u8]) {
        match self.0.get_mut(upload.texture.0 as usize) {
            Some(Texture::Rgba(pixmap)) => pixmap.write(upload.area, bytes),
            Some(Texture::Alpha(pixmap)) => pixmap.write(upload.area, bytes),
            _ => {}
        }
    }

    pub fn free(&mut self, id: TextureId) {
        self.0.get_mut(id.0 as usize).map(std::mem::take);
    }

    pub fn rgba(&self, id: TextureId) -> Option<&Pixmap> {
        match self.0.get(id.0 as usize)? {
            Texture::Rgba(pixmap) => Some(pixmap),
            _ => None,
        }
    }

    pub fn alpha(&self, id: TextureId) -> Option<&Pixmap<u8>> {
        match self.0.get(id.0 as usize)? {
            Texture::Alpha(pixmap) => Some(pixmap),
            _ => None,
        }
    }

    /// Lends one texture to be drawn on, and the rest to be read.
    pub fn with_taken(&mut self, id: TextureId, draw: impl FnOnce(Rows<'_>, &Self)) {
        let index = id.0 as usize;
        if let Some(Texture::Rgba(mut target)) = self.0.get_mut(index).map(std::mem::take) {
            draw(target.rows(), self);
            self.0[index] = Texture::Rgba(target);
        }
    }
}
