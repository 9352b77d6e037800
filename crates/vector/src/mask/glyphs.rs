//! Small upright text, put together from glyphs that are each rasterised once.
//!
//! A counter is a new text in every frame, but has no new glyph. Each is kept with its coverage at
//! [`PHASES`] offsets within a pixel, between which any other lies to within 2 levels.

use kurbo::Affine;
use prebake_ops::digest::{Digest, Map};
use prebake_ops::{Path, PixelRect};

use crate::text::Glyph;
use crate::{Coverage, Strip};

const PHASES: usize = 32;
/// In pixels. A larger glyph would take over 30 KB.
const LARGEST_EM: f64 = 32.0;
/// When the glyphs have this many values between them, 2 MB, they are all forgotten.
const MOST_VALUES: usize = 1 << 20;

#[derive(Debug, Default)]
pub struct Glyphs {
    /// The pixels that each touches from a whole x, and where its rows start in `sums`.
    known: Map<Digest, (PixelRect, usize)>,
    /// The coverage of a pixel, times [`PHASES`], as it slides along each row of each glyph.
    sums: Vec<u16>,
    slivers: Vec<u8>,
}

/// Whether text under `transform` is likely to meet the same glyphs again. It must not depend on
/// what is known, or a picture would depend on the frames before it.
pub fn suits(transform: Affine) -> bool {
    let [a, b, c, d, _, y] = transform.as_coeffs();
    b == 0.0 && c == 0.0 && a.abs().max(d.abs()) <= LARGEST_EM && (y * 4.0).fract() == 0.0
}

impl Glyphs {
    /// Adds `glyph`, under a transform that [`suits`], to the `levels` of `region`.
    pub fn add(
        &mut self,
        coverage: &mut Coverage,
        glyph: &Glyph,
        transform: Affine,
        region: PixelRect,
        levels: &mut [u8],
    ) {
        let ([a, _, _, d, ..], at) = (transform.as_coeffs(), transform * glyph.at.wide());
        let (x, y) = (at.x.floor(), at.y.floor());
        // Rounded, so that the noise of a sum does not make it a new glyph.
        let down = ((at.y - y) * 4096.0).round() / 4096.0;
        let key = glyph.outline.digest().word(a.to_bits()).word(d.to_bits()).word(down.to_bits());
        let (pixels, start) = self.known.get(&key).copied().unwrap_or_else(|| {
            let made =
                self.make(coverage, &glyph.outline, Affine::new([a, 0.0, 0.0, d, 0.0, down]));
            *self.known.entry(key).or_insert(made)
        });

        let slide = ((1.0 - (at.x - x)) * (PHASES * 256) as f64) as usize;
        let (phase, next) = (slide / 256, slide as u32 % 256);
        let (left, top) = (pixels.x0 + x as i32, pixels.y0 + y as i32);
        let (width, height) = (pixels.width() as i32, pixels.height() as i32);
        let seen = PixelRect::new(left, top, left + width + 1, top + height).intersect(region);
        for y in seen.y0..seen.y1 {
            let sums = &self.sums[start + (y - top) as usize * stride(pixels)..];
            let row = &mut levels[(y - region.y0) as usize * region.width() as usize..];
            for x in seen.x0..seen.x1 {
                let index = (x - left) as usize * PHASES + phase;
                let sum = u32::from(sums[index]) * (256 - next) + u32::from(sums[index + 1]) * next;
                let level = &mut row[(x - region.x0) as usize];
                *level = level.saturating_add((sum / (PHASES as u32 * 128)).div_ceil(2) as u8);
            }
        }
    }

    fn make(
        &mut self,
        coverage: &mut Coverage,
        outline: &Path,
        placed: Affine,
    ) -> (PixelRect, usize) {
        if self.sums.len() > MOST_VALUES {
            self.known.clear();
            self.sums.clear();
        }
        let kurbo::Rect { x0, y0, x1, y1 } = placed.transform_rect_bbox(outline.hull()).expand();
        let pixels = PixelRect::new(x0 as i32, y0 as i32, x1 as i32, y1 as i32);
        // Each row has an empty pixel before it and after, for the sums to slide in and out.
        let (padded, slivers) = (stride(pixels) + PHASES, &mut self.slivers);
        slivers.clear();
        slivers.resize(padded * pixels.height() as usize, 0);
        let path = outline.segments().iter().map(|segment| placed * segment.wide());
        coverage.fill_slivers(path, pixels, PHASES as u32, |y, strip| {
            let row = &mut slivers[(y - pixels.y0) as usize * padded + PHASES..];
            match strip {
                Strip::Partial { x, levels } => {
                    row[x as usize..][..levels.len()].copy_from_slice(levels)
                }
                Strip::Full { x, len } => row[x as usize..][..len].fill(255),
            }
        });

        let start = self.sums.len();
        for row in slivers.chunks(padded) {
            let mut sum = 0;
            self.sums.extend(row.iter().zip(&row[PHASES..]).map(|(&leaving, &entering)| {
                let before = sum;
                sum = sum + u16::from(entering) - u16::from(leaving);
                before
            }));
        }
        (pixels, start)
    }
}

/// The sums in a row: from a pixel before the glyph to just past its end.
fn stride(pixels: PixelRect) -> usize {
    (pixels.width() as usize + 1) * PHASES + 2
}
