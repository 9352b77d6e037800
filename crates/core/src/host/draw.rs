use kurbo::{Affine, BezPath, Insets, Point, Rect, Size};

use crate::backend::BlendOp;
use crate::digest::Digest;
use crate::{Color, FillRule, Stroke};

/// What core needs to know of a draw that it cannot see into.
#[derive(Clone, Copy, Debug)]
pub struct HostDraw {
    /// What the backend is to draw. It need only last until it is rendered.
    pub token: u32,
    /// Where it is.
    pub placement: Placement,
    /// Which rule it snaps by.
    pub shape: HostShape,
    /// All that decides its pixels, but for its placement, `alpha` and `blend`. With none, it is
    /// never baked, and damages its bounds in every frame.
    pub content: Option<ContentId>,
    /// Around all its ink, less what antialiasing and effects add, relative to its anchor. With
    /// none, it is never culled or baked, and covers the whole target.
    pub bounds: Option<Rect>,
    /// How far shadows and filters reach beyond its bounds, in device pixels.
    pub margin: Insets,
    /// What drawing it takes.
    pub work: Work,
    /// From 0 to 1.
    pub alpha: f32,
    /// With none, the host blends it in a way of its own.
    pub blend: Option<BlendOp>,
}

/// Where a draw is. The two are kept apart since each snaps by its own rule, and in double precision
/// since a camera's offset may all but cancel the anchor.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// From its coordinates to device space.
    pub transform: Affine,
    /// A point that moves with it, which keeps position out of its identity.
    pub anchor: Point,
}

/// The kinds of host draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HostShape {
    /// Any outline.
    Path,
    /// A whole circle about the anchor, which looks the same however it is turned. It stays on top of
    /// a disc with that centre.
    Circle,
    /// An upright rectangle of this size, from the anchor.
    Rect(Size),
    /// Text.
    Text,
    /// An image. The host is given a transform from the unit square to its place.
    Image {
        /// The size that it is shown at, from the anchor.
        size: Size,
        /// The part shown, in texels.
        source: Rect,
        /// Whether that is less than the whole.
        cropped: bool,
    },
}

/// What a host draw is priced by, beside its pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    /// For text that the platform copies from its own glyphs: its price, in calls that copy an image.
    pub copies: Option<f32>,
    /// It costs what a path of this many segments would.
    pub segments: f32,
    /// The share of its bounds that drawing it visits.
    pub share: f32,
    /// It is a plain path, which a [`Tracer`] can give to core to draw.
    pub traced: Option<Tracing>,
    /// It is only a stroke, and [a hairline](is_hairline).
    pub hairline: bool,
    /// It has a gradient or a pattern.
    pub shaded: bool,
    /// It casts a shadow.
    pub shadow: bool,
    /// It goes through a filter.
    pub filter: bool,
}

/// Whether browsers draw a stroke of this width as a hairline, with no outline: it is a pixel wide at most,
/// where a length is its longer component and half of its shorter.
#[inline]
pub fn is_hairline(width: f64, transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs().map(f64::abs);
    [(a, b), (c, d)].into_iter().all(|(x, y)| (x.max(y) + x.min(y) / 2.0) * width <= 1.0)
}

/// What core's own drawing of a host's path is priced by.
#[derive(Clone, Copy, Debug)]
pub struct Tracing {
    /// The length of the path, in its own units.
    pub length: f32,
    /// How many sides have edges: one for a fill, and two for a stroke.
    pub sides: u8,
    /// How many lines or circles it is, if each has a kernel, and otherwise 0.
    pub kernels: u16,
}

/// Given a draw's token, adds its path to a buffer, relative to its anchor, and says how it is painted.
pub type Tracer<'a> = &'a (dyn Fn(u32, &mut BezPath) -> Option<Traced> + Sync);

/// How a host's plain path is painted, less the draw's own alpha.
#[derive(Clone, Copy, Debug)]
pub struct Traced {
    /// Its radius, if it is a circle about the anchor.
    pub radius: Option<f64>,
    /// What is drawn first.
    pub fill: Option<(Color, FillRule)>,
    /// What is drawn over that.
    pub stroke: Option<(Color, Stroke<'static>)>,
}

/// The identity of some content, built up a number at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ContentId(pub(crate) Digest);

impl ContentId {
    /// Takes in one more number.
    #[inline]
    pub fn and(self, number: f64) -> Self {
        Self(self.0.word((number + 0.0).to_bits()))
    }

    /// Takes in two, to single precision.
    #[inline]
    pub fn and_pair(self, first: f64, second: f64) -> Self {
        Self(self.0.pair(first as f32, second as f32))
    }
}
