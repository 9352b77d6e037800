//! Image files. The type comes from the bytes, and each format is a feature.

#[cfg(feature = "bitmaps")]
mod bitmap;
#[cfg(feature = "svg")]
mod svg;
mod warnings;

use std::path::Path;

use crate::assets::Content;
use crate::{Error, Font, Image, Pixels, Rect, file, limits};
use warnings::Warnings;

impl Image {
    /// Reads a PNG, JPEG, WebP, GIF, BMP or SVG file from its bytes. Each needs the feature of its name.
    ///
    /// Values are taken as sRGB, whatever gamma or profile the file embeds. An SVG is rasterised
    /// at the size shown, and can pull in no other file or address. If a part of the file cannot be
    /// drawn, [`warnings`](Self::warnings) names it.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode_with_fonts(bytes, &[])
    }

    /// The same, with fonts for the text of an SVG. They are chosen by the family names in their files,
    /// and the built-in font stands in for any other family.
    pub fn decode_with_fonts(bytes: &[u8], fonts: &[Font]) -> Result<Self, Error> {
        let warnings = Warnings::default();
        let content = decode(bytes, fonts, &warnings)?;
        Ok(Self::with_warnings(content, warnings.into_messages()))
    }

    /// The size that a bitmap file states, either way round, without decoding its pixels.
    #[doc(hidden)]
    pub fn stated_size(bytes: &[u8]) -> Option<(u32, u32)> {
        match Format::of(bytes)? {
            #[cfg(feature = "bitmaps")]
            format if format != Format::Svg => bitmap::stated_size(bytes),
            _ => None,
        }
    }

    /// Reads an image file, as [`Image::decode`] does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        file::open(path.as_ref(), |bytes| Self::decode(&bytes))
    }
}

impl Pixels {
    /// Reads a file as [`Image::decode`] does, but keeps no warnings. An SVG is rasterised at its natural size.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let pixels = match decode(bytes, &[], &Warnings::default())? {
            Content::Pixels(pixels) => Some(std::sync::Arc::unwrap_or_clone(pixels)),
            Content::Vector(art) => {
                let (width, height) = art.size();
                limits::check_size(width, height)?;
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

#[allow(unused_variables, reason = "only some formats need fonts, or warn")]
fn decode(bytes: &[u8], fonts: &[Font], warnings: &Warnings) -> Result<Content, Error> {
    file::check_length(bytes.len() as u64)?;
    let why = match Format::of(bytes) {
        #[cfg(feature = "png")]
        Some(Format::Png) => return bitmap::png(bytes),
        #[cfg(feature = "jpeg")]
        Some(Format::Jpeg) => return bitmap::jpeg(bytes, warnings),
        #[cfg(feature = "webp")]
        Some(Format::Webp) => return bitmap::webp(bytes),
        #[cfg(feature = "gif")]
        Some(Format::Gif) => return bitmap::gif(bytes),
        #[cfg(feature = "bmp")]
        Some(Format::Bmp) => return bitmap::bmp(bytes),
        #[cfg(feature = "svg")]
        Some(Format::Svg) => return svg::parse(bytes, fonts, warnings),
        #[allow(unreachable_patterns, reason = "with every feature on")]
        Some(format) => {
            let feature = format!("{format:?}").to_ascii_lowercase();
            let name = feature.to_ascii_uppercase();
            format!("it is {name}, and prebake was built without its `{feature}` feature")
        }
        None if bytes.is_empty() => "the file is empty".to_owned(),
        None => "it is not a PNG, JPEG, WebP, GIF, BMP or SVG file".to_owned(),
    };
    Err(Error::Image(why))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Png,
    Jpeg,
    Webp,
    Gif,
    Bmp,
    Svg,
}

impl Format {
    fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::Webp),
            [b'G', b'I', b'F', b'8', ..] => Some(Self::Gif),
            [b'B', b'M', ..] => Some(Self::Bmp),
            _ => {
                // Markup in another encoding is left to the SVG reader, which says so.
                let is_markup = |text: &str| text.trim_start().starts_with('<');
                let is_svg = match file::text(bytes) {
                    Ok(text) => is_markup(&text) && text.contains("svg"),
                    Err(start) => is_markup(&start),
                };
                is_svg.then_some(Self::Svg)
            }
        }
    }
}
