//! From outlines to coverage, for [prebake](https://docs.rs/prebake), which is the crate to depend on.
//!
//! ```text
//! text ──┐
//! shapes ┼─> path ─> stroke ─> coverage ─> mask
//! ```
//!
//! This crate serves prebake's own, and changes with them.

mod coverage;
pub mod mask;
pub mod shapes;
mod stroke;
pub mod text;

pub use coverage::{Coverage, Strip};
pub use stroke::{Pen, Stroker};
