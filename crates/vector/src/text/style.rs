use super::{Font, TextMetrics, Typesetting};
use prebake_ops::Color;

/// Which part of each line sits at the text's x.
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
        let (align, baseline) = Default::default();
        let typesetting =
            Typesetting { weight: Typesetting::NORMAL_WEIGHT, align, baseline, line_height: None };
        Self { font: font.clone(), size, color: Color::BLACK, typesetting }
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

    /// Its font, size, colour and typesetting.
    #[doc(hidden)]
    #[inline]
    pub fn parts(&self) -> (&Font, f32, Color, &Typesetting) {
        (&self.font, self.size, self.color, &self.typesetting)
    }

    /// Measures `text`, unless the font is pending or the text is past the length limit. The
    /// layout is kept for drawing.
    pub fn measure(&self, text: &str) -> Option<TextMetrics> {
        Some(self.font.lay_out(text, &self.typesetting)?.metrics.scaled(self.size))
    }
}
