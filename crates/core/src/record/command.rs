//! Commands as recorded: small `Copy` values, whose larger parts are indices into [`Tables`].

use std::sync::Arc;

use super::summary::Summary;
use super::{Bulk, Tables};
use crate::digest::Digest;
use crate::style::{GradientShape, Recolor};
use crate::text::{Layout, Typesetting};
use crate::{Blend, Color, FillRule, Point, Rect, Sampling, Snap, Stroke, Transform};
use prebake_ops::Span;

/// One draw, or the head of a scope whose descendants follow it in the list.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    /// What it draws.
    pub kind: Kind,
    /// From its coordinates to its parent's.
    pub transform: Transform,
    /// As given; 1 for a group or a clip.
    pub alpha: f32,
    /// Source-over for a group or a clip.
    pub blend: Blend,
    /// See [`Tables::tag`].
    pub tag: Option<u32>,
    /// The instances that it is drawn for.
    pub bulk: Bulk,
}

impl Command {
    /// How many commands follow this one and belong to it.
    #[inline]
    pub fn descendants(&self) -> usize {
        match &self.kind {
            Kind::Scope(scope) => scope.descendants as usize,
            _ => 0,
        }
    }
}

/// The three families of command.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Part of an image.
    Sprite(Sprite),
    /// A filled or stroked outline.
    Shape(Shape),
    /// A group, layer or clip.
    Scope(Scope),
}

/// Part of an image, stretched over a rectangle, which is mirrored and then turned about its centre.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// See [`Tables::image`].
    pub image: u32,
    /// The rectangle's top left corner.
    pub at: Point,
    /// The rectangle's size, or else the source's.
    pub size: Option<[f32; 2]>,
    /// The part of the image, or else all of it.
    pub source: Option<Rect>,
    /// Clockwise, in radians.
    pub angle: f32,
    /// Whether left and right are swapped.
    pub mirror: bool,
    /// How the image is read.
    pub sampling: Sampling,
    /// How its colours change.
    pub recolor: Recolor,
}

/// An outline that is filled, then stroked, as two draws.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The outline.
    pub geometry: Geometry,
    /// The fill.
    pub fill: PaintRecord,
    /// What counts as inside.
    pub rule: FillRule,
    /// See [`Tables::stroke`].
    pub stroke: Option<u32>,
}

/// The outline of a [`Shape`] or a clip.
#[derive(Clone, Copy, Debug)]
pub enum Geometry {
    /// A rectangle, and the radius of its corners.
    Rect(Rect, f32),
    /// A centre, and the radii along x and y. A circle has equal radii.
    Ellipse(Point, [f32; 2]),
    /// See [`Tables::path`].
    Path(u32),
    /// Where a text is drawn; see [`Tables::text`].
    Text(Point, u32),
}

/// A paint as recorded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PaintRecord {
    /// No draw at all.
    None,
    /// One colour, clamped.
    Solid(Color),
    /// See [`Tables::gradient`].
    Gradient(u32),
    /// See [`Tables::pattern`].
    Pattern(u32),
}

/// The head of a group, layer or clip.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// Which of them.
    pub kind: ScopeKind,
    /// The grid for its origin and its content, or else its parent's.
    pub snap: Option<Snap>,
    pub(crate) descendants: u32,
    pub(crate) summary: Summary,
}

/// What a scope does with its children.
#[derive(Clone, Copy, Debug)]
pub enum ScopeKind {
    /// Moves them together.
    Group,
    /// Composites them as one image, which is recoloured and then given any [`Tables::effects`].
    Layer(Recolor, Option<u32>),
    /// Keeps them inside an outline.
    Clip(Geometry, FillRule),
    /// Moves those of a picture together, and has none of its own; see [`Tables::picture`].
    Picture(u32),
}

/// A recorded path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PathRecord {
    pub(crate) segments: Span,
    pub(crate) hull: kurbo::Rect,
    /// See [`Path::length`](crate::Path::length).
    pub(crate) length: f32,
    pub(crate) digest: Digest,
}

/// A recorded stroke.
#[derive(Clone, Copy, Debug)]
pub struct StrokeRecord {
    /// What it paints with.
    pub paint: PaintRecord,
    /// Whether it is drawn before the fill.
    pub behind: bool,
    pub(crate) undashed: Stroke<'static>,
    pub(crate) dashes: Span,
}

impl StrokeRecord {
    /// The pen.
    pub fn pen<'a>(&self, tables: &'a Tables) -> Stroke<'a> {
        self.undashed.dashes(self.dashes.of(&tables.dashes), self.undashed.dash_offset)
    }
}

/// A recorded gradient.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GradientRecord {
    pub(crate) shape: GradientShape,
    pub(crate) stops: Span,
}

/// A recorded pattern.
#[derive(Clone, Copy, Debug)]
pub struct PatternRecord {
    /// See [`Tables::image`].
    pub image: u32,
    /// From the image's pixels to the shape's coordinates.
    pub transform: Transform,
    /// How the image is read.
    pub sampling: Sampling,
}

/// A recorded text.
#[derive(Clone, Debug)]
pub struct TextRecord {
    /// See [`Tables::font`].
    pub font: u32,
    /// The em.
    pub size: f32,
    /// Where the glyphs go.
    pub typesetting: Typesetting,
    pub(crate) string: Span,
    pub(crate) spans: Span,
    /// As the font stood when the text was recorded.
    pub(crate) layout: Option<Arc<Layout>>,
}

/// The commands of one level, each with its descendants.
#[derive(Clone, Debug)]
pub struct Siblings<'a>(pub &'a [Command]);

impl<'a> Iterator for Siblings<'a> {
    type Item = (&'a Command, &'a [Command]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (command, rest) = self.0.split_first()?;
        let (descendants, rest) = rest.split_at_checked(command.descendants())?;
        self.0 = rest;
        Some((command, descendants))
    }
}
