use super::{Font, StyledText, TextMetrics, Typesetting};
use prebake_ops::Color;

/// Which part of each line sits at the text's x.
///
/// See the example on [`TextStyle`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// Which height of a text sits at its y.
///
/// See the example on [`TextStyle`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Baseline {
    /// The baseline of the first line.
    #[default]
    Alphabetic,
    /// The top of the first line.
    Top,
    /// Halfway between the top of the first line and the bottom of the last.
    Middle,
    /// The bottom of the last line.
    Bottom,
}

/// A font at a size, with a colour and a way of placing lines.
///
/// ```
/// # use prebake_vector::text::{Align, Baseline, Font, TextStyle};
/// let label = TextStyle::new(&Font::builtin(), 14.0).align(Align::Center).baseline(Baseline::Middle);
/// let metrics = label.measure("Save").unwrap();
/// assert!((25.0..40.0).contains(&metrics.width));
/// ```
#[derive(Clone, Debug)]
pub struct TextStyle {
    font: Font,
    size: f32,
    color: Color,
    typesetting: Typesetting,
}

impl TextStyle {
    /// Black text of normal weight, `size` to the em, that starts on its baseline.
    pub fn new(font: &Font, size: f32) -> Self {
        Self { font: font.clone(), size, color: Color::BLACK, typesetting: Typesetting::default() }
    }

    /// Sets the colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the weight of a variable font: 400 is normal and 700 bold.
    pub fn weight(mut self, weight: f32) -> Self {
        self.typesetting.weight = weight;
        self
    }

    /// Sets which part of each line sits at the text's x.
    pub fn align(mut self, align: Align) -> Self {
        self.typesetting.align = align;
        self
    }

    /// Sets which height of the text sits at its y.
    pub fn baseline(mut self, baseline: Baseline) -> Self {
        self.typesetting.baseline = baseline;
        self
    }

    /// Sets the distance between baselines, in ems. The default is the font's own.
    pub fn line_height(mut self, ems: f32) -> Self {
        self.typesetting.line_height = Some(ems);
        self
    }

    /// Wraps lines at this width, where Unicode allows. A word that is wider is broken between letters.
    pub fn max_width(mut self, width: f32) -> Self {
        self.typesetting.max_width = Some(width);
        self
    }

    /// Ends the text with an ellipsis if it needs more than so many lines. The default, 0, sets no limit.
    pub fn max_lines(mut self, lines: u32) -> Self {
        self.typesetting.max_lines = lines;
        self
    }

    /// Adds this much after each letter, in the units of the size. Letters then form no optional
    /// ligatures, and those of a script that joins them stay as they are.
    pub fn letter_spacing(mut self, spacing: f32) -> Self {
        self.typesetting.letter_spacing = spacing;
        self
    }

    /// Sets an OpenType feature: 1 is on and 0 off. A font that lacks it is drawn as usual.
    ///
    /// ```
    /// # use prebake_vector::text::{Font, TextStyle};
    /// let tabular = TextStyle::new(&Font::builtin(), 14.0).feature(*b"tnum", 1);
    /// assert_eq!(tabular.measure("111").unwrap().width, tabular.measure("808").unwrap().width);
    /// ```
    pub fn feature(mut self, tag: [u8; 4], value: u32) -> Self {
        self.typesetting.features.set((tag, value));
        self
    }

    /// Its font, size and colour.
    #[doc(hidden)]
    #[inline]
    pub fn parts(&self) -> (&Font, f32, Color) {
        (&self.font, self.size, self.color)
    }

    /// `text`, all in this style.
    #[doc(hidden)]
    #[inline]
    pub fn applied_to<'a>(&'a self, text: &'a str) -> StyledText<'a> {
        StyledText { text, size: self.size, typesetting: &self.typesetting, spans: &[] }
    }

    /// Measures `text`, unless the font is pending or the text is past the length limit. The
    /// layout is kept for drawing.
    pub fn measure(&self, text: &str) -> Option<TextMetrics> {
        Some(self.font.lay_out(&self.applied_to(text))?.metrics.scaled(self.size))
    }
}
