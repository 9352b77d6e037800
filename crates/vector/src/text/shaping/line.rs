//! Shaping part of the text between two line breaks.

use std::borrow::Cow;
use std::ops::Range;

use harfrust::{Direction, Script};
use prebake_ops::Point;
use unicode_bidi::ParagraphBidiInfo;

use super::glyph::Figure;
use super::lettering::{Lettering, Letterings};
use super::runs::{self, TextRun};

/// Their letters join, which spacing would undo.
const CURSIVE: [Script; 4] = [Script::ARABIC, Script::SYRIAC, Script::NKO, Script::MONGOLIAN];

/// The text between two line breaks.
pub(super) struct HardLine<'t, 'l> {
    pub text: &'t str,
    /// Where it starts in the whole text.
    offset: usize,
    letterings: &'l Letterings,
    /// `None` if it all runs left to right.
    bidi: Option<ParagraphBidiInfo<'t>>,
}

/// One line's glyphs, from left to right. Lengths are in ems of the whole text's size.
pub(super) struct ShapedLine<'l> {
    /// What it shows of the whole text.
    pub bytes: Range<usize>,
    pub glyphs: Vec<Shaped<'l>>,
    pub width: f32,
}

pub(super) struct Shaped<'l> {
    pub figure: Figure,
    pub lettering: &'l Lettering,
    /// Where its cluster starts in the whole text. A suffix counts as the last character.
    pub index: usize,
    pub is_suffix: bool,
    pub is_backwards: bool,
    /// Its origin, from the start of the baseline.
    pub at: Point,
    /// Where the pen was before it.
    pub left: f32,
    pub advance: f32,
}

impl<'t, 'l> HardLine<'t, 'l> {
    /// Its first letter sets its overall direction.
    pub fn new(text: &'t str, offset: usize, letterings: &'l Letterings) -> Self {
        let bidi = (!text.is_ascii()).then(|| ParagraphBidiInfo::new(text, None));
        Self { text, offset, letterings, bidi: bidi.filter(|it| it.has_rtl()) }
    }

    /// Shapes the part `bytes` of it, and then a `suffix` such as a hyphen.
    pub fn shape(&self, bytes: Range<usize>, suffix: &str) -> ShapedLine<'l> {
        let shown = self.offset + bytes.start..self.offset + bytes.end;
        let mut line =
            ShapedLine { bytes: shown, glyphs: Vec::with_capacity(bytes.len()), width: 0.0 };
        let is_backwards = self.bidi.as_ref().is_some_and(|it| it.paragraph_level.is_rtl());
        if is_backwards {
            self.add_suffix(suffix, &mut line);
        }
        let lettering_at = |index: usize| self.letterings.at(self.offset + index);
        for run in runs::split(self.text, bytes, self.bidi.as_ref(), &lettering_at) {
            line.add(self.text, &run, Some(self.offset));
        }
        if !is_backwards {
            self.add_suffix(suffix, &mut line);
        }
        line
    }

    /// How far the pen has gone before each byte, and at the end, in its `whole` line.
    pub fn distances(&self, whole: &ShapedLine<'_>) -> Vec<f32> {
        let mut distances = vec![0.0; self.text.len() + 1];
        whole.glyphs.iter().for_each(|it| distances[it.index - self.offset + 1] += it.advance);
        (1..distances.len()).for_each(|index| distances[index] += distances[index - 1]);
        distances
    }

    fn add_suffix(&self, suffix: &str, line: &mut ShapedLine<'l>) {
        let lettering = self.letterings.at(line.bytes.end.saturating_sub(1));
        let has = |character: char| lettering.faces.iter().any(|face| face.has(character));
        let suffix = if suffix == "…" && !has('…') { "..." } else { suffix };
        for run in runs::split(suffix, 0..suffix.len(), None, &|_| lettering) {
            line.add(suffix, &run, None);
        }
    }
}

impl<'l> ShapedLine<'l> {
    /// Adds a run of `text`, which starts at `offset` in the whole, unless it is a suffix.
    fn add(&mut self, text: &str, run: &TextRun<'l>, offset: Option<usize>) {
        let (first, lettering @ &Lettering { scale, .. }) = (self.glyphs.len(), run.lettering);
        let last_character = self.bytes.end.saturating_sub(1);
        lettering.faces[run.face].shape(text, run, &mut |figure, index, shift, advance| {
            self.glyphs.push(Shaped {
                figure,
                lettering,
                index: offset.map_or(last_character, |offset| offset + index),
                is_suffix: offset.is_none(),
                is_backwards: run.direction == Direction::RightToLeft,
                at: Point::new(shift.x * scale, shift.y * scale),
                left: 0.0,
                advance: advance * scale,
            });
        });
        let is_cursive = run.script.is_some_and(|script| CURSIVE.contains(&script));
        for cluster in self.glyphs[first..].chunk_by_mut(|a, b| a.index == b.index) {
            let has_width = cluster.iter().any(|glyph| glyph.advance != 0.0);
            if let Some(last) = cluster.last_mut().filter(|_| has_width && !is_cursive) {
                last.advance += lettering.spacing;
            }
            for glyph in cluster {
                (glyph.left, glyph.at.x) = (self.width, self.width + glyph.at.x);
                self.width += glyph.advance;
            }
        }
    }
}

/// The parts of `text` between its line breaks, of any kind. There is always one.
pub(super) fn hard_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    const BREAKS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let end = text[start..].find(BREAKS).map_or(text.len(), |length| start + length);
        let is_pair = text[end..].starts_with("\r\n");
        next = text[end..].chars().next().map(|it| end + it.len_utf8() + usize::from(is_pair));
        Some(start..end)
    })
}

/// Turns each tab or other control character into a space of as many bytes.
pub(super) fn without_controls(text: &str) -> Cow<'_, str> {
    let plain = |character: char| match character {
        _ if !character.is_control() => character,
        _ if character.is_ascii() => ' ',
        _ => '\u{a0}',
    };
    if text.contains(char::is_control) { text.chars().map(plain).collect() } else { text.into() }
}
