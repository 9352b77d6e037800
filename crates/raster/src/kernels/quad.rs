//! Parallelograms, covered by their exact area in each pixel.

use fearless_simd::{dispatch, prelude::*};

use super::lanes::{Extremes, clamped, iota, lesser, level, rounded, scale, splat};
use super::line::Line;
use super::solid::Solid;
use super::{Canvas, Placement};
use prebake_ops::{PixelPoint, PixelRect};

/// An upright side is given this width in a row, so that one formula serves for all.
pub(super) const LEAST_WIDTH: f32 = 1.0 / 1024.0;

impl Canvas<'_> {
    /// Blends a premultiplied colour over what `transform` makes of the unit square.
    pub fn quad(&mut self, place: &Placement, transform: [f32; 6], color: [u8; 4]) {
        let Some(solid) = Solid::new(place, color) else {
            return dispatch!(self.isa.0, simd => draw_quad(
                simd, self, place, transform,
                #[inline(always)] |_| splat(simd, color),
            ));
        };
        let Some(area) = self.visible(place) else { return };
        let sides = Side::all(transform);
        let mut ends = [area, PixelRect::default()];
        if let Some(line) = Line::between(&sides) {
            let [top, bottom] = line.rows.map(|y| y.clamp(area.y0, area.y1));
            self.line(place, PixelRect { y0: top, y1: bottom, ..area }, &line, solid);
            ends = [PixelRect { y1: top, ..area }, PixelRect { y0: bottom, ..area }];
        }
        let [highest, lowest] =
            sides.iter().fold([f32::MAX, f32::MIN], |[highest, lowest], side| {
                [highest.at_most(side.top[1]), lowest.at_least(side.bottom)]
            });
        for end in ends {
            let (y0, y1) = (end.y0.max(highest as i32 - 1), end.y1.min((lowest + 1.0) as i32));
            if y0 < y1 {
                let rows = PixelRect { y0, y1, ..end };
                dispatch!(self.isa.0, simd => solid_rows(simd, self, place, rows, &sides, solid));
            }
        }
    }
}

#[inline(always)]
fn solid_rows<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    area: PixelRect,
    sides: &[Side; 4],
    solid: Solid,
) {
    for y in area.y0..area.y1 {
        let row = Row::new(sides, y as f32);
        let (x0, x1) = (row.touched[0].max(area.x0), row.touched[1].min(area.x1));
        if x0 < x1 {
            solid.mix_span(
                simd,
                canvas.from(PixelPoint::new(x0, y) + place.origin),
                (x1 - x0) as usize,
                #[inline(always)]
                |offset| match row.covers::<S>(x0 + offset as i32, x1) {
                    true => S::u32s::splat(simd, solid.weight),
                    false => solid.weights::<S>(row.coverage(simd, x0 + offset as i32)),
                },
            );
        }
    }
}

/// Draws the parallelogram in `colors`, which gives the vector of pixels from a position onwards.
#[inline(always)]
pub(super) fn draw_quad<S: Simd>(
    simd: S,
    canvas: &mut Canvas<'_>,
    place: &Placement,
    transform: [f32; 6],
    colors: impl Fn(PixelPoint) -> S::u32s,
) {
    let Some(area) = canvas.visible(place) else { return };
    let sides = Side::all(transform);
    let alpha = S::u32s::splat(simd, level(place.alpha));
    for y in area.y0..area.y1 {
        let row = Row::new(&sides, y as f32);
        let (x0, x1) = (row.touched[0].max(area.x0), row.touched[1].min(area.x1));
        canvas.blend_columns(
            simd,
            place,
            (x0..x1, y),
            #[inline(always)]
            |offset| {
                let x = x0 + offset as i32;
                let colors = colors(PixelPoint::new(x, y));
                if !row.covers::<S>(x, x1) {
                    scale::<S>(colors, scale::<S>(row.coverage(simd, x), alpha))
                } else if place.alpha < 1.0 {
                    scale::<S>(colors, alpha)
                } else {
                    colors
                }
            },
        );
    }
}

/// One side, from its upper end down.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub top: [f32; 2],
    pub bottom: f32,
    /// Its step across for each row down.
    pub slope: f32,
    /// 1 where the inside lies to its right, and -1 where to its left.
    pub sign: f32,
}

