//! Drawing on the CPU, for [prebake](https://docs.rs/prebake): SIMD kernels that draw on a [`Canvas`],
//! and the [`Executor`] that runs a plan with them.
//!
//! Every kernel gives the same bytes on every instruction set, and for a pixel whatever part of
//! the shape is drawn with it. This crate serves prebake's own, and changes with them.

mod convert;
mod coverage;
mod executor;
mod kernels;
pub mod threads;

pub use convert::{halve, unpremultiply};
pub use coverage::{Cells, Strip};
pub use executor::{Executor, Rows, fill_edges};
pub use kernels::{Canvas, Gradient, Isa, Placement, Ramp, Sampler, Texels, convolved};
