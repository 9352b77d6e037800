//! Texts and their spans.

use prebake_core::inspect::Feature;
use prebake_core::{DrawList, Font, Paragraph, Point, ShapeRef, TextStyle};

use super::Assets;
use super::commands::set;
use crate::fault::{Checked, Fault, Within};
use crate::schema::{Features, FontNames, Span, Text};
use crate::spelling::quoted;

pub fn record<'l>(
    it: &Text,
    at: Point,
    list: &'l mut DrawList,
    assets: &mut Assets,
) -> Checked<ShapeRef<'l>> {
    let style = set!(TextStyle::new(&font(&it.font, assets)?.unwrap_or_else(Font::builtin), it.size.0),
        weight: it.weight.map(|weight| weight.0), align: it.align, baseline: it.baseline,
        line_height: it.line_height.map(|ems| ems.0), max_width: it.max_width.map(|width| width.0),
        max_lines: it.max_lines.map(|lines| lines.0), letter_spacing: it.letter_spacing.map(|it| it.0));
    let style = features(&it.features)?
        .into_iter()
        .fold(style, |style, (tag, value)| style.feature(tag, value));
    let Some(spans) = &it.spans else { return Ok(list.text(&it.text, at, &style)) };
    let mut paragraph = Paragraph::new(&style);
    if !it.text.is_empty() {
        paragraph.push(&it.text);
    }
    for (index, span) in spans.iter().enumerate() {
        add_span(span, &mut paragraph, assets).within(index).within("spans")?;
    }
    Ok(list.paragraph(&paragraph, at))
}

fn add_span(it: &Span, paragraph: &mut Paragraph, assets: &mut Assets) -> Checked<()> {
    let font = font(&it.font, assets)?;
    let span = set!(paragraph.push(&it.text),
        font: font.as_ref(), size: it.size.map(|size| size.0), weight: it.weight.map(|weight| weight.0),
        color: it.color.map(Into::into), letter_spacing: it.letter_spacing.map(|it| it.0));
    features(&it.features)?.into_iter().fold(span, |span, (tag, value)| span.feature(tag, value));
    Ok(())
}

fn font(names: &Option<FontNames>, assets: &mut Assets) -> Checked<Option<Font>> {
    names.as_ref().map(|names| assets.font(names)).transpose().within("font")
}

fn features(all: &Option<Features>) -> Checked<Vec<Feature>> {
    let feature = |(name, value): (&String, &crate::schema::Whole)| {
        let bytes: Option<Vec<u8>> = name.chars().map(|letter| letter.try_into().ok()).collect();
        let why =
            || Fault::new(format!("{} is not an OpenType tag, which has 4 letters", quoted(name)));
        Ok((bytes.and_then(|bytes| bytes.try_into().ok()).ok_or_else(why)?, value.0))
    };
    all.iter().flatten().map(feature).collect::<Checked<_>>().within("features")
}
