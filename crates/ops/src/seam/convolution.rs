use super::TextureId;
use crate::{PixelPoint, PixelRect, Recolor, Span};

/// One half of a blur. It filters down the columns of a texture, keeps one row in each `stride`, and
/// swaps rows with columns. So two in a row blur along both axes, and leave the picture upright.
///
/// ```text
/// pixel(x, y) = recolor(Σ tap.weight × texel(from + (y, stride × x) + tap.at) / 2^shift)
/// ```
///
/// `x` and `y` count from the operation's origin.
#[derive(Clone, Copy, Debug)]
pub struct Convolution {
    /// An RGBA texture.
    pub texture: TextureId,
    /// The texels that may be read. All others are transparent.
    pub texels: PixelRect,
    /// The texel that the taps of the origin's pixel count from.
    pub from: PixelPoint,
    /// At least 1.
    pub stride: i32,
    /// A part of [`Plan::taps`](super::Plan::taps).
    pub taps: Span,
    /// The weights add up to 2 to this power, which is from 8 to 14.
    pub shift: u32,
    /// How the colours of the sum change.
    pub recolor: Recolor,
}

/// One texel of a [`Convolution`]'s sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tap {
    /// How far it lies from the first.
    pub at: PixelPoint,
    /// From 1 to 256.
    pub weight: u16,
}
