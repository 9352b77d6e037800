use std::ops::Range;

use prebake_vector::mask::BoxShadow;

use super::Batch;
use super::sprites::fit;
use crate::backend::{BlendOp, PixelRect, Recolor};
use crate::digest::Digest;
use crate::host::Work;
use crate::{Color, Point, Rect, Sampling, Transform};

/// One draw in device space, or the head of a group or layer whose descendants follow it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    /// The pixels that its body may touch. The body's geometry is relative to their corner.
    pub ink: PixelRect,
    /// The part of `ink` that clips leave. It may reach off the target.
    pub area: PixelRect,
    /// The identity of the body: the same wherever it lies, and at any alpha and blend.
    pub key: Digest,
    pub alpha: f32,
    pub blend: BlendOp,
    pub tag: Option<u32>,
    pub body: Body,
}

/// How an item or an operation meets what lies behind it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mix {
    pub alpha: f32,
    pub blend: BlendOp,
}

impl Mix {
    pub const PLAIN: Self = Self { alpha: 1.0, blend: BlendOp::SourceOver };

    pub fn is_plain(self) -> bool {
        self.alpha == 1.0 && self.blend == BlendOp::SourceOver
    }
}

impl From<&Item> for Mix {
    #[inline]
    fn from(item: &Item) -> Self {
        Self { alpha: item.alpha, blend: item.blend }
    }
}

/// Colours are opaque here. Their alpha is in the item's, so one bake serves a whole fade.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Body {
    Sprite(SpriteItem),
    Batch(Batch),
    Rect(Rect, Color),
    Quad(Transform, Color),
    Circle {
        center: Point,
        radius: f32,
        color: Color,
    },
    /// An index into the outlines.
    Outline(u32),
    Host(HostItem),
    /// If `separable`, drawing the children on a transparent sheet, and that with the item's
    /// blend, is the same as drawing them one by one.
    Group {
        descendants: u32,
        separable: bool,
        /// What the children are drawn under.
        clip: Option<HostClip>,
    },
    Layer {
        descendants: u32,
        recolor: Recolor,
    },
    /// A layer that is blurred, or casts a shadow. Its children may lie outside its area.
    Filtered {
        descendants: u32,
        /// An index into the filters.
        filter: u32,
    },
    BoxShadow(BoxShadow, Color),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SpriteItem {
    pub mip: Mip,
    /// In the mip's own pixels.
    pub source: Rect,
    /// From the unit square to device space.
    pub transform: Transform,
    pub fit: Fit,
    pub sampling: Sampling,
    pub recolor: Recolor,
}

impl SpriteItem {
    #[inline(always)]
    pub fn new(
        mip: Mip,
        source: Rect,
        sampling: Sampling,
        transform: Transform,
        recolor: Recolor,
    ) -> Self {
        Self { mip, source, transform, fit: fit(transform, source, mip.size), sampling, recolor }
    }
}

/// A resolved [`HostDraw`](crate::host::HostDraw).
#[derive(Clone, Copy, Debug)]
pub(crate) struct HostItem {
    pub token: u32,
    /// To device space: from the draw's anchor, or for an image from the unit square.
    pub transform: Transform,
    pub form: HostForm,
    pub work: Work,
    pub baking: Baking,
}

impl HostItem {
    /// Whether it puts texels on pixels one to one, and does nothing more.
    #[inline]
    pub fn is_plain_copy(&self) -> bool {
        let Work { shadow, filter, .. } = self.work;
        matches!(self.form, HostForm::Image { fit: Fit::Aligned, .. }) && !shadow && !filter
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HostForm {
    Path,
    Text,
    Image {
        fit: Fit,
        /// It is one part of a larger image.
        cropped: bool,
        /// The item's ink leaves out a transparent margin.
        trimmed: bool,
        /// It is aligned only because it snapped.
        was_off_grid: bool,
    },
}

/// Whether a copy of a host draw can stand for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Baking {
    Possible,
    /// Only within a group: a browser's antialiasing depends on the clip, which its own bake would lack.
    Clipped,
    /// Its blend is none of core's.
    Blends,
    /// It has no key, or no bounds.
    Unknown,
}

/// A clip of any shape, which the host applies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HostClip {
    pub token: u32,
    /// From its anchor to device space.
    pub transform: Transform,
    pub segments: f32,
    /// Its size from the anchor, if it is an upright rectangle.
    pub rect: Option<[f32; 2]>,
}

