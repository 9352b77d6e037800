//! Cutting a line into the pieces that a shaper can take.

use std::ops::Range;
use std::sync::Arc;

use harfrust::{Direction, Script};
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use super::Face;
use super::lettering::Lettering;

/// Asks for the character before it as an emoji, and not as a letter.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// Part of a line that has one lettering, face, script and direction.
pub(super) struct TextRun<'l> {
    pub bytes: Range<usize>,
    pub lettering: &'l Lettering,
    /// An index into its faces.
    pub face: usize,
    /// `None` for digits and punctuation alone.
    pub script: Option<Script>,
    pub direction: Direction,
}

/// The runs of the part `bytes` of `line`, from left to right.
pub(super) fn split<'l>(
    line: &str,
    bytes: Range<usize>,
    bidi: Option<&ParagraphBidiInfo<'_>>,
    lettering_at: &dyn Fn(usize) -> &'l Lettering,
) -> Vec<TextRun<'l>> {
    let mut runs = Vec::new();
    let Some(bidi) = bidi.filter(|_| !bytes.is_empty()) else {
        split_one_way(line, bytes, Direction::LeftToRight, lettering_at, &mut runs);
        return runs;
    };
    let (levels, spans) = bidi.visual_runs(bytes);
    for span in spans {
        let (first, backwards) = (runs.len(), levels[span.start].is_rtl());
        let direction = if backwards { Direction::RightToLeft } else { Direction::LeftToRight };
        split_one_way(line, span, direction, lettering_at, &mut runs);
        if backwards {
            runs[first..].reverse();
        }
    }
    runs
}

/// Adds the runs of `span` in reading order.
fn split_one_way<'l>(
    line: &str,
    span: Range<usize>,
    direction: Direction,
    lettering_at: &dyn Fn(usize) -> &'l Lettering,
    runs: &mut Vec<TextRun<'l>>,
) {
    let first = runs.len();
    for (offset, cluster) in line[span.clone()].grapheme_indices(true) {
        let bytes = span.start + offset..span.start + offset + cluster.len();
        let lettering = lettering_at(bytes.start);
        let (face, script) =
            (face_for(cluster, &lettering.faces), cluster.chars().find_map(script_of));
        let agrees = |run: &TextRun<'_>| {
            std::ptr::eq(run.lettering, lettering)
                && run.face == face
                && script.zip(run.script).is_none_or(|(new, old)| new == old)
        };
        match runs[first..].last_mut() {
            Some(run) if agrees(run) => {
                run.bytes.end = bytes.end;
                run.script = run.script.or(script);
            }
            _ => runs.push(TextRun { bytes, lettering, face, script, direction }),
        }
    }
}

fn script_of(character: char) -> Option<Script> {
    let script = harfrust::unicode::script(character.into());
    (![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script)).then_some(script)
}

/// The first face with all of `cluster`, so that a letter and its accents match; failing that,
/// the first with the letter. One in colour comes first for what is marked as an emoji.
fn face_for(cluster: &str, faces: &[Arc<Face>]) -> usize {
    if faces.len() == 1 {
        return 0;
    }
    let visible = || cluster.chars().filter(|&character| !is_invisible(character));
    let has_all = |face: &Arc<Face>| visible().all(|character| face.has(character));
    let is_emoji = cluster.contains(EMOJI_SELECTOR);
    let in_color = faces.iter().position(|face| is_emoji && face.has_color && has_all(face));
    let whole = in_color.or_else(|| faces.iter().position(has_all));
    let base = || faces.iter().position(|face| visible().take(1).all(|letter| face.has(letter)));
    whole.or_else(base).unwrap_or(0)
}

/// Joiners, variation selectors and tags, which need no glyph.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{34f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}'
    )
}
