//! Fonts, and text laid out as outlines. Core rasterises those itself, so that text is the same
//! on every backend.

mod font;
mod layout;
#[cfg_attr(not(feature = "text"), path = "no_shaping.rs")]
mod shaping;
mod style;

pub use font::Font;
pub(crate) use layout::{Glyph, Layout};
pub use layout::{TextMetrics, Typesetting};
#[cfg(feature = "scene")]
pub(crate) use shaping::Face;
pub use style::{Align, Baseline, TextStyle};
