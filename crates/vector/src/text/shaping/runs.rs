//! Cutting a line into the pieces that a shaper can take.

use std::ops::Range;
use std::sync::Arc;

use harfrust::{Direction, Script};
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use super::Face;

/// Part of a line that has one face, script and direction.
#[derive(Debug)]
pub(super) struct TextRun {
    pub bytes: Range<usize>,
    /// An index into the font's faces.
    pub face: usize,
    /// `None` for digits and punctuation alone.
    pub script: Option<Script>,
    pub direction: Direction,
}

/// The runs of `line`, from left to right. Its first letter sets its overall direction.
pub(super) fn split(line: &str, faces: &[Arc<Face>]) -> Vec<TextRun> {
    let mut runs = Vec::new();
    if line.is_ascii() {
        split_one_way(line, 0..line.len(), Direction::LeftToRight, faces, &mut runs);
        return runs;
    }
    let (levels, spans) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    for span in spans {
        let (first, backwards) = (runs.len(), levels[span.start].is_rtl());
        let direction = if backwards { Direction::RightToLeft } else { Direction::LeftToRight };
        split_one_way(line, span, direction, faces, &mut runs);
        if backwards {
            runs[first..].reverse();
        }
    }
    runs
}

/// Adds the runs of `span` in reading order.
fn split_one_way(
    line: &str,
    span: Range<usize>,
    direction: Direction,
    faces: &[Arc<Face>],
    runs: &mut Vec<TextRun>,
) {
    let first = runs.len();
    for (offset, cluster) in line[span.clone()].grapheme_indices(true) {
        let bytes = span.start + offset..span.start + offset + cluster.len();
        let (face, script) = (face_for(cluster, faces), cluster.chars().find_map(script_of));
        let agrees = |run: &TextRun| script.zip(run.script).is_none_or(|(new, old)| new == old);
        match runs[first..].last_mut() {
            Some(run) if run.face == face && agrees(run) => {
                run.bytes.end = bytes.end;
                run.script = run.script.or(script);
            }
            _ => runs.push(TextRun { bytes, face, script, direction }),
        }
    }
}

fn script_of(character: char) -> Option<Script> {
    let script = harfrust::unicode::script(character.into());
    (![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script)).then_some(script)
}

/// The first face with all of `cluster`, so that a letter and its accents match; failing that,
/// the first with the letter.
fn face_for(cluster: &str, faces: &[Arc<Face>]) -> usize {
    if faces.len() == 1 {
        return 0;
    }
    let visible = || cluster.chars().filter(|&character| !is_invisible(character));
    let whole = faces.iter().position(|face| visible().all(|character| face.has(character)));
    let base = || faces.iter().position(|face| visible().take(1).all(|letter| face.has(letter)));
    whole.or_else(base).unwrap_or(0)
}

/// Joiners, variation selectors and tags, which need no glyph.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{34f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}'
    )
}
