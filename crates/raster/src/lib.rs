//! Exact-area coverage and SIMD pixel kernels.

mod convert;
mod grid;
mod texel_map;

pub use convert::unpremultiply;
pub use grid::{PixelPoint, PixelRect};
pub use texel_map::TexelMap;

/// The least radius at which `clamp(radius + 0.5 - distance)` is within 12 levels of the true area.
pub const SMALLEST_CIRCLE: f32 = 2.5;
