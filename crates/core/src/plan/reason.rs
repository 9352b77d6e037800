use std::fmt;

use crate::Color;

/// Why something was drawn the way it was.
///
/// See the example on [`Renderer`](crate::Renderer).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Reason {
    /// It was copied from a bake made in an earlier frame.
    Cached,
    /// It was baked in this frame, and copied.
    Baked,
    /// Core drew it in memory, as part of a run that it sent as one image.
    Rasterized,
    /// Drawing it directly costs about as little as a copy would.
    Cheap,
    /// It has not been seen before.
    Unseen,
    /// It has repeated, but not often enough to repay a bake.
    NotYetRepaid,
    /// It is worth baking, and this frame's time for baking went to greater savings.
    Deferred,
    /// It is worth baking, and the cache is full of content in use.
    NoRoom,
    /// It is a group whose children blend with what lies behind it in ways that no image can.
    BlendsWithBackdrop,
    /// The strategy is `Direct`.
    StrategyDirect,
    /// It is part of something that is baked whole.
    #[default]
    InsideBake,
    /// It is a group whose parts repeat more often than it does, so they are baked in its place.
    PartsRepeatBetter,
    /// The platform draws it, and cannot say what it holds or how far it reaches.
    Unknown,
    /// It is part of a run, and was copied there from the platform's own pixels, which were read once.
    Stamped,
    /// Its pixels were kept from the frame before, and moved with the rest.
    Reused,
}

impl Reason {
    /// Whether it reached the target as a copy of a bake of its own.
    #[inline]
    pub fn is_baked(self) -> bool {
        matches!(self, Self::Cached | Self::Baked)
    }

    /// Whether it is a member of a run.
    #[inline]
    pub(crate) fn is_in_run(self) -> bool {
        matches!(self, Self::Rasterized | Self::Stamped | Self::Reused)
    }

    /// What the overlay washes it with.
    pub(crate) fn overlay_color(self) -> Color {
        Color::hex(match self {
            Self::Cached => 0x00d040,
            Self::Baked => 0xffe000,
            Self::Rasterized => 0x0080ff,
            Self::Stamped | Self::Reused => 0x00d0d0,
            Self::Unseen | Self::NotYetRepaid | Self::Unknown => 0xff2020,
            Self::Deferred | Self::NoRoom => 0xff00ff,
            Self::Cheap
            | Self::PartsRepeatBetter
            | Self::BlendsWithBackdrop
            | Self::StrategyDirect
            | Self::InsideBake => 0x909090,
        })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Cached => "baked: copied from the cache",
            Self::Baked => "baked: in this frame",
            Self::Rasterized => "direct: rasterised in a dense run",
            Self::Stamped => "baked: stamped in a run",
            Self::Reused => "kept: moved with the frame before",
            Self::Cheap => "direct: as cheap as a copy",
            Self::Unseen => "direct: not seen before",
            Self::NotYetRepaid => "direct: too few repeats to repay a bake",
            Self::Deferred => "direct: no time left for baking in this frame",
            Self::NoRoom => "direct: the cache is full",
            Self::BlendsWithBackdrop => "direct: its children blend with the backdrop",
            Self::StrategyDirect => "direct: by the strategy",
            Self::InsideBake => "part of a bake",
            Self::PartsRepeatBetter => "direct: its parts repeat better than it does",
            Self::Unknown => "direct: its content or its bounds are not known",
        })
    }
}
