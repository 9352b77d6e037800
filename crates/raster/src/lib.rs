//! Drawing on the CPU, for [prebake](https://docs.rs/prebake): SIMD kernels that draw on a [`Canvas`],
//! and the [`Executor`] that runs a plan with them.
//!
//! Every kernel gives the same bytes on every instruction set, and for a pixel whatever part of
//! the shape is drawn with it. This crate serves prebake's own, and changes with them.

mod convert;
mod executor;
mod kernels;

pub use convert::{halve, unpremultiply};
pub use executor::{Executor, GradientShader, SHADED_TILE};
pub use kernels::{Canvas, Isa, Placement, Sampler, Texels};
