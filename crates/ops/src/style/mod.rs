//! How a shape is coloured, stroked and combined with what lies behind it.

mod color;
mod compositing;
mod gradient;
mod stroke;

pub use color::Color;
pub use compositing::{BlendOp, Recolor, Sampling};
pub use gradient::{GradientShape, Stop};
pub use stroke::{Cap, FillRule, Join, Stroke};
