//! Glyphs that bring their own colours, as emoji do: layers of paths, or a bitmap.

use std::any::Any;
use std::sync::{Mutex, PoisonError};

use prebake_ops::{BlendOp, Color, GradientShape, Path, Rect, Transform};

/// What a glyph draws, in ems with y down.
#[derive(Debug)]
pub struct ColorGlyph {
    /// From back to front.
    pub art: Vec<Art>,
    /// The box around it.
    pub bounds: kurbo::Rect,
    /// Whether any of it is in the colour of the text around it.
    pub(super) uses_foreground: bool,
    /// What a higher floor has made of it, and for which such colour.
    pub(super) made: Mutex<Option<(Color, Box<dyn Any + Send + Sync>)>>,
}

/// One part of a [`ColorGlyph`].
#[derive(Debug)]
pub enum Art {
    /// A path and its paint, both under a transform.
    Fill(Path, Transform, Shading),
    /// Parts that are kept inside a path.
    Clip(Path, Vec<Art>),
    /// Parts that are blended as one image.
    Layer(BlendOp, Vec<Art>),
    /// Parts whose alpha multiplies all that is behind them in their layer.
    Mask(Vec<Art>),
    /// A PNG file, stretched over a rectangle.
    Png(Rect, Vec<u8>),
    /// The same for premultiplied RGBA bytes, with their width and height.
    Pixels(Rect, (u32, u32), Vec<u8>),
}

/// What a path is filled with.
#[derive(Debug)]
pub enum Shading {
    /// One colour.
    Solid(PaletteColor),
    /// A gradient, and the offset of each colour.
    Gradient(GradientShape, Vec<(f32, PaletteColor)>),
}

/// A colour of the font's own or else the text's, and what its alpha is multiplied by.
#[derive(Clone, Copy, Debug)]
pub struct PaletteColor(pub Option<Color>, pub f32);

impl PaletteColor {
    /// The colour, in a text of the colour `foreground`.
    pub fn given(self, foreground: Color) -> Color {
        let color = self.0.unwrap_or(foreground);
        color.with_alpha(color.a * self.1)
    }
}

impl ColorGlyph {
    /// What `make` makes of it in a text of the colour `foreground`. That is kept for the next call.
    pub fn made<T: Any + Clone + Send + Sync>(
        &self,
        foreground: Color,
        make: impl FnOnce() -> T,
    ) -> T {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let fitting =
            made.as_ref().filter(|(color, _)| !self.uses_foreground || *color == foreground);
        fitting.and_then(|(_, it)| it.downcast_ref().cloned()).unwrap_or_else(|| {
            let new = make();
            *made = Some((foreground, Box::new(new.clone())));
            new
        })
    }
}
