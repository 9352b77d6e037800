//! From a string to outlines.
//!
//! ```text
//! text ─> hard lines ─> runs of one face, script and direction ─> glyphs ─> wrapped lines ─> places
//!           line                        runs                       face         wrap         place
//! ```

mod colr;
mod face;
mod glyph;
mod lettering;
mod line;
mod load;
mod overlaps;
mod place;
mod runs;
mod wrap;

use std::sync::Arc;

pub use face::Face;
use lettering::Letterings;
use line::HardLine;

use super::{Layout, StyledText};

/// Several times what the longest text takes in an ordinary font.
const MAX_SEGMENTS: usize = 1 << 23;

/// `None` if a font has no face, or if the glyphs are absurdly intricate.
pub(super) fn lay_out(faces: Vec<Arc<Face>>, styled: &StyledText<'_>) -> Option<Layout> {
    let (letterings, StyledText { text, size, typesetting, .. }) =
        (Letterings::new(faces, styled)?, *styled);
    let width = typesetting.max_width.map(|width| width / size).filter(|ems| !ems.is_nan());
    let most = if typesetting.max_lines == 0 { usize::MAX } else { typesetting.max_lines as usize };
    let (mut lines, last_ink) = (Vec::new(), text.trim_end().len());
    for bytes in line::hard_lines(text) {
        let (plain, is_last) =
            (line::without_controls(&text[bytes.clone()]), bytes.end >= last_ink);
        let room = wrap::Room {
            width: width.unwrap_or(f32::INFINITY),
            lines: most - lines.len(),
            is_last,
        };
        wrap::wrap(&HardLine::new(&plain, bytes.start, &letterings), room, &mut lines);
        if lines.len() == most {
            break;
        }
    }
    Some(place::layout(&lines, &letterings, styled)).filter(|it| it.segment_count <= MAX_SEGMENTS)
}
