//! The pixel work that [prebake](https://docs.rs/prebake)'s backends share: exact-area
//! [`Coverage`] of paths, and SIMD kernels that draw on a [`Canvas`].
//!
//! Every kernel gives the same bytes on every instruction set, and for a pixel whatever part of
//! the shape is drawn with it. This crate serves prebake's own, and changes with them.

mod compositing;
mod convert;
mod coverage;
mod grid;
mod kernels;
mod texel_map;

pub use compositing::{BlendOp, Recolor};
pub use convert::{halve, unpremultiply};
pub use coverage::{Coverage, Run};
pub use grid::{PixelPoint, PixelRect};
pub use kernels::{Canvas, Isa, Placement, SMALLEST_CIRCLE, Sampler, Texels};
pub use texel_map::TexelMap;
