use super::{Convolution, TexelMap, TextureId};
use crate::{
    BlendOp, Color, FillRule, GradientShape, PixelPoint, PixelRect, Point, Recolor, Rect, Sampling,
    Span, Stroke, Transform,
};

/// The least radius at which the coverage of [`Draw::Circle`] is within 12 levels of the true area.
pub const SMALLEST_CIRCLE: f32 = 2.5;
/// The least inner radius of a [`Draw::Ring`]. Taking its edges as straight is then 5 levels out.
pub const SMALLEST_RING: f32 = 2.0;

/// One stateless operation in device space.
///
/// Its source at a pixel is its colour there, times its coverage, times `alpha`. That is then
/// blended with the target.
#[derive(Clone, Copy, Debug)]
pub struct Op {
    /// The pixels that it may change. Never empty, and always inside the target.
    pub area: PixelRect,
    /// Whether the shape reaches outside `area`, and has to be cut to it.
    pub cut: bool,
    /// The pixel corner that the geometry of `draw` is relative to. Subtract it from a pixel's
    /// position before going to floats: then a draw gives the same bytes wherever it lands.
    pub origin: PixelPoint,
    /// Above 0, and 1 at most.
    pub alpha: f32,
    /// How it meets the target.
    pub blend: BlendOp,
    /// What it draws.
    pub draw: Draw,
}

impl Op {
    /// The same, `by` pixels away.
    #[inline]
    pub fn moved(&self, by: PixelPoint) -> Self {
        Self { area: self.area + by, origin: self.origin + by, ..*self }
    }

    /// The same at the corner of a scratch target, without its alpha, blend or recolouring.
    pub fn plain(&self) -> Self {
        let mut draw = self.draw;
        if let Draw::Copy { recolor, .. } | Draw::Sprite(SpriteOp { recolor, .. }) = &mut draw {
            *recolor = Recolor::None;
        }
        Self { alpha: 1.0, blend: BlendOp::SourceOver, draw, ..self.moved(-self.area.corner()) }
    }
}

/// The operations. Colours are clamped and have straight alpha; every number is finite.
#[derive(Clone, Copy, Debug)]
pub enum Draw {
    /// Replaces the whole area with a colour. Alpha and blend do not apply.
    Clear(Color),
    /// Covers the whole area with texels, one to one.
    Copy {
        /// An RGBA texture.
        texture: TextureId,
        /// The texel that lands on `origin`.
        from: PixelPoint,
        /// How the colours change.
        recolor: Recolor,
    },
    /// Resamples part of a texture.
    Sprite(SpriteOp),
    /// Fills an axis-aligned rectangle. Coverage is the exact area. Unless the brush is solid, the
    /// rectangle covers the whole area.
    Rect(Rect, Brush),
    /// Fills the parallelogram that a transform makes of the unit square. Coverage is the exact area.
    Quad(Transform, Color),
    /// Fills a circle. Coverage is `clamp(radius + 0.5 - distance)` from the pixel's centre.
    Circle {
        /// Its centre.
        center: Point,
        /// Its radius.
        radius: f32,
        /// Its colour.
        color: Color,
    },
    /// Fills between two circles. Each covers the exact area that lies inside its tangent nearest the
    /// pixel's centre. A backend that draws paths never gets one.
    Ring {
        /// Their centre.
        center: Point,
        /// The inner radius, then the outer.
        radii: [f32; 2],
        /// Its colour.
        color: Color,
    },
    /// Fills the whole area, with coverage from edges. That is the mean of the winding number over
    /// the pixel, taken through the rule: the exact area, except where the outline overlaps itself.
    Fill {
        /// A part of [`Plan::edges`](super::Plan::edges), in any order.
        edges: Span,
        /// What counts as inside.
        rule: FillRule,
        /// What it fills with.
        brush: Brush,
    },
    /// Fills the whole area, with coverage from texels, one to one.
    Mask {
        /// An alpha texture.
        texture: TextureId,
        /// The texel that lands on `origin`.
        from: PixelPoint,
        /// What it fills with.
        brush: Brush,
    },
    /// Replaces the whole area with weighted sums of texels. Alpha and blend do not apply. It is the
    /// only operation of its pass, but for a clear before it.
    Convolve(Convolution),
    /// Fills or strokes a path by the platform's own means.
    Path {
        /// A part of [`Plan::segments`](super::Plan::segments).
        segments: Span,
        /// From the coordinates of the segments and the pen to the operation's.
        transform: Transform,
        /// How it is painted.
        style: PathStyle,
    },
    /// Has the platform make or apply a draw that it keeps its own record of. A backend gets only
    /// those that were recorded for it.
    Host {
        /// What to do with it.
        action: HostAction,
        /// Which one.
        token: u32,
        /// From its coordinates to the operation's.
        transform: Transform,
    },
}

