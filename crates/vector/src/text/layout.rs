//! What laying a text out comes to. Lengths are in ems of its size, from the point at which it is drawn.

use std::ops::Range;
use std::sync::Arc;

use super::color::ColorGlyph;
use prebake_ops::digest::Digest;
use prebake_ops::{Path, Point, Rect, Segment, Span};

/// The size of a text, in the units of its style's size.
///
/// See the example on [`TextStyle`](super::TextStyle).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextMetrics {
    /// The advance of the longest line.
    pub width: f32,
    /// From the top of the first line to the bottom of the last.
    pub height: f32,
    /// How far the first line reaches above its baseline.
    pub ascent: f32,
    /// How far the last line reaches below its baseline.
    pub descent: f32,
    /// A box around the glyphs, relative to the point at which the text is drawn.
    pub ink: Rect,
}

impl TextMetrics {
    pub(super) fn scaled(self, by: f32) -> Self {
        Self {
            width: self.width * by,
            height: self.height * by,
            ascent: self.ascent * by,
            descent: self.descent * by,
            ink: <[f32; 4]>::from(self.ink).map(|value| value * by).into(),
        }
    }
}

/// A text that has been laid out.
#[derive(Debug)]
pub struct Layout {
    /// Its outlines. A text in one size and colour has one set.
    pub sets: Vec<Arc<GlyphSet>>,
    /// The glyphs that bring their own colours.
    pub color_glyphs: Vec<PlacedColorGlyph>,
    /// The box around all of those.
    pub hull: kurbo::Rect,
    /// In all the outlines.
    pub segment_count: usize,
    /// The characters that no font has, each once, in order of code.
    pub missing: Vec<char>,
    pub(crate) metrics: TextMetrics,
    /// Never empty.
    pub(crate) lines: Vec<Line>,
    /// Each line's, in order of index.
    pub(crate) carets: Vec<Caret>,
}

#[derive(Debug)]
pub(crate) struct Line {
    /// What it shows.
    pub bytes: Range<usize>,
    /// One before each character as a reader sees it, and one at the end.
    pub carets: Span,
    pub top: f32,
    pub bottom: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Caret {
    pub index: u32,
    pub x: f32,
}

/// A glyph that brings its own colours, at its place in a text.
#[derive(Debug)]
pub struct PlacedColorGlyph {
    /// Its art.
    pub glyph: Arc<ColorGlyph>,
    /// Its origin.
    pub at: Point,
    /// Its em.
    pub scale: f32,
    /// The span that it is in, if that has a colour of its own.
    pub colored_span: Option<usize>,
}

impl Layout {
    pub(super) fn caret(&self, index: usize) -> Option<Rect> {
        let line = self.lines.iter().rfind(|line| line.bytes.start <= index)?;
        let caret = line.carets.of(&self.carets).iter().rfind(|it| it.index as usize <= index)?;
        Some(Rect::new(caret.x, line.top, 0.0, line.bottom - line.top))
    }

    pub(super) fn index_at(&self, Point { x, y }: Point) -> Option<usize> {
        let is_above = |pair: &[Line]| y < pair[0].bottom.midpoint(pair[1].top);
        let row = self.lines.windows(2).position(is_above).unwrap_or(self.lines.len() - 1);
        // The end of a line that breaks within a word is the start of the next.
        let next = self.lines.get(row + 1).map(|line| line.bytes.start as u32);
        let own =
            self.lines[row].carets.of(&self.carets).iter().filter(|it| Some(it.index) != next);
        let nearest = own.min_by(|a, b| (a.x - x).abs().total_cmp(&(b.x - x).abs()));
        nearest.map(|caret| caret.index as usize)
    }
}

/// The glyphs of a text that share a size and a colour. Its lengths are in ems of its own size.
#[derive(Debug)]
pub struct GlyphSet {
    /// Its em, in those of the text.
    pub scale: f32,
    /// The span whose colour it has, unless it takes the text's fill.
    pub colored_span: Option<usize>,
    /// Those that have ink. Together, they are filled by the nonzero rule.
    pub(crate) glyphs: Vec<Glyph>,
    /// The box around them all.
    pub hull: kurbo::Rect,
    /// A box that holds any one of them, around its own origin.
    pub(crate) any_glyph: kurbo::Rect,
    /// The identity of their outlines and places.
    pub digest: Digest,
    /// In all their outlines.
    pub segment_count: usize,
}

/// An outline, in ems with y down, at its place in a text.
#[derive(Debug)]
pub(crate) struct Glyph {
    pub outline: Arc<Path>,
    pub at: Point,
}

impl GlyphSet {
    #[cfg(feature = "text")]
    pub(super) fn new(glyphs: Vec<Glyph>, scale: f32, colored_span: Option<usize>) -> Self {
        let around = |each: fn(&Glyph) -> kurbo::Rect| {
            glyphs.iter().map(each).reduce(|all, next| all.union(next)).unwrap_or_default()
        };
        let hull = around(|glyph| glyph.outline.hull() + glyph.at.wide().to_vec2());
        let any_glyph = around(|glyph| glyph.outline.hull());
        let segment_count = glyphs.iter().map(|glyph| glyph.outline.segments().len()).sum();
        let digest = glyphs.iter().fold(Digest::of(b'T'), |digest, Glyph { outline, at }| {
            digest.with(outline.digest()).pair(at.x, at.y)
        });
        Self { scale, colored_span, glyphs, hull, any_glyph, digest, segment_count }
    }

    /// How many of its glyphs have ink.
    pub fn glyph_count(&self) -> usize {
        self.glyphs.len()
    }

    /// The outlines of all its glyphs, as one path.
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.glyphs.iter().flat_map(Glyph::segments)
    }
}

impl Glyph {
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        let moved = |point: Point| Point::new(point.x + self.at.x, point.y + self.at.y);
        self.outline.segments().iter().map(move |&segment| match segment {
            Segment::Move(to) => Segment::Move(moved(to)),
            Segment::Line(to) => Segment::Line(moved(to)),
            Segment::Quad(a, to) => Segment::Quad(moved(a), moved(to)),
            Segment::Cubic(a, b, to) => Segment::Cubic(moved(a), moved(b), moved(to)),
            Segment::Close => Segment::Close,
        })
    }
}
