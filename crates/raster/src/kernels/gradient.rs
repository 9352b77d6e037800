//! Gradients, from a table with one ramp for each interval between stops.
//!
//! A table of sampled colours would blur hard stops, and take a gather for each vector. Here the pixels
//! of a vector nearly always share a ramp, which is then plain arithmetic.

use fearless_simd::{dispatch, prelude::*};
use prebake_ops::seam::GradientBrush;
use prebake_ops::{Color, GradientShape, PixelRect, Stop};

use super::Isa;
use super::lanes::{clamped, iota, level, rounded};

/// The colours from one stop up to the next.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    /// The places that it serves, by their [`order`]: from the first, and short of the second.
    serves: [i32; 2],
    start: f32,
    per_length: f32,
    /// At its start: red, green and blue in levels, and straight alpha as a fraction.
    color: [f32; 4],
    change: [f32; 4],
    is_opaque: bool,
}

impl Ramp {
    /// Adds the table for `stops`, with a flat ramp before the first and after the last.
    pub fn extend_table(table: &mut Vec<Self>, stops: &[Stop]) {
        let (Some(&first), Some(&last)) = (stops.first(), stops.last()) else { return };
        let between = |pair: &[Stop]| {
            Self::new(pair[0], pair[1], [order(pair[0].offset), order(pair[1].offset)])
        };
        table.push(Self::new(first, first, [i32::MIN, order(first.offset)]));
        table.extend(stops.windows(2).map(between));
        table.push(Self::new(last, last, [order(last.offset), i32::MAX]));
    }

    fn new(from: Stop, to: Stop, serves: [i32; 2]) -> Self {
        let is_opaque = from.color.a == 1.0 && to.color.a == 1.0;
        // An opaque ramp's ends are rounded as a solid colour is.
        let in_levels = |value: f32| if is_opaque { level(value) as f32 } else { value * 255.0 };
        let levels = |Color { r, g, b, a }| [in_levels(r), in_levels(g), in_levels(b), a];
        let (color, end) = (levels(from.color), levels(to.color));
        Self {
            serves,
            start: from.offset,
            per_length: (to.offset - from.offset).max(f32::MIN_POSITIVE).recip(),
            color,
            change: std::array::from_fn(|channel| end[channel] - color[channel]),
            is_opaque,
        }
    }

    #[inline(always)]
    fn serves<S: Simd>(&self, places: S::f32s) -> S::mask32s {
        let order = places.bitcast::<S::i32s>();
        order.simd_ge(self.serves[0]) & order.simd_lt(self.serves[1])
    }

    /// The premultiplied pixels at `places`.
    #[inline(always)]
    fn pixels<S: Simd>(&self, simd: S, places: S::f32s, is_opaque: bool) -> S::u32s {
        let share =
            clamped::<S>((places - self.start) * self.per_length, S::f32s::splat(simd, 1.0));
        let alpha = share * self.change[3] + self.color[3];
        let mut pixels = match is_opaque {
            true => S::u32s::splat(simd, 0xff00_0000),
            false => rounded::<S>(alpha * 255.0) << 24,
        };
        for channel in 0..3 {
            let (start, change) = (self.color[channel], share * self.change[channel]);
            // The rounder's own bits are shifted out, or lie under an opaque alpha.
            let level = match is_opaque {
                true => (change + (start + (1 << 23) as f32)).bitcast::<S::u32s>(),
                false => rounded::<S>((change + start) * alpha),
            };
            pixels |= level << (8 * channel as u32);
        }
        pixels
    }
}

/// An integer in the same order as a place that is not negative. Any other float has one too, so
/// even a place that has overflowed finds a ramp.
fn order(place: f32) -> i32 {
    (place + 0.0).to_bits() as i32
}

/// A gradient that is ready to shade.
#[derive(Clone, Copy, Debug)]
pub struct Gradient<'a> {
    /// From a pixel to the place along a line, or to its offset from a centre.
    map: [f32; 6],
    /// About a centre: the inner radius, and the change of place for each unit beyond it.
    radial: Option<[f32; 2]>,
    table: &'a [Ramp],
}

