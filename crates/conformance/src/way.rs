//! The ways to play a script, none of which may change its picture.

use std::fmt;

use prebake_core::{Cost, CostProfile, Options, Strategy};

use crate::cases::Dice;

/// Settings for a renderer, and what befalls it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    /// Its name in reports.
    pub name: &'static str,
    /// The renderer's options, but for those that each frame brings.
    pub options: Options,
    /// A side for atlas pages in place of the backend's, if it has any.
    pub atlas_side: Option<u32>,
    /// A longest side for textures in place of the backend's.
    pub max_texture_side: Option<u32>,
    /// A bit for each frame before which the cache is emptied.
    pub evictions: u32,
    /// A bit for each frame before which the device is lost.
    pub losses: u32,
    /// The frame from which damage tracking is off.
    pub whole_from: Option<usize>,
}

impl Way {
    /// Nothing is baked.
    pub const DIRECT: Self = Self::new("direct", Options::new().strategy(Strategy::Direct));
    /// All that can be is baked.
    pub const BAKE: Self = Self::new("bake", Options::new().strategy(Strategy::Bake));
    /// The defaults.
    pub const AUTO: Self = Self::new("auto", Options::new());
    /// Plans as for a software canvas, which bakes eagerly.
    pub const PIXEL_BOUND: Self =
        Self::new("pixel-bound", Options::new().profile(CostProfile::PIXEL_BOUND).runs(false));
    /// All that can be is composed in memory.
    pub const RUNS: Self =
        Self::new("runs", Options::new().profile(dear_calls()).bake_budget_ms(1e4));
    /// The ways that every named scene is played.
    pub const USUAL: [Self; 5] =
        [Self::DIRECT, Self::BAKE, Self::AUTO, Self::RUNS, Self::PIXEL_BOUND];

    const fn new(name: &'static str, options: Options) -> Self {
        Self {
            name,
            options,
            atlas_side: None,
            max_texture_side: None,
            evictions: 0,
            losses: 0,
            whole_from: None,
        }
    }

    /// Random costs, budgets, pages and evictions.
    pub(crate) fn random(dice: &mut Dice<'_>) -> Self {
        let mut profile = CostProfile::PIXEL_BOUND;
        if dice.one_in(3) {
            profile = dear_calls();
            // Stamps then come sooner or later, and a run may be parted or left out.
            profile.software_circle.per_call = dice.pick(&[150.0, 50_000.0]);
            profile.upload.per_pixel = dice.pick(&[2.0, 100.0]);
        } else if dice.one_in(2) {
            profile = dice.pick(CostProfile::NAMED).1;
            let CostProfile { copy, scaled, rotated, rect, circle, path, layer, bake, .. } =
                &mut profile;
            for cost in [copy, scaled, rotated, rect, circle, path, layer, bake] {
                let factor = dice.pick(&[1.0, 0.0, 0.01, 0.1, 10.0, 100.0]);
                *cost = Cost::new(cost.per_call * factor, cost.per_pixel * factor);
            }
        }
        let options = Options::new()
            .profile(profile)
            .strategy(dice.pick(&[Strategy::Auto, Strategy::Auto, Strategy::Bake]))
            .runs(!dice.one_in(5))
            .cache_budget(dice.pick(&[64_000_000, 64_000_000, 300_000, 20_000, 3_000, 0]))
            .bake_budget_ms(dice.pick(&[2.0, 100.0, 0.03]));
        Self {
            atlas_side: (!dice.one_in(20)).then(|| dice.pick(&[256, 64])),
            evictions: dice.pick(&[0, 0, 0b100, 0b1000, 0b10100]),
            ..Self::new("random", options)
        }
    }
}

/// A canvas on which every call costs more than sending the whole target.
const fn dear_calls() -> CostProfile {
    let mut it = CostProfile::PIXEL_BOUND;
    let dear = Cost::new(500_000.0, 1.0);
    (it.scaled, it.mirrored, it.rotated) =
        (Cost::new(900_000.0, 1.0), dear, Cost::new(900_000.0, 1.0));
    (it.copy, it.rect, it.circle, it.path) = (dear, dear, dear, dear);
    it
}

impl fmt::Display for Way {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)?;
        if let Some(side) = self.atlas_side {
            write!(formatter, ", pages of {side}")?;
        }
        if self.evictions != 0 {
            write!(formatter, ", evictions {:#b}", self.evictions)?;
        }
        Ok(())
    }
}
