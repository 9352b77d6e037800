use crate::{CostProfile, Error, Snap};

/// How much the renderer bakes. The picture is the same under each.
///
/// See the example on [`Renderer`](crate::Renderer).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Strategy {
    /// Whatever has repeated and repays its bake, by the cost profile.
    #[default]
    Auto,
    /// Nothing: every draw is made anew, every frame.
    Direct,
    /// All that can be baked, at first sight.
    Bake,
}

/// A renderer's settings. Any of them can change between frames.
///
/// ```
/// # use prebake_core::{Options, Snap};
/// let options = Options::new().pixel_ratio(2.0).snap(Snap::Quarter);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Device pixels for each unit of the list. The default is 1.
    pub pixel_ratio: f32,
    /// The grid, where a group does not set its own. The default is whole pixels.
    pub snap: Snap,
    /// How much is baked.
    pub strategy: Strategy,
    /// The most bytes that the cache keeps between frames. The default is 64 MB.
    pub cache_budget: usize,
    /// How much `Auto` may add to one frame by baking, in milliseconds of predicted cost. The
    /// greatest savings go first. The default is 2.
    pub bake_budget_ms: f32,
    /// Whether a frame that clears redraws only what changed, where that pays. The pixels are the
    /// same. It is on by default, except under [`Strategy::Direct`].
    pub damage: bool,
    /// Whether many draws in a row may be composed in memory and sent as one image, where the
    /// backend's calls are dear. It is on by default.
    pub runs: bool,
    /// Whether what has only been panned keeps its pixels: a frame that is composed whole, and a
    /// picture. It is on by default.
    pub reuse: bool,
    /// Washes each draw with a colour for how it was made: green from the cache, yellow baked just
    /// now, blue in a run, red not repeated enough, magenta short of time or room, and
    /// grey not worth a bake.
    pub overlay: bool,
    /// Costs to plan by, in place of the backend's own.
    pub profile: Option<CostProfile>,
    /// Whether what is off the target is dropped before planning. It changes no pixel; tests turn
    /// it off to show that.
    #[doc(hidden)]
    pub culling: bool,
}

impl Options {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            pixel_ratio: 1.0,
            snap: Snap::Pixel,
            strategy: Strategy::Auto,
            cache_budget: 64_000_000,
            bake_budget_ms: 2.0,
            damage: true,
            runs: true,
            reuse: true,
            overlay: false,
            profile: None,
            culling: true,
        }
    }

    /// Sets the device pixels for each unit of the list.
    pub const fn pixel_ratio(self, pixel_ratio: f32) -> Self {
        Self { pixel_ratio, ..self }
    }

    /// Sets the grid.
    pub const fn snap(self, snap: Snap) -> Self {
        Self { snap, ..self }
    }

    /// Sets how much is baked.
    pub const fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Sets the most bytes that the cache keeps between frames.
    pub const fn cache_budget(self, cache_budget: usize) -> Self {
        Self { cache_budget, ..self }
    }

    /// Sets how much baking may add to one frame, in milliseconds of predicted cost.
    pub const fn bake_budget_ms(self, bake_budget_ms: f32) -> Self {
        Self { bake_budget_ms, ..self }
    }

    /// Sets whether only what changed is redrawn.
    pub const fn damage(self, damage: bool) -> Self {
        Self { damage, ..self }
    }

    /// Sets whether draws may be composed in memory.
    pub const fn runs(self, runs: bool) -> Self {
        Self { runs, ..self }
    }

    /// Sets whether what has only been panned keeps its pixels.
    pub const fn reuse(self, reuse: bool) -> Self {
        Self { reuse, ..self }
    }

    /// Sets whether each draw is washed with a colour for how it was made.
    pub const fn overlay(self, overlay: bool) -> Self {
        Self { overlay, ..self }
    }

    /// Plans by these costs, in place of the backend's own.
    pub const fn profile(self, profile: CostProfile) -> Self {
        Self { profile: Some(profile), ..self }
    }

    pub(crate) fn tracks_damage(&self) -> bool {
        self.damage && !self.overlay && self.strategy != Strategy::Direct
    }

    /// Refuses a setting that is out of range.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        match self.pixel_ratio {
            ratio if ratio > 0.0 && ratio.is_finite() => Ok(()),
            ratio => Err(Error::Option(format!("the pixel ratio must be above 0, not {ratio}"))),
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
