//! From outlines to edges and masks, for [prebake](https://docs.rs/prebake), which is the crate to
//! depend on.
//!
//! ```text
//! text ──┐                       ┌─> the plan, for an executor to fill
//! shapes ┼─> stroke ─> flatten ─> edges
//! paths ─┘                       └─> mask
//! ```
//!
//! This crate serves prebake's own, and changes with them.

mod flatten;
pub mod mask;
mod shape;
pub mod shapes;
mod stroke;
pub mod text;

pub use shape::{Element, Form, Shape, Style, Tracer};
pub use stroke::Pen;
