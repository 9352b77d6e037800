//! Breaking a line where Unicode allows, with as much as fits on each part.

use unicode_segmentation::UnicodeSegmentation;

use super::line::{HardLine, ShapedLine};

/// A part's width is first guessed from the whole line's glyphs. Kerning at its ends can make it this many
/// ems less, so it is then shaped to be sure.
const GUESS_ERROR: f32 = 0.25;
/// So many ends are tried in that way, from the last that may fit.
const MOST_TRIES: usize = 8;
/// A text fits the width that it was measured to have, though that has been through a multiplication.
const ROUNDING: f32 = 1e-5;
const SOFT_HYPHEN: char = '\u{ad}';

/// What a line has to fit in.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// In ems.
    pub width: f32,
    /// At least 1.
    pub lines: usize,
    /// Whether nothing of the text is to be shown after it.
    pub is_last: bool,
}

/// Adds the parts of `line` to `lines`.
pub(super) fn wrap<'l>(line: &HardLine<'_, 'l>, room: Room, lines: &mut Vec<ShapedLine<'l>>) {
    let (text, width) = (line.text, room.width.max(0.0) * (1.0 + ROUNDING));
    let whole = line.shape(0..text.len(), "");
    if (whole.width <= width || !whole.width.is_finite()) && (room.is_last || room.lines > 1) {
        return lines.push(whole);
    }
    let wrapper = Wrapper { line, distances: line.distances(&whole), width };
    let words: Vec<_> = unicode_linebreak::linebreaks(text).map(|(end, _)| end).collect();
    let letters = text.grapheme_indices(true).filter(|(_, letter)| !letter.ends_with(hangs));
    let letters: Vec<_> = letters.map(|(start, letter)| start + letter.len()).collect();
    let hyphen = |end: usize| {
        if end < text.len() && text[..end].ends_with(SOFT_HYPHEN) { "-" } else { "" }
    };

    let mut start = 0;
    for lines_left in (1..=room.lines).rev() {
        let (end, part) = (wrapper.longest(start, &words, &hyphen))
            .or_else(|| wrapper.longest(start, &letters, &|_| ""))
            .unwrap_or_else(|| wrapper.one_letter(start));
        if lines_left == 1 && (end < text.len() || !room.is_last) {
            let cut = wrapper.longest(start, &letters, &|_| "…").map(|(_, part)| part);
            return lines.push(cut.unwrap_or_else(|| line.shape(start..start, "…")));
        }
        lines.push(part);
        if end == text.len() {
            return;
        }
        start = end;
    }
}

struct Wrapper<'a, 't, 'l> {
    line: &'a HardLine<'t, 'l>,
    distances: Vec<f32>,
    width: f32,
}

impl<'l> Wrapper<'_, '_, 'l> {
    /// The last of `ends` for which the part from `start` fits with its `suffix`, and that part.
    fn longest(
        &self,
        start: usize,
        ends: &[usize],
        suffix: &dyn Fn(usize) -> &'static str,
    ) -> Option<(usize, ShapedLine<'l>)> {
        let shown = |end: usize| start + self.line.text[start..end].trim_end_matches(hangs).len();
        let may_fit = |end: usize| {
            let added = match suffix(end) {
                "" => 0.0,
                suffix => self.line.shape(end..end, suffix).width,
            };
            self.distances[shown(end)] - self.distances[start] + added <= self.width + GUESS_ERROR
        };
        let later = &ends[ends.partition_point(|&end| end <= start)..];
        let likely = later.iter().take_while(|&&end| may_fit(end)).count();
        let tried = later[..likely].iter().rev().take(MOST_TRIES);
        let mut parts = tried.map(|&end| (end, self.line.shape(start..shown(end), suffix(end))));
        parts.find(|(_, part)| part.width <= self.width)
    }

    /// A line holds one letter, however narrow it is.
    fn one_letter(&self, start: usize) -> (usize, ShapedLine<'l>) {
        let text = self.line.text;
        let shown = start + text[start..].graphemes(true).next().map_or(0, str::len);
        let end = text.len() - text[shown..].trim_start_matches(hangs).len();
        (end, self.line.shape(start..shown, ""))
    }
}

/// Whether it is a space that takes no room at the end of a wrapped line.
fn hangs(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}
