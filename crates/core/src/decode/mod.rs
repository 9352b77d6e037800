//! Image files. The type comes from the bytes, and each format is a feature.

#[cfg(any(feature = "png", feature = "jpeg", feature = "webp"))]
mod bitmap;
#[cfg(feature = "svg")]
mod svg;

use std::path::Path;

use crate::assets::Content;
use crate::{Error, Image, Pixels, Rect, file};

impl Image {
    /// Reads a PNG, JPEG, WebP or SVG file from its bytes. Each needs the feature of its name.
    ///
    /// Values are taken as sRGB, whatever gamma or profile the file embeds. An SVG is rasterised
    /// at the size shown, and can pull in no other file or address.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        decode(bytes).map(Self::from)
    }

    /// The size that a bitmap file states, either way round, without decoding its pixels.
    #[doc(hidden)]
    pub fn stated_size(bytes: &[u8]) -> Option<(u32, u32)> {
        match Format::of(bytes)? {
            #[cfg(any(feature = "png", feature = "jpeg", feature = "webp"))]
            Format::Png | Format::Jpeg | Format::Webp => bitmap::stated_size(bytes),
            _ => None,
        }
    }

    /// Reads an image file, as [`Image::decode`] does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        file::open(path.as_ref(), |bytes| Self::decode(&bytes))
    }
}

impl Pixels {
    /// Reads a file as [`Image::decode`] does. An SVG is rasterised at its natural size.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let pixels = match decode(bytes)? {
            Content::Pixels(pixels) => Some(std::sync::Arc::unwrap_or_clone(pixels)),
            Content::Vector(art) => {
                let (width, height) = art.size();
                art.rasterize(Rect::new(0.0, 0.0, width as f32, height as f32), width, height)
            }
            _ => None,
        };
        pixels.ok_or_else(|| Error::Image("it cannot be rasterised".to_owned()))
    }

    /// Reads an image file, as [`Pixels::decode`] does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        file::open(path.as_ref(), |bytes| Self::decode(&bytes))
    }
}

fn decode(bytes: &[u8]) -> Result<Content, Error> {
    file::check_length(bytes.len() as u64)?;
    let why = match Format::of(bytes) {
        #[cfg(feature = "png")]
        Some(Format::Png) => return bitmap::png(bytes),
        #[cfg(feature = "jpeg")]
        Some(Format::Jpeg) => return bitmap::jpeg(bytes),
        #[cfg(feature = "webp")]
        Some(Format::Webp) => return bitmap::webp(bytes),
        #[cfg(feature = "svg")]
        Some(Format::Svg) => return svg::parse(bytes),
        #[allow(unreachable_patterns, reason = "with every feature on")]
        Some(format) => {
            let feature = format!("{format:?}").to_lowercase();
            let name = feature.to_uppercase();
            format!("it is {name}, and prebake was built without its `{feature}` feature")
        }
        None if bytes.is_empty() => "the file is empty".to_owned(),
        None => "it is not a PNG, JPEG, WebP or SVG file".to_owned(),
    };
    Err(Error::Image(why))
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Png,
    Jpeg,
    Webp,
    Svg,
}

impl Format {
    fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::Webp),
            _ => {
                let text = file::text(bytes).ok()?;
                (text.trim_start().starts_with('<') && text.contains("svg")).then_some(Self::Svg)
            }
        }
    }
}