impl Side {
    fn all([a, b, c, d, x, y]: [f32; 6]) -> [Self; 4] {
        let corners = [[x, y], [x + a, y + b], [x + a + c, y + b + d], [x + c, y + d]];
        let clockwise = f64::from(a) * f64::from(d) > f64::from(b) * f64::from(c);
        std::array::from_fn(|index| {
            let (from, to) = (corners[index], corners[(index + 1) % 4]);
            let rises = to[1] < from[1];
            let (top, bottom) = if rises { (to, from) } else { (from, to) };
            let slope = (bottom[0] - top[0]) / (bottom[1] - top[1]).at_least(1e-12);
            Self {
                top,
                bottom: bottom[1],
                slope,
                sign: if rises == clockwise { 1.0 } else { -1.0 },
            }
        })
    }
}

/// The part of a side within one row of pixels.
#[derive(Clone, Copy, Default)]
struct Crossing {
    left: f32,
    width: f32,
    /// Its signed height over its width, in levels.
    weight: f32,
}

struct Row {
    crossings: [Crossing; 4],
    count: usize,
    /// The columns with any coverage, and those with all of it.
    touched: [i32; 2],
    covered: [i32; 2],
}

impl Row {
    #[inline(always)]
    fn new(sides: &[Side; 4], y: f32) -> Self {
        let (mut crossings, mut count) = ([Crossing::default(); 4], 0);
        let (mut touched, mut covered) = ([f32::MAX, f32::MIN], [f32::MIN, f32::MAX]);
        let mut entered = 0.0;
        for side in sides {
            let (from, to) = (y.at_least(side.top[1]), (y + 1.0).at_most(side.bottom));
            if from >= to {
                continue;
            }
            let [a, b] = [from, to].map(|y| side.top[0] + (y - side.top[1]) * side.slope);
            let (left, right) = if a < b { (a, b) } else { (b, a) };
            let width = (right - left).at_least(LEAST_WIDTH);
            crossings[count] =
                Crossing { left, width, weight: (to - from) * side.sign * 255.0 / width };
            count += 1;
            touched = [touched[0].at_most(left), touched[1].at_least(right)];
            if side.sign > 0.0 {
                entered += to - from;
                covered[0] = covered[0].at_least(right);
            } else {
                covered[1] = covered[1].at_most(left);
            }
        }
        let covered =
            if entered > 0.9999 { [covered[0].ceil(), covered[1].floor()] } else { [1.0, 0.0] };
        let touched = [touched[0].floor(), touched[1].ceil()];
        Self {
            crossings,
            count,
            touched: touched.map(|x| x as i32),
            covered: covered.map(|x| x as i32),
        }
    }

    /// Whether it covers all of the vector of pixels from `x` onwards, as far as `end`.
    #[inline(always)]
    fn covers<S: Simd>(&self, x: i32, end: i32) -> bool {
        x >= self.covered[0] && (x + S::u32s::LEN as i32).min(end) <= self.covered[1]
    }

    /// In levels, for the pixels from `x` onwards: the signed sum of their areas right of each side.
    #[inline(always)]
    fn coverage<S: Simd>(&self, simd: S, x: i32) -> S::u32s {
        let right_edges = (iota(simd) + (x + 1)).to_float::<S::f32s>();
        let mut sum = S::f32s::splat(simd, 0.0);
        for crossing in &self.crossings[..self.count] {
            sum += area_right(simd, right_edges - crossing.left, crossing.width) * crossing.weight;
        }
        rounded::<S>(clamped::<S>(sum, S::f32s::splat(simd, 255.0)))
    }
}

/// For pixels that end so far `past` the left of a crossing: their area right of it, over its slope.
#[inline(always)]
pub(super) fn area_right<S: Simd>(simd: S, past: S::f32s, width: f32) -> S::f32s {
    // The integral of a clamp to 0..1, taken between the crossing's two ends.
    let one = S::f32s::splat(simd, 1.0);
    let far = clamped::<S>(past, one + width);
    let (near, inside) = (clamped::<S>(far - width, one), lesser::<S>(far, one));
    (inside * inside - near * near) * 0.5 + (far - inside)
}