/// How a sprite's texels lie on the pixel grid, which decides its price.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    Aligned,
    Scaled,
    Mirrored,
    Rotated,
}

impl Fit {
    /// That of texels which are not on the grid one to one, under `transform`.
    #[inline]
    pub fn of_resampled(Transform([a, b, c, d, ..]): Transform) -> Self {
        if b != 0.0 || c != 0.0 {
            Self::Rotated
        } else if a < 0.0 || d < 0.0 {
            Self::Mirrored
        } else {
            Self::Scaled
        }
    }
}

/// The mip level that is sampled, of part of an image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mip {
    /// An index into the images.
    pub image: u32,
    /// The part, in the image's pixels.
    pub texels: PixelRect,
    /// The size that it is halved down to or, for vector art, rasterised at.
    pub size: (u32, u32),
    /// Whether it is a window on the mip of the whole image. `texels` then lie on that mip's grid, and
    /// `size` has one more pixel on each side, which repeats its neighbour.
    pub is_window: bool,
}

impl Mip {
    #[inline(always)]
    pub fn digest(&self, version: u64) -> Digest {
        let PixelRect { x0, y0, x1, y1 } = self.texels;
        Digest::default()
            .word(version << 1 | u64::from(self.is_window))
            .ints(x0, y0)
            .ints(x1, y1)
            .ints(self.size.0 as i32, self.size.1 as i32)
    }
}

impl Item {
    #[inline]
    pub fn descendants(&self) -> usize {
        match self.body {
            Body::Group { descendants, .. }
            | Body::Layer { descendants, .. }
            | Body::Filtered { descendants, .. } => descendants as usize,
            _ => 0,
        }
    }

    /// Whether it can be drawn on a transparent sheet with its neighbours, if they share its blend.
    #[inline]
    pub fn is_separable(&self) -> bool {
        match &self.body {
            Body::Group { separable, .. } => *separable,
            Body::Host(host) => matches!(host.baking, Baking::Possible | Baking::Clipped),
            _ => true,
        }
    }

    /// The identity of the part `region` of its ink.
    #[inline]
    pub fn key_over(&self, region: PixelRect) -> Digest {
        if region == self.ink { self.key } else { self.key.region(region - self.ink.corner()) }
    }

    /// The indices of the descendants of the item at `index`.
    #[inline]
    pub fn inside(&self, index: usize) -> Range<usize> {
        index + 1..index + 1 + self.descendants()
    }

    /// Adds to `digest` all that decides this item's pixels, with positions relative to `frame`.
    #[inline(always)]
    pub fn placed_in(&self, frame: PixelRect, digest: Digest) -> Digest {
        let at = self.ink.corner() - frame.corner();
        let digest = digest
            .with(self.key)
            .ints(at.x, at.y)
            .ints(self.alpha.to_bits() as i32, self.blend as i32);
        if self.area == self.ink { digest } else { digest.region(self.area - self.ink.corner()) }
    }
}

/// The outermost items of `range`, with their indices.
#[inline]
pub(crate) fn siblings(
    items: &[Item],
    range: Range<usize>,
) -> impl Iterator<Item = (usize, &Item)> + Clone {
    let mut next = range.start;
    std::iter::from_fn(move || {
        let (index, item) = (next, items[..range.end].get(next)?);
        next += 1 + item.descendants();
        Some((index, item))
    })
}
