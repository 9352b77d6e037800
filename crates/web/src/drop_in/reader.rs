//! From a tape of Canvas calls to a list.
//!
//! Every draw carries its whole transform, so a group that is inferred from `save` and `restore`
//! has none, and moves nothing. Each is recorded about a point of its own, which keeps position out
//! of its identity, and large coordinates out of single precision.

use kurbo::{Affine, Rect};
use prebake_core::host::{ContentId, HostDraw};
use prebake_core::{DrawList, Image, Sampling, Stroke, Transform};

use super::paths;
use crate::tape::{self, Tape};

const SKIP: u32 = 0;
const OPEN: u32 = 1;
const CLOSE: u32 = 2;
const CLIP: u32 = 3;
const UNCLIP: u32 = 4;
const SPRITE: u32 = 5;
const RECT: u32 = 6;
const CIRCLE: u32 = 7;
const PATH: u32 = 8;
const TEXT: u32 = 9;
/// Added to the code of a path or a text that is stroked. Its pen follows its header.
const STROKED: u32 = 16;

/// Spans nested deeper than this make no groups.
const DEEPEST: u32 = 24;

pub struct Reader<'a> {
    tape: Tape<'a>,
    length: usize,
    images: &'a [Option<Image>],
    clip: Option<[f32; 4]>,
}

impl<'a> Reader<'a> {
    pub fn new(tape: &'a [f64], images: &'a [Option<Image>]) -> Self {
        Self { tape: Tape(tape), length: tape.len(), images, clip: None }
    }

    pub fn all(&mut self, list: &mut DrawList) {
        self.span(list, 0);
    }

    /// Reads up to the end of the open span, or of the tape.
    fn span(&mut self, list: &mut DrawList, depth: u32) -> Option<()> {
        let mut ungrouped = 0;
        loop {
            match self.tape.code()? {
                SKIP => {}
                OPEN if depth == DEEPEST => ungrouped += 1,
                OPEN => _ = list.group(Transform::IDENTITY, |list| _ = self.span(list, depth + 1)),
                CLOSE if ungrouped > 0 => ungrouped -= 1,
                CLOSE => return Some(()),
                CLIP => self.clip = Some(narrow(self.tape.take()?)),
                UNCLIP => self.clip = None,
                code => match self.clip {
                    Some(clip) => _ = list.clip_rect(clip, |list| _ = self.draw(code, list)),
                    None => self.draw(code, list)?,
                },
            }
        }
    }

    fn draw(&mut self, code: u32, list: &mut DrawList) -> Option<()> {
        let token = (self.length - self.tape.0.len() - 1) as u32;
        let [a, b, c, d, e, f, x, y, alpha, blend, paint] = self.tape.take()?;
        let placed = Affine::new([a, b, c, d, e, f]).pre_translate((x, y).into());
        let (transform, alpha) = (Transform(narrow(placed.as_coeffs())), alpha as f32);
        let (blend, color) = (tape::blend(blend)?, tape::color(paint));
        let before = self.tape.0;
        let pen = if code & STROKED == 0 { None } else { Some(self.tape.pen()?.0) };
        let pen_numbers = &before[..before.len() - self.tape.0.len()];
        let style = || {
            let start = ContentId::default().and(code.into()).and(paint);
            pen_numbers.iter().fold(start, |id, &number| id.and(number))
        };

        let shape = match code & !STROKED {
            SPRITE => {
                let [width, height, left, top, across, down, smooth] = narrow(self.tape.take()?);
                let image = self.images.get(paint as usize)?.as_ref()?;
                let sampling = if smooth == 0.0 { Sampling::Nearest } else { Sampling::Linear };
                let sprite = list.sprite(image, (0.0, 0.0)).size(width, height);
                let sprite = sprite.source([left, top, across, down]).sampling(sampling);
                sprite.transform(transform).alpha(alpha).blend(blend);
                return Some(());
            }
            RECT => {
                let [width, height] = narrow(self.tape.take()?);
                list.rect([0.0, 0.0, width, height], color)
            }
            CIRCLE => {
                let [radius] = narrow(self.tape.take()?);
                list.circle((0.0, 0.0), radius, color)
            }
            PATH => {
                let [rule] = self.tape.take()?;
                let path = paths::measure(self.tape.counted()?, (x, y).into(), style().and(rule))?;
                let bounds = inked(path.hull, pen);
                // A thin line across a large box costs its length.
                let share = pen.map_or(1.0, |pen| {
                    let length = (bounds.width + bounds.height) * path.segments.sqrt();
                    (length * (pen.width + 8.0) / (bounds.width * bounds.height)).min(1.0)
                });
                let (content, segments) = (path.content, path.segments);
                HostDraw { token, content, bounds, segments, share, is_text: false }.record(list)
            }
            TEXT => {
                let [_, id, x0, y0, x1, y1, letters] = self.tape.take()?;
                // A browser copies glyphs from a cache of its own, but strokes their outlines.
                let segments = 8.0 + letters as f32 * if pen.is_some() { 20.0 } else { 2.0 };
                let (content, bounds) = (style().and(id), inked(Rect::new(x0, y0, x1, y1), pen));
                HostDraw { token, content, bounds, segments, share: 1.0, is_text: true }
                    .record(list)
            }
            _ => return None,
        };
        shape.transform(transform).alpha(alpha).blend(blend);
        Some(())
    }
}

/// `hull`, and as far around it as `pen` can reach.
fn inked(hull: Rect, pen: Option<Stroke<'_>>) -> prebake_core::Rect {
    let reach = pen.map_or(0.0, |pen| {
        let mitred = if pen.join == prebake_core::Join::Miter { pen.miter_limit } else { 0.0 };
        f64::from(pen.width / 2.0 * mitred.max(std::f32::consts::SQRT_2))
    });
    let hull = hull.inflate(reach, reach);
    narrow([hull.x0, hull.y0, hull.width(), hull.height()]).into()
}

#[inline]
fn narrow<const N: usize>(numbers: [f64; N]) -> [f32; N] {
    numbers.map(|number| number as f32)
}
