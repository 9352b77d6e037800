use super::{GradientShape, Stop};
use crate::{Color, Image, Point, Sampling, Transform};

/// What a shape is filled or stroked with: a [`Color`], a `&`[`Gradient`] or a `&`[`Pattern`].
///
/// See the example on [`Gradient`].
#[derive(Clone, Copy, Debug)]
pub struct Paint<'a>(pub(crate) PaintKind<'a>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum PaintKind<'a> {
    None,
    Solid(Color),
    Gradient(&'a Gradient),
    Pattern(&'a Pattern),
}

impl Paint<'_> {
    /// No fill, for a shape that is only stroked.
    pub const NONE: Self = Self(PaintKind::None);
}

impl From<Color> for Paint<'_> {
    #[inline]
    fn from(color: Color) -> Self {
        Self(PaintKind::Solid(color))
    }
}

impl<'a> From<&'a Gradient> for Paint<'a> {
    fn from(gradient: &'a Gradient) -> Self {
        Self(PaintKind::Gradient(gradient))
    }
}

impl<'a> From<&'a Pattern> for Paint<'a> {
    fn from(pattern: &'a Pattern) -> Self {
        Self(PaintKind::Pattern(pattern))
    }
}

/// A run of colours, placed in the same coordinates as the shape that it paints.
///
/// As on a canvas, colours are mixed before alpha is multiplied in, and the end colours go on for
/// ever. With no stops, or no length, it paints nothing.
///
/// ```
/// # use prebake_core::{Color, Gradient};
/// let sky = Gradient::linear((0.0, 0.0), (0.0, 200.0))
///     .stop(0.0, Color::hex(0x204060))
///     .stop(1.0, Color::hex(0xffb070));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    pub(crate) shape: GradientShape,
    pub(crate) stops: Vec<Stop>,
}

impl Gradient {
    /// A gradient along the line between two points.
    pub fn linear(from: impl Into<Point>, to: impl Into<Point>) -> Self {
        let shape = GradientShape::Linear { from: from.into(), to: to.into() };
        Self { shape, stops: Vec::new() }
    }

    /// A gradient between two circles about one centre.
    pub fn radial(center: impl Into<Point>, inner_radius: f32, radius: f32) -> Self {
        let shape = GradientShape::Radial { center: center.into(), inner_radius, radius };
        Self { shape, stops: Vec::new() }
    }

    /// Adds a colour at `offset`, from 0 to 1. Two at one offset make a hard edge.
    pub fn stop(mut self, offset: f32, color: Color) -> Self {
        let offset = if offset > 0.0 { offset.min(1.0) } else { 0.0 };
        let place = self.stops.partition_point(|stop| stop.offset <= offset);
        self.stops.insert(place, Stop { offset, color: color.clamped() });
        self
    }
}

/// An image repeated in both directions, from the origin of the shape's coordinates.
///
/// ```
/// # use prebake_core::{DrawList, Image, Pattern, Sampling, Transform};
/// let stripes = Image::from_rgba(2, 1, vec![0, 0, 0, 255, 255, 255, 255, 255])?;
/// let pattern = Pattern::new(&stripes).transform(Transform::scale(8.0, 8.0)).sampling(Sampling::Nearest);
/// DrawList::new().rect([0.0, 0.0, 200.0, 100.0], &pattern);
/// # Ok::<(), prebake_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(crate) image: Image,
    pub(crate) transform: Transform,
    pub(crate) sampling: Sampling,
}

impl Pattern {
    /// Repeats `image` at its own size.
    pub fn new(image: &Image) -> Self {
        Self { image: image.clone(), transform: Transform::IDENTITY, sampling: Sampling::Linear }
    }

    /// Moves, turns or scales the tiles.
    pub fn transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Sets how the image is read between its pixels.
    pub fn sampling(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }
}
