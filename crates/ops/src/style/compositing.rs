//! How a source is read and coloured, and how it meets its target.

/// How a premultiplied source `s` meets its target `d`, in all four channels. None changes a pixel
/// where the source is transparent: core lowers `destination-in` to two erasures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlendOp {
    /// `s + d (1 - sa)`
    SourceOver,
    /// `min(s + d, 1)`
    Lighter,
    /// `s d + s (1 - da) + d (1 - sa)`
    Multiply,
    /// `s + d - s d`
    Screen,
    /// `s da + d (1 - sa)`
    SourceAtop,
    /// `d (1 - sa)`
    DestinationOut,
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

    /// The factors, if any is above 1. Brightening stops at full intensity, so unlike other changes
    /// of colour it cannot be made to texels before they are filtered.
    #[inline]
    pub fn brightening(self) -> Option<[f32; 3]> {
        match self {
            Self::Scale(factors) if factors.iter().any(|&factor| factor > 1.0) => Some(factors),
            _ => None,
        }
    }

    /// This change, followed by a multiplication.
    pub fn scaled(self, by: [f32; 3]) -> Self {
        let product = |base: [f32; 3], most: f32| {
            let bounded = |factor: f32| if factor > 0.0 { factor.min(most) } else { 0.0 };
            std::array::from_fn(|i| bounded(base[i] * by[i]))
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

/// How an image is read between its pixels.
///
/// ```
/// # use prebake_ops::Sampling;
/// // Sprites and patterns are smoothed, unless you pass `Sampling::Nearest` to their `sampling`.
/// assert_eq!(Sampling::default(), Sampling::Linear);
/// ```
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
