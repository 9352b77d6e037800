use std::fmt;

use crate::backend::SharedBytes;
use crate::{Error, limits};

/// RGBA pixels in memory: premultiplied sRGB, 8 bits a channel, in rows from the top.
///
/// See the example on [`Renderer`](crate::Renderer).
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels {
    width: u32,
    height: u32,
    bytes: Vec<u8>,
}

impl Pixels {
    /// Takes RGBA bytes with straight alpha, as in a PNG or an `ImageData`.
    pub fn from_rgba(width: u32, height: u32, bytes: Vec<u8>) -> Result<Self, Error> {
        Self::convert(width, height, bytes, |value, alpha| {
            ((u16::from(value) * u16::from(alpha) + 127) / 255) as u8
        })
    }

    /// Takes RGBA bytes whose colours are multiplied by alpha. A colour above its alpha is lowered.
    pub fn from_premultiplied(width: u32, height: u32, bytes: Vec<u8>) -> Result<Self, Error> {
        Self::convert(width, height, bytes, u8::min)
    }

    fn convert(
        width: u32,
        height: u32,
        mut bytes: Vec<u8>,
        channel: impl Fn(u8, u8) -> u8,
    ) -> Result<Self, Error> {
        limits::check_size(width, height)?;
        let (needed, given) = (width as usize * height as usize * 4, bytes.len());
        if needed != given {
            let why = format!("{width}x{height} RGBA pixels take {needed} bytes, not {given}");
            return Err(Error::Image(why));
        }
        for pixel in bytes.as_chunks_mut().0 {
            let [r, g, b, a] = *pixel;
            *pixel = [channel(r, a), channel(g, a), channel(b, a), a];
        }
        Ok(Self { width, height, bytes })
    }

    /// For a size that is within the limits, and a function that gives premultiplied pixels.
    #[cfg(feature = "compare")]
    pub(crate) fn from_fn(
        (width, height): (u32, u32),
        pixel: impl Fn(u32, u32) -> [u8; 4],
    ) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, bytes: places.flat_map(|(x, y)| pixel(x, y)).collect() }
    }

    /// The width.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The premultiplied bytes.
    pub fn premultiplied(&self) -> &[u8] {
        &self.bytes
    }

    /// One premultiplied pixel, if it is inside.
    pub fn get(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        let inside = x < self.width && y < self.height;
        inside.then(|| self.bytes.as_chunks().0[(y * self.width + x) as usize])
    }

    /// RGBA bytes with straight alpha. [`Pixels::from_rgba`] undoes this exactly.
    pub fn to_rgba(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.bytes.len()];
        prebake_raster::unpremultiply(&self.bytes, &mut bytes);
        bytes
    }
}

#[doc(hidden)]
impl SharedBytes for Pixels {
    fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Pixels({}x{})", self.width, self.height)
    }
}
