//! The ground floor of [prebake](https://docs.rs/prebake), which is the crate to depend on: geometry,
//! colour, and the [`seam`] at which a backend is handed its work.
//!
//! This crate serves prebake's own, and changes with them. `prebake` exports some of these types, so
//! the methods that only its crates need are hidden from the docs.

mod conversions;
pub mod digest;
mod error;
pub mod file;
pub mod gaussian;
mod geometry;
pub mod limits;
pub mod seam;
mod span;
mod style;

#[cfg(feature = "tiny-skia")]
pub use conversions::tiny_skia_path;
pub use error::Error;
pub use geometry::{Path, PixelPoint, PixelRect, Point, Rect, Segment, Transform, stretches};
pub use span::Span;
pub use style::{
    BlendOp, Cap, Color, FillRule, GradientShape, Join, Recolor, Sampling, Stop, Stroke,
};
