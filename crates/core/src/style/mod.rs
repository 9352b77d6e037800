//! The paints, blends and grids that a list can ask for. Resolving lowers them to those of a plan.

mod compositing;
mod paint;

pub use compositing::{Blend, Snap};
pub(crate) use paint::PaintKind;
pub use paint::{Gradient, Paint, Pattern};
pub use prebake_ops::{GradientShape, Recolor, Stop};
