//! Fonts, and text laid out as outlines. No backend draws text its own way, so it is the same on all.

pub mod color;
mod font;
mod layout;
mod paragraph;
#[cfg_attr(not(feature = "text"), path = "no_shaping.rs")]
mod shaping;
mod style;
mod typesetting;

pub use font::Font;
pub(crate) use layout::Glyph;
pub use layout::{GlyphSet, Layout, PlacedColorGlyph, TextMetrics};
pub use paragraph::{Paragraph, SpanRef};
pub use shaping::Face;
pub use style::{Align, Baseline, TextStyle};
pub use typesetting::{Feature, Features, SpanStyle, StyledText, Typesetting};
