//! Canvases and their contexts, with nothing of plans in them.

mod loss;
mod painter;
mod sheet;
mod snapshot;
mod strings;

pub use loss::LossWatch;
pub use painter::{IDENTITY, Kept, Matrix, Painter};
pub use sheet::{Sheet, SheetPool};
pub use snapshot::{OwnedBitmap, Snapshot, Snapshotter};
pub use strings::{Keyword, css_color};

use prebake_core::backend::PixelRect;
use prebake_core::{Error, Pixels};
use wasm_bindgen::Clamped;

use crate::js;

/// Pixels are put in bands of this many bytes, so that a large image needs no second copy of itself.
const BAND_BYTES: usize = 1 << 18;

/// The 2D context of a canvas.
pub fn context_of(canvas: &js::Canvas) -> Result<js::Context, Error> {
    context_in(canvas, false)
}

/// The same, kept off the GPU if it is to be `in_software`.
pub fn context_in(canvas: &js::Canvas, in_software: bool) -> Result<js::Context, Error> {
    let options = js::ContextOptions::new();
    // Unless this is said outright, Chrome takes a canvas off the GPU once it has been read twice.
    options.set_will_read_frequently(in_software);
    // The npm package's `install` plans every other context on the page.
    options.set_prebake(true);
    canvas.get_context("2d", &options).map_err(js::unavailable)?.ok_or_else(|| {
        Error::Unavailable("the canvas has a context of another kind, or there is no memory".into())
    })
}

/// Sets a canvas's size, which clears its pixels and its context's state.
pub fn resize(canvas: &js::Canvas, width: u32, height: u32) -> Result<(), Error> {
    canvas.set_width(width).and_then(|()| canvas.set_height(height)).map_err(js::refused)
}

/// Replaces `area` with premultiplied pixels, by way of `buffer`. The context's clip has no say.
pub fn put(
    context: &js::Context,
    area: PixelRect,
    pixels: &[u8],
    buffer: &mut Vec<u8>,
) -> Result<(), Error> {
    let row_bytes = area.width().max(1) as usize * 4;
    let rows = (BAND_BYTES / row_bytes).max(1);
    for (band, y) in pixels.chunks(rows * row_bytes).zip((area.y0..).step_by(rows)) {
        buffer.resize(buffer.len().max(band.len()), 0);
        let buffer = &mut buffer[..band.len()];
        prebake_raster::unpremultiply(band, buffer);
        js::ImageData::new(Clamped(buffer), area.width())
            .and_then(|data| context.put_image_data(&data, area.x0, y))
            .map_err(|_| Error::OutOfMemory { width: area.width(), height: area.height() })?;
    }
    Ok(())
}

/// Reads a canvas of this size.
pub fn read(context: &js::Context, width: u32, height: u32) -> Result<Pixels, Error> {
    let rgba = match width.min(height) {
        0 => Vec::new(),
        _ => context.get_image_data(0, 0, width, height).map_err(js::refused)?.data().0,
    };
    Pixels::from_rgba(width, height, rgba)
}