impl<'a> Gradient<'a> {
    /// `table` is the one for the brush's stops. `None` if that is empty.
    pub fn new(brush: &GradientBrush, table: &'a [Ramp]) -> Option<Self> {
        let radial = match brush.shape {
            GradientShape::Linear { .. } => None,
            GradientShape::Radial { inner_radius, radius, .. } => {
                Some([inner_radius, (radius - inner_radius).recip()])
            }
        };
        (!table.is_empty()).then(|| Self { map: brush.map(), radial, table })
    }

    /// Writes the pixels of `area` in rows of `stride`, which is a multiple of 16.
    pub fn shade(&self, isa: Isa, area: PixelRect, pixels: &mut [u32], stride: usize) {
        dispatch!(isa.0, simd => self.shade_with(simd, area, pixels, stride));
    }

    #[inline(always)]
    fn shade_with<S: Simd>(&self, simd: S, area: PixelRect, pixels: &mut [u32], stride: usize) {
        let (lanes, mut ramp) = (S::u32s::LEN, &self.table[0]);
        for (row, y) in pixels.chunks_exact_mut(stride).zip(area.y0..area.y1) {
            let mut row = &mut row[..(area.width() as usize).next_multiple_of(lanes)];
            let mut x = area.x0;
            while !row.is_empty() {
                let mut done = match ramp.is_opaque {
                    true => self.shade_while_served::<S, true>(simd, ramp, (x, y), row),
                    false => self.shade_while_served::<S, false>(simd, ramp, (x, y), row),
                };
                if let Some(pixels) = row.get_mut(done..done + lanes) {
                    let across = (iota(simd) + (x + done as i32)).to_float::<S::f32s>() + 0.5;
                    ramp = self.shade_any(simd, self.places::<S>(across, y), pixels);
                    done += lanes;
                }
                (row, x) = (&mut row[done..], x + done as i32);
            }
        }
    }

    /// Shades whole vectors from a pixel rightwards for as long as `ramp` serves, and says how many pixels.
    #[inline(always)]
    fn shade_while_served<S: Simd, const OPAQUE: bool>(
        self,
        simd: S,
        &ramp: &Ramp,
        (x, y): (i32, i32),
        row: &mut [u32],
    ) -> usize {
        let (lanes, mut across) = (S::u32s::LEN, (iota(simd) + x).to_float::<S::f32s>() + 0.5);
        for (index, pixels) in row.chunks_exact_mut(lanes).enumerate() {
            let places = self.places::<S>(across, y);
            if !ramp.serves::<S>(places).all_true() {
                return index * lanes;
            }
            ramp.pixels(simd, places, OPAQUE).store_slice(pixels);
            across += lanes as f32;
        }
        row.len()
    }

    /// Shades one vector, whose lanes may each need a ramp of their own. Returns the last that it used.
    #[inline(always)]
    fn shade_any<S: Simd>(&self, simd: S, places: S::f32s, pixels: &mut [u32]) -> &'a Ramp {
        let (mut colors, mut left) = (S::u32s::splat(simd, 0), (1u64 << S::u32s::LEN) - 1);
        loop {
            let lane = left.trailing_zeros();
            let wanted = places.as_slice()[lane as usize].to_bits() as i32;
            let index = self.table.partition_point(|ramp| ramp.serves[1] <= wanted);
            let ramp = &self.table[index.min(self.table.len() - 1)];
            let served = ramp.serves::<S>(places) | iota(simd).simd_eq(lane as i32);
            colors = served.select(ramp.pixels(simd, places, ramp.is_opaque), colors);
            left &= !served.to_bitmask();
            if left == 0 {
                colors.store_slice(pixels);
                return ramp;
            }
        }
    }

    /// For the pixels of row `y` whose centres are so far `across`.
    #[inline(always)]
    fn places<S: Simd>(&self, across: S::f32s, y: i32) -> S::f32s {
        let ([a, b, c, d, e, f], down) = (self.map, y as f32 + 0.5);
        let along = across * a + (down * c + e);
        let Some([inner, per_unit]) = self.radial else { return along };
        let other = across * b + (down * d + f);
        ((along * along + other * other).sqrt() - inner) * per_unit
    }
}
