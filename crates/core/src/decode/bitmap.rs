//! The formats that hold pixels.

use std::io::Cursor;
use std::sync::Arc;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, ImageResult};

use crate::assets::Content;
use crate::{Error, Pixels, limits};

#[cfg(feature = "png")]
pub(super) fn png(bytes: &[u8]) -> Result<Content, Error> {
    // The default limits bound compressed metadata, such as a colour profile.
    read(image::codecs::png::PngDecoder::with_limits(Cursor::new(bytes), Default::default()))
}

#[cfg(feature = "jpeg")]
pub(super) fn jpeg(bytes: &[u8], warnings: &super::Warnings) -> Result<Content, Error> {
    use zune_jpeg::zune_core::options::DecoderOptions;
    const END_MARKER: [u8; 2] = [0xff, 0xd9];

    let content = read(image::codecs::jpeg::JpegDecoder::new(Cursor::new(bytes)))?;
    // `image` decodes leniently. Cameras append data of their own, so an odd ending alone proves nothing.
    if !bytes.ends_with(&END_MARKER) {
        let strict = DecoderOptions::default().set_strict_mode(true);
        if zune_jpeg::JpegDecoder::new_with_options(Cursor::new(bytes), strict).decode().is_err() {
            warnings.add("the JPEG is cut short or damaged, so a part of it may be grey");
        }
    }
    Ok(content)
}

#[cfg(feature = "gif")]
pub(super) fn gif(bytes: &[u8]) -> Result<Content, Error> {
    let mut decoder = image::codecs::gif::GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    limits::check_size(width, height)?;
    // A frame states a size of its own, which may be far past the picture's.
    decoder.set_limits(Default::default()).map_err(damaged)?;
    read(Ok(decoder))
}

#[cfg(feature = "bmp")]
pub(super) fn bmp(bytes: &[u8]) -> Result<Content, Error> {
    read(image::codecs::bmp::BmpDecoder::new(Cursor::new(bytes)))
}

#[cfg(feature = "webp")]
pub(super) fn webp(bytes: &[u8]) -> Result<Content, Error> {
    read(image::codecs::webp::WebPDecoder::new(Cursor::new(bytes)))
}

pub(super) fn stated_size(bytes: &[u8]) -> Option<(u32, u32)> {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_dimensions().ok()
}

/// Takes a decoder that has read no more than the header.
fn read(decoder: ImageResult<impl ImageDecoder>) -> Result<Content, Error> {
    let mut decoder = decoder.map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    limits::check_size(width, height)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    let pixels = Pixels::from_rgba(image.width(), image.height(), image.into_rgba8().into_raw())?;
    Ok(Content::Pixels(Arc::new(pixels)))
}

fn damaged(why: ImageError) -> Error {
    Error::Image(match why {
        ImageError::IoError(_) => "the file is cut short".to_owned(),
        other => other.to_string().trim_end().to_owned(),
    })
}

#[cfg(feature = "png")]
impl Pixels {
    /// An RGBA PNG file, with straight alpha. [`Pixels::decode`] undoes this exactly.
    ///
    /// It fails only if there are no pixels, which a PNG cannot express.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        use image::ImageEncoder;
        use image::codecs::png::{CompressionType, FilterType, PngEncoder};

        let (width, height, mut png) = (self.width(), self.height(), Vec::new());
        if width == 0 || height == 0 {
            return Err(Error::Image(format!("a PNG cannot be {width}x{height} pixels")));
        }
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive)
            .write_image(&self.to_rgba(), width, height, image::ExtendedColorType::Rgba8)
            .map_err(damaged)?;
        Ok(png)
    }

    /// Writes a PNG file, whole or not at all.
    pub fn save_png(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        crate::file::save(path.as_ref(), &self.to_png()?)
    }
}
