use prebake_ops::BlendOp;

/// How a draw combines with what lies behind it. The names and results are those of Canvas.
///
/// ```
/// # use prebake_core::{Blend, Color, DrawList};
/// let mut list = DrawList::new();
/// list.circle((50.0, 50.0), 8.0, Color::hex(0xff8000)).blend(Blend::Lighter);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Blend {
    /// Paints over it.
    #[default]
    SourceOver,
    /// Adds to it, alpha included.
    Lighter,
    /// Darkens it by the draw's colour.
    Multiply,
    /// Lightens it by the draw's colour.
    Screen,
    /// Paints only where something is already.
    SourceAtop,
    /// Keeps it only under the draw, and erases it everywhere else within the layer and the clip.
    DestinationIn,
    /// Erases it under the draw.
    DestinationOut,
}

impl Blend {
    /// The blend of an operation that does the same. `destination-in` has none, as it takes a layer.
    #[doc(hidden)]
    #[inline]
    pub fn as_op(self) -> Option<BlendOp> {
        Some(match self {
            Self::SourceOver => BlendOp::SourceOver,
            Self::Lighter => BlendOp::Lighter,
            Self::Multiply => BlendOp::Multiply,
            Self::Screen => BlendOp::Screen,
            Self::SourceAtop => BlendOp::SourceAtop,
            Self::DestinationOut => BlendOp::DestinationOut,
            Self::DestinationIn => return None,
        })
    }

    pub(crate) fn of_op(op: BlendOp) -> Self {
        match op {
            BlendOp::SourceOver => Self::SourceOver,
            BlendOp::Lighter => Self::Lighter,
            BlendOp::Multiply => Self::Multiply,
            BlendOp::Screen => Self::Screen,
            BlendOp::SourceAtop => Self::SourceAtop,
            BlendOp::DestinationOut => Self::DestinationOut,
        }
    }
}

/// The grid that positions and sizes are rounded to, in device pixels. A coarser grid makes poses
/// repeat, so that more can be baked; a finer one makes slow motion smoother.
///
/// See the example on [`Renderer`](crate::Renderer).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Snap {
    /// Whole pixels.
    #[default]
    Pixel,
    /// Quarters of a pixel.
    Quarter,
    /// Nothing is rounded.
    Off,
    /// Things move, and shapes are never reshaped.
    ///
    /// The origin of each transform goes to a whole pixel, or stays at exactly one half, and all
    /// that is drawn under it moves as one. Sprites and text then snap as under [`Self::Pixel`].
    /// Shapes keep their size, and land within an eighth of a pixel of their place.
    Rigid,
}

impl Snap {
    /// The grid with this step, if it is 1, 0.25 or 0.
    pub fn from_step(step: f32) -> Option<Self> {
        [Self::Pixel, Self::Quarter, Self::Off].into_iter().find(|snap| snap.step() == step)
    }

    /// The step in device pixels: 1, 0.25 or 0. That of [`Self::Rigid`] is its sprites', 1.
    #[inline]
    pub fn step(self) -> f32 {
        match self {
            Self::Pixel | Self::Rigid => 1.0,
            Self::Quarter => 0.25,
            Self::Off => 0.0,
        }
    }
}
