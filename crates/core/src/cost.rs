//! The one formula by which an operation is priced, for planning, explaining and calibrating:
//!
//! ```text
//! price = primitive(covered) + path_segment × segments
//!       + shaded(covered) + recolor(bounds) + fade(bounds)        each only if it applies
//!
//! where cost(pixels) = per_call + per_pixel × pixels, in nanoseconds
//! ```

use crate::backend::{Brush, Draw, Op, PathStyle, Recolor};
use crate::resolve::Fit;
use crate::{Cost, CostProfile, Transform};

/// What an operation draws with, which picks its main price.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    Clear,
    Image(Fit),
    Rect,
    Circle,
    Path,
}

/// An operation, as far as its price depends on it.
#[derive(Clone, Copy, Debug)]
pub struct Workload {
    pub primitive: Primitive,
    /// The pixels in its box.
    pub bounds: f32,
    /// How many of those drawing it visits.
    pub covered: f32,
    pub segments: f32,
    pub shaded: bool,
    pub recolored: bool,
    /// Its pixels go through an image's alpha, or the coverage of a clip or a glyph.
    pub faded: bool,
}

impl Primitive {
    pub const COPY: Self = Self::Image(Fit::Aligned);

    #[inline]
    pub fn cost(self, profile: &CostProfile) -> Cost {
        match self {
            Self::Clear => profile.clear,
            Self::Image(Fit::Aligned) => profile.copy,
            Self::Image(Fit::Scaled) => profile.scaled,
            Self::Image(Fit::Mirrored) => profile.mirrored,
            Self::Image(Fit::Rotated) => profile.rotated,
            Self::Rect => profile.rect,
            Self::Circle => profile.circle,
            Self::Path => profile.path,
        }
    }

    /// A plain operation over all of so many pixels.
    #[inline]
    pub fn over(self, bounds: f32) -> Workload {
        let (shaded, recolored, faded) = (false, false, false);
        Workload {
            primitive: self,
            bounds,
            covered: bounds,
            segments: 0.0,
            shaded,
            recolored,
            faded,
        }
    }
}

impl Workload {
    /// That of an operation which has been planned already.
    pub fn of(op: &Op) -> Self {
        let over = |primitive: Primitive| primitive.over(op.area.area() as f32);
        let is_shaded = |brush: Brush| !matches!(brush, Brush::Solid(_));
        match op.draw {
            Draw::Clear(_) => over(Primitive::Clear),
            Draw::Copy { recolor, .. } => over(Primitive::COPY).image(op.alpha, recolor),
            Draw::Sprite(sprite) => over(Primitive::Image(Fit::of_resampled(sprite.transform)))
                .on_quad(sprite.transform)
                .image(op.alpha, sprite.recolor),
            Draw::Rect(_, brush) => Self { shaded: is_shaded(brush), ..over(Primitive::Rect) },
            Draw::Quad(transform, _) => over(Primitive::Path).on_quad(transform),
            Draw::Circle { .. } | Draw::Ring { .. } => over(Primitive::Circle),
            Draw::Mask { brush, .. } | Draw::Fill { brush, .. } => {
                Self { shaded: is_shaded(brush), ..over(Primitive::Path) }
            }
            Draw::Path { segments, style, .. } => Self {
                segments: segments.range().len() as f32,
                shaded: matches!(style, PathStyle::Fill(_, brush) if is_shaded(brush)),
                ..over(Primitive::Path)
            },
            Draw::Convolve(it) => {
                let taps = it.taps.range().len() as f32;
                Primitive::COPY.over(op.area.area() as f32 * taps)
            }
            Draw::Host { .. } => over(Primitive::Path),
        }
    }

    /// It covers only what `transform` makes of the unit square.
    #[inline]
    pub fn on_quad(self, Transform([a, b, c, d, ..]): Transform) -> Self {
        Self { covered: (a * d - b * c).abs().min(self.bounds), ..self }
    }

    /// It is an image with this alpha and change of colour.
    #[inline]
    pub fn image(self, alpha: f32, recolor: Recolor) -> Self {
        Self { faded: alpha < 1.0, recolored: recolor != Recolor::None, ..self }
    }

    #[inline]
    pub fn price(self, profile: &CostProfile) -> f32 {
        let extra =
            |applies: bool, cost: Cost, pixels: f32| if applies { cost.of(pixels) } else { 0.0 };
        self.primitive.cost(profile).of(self.covered)
            + profile.path_segment * self.segments
            + extra(self.shaded, profile.shaded, self.covered)
            + extra(self.recolored, profile.recolor, self.bounds)
            + extra(self.faded, profile.fade, self.bounds)
    }
}

/// Sending so many pixels from the CPU, and copying them to the target.
#[inline]
pub fn upload_and_copy(profile: &CostProfile, pixels: f32) -> f32 {
    profile.upload.of(pixels) + profile.copy.of(pixels)
}

/// Making a bake of so many pixels and copying it once, beyond drawing its content.
#[inline]
pub fn bake_and_copy(profile: &CostProfile, pixels: f32) -> f32 {
    profile.bake.of(pixels) + profile.copy.of(pixels)
}
