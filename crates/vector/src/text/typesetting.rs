//! All that goes into a layout.

use std::sync::Arc;

use super::{Align, Baseline, Font};
use prebake_ops::Color;
use prebake_ops::digest::Digest;

/// An OpenType feature's tag, and its value.
pub type Feature = ([u8; 4], u32);

/// OpenType features, with one value for each tag. Cloning them allocates nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Features(Option<Arc<[Feature]>>);

impl Features {
    /// In order of tag.
    pub fn all(&self) -> &[Feature] {
        self.0.as_deref().unwrap_or_default()
    }

    pub(super) fn set(&mut self, feature: Feature) {
        let others = self.all().iter().copied().filter(|(tag, _)| *tag != feature.0);
        let mut all: Vec<_> = others.chain([feature]).collect();
        all.sort_unstable();
        self.0 = Some(all.into());
    }

    fn add_to(&self, digest: Digest) -> Digest {
        self.all()
            .iter()
            .fold(digest, |digest, (tag, value)| digest.bytes(tag).word((*value).into()))
    }
}

/// Everything but the font and the size that decides where glyphs go.
#[derive(Clone, Debug, PartialEq)]
pub struct Typesetting {
    /// From 1 to 1000, for fonts with a weight axis.
    pub weight: f32,
    /// Which part of each line sits at the text's x.
    pub align: Align,
    /// Which height sits at the text's y.
    pub baseline: Baseline,
    /// The distance between baselines in ems, or the font's own.
    pub line_height: Option<f32>,
    /// The width to wrap at, in the units of the size.
    pub max_width: Option<f32>,
    /// 0 for no limit.
    pub max_lines: u32,
    /// In the units of the size.
    pub letter_spacing: f32,
    /// Those that differ from the font's defaults.
    pub features: Features,
}

impl Typesetting {
    /// The weight of text that sets none.
    pub const NORMAL_WEIGHT: f32 = 400.0;
}

impl Default for Typesetting {
    fn default() -> Self {
        let (align, baseline, line_height, max_width, max_lines, letter_spacing, features) =
            Default::default();
        let weight = Self::NORMAL_WEIGHT;
        Self {
            weight,
            align,
            baseline,
            line_height,
            max_width,
            max_lines,
            letter_spacing,
            features,
        }
    }
}

/// How a part of a text differs from the whole. `F` stands for a font.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is as the whole text's")]
pub struct SpanStyle<F = Font> {
    /// The byte after its last. It starts where the one before it ends.
    pub end: usize,
    pub font: Option<F>,
    pub size: Option<f32>,
    pub weight: Option<f32>,
    pub color: Option<Color>,
    pub letter_spacing: Option<f32>,
    pub features: Features,
}

impl<F> SpanStyle<F> {
    /// One that does not differ.
    pub fn plain(end: usize) -> Self {
        let (font, size, weight, color, letter_spacing, features) = Default::default();
        Self { end, font, size, weight, color, letter_spacing, features }
    }

    /// The same, with something else for its font.
    pub fn with_font<G>(&self, font: impl FnOnce(&F) -> G) -> SpanStyle<G> {
        let Self { end, size, weight, color, letter_spacing, .. } = *self;
        let (font, features) = (self.font.as_ref().map(font), self.features.clone());
        SpanStyle { end, font, size, weight, color, letter_spacing, features }
    }
}

/// A string, and how it is to be set in some font.
#[derive(Clone, Copy, Debug)]
pub struct StyledText<'a> {
    /// The string.
    pub text: &'a str,
    /// The em.
    pub size: f32,
    /// Where the glyphs go.
    pub typesetting: &'a Typesetting,
    /// None, or some that cover it all.
    pub spans: &'a [SpanStyle],
}

impl StyledText<'_> {
    /// Lengths count in ems, so that one layout serves every size.
    pub(super) fn digest(&self) -> Digest {
        let Typesetting { weight, align, baseline, line_height, max_width, max_lines, .. } =
            *self.typesetting;
        let number = |value: Option<f32>| value.unwrap_or(f32::INFINITY);
        let ems = |length: Option<f32>| number(length.map(|length| length / self.size));
        let whole = Digest::default()
            .pair(weight, number(line_height))
            .ints((align as i32) << 8 | baseline as i32, max_lines as i32)
            .pair(ems(max_width), ems(Some(self.typesetting.letter_spacing)));
        let with_spans =
            self.spans.iter().fold(self.typesetting.features.add_to(whole), |all, span| {
                let all = span.font.as_ref().map_or(all, |font| all.with(font.identity()));
                span.features
                    .add_to(all)
                    .ints(span.end as i32, span.color.is_some().into())
                    .floats(&[ems(span.size), number(span.weight), ems(span.letter_spacing)])
            });
        with_spans.bytes(self.text.as_bytes())
    }
}
