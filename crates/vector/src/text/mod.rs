//! Fonts, and text laid out as outlines. No backend draws text its own way, so it is the same on all.

mod font;
mod layout;
#[cfg_attr(not(feature = "text"), path = "no_shaping.rs")]
mod shaping;
mod style;

pub use font::Font;
pub(crate) use layout::Glyph;
pub use layout::{Layout, TextMetrics, Typesetting};
pub use shaping::Face;
pub use style::{Align, Baseline, TextStyle};
