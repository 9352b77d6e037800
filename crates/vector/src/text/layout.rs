use std::sync::Arc;

use super::{Align, Baseline};
use prebake_ops::digest::Digest;
use prebake_ops::{Path, Point, Rect, Segment};

/// Everything but the font and the size that decides where glyphs go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Typesetting {
    /// From 1 to 1000, for fonts with a weight axis.
    pub weight: f32,
    /// Which part of each line sits at the text's x.
    pub align: Align,
    /// Which height sits at the text's y.
    pub baseline: Baseline,
    /// The distance between baselines in ems, or the font's own.
    pub line_height: Option<f32>,
}

impl Typesetting {
    /// The weight of text that sets none.
    pub const NORMAL_WEIGHT: f32 = 400.0;

    pub(super) fn digest(&self) -> Digest {
        Digest::default()
            .pair(self.weight, self.line_height.unwrap_or(f32::INFINITY))
            .ints(self.align as i32, self.baseline as i32)
    }
}

/// The size of a text, in the units of its style's size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextMetrics {
    /// The advance of the longest line.
    pub width: f32,
    /// From the top of the first line to the bottom of the last.
    pub height: f32,
    /// How far a line reaches above its baseline.
    pub ascent: f32,
    /// How far a line reaches below its baseline.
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

/// A shaped text at a size of one em, relative to the point at which it is drawn.
#[derive(Debug)]
pub struct Layout {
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
    pub(crate) metrics: TextMetrics,
}

/// An outline, in ems with y down, at its place in a text.
#[derive(Debug)]
pub(crate) struct Glyph {
    pub outline: Arc<Path>,
    pub at: Point,
}

impl Layout {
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
