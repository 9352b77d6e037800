//! How large things may be. Past a limit, prebake refuses before it takes the memory.

use crate::Error;

/// The longest side of an image, a surface or a target, in pixels. A device may allow less.
pub const MAX_SIDE: u32 = 16_384;
/// How deep groups, layers and clips may nest.
pub const MAX_NESTING: u32 = 64;
/// The commands in one list.
pub const MAX_COMMANDS: u32 = 1 << 22;
/// The path segments in one list, with those of its texts: about 20 for each glyph.
pub const MAX_SEGMENTS: u32 = 1 << 24;
/// The bytes of text in one draw.
pub const MAX_TEXT_BYTES: u32 = 1 << 16;
/// The width or height of an SVG in its own units, or of a browser's image.
pub const MAX_VECTOR_SIDE: u32 = 1 << 20;

/// The standard deviation of a blur or a shadow, in its layer's units and in device pixels.
pub const MAX_BLUR: u32 = 1024;
/// The bytes in an image, font or scene file.
pub const MAX_FILE_BYTES: u32 = 1 << 29;
/// The frames in a scene: over an hour at 60 a second.
pub const MAX_FRAMES: u32 = 1 << 18;
/// The pixels in all the images and surfaces of a scene file.
pub const MAX_SCENE_PIXELS: u32 = 1 << 29;

/// Refuses a size with a side past [`MAX_SIDE`].
#[doc(hidden)]
pub fn check_size(width: u32, height: u32) -> Result<(), Error> {
    Error::check("the width in pixels", width.into(), MAX_SIDE.into())?;
    Error::check("the height in pixels", height.into(), MAX_SIDE.into())
}
