//! How a shape is coloured, stroked and combined with what lies behind it.

mod color;
mod compositing;
mod paint;
mod stroke;

pub use color::Color;
pub use compositing::{Blend, Sampling, Snap};
pub(crate) use paint::PaintKind;
pub use paint::{Gradient, GradientShape, Paint, Pattern, Stop};
pub use prebake_raster::Recolor;
pub use stroke::{Cap, FillRule, Join, Stroke};
