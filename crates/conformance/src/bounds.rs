//! What "the same picture" means, pixel by pixel.

use anyhow::{Result, ensure};
use prebake_core::Pixels;
use prebake_core::compare::{error_at, neighbourhood_error_at};
use serde::Serialize;

use crate::reference::{History, Sheet};

/// Levels that any pixel may be off by.
const BASE: f32 = 3.0;
/// Levels for each translucent draw, which rounds to 8 bits.
const PER_TRANSLUCENT_DRAW: f32 = 1.5;
/// Levels for each blur: for the rounding of its passes, and in all from the true Gaussian. With the base and
/// the blend that follows it, the second makes 10.
const PER_BLUR_ROUNDING: f32 = 2.0;
const PER_BLUR: f32 = 5.5;
/// Levels for each edge that crosses the pixel.
const PER_EDGE: f32 = 16.0;
/// The same in a browser, which may place an edge only to within a quarter of a pixel. Around a
/// feature too thin to fill any pixel, the neighbourhood cannot make up for that.
const PER_CANVAS_EDGE: f32 = 64.0;
/// Chromium weighs texels in sixteenths.
const CANVAS_FILTER: f32 = 16.0;
/// Chromium leaves the outline of an upright sprite hard, which rounds its coverage by up to a half.
const PER_CANVAS_OUTLINE: f32 = 128.0;
/// How many pixels snapping may carry a draw from where the reference has it.
pub(crate) const SNAP_REACH: u32 = 2;

/// How far apart two pictures may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Not at all.
    Exact,
    /// By 8-bit rounding: baked and direct, or skia and wgpu.
    Rounding,
    /// By that, and by antialiasing: skia or wgpu, and the reference.
    Coverage,
    /// By that in flat regions, and elsewhere from the range of the 3x3 neighbourhood.
    Neighbourhood,
}

/// How near some comparisons came to their bound.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Margin {
    /// The largest error on a pixel with no tie, in levels, as the bound measures it.
    pub largest: u8,
    /// The largest such error, as a share of what its pixel was allowed.
    pub share: f32,
    /// The pixels compared.
    pub pixels: u64,
    /// Those that needed the wider allowance of a browser's edges and filters.
    pub excused: u64,
    /// Those that needed the allowance for a path that overlaps itself, and the largest error among them.
    pub overlapped: (u64, u8),
}

impl Bound {
    /// Holds `actual` to `expected`. `sheet` is the reference's frame, which says what each pixel
    /// has been through; if the pictures are `snapped`, that may have happened a little way off.
    pub fn hold(
        self,
        [expected, actual]: [&Pixels; 2],
        sheet: &Sheet,
        snapped: bool,
        margin: &mut Margin,
    ) -> Result<()> {
        margin.pixels += u64::from(actual.width() * actual.height());
        if expected == actual {
            return Ok(());
        }
        let size = |pixels: &Pixels| (pixels.width(), pixels.height());
        ensure!(size(expected) == size(actual), "{actual:?} should be {expected:?}");
        // A browser's antialiasing may spill into the next pixel.
        let reach = u32::from(snapped) * SNAP_REACH + u32::from(self == Self::Neighbourhood);
        for (x, y) in (0..actual.height()).flat_map(|y| (0..actual.width()).map(move |x| (x, y))) {
            let mut error = error_at(expected, actual, x, y);
            let outermost = x == 0 || y == 0 || x + 1 == actual.width() || y + 1 == actual.height();
            // Part of an outermost pixel's neighbourhood is off the target, and so unknown.
            if error == 0 || (outermost && self == Self::Neighbourhood) {
                continue;
            }
            let history = sheet.history(x, y, reach);
            if self == Self::Neighbourhood && (history.edges > 0.0 || history.resampled > 0.0) {
                error = neighbourhood_error_at(expected, actual, x, y);
            }
            let allowed = self.allowance(history);
            ensure!(
                f32::from(error) <= allowed,
                "({x}, {y}) is {:?}, not {:?}: off by {error} with {allowed} allowed, after {history:?}",
                actual.get(x, y).unwrap_or_default(),
                expected.get(x, y).unwrap_or_default(),
            );
            margin.excused += u64::from(f32::from(error) > Self::Coverage.allowance(history));
            if history.overlap > 0.0
                && f32::from(error) > self.allowance(History { overlap: 0.0, ..history })
            {
                margin.overlapped = (margin.overlapped.0 + 1, margin.overlapped.1.max(error));
            } else if history.tie < BASE {
                margin.largest = margin.largest.max(error);
                margin.share = margin.share.max(f32::from(error) / allowed);
            }
        }
        Ok(())
    }

    fn allowance(self, history: History) -> f32 {
        let rounding = BASE + PER_TRANSLUCENT_DRAW * history.translucent + history.tie;
        let blurs = PER_BLUR * history.blurs;
        match self {
            Self::Exact => 0.0,
            Self::Rounding => rounding + PER_BLUR_ROUNDING * history.blurs,
            Self::Coverage => rounding + blurs + PER_EDGE * history.edges + history.overlap,
            Self::Neighbourhood => {
                let filter = CANVAS_FILTER * history.resampled;
                let edges = PER_CANVAS_EDGE * history.edges + PER_CANVAS_OUTLINE * history.outlines;
                rounding + blurs + filter + edges + history.overlap
            }
        }
    }
}
