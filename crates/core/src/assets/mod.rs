//! Images and surfaces: handles that belong to no renderer.

mod conversions;
mod image;
mod pixels;
mod surface;

pub use image::{Content, HostImage, Image, VectorImage, Version};
pub use pixels::Pixels;
pub use surface::Surface;
