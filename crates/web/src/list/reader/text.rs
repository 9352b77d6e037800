//! A text's style and its spans, as `list/text.ts` writes them. NaN stands for what is not given.

use prebake_core::inspect::Feature;
use prebake_core::{Error, Font, Paragraph, TextStyle};
use prebake_tape::{ALIGNS, BASELINES};

use super::{Asset, Fill, Reader};
use crate::tape;

/// What a whole text and a span both have.
struct Lettering {
    font: Option<Font>,
    size: f32,
    weight: f32,
    spacing: f32,
    features: Vec<Feature>,
}

/// `value` once `set` has been called with `number`, if that is given.
fn given<T>(value: T, number: f32, set: fn(T, f32) -> T) -> T {
    if number.is_nan() { value } else { set(value, number) }
}

impl Reader<'_> {
    /// Reads a tape that is one text, with no place or paint.
    pub fn paragraph(mut self) -> Result<Paragraph, Error> {
        let paragraph = self.text_style().and_then(|style| {
            let count = self.tape.number()?;
            let mut paragraph = self.spans(&style, count as usize)?;
            if count < 0.0 {
                paragraph.push(self.string()?);
            }
            Some(paragraph)
        });
        paragraph
            .ok_or_else(|| self.error.unwrap_or(Error::Option("a font must be a font file".into())))
    }

    pub(super) fn text_style(&mut self) -> Option<TextStyle> {
        let Lettering { font, size, weight, spacing, features } = self.lettering()?;
        let [align, baseline, line_height, max_width, max_lines] = self.numbers()?;
        let style = TextStyle::new(&font.unwrap_or_else(|| self.fonts.builtin()), size)
            .align(tape::word(ALIGNS, align.into())?)
            .baseline(tape::word(BASELINES, baseline.into())?)
            .max_lines(max_lines as u32);
        let style =
            given(given(style, weight, TextStyle::weight), spacing, TextStyle::letter_spacing);
        let style = given(
            given(style, line_height, TextStyle::line_height),
            max_width,
            TextStyle::max_width,
        );
        Some(features.into_iter().fold(style, |style, (tag, value)| style.feature(tag, value)))
    }

    pub(super) fn spans(&mut self, style: &TextStyle, count: usize) -> Option<Paragraph> {
        let mut paragraph = Paragraph::new(style);
        for _ in 0..count {
            let mut span = paragraph.push(self.string()?);
            let Lettering { font, size, weight, spacing, features } = self.lettering()?;
            if let Some(font) = font {
                span = span.font(&font);
            }
            if let Fill::Solid(color) = self.fill()? {
                span = span.color(color);
            }
            span = given(given(span, size, |it, size| it.size(size)), weight, |it, weight| {
                it.weight(weight)
            });
            span = given(span, spacing, |it, spacing| it.letter_spacing(spacing));
            features.into_iter().fold(span, |span, (tag, value)| span.feature(tag, value));
        }
        Some(paragraph)
    }

    fn lettering(&mut self) -> Option<Lettering> {
        let [size, weight, spacing, fonts, features] = self.numbers()?;
        let mut font = None;
        for _ in 0..fonts as usize {
            let next = match self.tape.number()? {
                ..0.0 => self.fonts.builtin(),
                index => match self.assets.get(index as usize)? {
                    Some(Asset::Font(font)) => font.clone(),
                    _ => self.fonts.builtin(),
                },
            };
            font = Some(font.map_or(next.clone(), |first| self.fonts.with_fallback(first, next)));
        }
        let feature =
            |_| Some((self.string()?.as_bytes().try_into().ok()?, self.tape.number()? as u32));
        let features = (0..features as usize).map(feature).collect::<Option<_>>()?;
        Some(Lettering { font, size, weight, spacing, features })
    }
}
