//! Texts and their spans.

use prebake_core::inspect::{self, SpanStyle, Tables, Typesetting};

use super::{Assets, changed, unless};
use crate::schema::{BUILTIN_FONT, Features, FontNames, Number, Span, Text, Whole};

/// The text at `index`, with no place or paint yet.
pub fn encode(index: u32, tables: &Tables, assets: &mut Assets) -> Text {
    let ((text, string), mut start) = (tables.text(index), 0);
    let Typesetting {
        weight,
        align,
        baseline,
        line_height,
        max_width,
        max_lines,
        letter_spacing,
        ref features,
    } = text.typesetting;
    let whole_font = assets.font(tables.font(text.font));
    let span = |style: &SpanStyle<u32>| {
        let SpanStyle { end, font, size, weight, color, letter_spacing, ref features } = *style;
        let builtin = || FontNames(vec![BUILTIN_FONT.to_owned()]);
        Span {
            text: string[std::mem::replace(&mut start, end)..end].to_owned(),
            font: font.map(|font| assets.font(tables.font(font)).unwrap_or_else(builtin)),
            size: size.map(Number),
            weight: weight.map(Number),
            color: color.map(Into::into),
            letter_spacing: letter_spacing.map(Number),
            features: features_of(features),
        }
    };
    let spans: Vec<_> = tables.spans(text).iter().map(span).collect();
    Text {
        text: if spans.is_empty() { string.to_owned() } else { String::new() },
        font: whole_font,
        size: Number(text.size),
        weight: unless(weight, Typesetting::NORMAL_WEIGHT).map(Number),
        align: changed(align),
        baseline: changed(baseline),
        line_height: line_height.map(Number),
        max_width: max_width.map(Number),
        max_lines: changed(max_lines).map(Whole),
        letter_spacing: changed(letter_spacing).map(Number),
        features: features_of(features),
        spans: (!spans.is_empty()).then_some(spans),
        ..Text::default()
    }
}

fn features_of(features: &inspect::Features) -> Option<Features> {
    let entry =
        |&(tag, value): &inspect::Feature| (tag.map(char::from).iter().collect(), Whole(value));
    changed(features.all()).map(|all| all.iter().map(entry).collect())
}
