use std::fmt;

/// What one frame took, its paints to surfaces included.
///
/// See the example on [`Renderer`](crate::Renderer).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Stats {
    /// Draws dropped for being off the target, clipped away or fully transparent.
    pub culled: u32,
    /// Draws made anew, onto the target or a layer. A fill and its stroke are two.
    pub direct: u32,
    /// Copies made from bakes, each in place of a draw, a group or a layer's content.
    pub copied: u32,
    /// The draws and copies that core made in memory, in runs that it sent as one image each.
    pub rasterized: u32,
    /// Draws and copies left out because their pixels were right already.
    pub unchanged: u32,
    /// Bakes made.
    pub baked: u32,
    /// Bakes and masks given up, for want of room or of use.
    pub evicted: u32,
    /// Drawing calls made on the platform: canvas calls, GPU draws or kernel runs.
    pub calls: u32,
    /// Pixels in the boxes of all operations.
    pub pixels: u64,
    /// What the cache holds after the frame: bakes, masks, reduced images and spare targets.
    pub cache_bytes: u64,
    /// Draws left out because they could not be made.
    pub skipped: Skipped,
    /// Characters that no font had, which were drawn as boxes: each counts once for each text that has it.
    /// [`DrawList::missing_characters`](crate::DrawList::missing_characters) names them.
    pub missing_characters: u32,
}

/// Draws left out of a frame, by reason. The rest of the frame is drawn as usual.
///
/// See the example on [`Renderer`](crate::Renderer).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Skipped {
    /// A number was NaN or infinite.
    pub not_finite: u32,
    /// A size was zero or negative, a transform flattened it, or its image has no pixels.
    pub degenerate: u32,
    /// It was too large for its coordinates to be exact, or its image is too large for the device.
    pub too_large: u32,
    /// Its image or font has not arrived.
    pub pending: u32,
    /// Its image cannot be read here: a surface that this renderer has not painted or is painting,
    /// or an object that the platform keeps to itself.
    pub unavailable: u32,
}

/// Why a draw was left out of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dropped {
    Culled,
    NotFinite,
    Degenerate,
    TooLarge,
    Pending,
    Unavailable,
}

impl Skipped {
    /// For all reasons together.
    pub fn total(&self) -> u32 {
        self.by_reason().iter().map(|(_, count)| count).sum()
    }

    pub(crate) fn add(&mut self, more: Self) {
        self.not_finite += more.not_finite;
        self.degenerate += more.degenerate;
        self.too_large += more.too_large;
        self.pending += more.pending;
        self.unavailable += more.unavailable;
    }

    fn by_reason(&self) -> [(&'static str, u32); 5] {
        [
            ("not finite", self.not_finite),
            ("degenerate", self.degenerate),
            ("too large", self.too_large),
            ("pending", self.pending),
            ("unavailable", self.unavailable),
        ]
    }
}

impl Stats {
    #[inline]
    pub(crate) fn count(&mut self, why: Dropped, draws: u32) {
        *match why {
            Dropped::Culled => &mut self.culled,
            Dropped::NotFinite => &mut self.skipped.not_finite,
            Dropped::Degenerate => &mut self.skipped.degenerate,
            Dropped::TooLarge => &mut self.skipped.too_large,
            Dropped::Pending => &mut self.skipped.pending,
            Dropped::Unavailable => &mut self.skipped.unavailable,
        } += draws;
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { culled, direct, copied, baked, unchanged, calls, pixels, cache_bytes, .. } =
            self;
        write!(formatter, "{culled} culled, {baked} baked, {copied} copied, {direct} direct, ")?;
        write!(formatter, "{unchanged} unchanged; ")?;
        write!(formatter, "{calls} calls, {pixels} pixels, {cache_bytes} bytes cached")?;
        for (reason, count) in self.skipped.by_reason().into_iter().filter(|(_, n)| *n > 0) {
            write!(formatter, "; {count} skipped as {reason}")?;
        }
        match self.missing_characters {
            0 => Ok(()),
            count => write!(formatter, "; {count} missing from the fonts"),
        }
    }
}