/// One side of a flattened outline, relative to an operation's origin. It winds around what lies to
/// its right, so an outline needs none that are level, and none to the right of what is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// Its start, in [`Self::SUBPIXELS`].
    pub from: [i32; 2],
    /// Its end.
    pub to: [i32; 2],
}

impl Edge {
    /// The units in a pixel. Rounding to one moves an edge by half a level of coverage at most.
    pub const SUBPIXELS: i32 = 256;
    /// The most pixels that a slanted edge spans along either axis. Single precision then places it
    /// to within a tenth of a unit.
    pub const LONGEST: i32 = 2048;
}

/// What a [`Draw::Host`] does. Clips are the only state that one operation leaves for the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostAction {
    /// Draws it.
    Draw,
    /// Clips to its outline, and to the area, until the matching `Unclip` of the same pass.
    Clip,
    /// Lifts the innermost clip.
    Unclip,
}

/// Part of a texture, stretched over a parallelogram. Coverage is the parallelogram's exact area,
/// and the colour is sampled at the pixel's centre.
#[derive(Clone, Copy, Debug)]
pub struct SpriteOp {
    /// An RGBA texture.
    pub texture: TextureId,
    /// The texels that may be read. Samples outside are clamped to these.
    pub texels: PixelRect,
    /// The part shown, relative to the corner of `texels`.
    pub source: Rect,
    /// From the unit square, which stands for `source`, to the parallelogram.
    pub transform: Transform,
    /// How texels are read.
    pub sampling: Sampling,
    /// How the sampled colours change.
    pub recolor: Recolor,
}

impl SpriteOp {
    /// Where each pixel samples, in integers, so that all backends that use it pick the same texels.
    #[inline]
    pub fn texel_map(&self) -> TexelMap {
        TexelMap::new(self.transform.0, self.source.into(), self.sampling == Sampling::Nearest)
    }
}

/// How a [`Draw::Path`] is painted.
#[derive(Clone, Copy, Debug)]
pub enum PathStyle {
    /// Filled.
    Fill(FillRule, Brush),
    /// Stroked. Core turns a stroke of any other brush into a fill.
    Stroke {
        /// The pen, less its dashes.
        pen: Stroke<'static>,
        /// A part of [`Plan::dashes`](super::Plan::dashes), of even length.
        dashes: Span,
        /// The colour.
        color: Color,
    },
}

/// What a shape is filled with. Gradients and patterns are sampled at the pixel's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    /// One colour.
    Solid(Color),
    /// An index into [`Plan::gradients`](super::Plan::gradients).
    Gradient(u32),
    /// An index into [`Plan::patterns`](super::Plan::patterns).
    Pattern(u32),
}

/// A gradient. Colours are mixed with straight alpha, and those at the ends go on for ever.
#[derive(Clone, Copy, Debug)]
pub struct GradientBrush {
    /// Where it runs. A line has a length; radii differ, and neither is negative.
    pub shape: GradientShape,
    /// A part of [`Plan::stops`](super::Plan::stops): one or more, in order.
    pub stops: Span,
    /// From the coordinates of `shape` to the operation's. It has an inverse.
    pub transform: Transform,
}

impl GradientBrush {
    /// The transform from the operation's coordinates to the gradient's own. For a line, x is then the
    /// place along it; about a centre, that is the origin.
    pub fn map(&self) -> [f32; 6] {
        let [a, b, c, d, e, f] = self.transform.wide().inverse().as_coeffs();
        match self.shape {
            GradientShape::Linear { from, to } => {
                let (start, line) = (from.wide(), to.wide() - from.wide());
                let along = |x: f64, y: f64| ((x * line.x + y * line.y) / line.hypot2()) as f32;
                [along(a, b), 0.0, along(c, d), 0.0, along(e - start.x, f - start.y), 0.0]
            }
            GradientShape::Radial { center, .. } => {
                let centered = [a, b, c, d, e - f64::from(center.x), f - f64::from(center.y)];
                centered.map(|value| value as f32)
            }
        }
    }
}

/// Texels repeated in both directions. Filtering wraps around too.
#[derive(Clone, Copy, Debug)]
pub struct PatternBrush {
    /// An RGBA texture.
    pub texture: TextureId,
    /// One tile: the whole texture, unless that is an atlas page.
    pub texels: PixelRect,
    /// From the tile's texels, with its corner at zero, to the operation's coordinates. It has an
    /// inverse.
    pub transform: Transform,
    /// How texels are read.
    pub sampling: Sampling,
}
