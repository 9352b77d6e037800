/// Which parts of a path that crosses itself are inside.
///
/// See the example on [`Path::contains`](crate::Path::contains).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum FillRule {
    /// Whatever the outline winds around.
    #[default]
    NonZero,
    /// Whatever it winds around an odd number of times.
    EvenOdd,
}

/// The shape of a stroke's ends.
///
/// See the example on [`Stroke`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Cap {
    /// Cut off at the end.
    #[default]
    Butt,
    /// A half disc.
    Round,
    /// Cut off half a width past the end.
    Square,
}

/// The shape of a stroke's corners.
///
/// See the example on [`Stroke`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Join {
    /// Pointed, or bevelled where the point would pass the mitre limit.
    #[default]
    Miter,
    /// Rounded.
    Round,
    /// Cut off.
    Bevel,
}

/// The pen that follows an outline, centred on it. Any call that takes one also takes a width.
///
/// ```
/// # use prebake_ops::{Cap, Join, Stroke};
/// let dotted = Stroke::new(3.0).cap(Cap::Round).dashes(&[0.0, 6.0], 0.0);
/// let bevelled = Stroke::new(8.0).join(Join::Bevel);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke<'a> {
    /// The full width.
    pub width: f32,
    /// The shape of the ends.
    pub cap: Cap,
    /// The shape of the corners.
    pub join: Join,
    /// The longest mitre, in widths.
    pub miter_limit: f32,
    /// Lengths of dash and gap in turn; empty for a solid line.
    pub dashes: &'a [f32],
    /// How far into the dashes the line starts.
    pub dash_offset: f32,
}

impl<'a> Stroke<'a> {
    /// A solid pen with butt caps and mitred corners, limited to 10 widths.
    pub const fn new(width: f32) -> Self {
        let (cap, join) = (Cap::Butt, Join::Miter);
        Self { width, cap, join, miter_limit: 10.0, dashes: &[], dash_offset: 0.0 }
    }

    /// Sets the shape of the ends.
    pub const fn cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the shape of the corners.
    pub const fn join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// Sets the longest mitre, in widths.
    pub const fn miter_limit(self, miter_limit: f32) -> Self {
        Self { miter_limit, ..self }
    }

    /// Dashes the line: lengths of dash and gap in turn, entered `offset` along.
    pub const fn dashes<'b>(self, dashes: &'b [f32], offset: f32) -> Stroke<'b> {
        let Self { width, cap, join, miter_limit, .. } = self;
        Stroke { width, cap, join, miter_limit, dashes, dash_offset: offset }
    }

    /// How far ink can lie from the outline.
    #[doc(hidden)]
    pub fn reach(&self) -> f32 {
        let corner = if self.join == Join::Miter { self.miter_limit } else { 1.0 };
        let end = if self.cap == Cap::Square { std::f32::consts::SQRT_2 } else { 1.0 };
        self.width / 2.0 * corner.max(end)
    }
}

impl From<f32> for Stroke<'_> {
    fn from(width: f32) -> Self {
        Self::new(width)
    }
}
