//! From a string to outlines: lines, then runs of one face, script and direction, then glyphs.

mod face;
mod glyph;
mod load;
mod overlaps;
mod runs;

use std::borrow::Cow;
use std::sync::Arc;

pub use face::Face;

use super::{Align, Baseline, Glyph, Layout, TextMetrics, Typesetting};
use prebake_ops::digest::Digest;
use prebake_ops::{Point, Rect};

/// Several times what the longest text takes in an ordinary font.
const MAX_SEGMENTS: usize = 1 << 23;

/// `None` if there is no face, or if its glyphs are absurdly intricate.
pub(super) fn lay_out(
    faces: &[Arc<Face>],
    text: &str,
    typesetting: &Typesetting,
) -> Option<Layout> {
    let Typesetting { weight, align, baseline, line_height } = *typesetting;
    let weight = if weight.is_nan() { Typesetting::NORMAL_WEIGHT } else { weight };
    let face::LineMetrics { ascent, descent, gap } = faces.first()?.line;
    let line_height = line_height.filter(|ems| ems.is_finite()).unwrap_or(ascent + descent + gap);

    let text = with_plain_breaks(text);
    let height = ascent + descent + line_height * text.matches('\n').count() as f32;
    let first_baseline = match baseline {
        Baseline::Alphabetic => 0.0,
        Baseline::Top => ascent,
        Baseline::Middle => ascent - height / 2.0,
        Baseline::Bottom => ascent - height,
    };

    let (mut glyphs, mut width) = (Vec::new(), 0.0_f32);
    for (row, line) in text.split('\n').enumerate() {
        let (first, mut advance) = (glyphs.len(), 0.0);
        for run in runs::split(line, faces) {
            advance = faces[run.face].shape(line, &run, weight, advance, &mut glyphs);
        }
        width = width.max(advance);
        let left = match align {
            Align::Left => 0.0,
            Align::Center => -advance / 2.0,
            Align::Right => -advance,
        };
        for Glyph { at, .. } in &mut glyphs[first..] {
            *at = Point::new(at.x + left, at.y + first_baseline + line_height * row as f32);
        }
    }

    let around = |each: fn(&Glyph) -> kurbo::Rect| {
        glyphs.iter().map(each).reduce(|all, next| all.union(next)).unwrap_or_default()
    };
    let hull = around(|glyph| glyph.outline.hull() + glyph.at.wide().to_vec2());
    let any_glyph = around(|glyph| glyph.outline.hull());
    let segment_count = glyphs.iter().map(|glyph| glyph.outline.segments().len()).sum();
    let digest = glyphs.iter().fold(Digest::of(b'T'), |digest, Glyph { outline, at }| {
        digest.with(outline.digest()).pair(at.x, at.y)
    });
    let metrics = TextMetrics { width, height, ascent, descent, ink: Rect::narrow(hull) };
    (segment_count <= MAX_SEGMENTS).then_some(Layout {
        glyphs,
        hull,
        any_glyph,
        digest,
        segment_count,
        metrics,
    })
}

/// Turns every kind of line break into `\n`, and tabs and other control characters into spaces.
fn with_plain_breaks(text: &str) -> Cow<'_, str> {
    let plain = |character: char| match character {
        '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        _ if character.is_control() => ' ',
        _ => character,
    };
    match text.chars().all(|character| plain(character) == character) {
        true => text.into(),
        false => text.replace("\r\n", "\n").chars().map(plain).collect(),
    }
}
