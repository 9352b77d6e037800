use super::Color;

/// How a draw combines with what lies behind it. The names and results are those of Canvas.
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

/// How an image is read between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Sampling {
    /// Bilinear, from a halved copy when the image is shrunk past one half.
    #[default]
    Linear,
    /// The nearest pixel, for pixel art.
    Nearest,
}

/// The grid that positions and sizes are rounded to, in device pixels. A coarser grid makes poses
/// repeat, so that more can be baked; a finer one makes slow motion smoother.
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
}

impl Snap {
    /// The grid with this step, if it is 1, 0.25 or 0.
    pub fn from_step(step: f32) -> Option<Self> {
        [Self::Pixel, Self::Quarter, Self::Off].into_iter().find(|snap| snap.step() == step)
    }

    /// The step in device pixels: 1, 0.25 or 0.
    #[inline]
    pub fn step(self) -> f32 {
        match self {
            Self::Pixel => 1.0,
            Self::Quarter => 0.25,
            Self::Off => 0.0,
        }
    }
}

/// A change to the colour of a sprite or a layer, made after sampling. Alpha never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Recolor {
    /// The colours stay.
    #[default]
    None,
    /// Every pixel takes this red, green and blue, each between 0 and 1.
    Flat([f32; 3]),
    /// Red, green and blue are multiplied by these, and stop at full intensity.
    Scale([f32; 3]),
}

impl Recolor {
    /// The most that a channel can be multiplied by: enough to turn one level into white.
    const MAX_FACTOR: f32 = 255.0;

    pub(crate) fn flat(color: Color) -> Self {
        let Color { r, g, b, .. } = color.clamped();
        Self::Flat([r, g, b])
    }

    /// This change, followed by a multiplication.
    pub(crate) fn scaled(self, by: [f32; 3]) -> Self {
        let product = |base: [f32; 3], most: f32| {
            std::array::from_fn(|i| (base[i] * by[i].max(0.0).min(Self::MAX_FACTOR)).min(most))
        };
        let factors = match self {
            Self::Flat(color) => return Self::Flat(product(color, 1.0)),
            Self::None => product([1.0; 3], Self::MAX_FACTOR),
            Self::Scale(factors) => product(factors, Self::MAX_FACTOR),
        };
        match factors {
            [1.0, 1.0, 1.0] => Self::None,
            [0.0, 0.0, 0.0] => Self::Flat(factors),
            _ => Self::Scale(factors),
        }
    }
}
