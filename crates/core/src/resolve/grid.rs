//! Snapping. No rule here moves a point by more than one step.

use kurbo::{Affine, Point, Rect, Vec2};

use crate::Snap;
use crate::backend::{PixelPoint, PixelRect};
use crate::limits::MAX_SIDE;

/// Bounds are cut to this, which holds any target with room to spare and keeps floats precise.
pub const WORLD: PixelRect = {
    let side = MAX_SIDE as i32;
    PixelRect::new(-side, -side, 2 * side, 2 * side)
};

/// Even unsnapped positions go to this grid. It changes coverage by a thirtieth of a level, and
/// lets content that has moved by whole pixels be recognised through the noise of its arithmetic.
const FINE: f64 = 1.0 / 4096.0;

/// Adding this rounds to a whole number, and leaves that in the low bits of the sum.
const SHIFT: f64 = (3u64 << 51) as f64;

/// What falls short of a half step by less than this many steps is rounded up with it.
const TIE_MARGIN: f64 = 1.0 / 512.0;
/// An extent may fall short of a step by the noise of its arithmetic, and still count as one.
const NEARLY_ONE: f64 = 0.9999;
/// A turned quad's sides are rounded to this many steps. On each axis a corner is `centre ± a/2 ± b/2`,
/// and so moves by at most `0.5 + 0.1 + 0.1` steps.
const SIDE_UNIT: f64 = 0.4;
/// Each side may lean by this many steps, and its quad still be made upright.
const NEGLIGIBLE_LEAN: f64 = SIDE_UNIT / 2.0;

/// A shape that reaches further from its origin, in pixels, has too many poses for any to repeat.
const LARGEST_POSED: f64 = 64.0;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    step: f64,
    steps_per_pixel: f64,
    /// See [`Snap::Rigid`].
    rigid: bool,
}

impl Grid {
    pub const OFF: Self = Self { step: FINE, steps_per_pixel: 1.0 / FINE, rigid: false };
    /// Where [`Snap::Rigid`] puts shapes.
    pub const QUARTER: Self = Self { step: 0.25, steps_per_pixel: 4.0, rigid: false };

    pub fn new(snap: Snap) -> Self {
        let step = f64::from(snap.step()).max(FINE);
        Self { step, steps_per_pixel: 1.0 / step, rigid: snap == Snap::Rigid }
    }

    #[inline]
    pub fn is_rigid(self) -> bool {
        self.rigid
    }

    /// The first half of [`Snap::Rigid`], for all that is drawn under `transform`. An offset of
    /// exactly one half is how programs make thin lines crisp, so it stays.
    #[inline]
    pub fn origin(self, transform: Affine) -> Affine {
        if !self.rigid {
            return transform;
        }
        let Vec2 { x, y } = transform.translation();
        transform.with_translation(Vec2::new(self.offset(x), self.offset(y)))
    }

    /// One coordinate of an origin.
    #[inline]
    fn offset(self, offset: f64) -> f64 {
        let half = nearest(offset - 0.5) + 0.5;
        if self.rigid && (offset - half).abs() < FINE / 2.0 { half } else { self.round(offset) }
    }

    /// The middle of an upright line, once its width and then its outer side have been rounded.
    #[inline]
    pub fn line(self, middle: f64, width: f64) -> f64 {
        let half = self.round(width) / 2.0;
        self.round(middle - half) + half
    }

    /// The second half, for a shape: `transform` moved so that it takes `anchor` to a quarter of a
    /// pixel, and the grid that is left for the shape's own rule.
    #[inline]
    pub fn shape(self, transform: Affine, anchor: Point) -> (Affine, Self) {
        if !self.rigid {
            return (transform, self);
        }
        let exact = (transform * anchor).to_vec2();
        (transform.then_translate(Self::QUARTER.point(exact) - exact), Self::OFF)
    }

    /// The second half for a small shape that is turned about its origin: `transform`, turned a little
    /// more or less, so that a spinning shape has poses that repeat. `bounds` holds the shape, no point of
    /// which moves by more than an eighth of a pixel.
    #[inline]
    pub fn pose(self, transform: Affine, bounds: Rect) -> Option<Affine> {
        let [a, b, c, d, x, y] = transform.as_coeffs();
        if !self.rigid || (b == 0.0 && c == 0.0) {
            return None;
        }
        let far = |from: f64, to: f64| if -from > to { -from } else { to };
        let (across, down) = (far(bounds.x0, bounds.x1), far(bounds.y0, bounds.y1));
        let (first, second) = (Vec2::new(a, b), Vec2::new(c, d));
        let reach = ((first * across).hypot2()
            + (second * down).hypot2()
            + 2.0 * (first.dot(second) * across * down).abs())
        .sqrt();
        if !(reach <= LARGEST_POSED && first.hypot2() > 0.0) {
            return None;
        }
        // The first axis goes to the nearest of the points around a square with this half side. Seen
        // from its centre they are a quarter of a pixel apart at most, at the shape's reach.
        let half_side = nearest(reach * 4.0 + 0.5 + TIE_MARGIN);
        let scale = half_side / if a.abs() > b.abs() { a.abs() } else { b.abs() };
        let to = Vec2::new(nearest(a * scale), nearest(b * scale));
        let length = (first.hypot2() * to.hypot2()).sqrt();
        let (cos, sin) = (first.dot(to) / length, first.cross(to) / length);
        let turned = |axis: Vec2| axis * cos + axis.turn_90() * sin;
        // Noise near zero would outlast the narrowing of a key's numbers.
        let steady =
            |value: f64| if value.abs() * (across + down) < FINE * FINE { 0.0 } else { value };
        let (first, second) = (turned(first), turned(second));
        Some(Affine::new([
            steady(first.x),
            steady(first.y),
            steady(second.x),
            steady(second.y),
            x,
            y,
        ]))
    }

    #[inline]
    pub fn is_on(self) -> bool {
        self.step > FINE
    }

    /// Halves go up, and so does what falls just short of one: two edges that should meet, but
    /// whose sums rounded differently, land on the same line.
    #[inline]
    pub fn round(self, value: f64) -> f64 {
        nearest(value * self.steps_per_pixel + TIE_MARGIN) * self.step
    }

    #[inline]
    pub fn point(self, point: Vec2) -> Vec2 {
        Vec2::new(self.round(point.x), self.round(point.y))
    }

    /// The grid for something of this extent: none, if it is under a step and could vanish.
    #[inline]
    pub fn for_extent(self, extent: f64) -> Self {
        if extent >= self.step * NEARLY_ONE { self } else { Self::OFF }
    }

    /// Rounds each end, so that neighbours still meet.
    #[inline]
    pub fn span(self, from: f64, to: f64) -> (f64, f64) {
        let grid = self.for_extent(to - from);
        let from = grid.round(from);
        (from, grid.round(to).max(from + grid.step))
    }

    #[inline]
    pub fn edges(self, rect: Rect) -> Rect {
        let ((x0, x1), (y0, y1)) = (self.span(rect.x0, rect.x1), self.span(rect.y0, rect.y1));
        Rect::new(x0, y0, x1, y1)
    }

    /// A centre moves by 0.71 of a step at most, which leaves a quarter for the radius.
    #[inline]
    pub fn radius(self, radius: f64) -> f64 {
        nearest(radius * 2.0 * self.steps_per_pixel) * self.step / 2.0
    }

    /// Snaps the parallelogram that `quad` makes of the unit square.
    #[inline]
    pub fn quad(self, quad: Affine) -> Affine {
        let [a, b, c, d, x, y] = quad.as_coeffs();
        let center = Vec2::new(x + (a + c) / 2.0, y + (b + d) / 2.0);
        let negligible = |p: f64, q: f64, side: f64, other: f64| {
            let grid = self.for_extent(side.abs()).for_extent(other.abs());
            p.abs() < grid.step * NEGLIGIBLE_LEAN && q.abs() < grid.step * NEGLIGIBLE_LEAN
        };
        // The start and the signed length of an upright side.
        let side = |center: f64, length: f64| {
            let (from, to) = self.span(center - length.abs() / 2.0, center + length.abs() / 2.0);
            if length < 0.0 { (to, from - to) } else { (from, to - from) }
        };
        if negligible(b, c, a, d) {
            let ((x, a), (y, d)) = (side(center.x, a), side(center.y, d));
            return Affine::new([a, 0.0, 0.0, d, x, y]);
        }
        if negligible(a, d, b, c) {
            let ((x, c), (y, b)) = (side(center.x, c), side(center.y, b));
            return Affine::new([0.0, b, c, 0.0, x, y]);
        }
        // thickness = area / side. It is compared squared, which spares a root and a division.
        let area = quad.determinant().powi(2) * const { 1.0 / (NEARLY_ONE * NEARLY_ONE) };
        let thick = [a * a + b * b, c * c + d * d].map(|side| area >= side * self.step.powi(2));
        let grid = if thick == [true; 2] { self } else { Self::OFF };
        let units = |value: f64| nearest(value * (1.0 / SIDE_UNIT) * grid.steps_per_pixel);
        let side = |value: f64| units(value) * SIDE_UNIT * grid.step;
        let [a, b, c, d] = [side(a), side(b), side(c), side(d)];
        let center = grid.point(center);
        Affine::new([a, b, c, d, center.x - (a + c) / 2.0, center.y - (b + d) / 2.0])
    }

    /// Snaps the origin, size and angle of a text that reaches `extent` ems along x and y together.
    pub fn text(self, em: Affine, extent: f64) -> Affine {
        let [a, b, c, d, ..] = em.as_coeffs();
        let grid = self.for_extent(em.determinant().abs().sqrt());
        // A power of two, so that whole sizes stay as they are.
        let unit = power_of_two_below(SIDE_UNIT * grid.step / extent.max(1.0));
        let [a, b, c, d] = [a, b, c, d].map(|value| nearest(value / unit) * unit);
        let origin = grid.point(em.translation());
        Affine::new([a, b, c, d, origin.x, origin.y])
    }
}

/// Where `snap` puts one coordinate of a group's origin, for a host that moves it for itself.
pub fn snap_origin(snap: Snap, offset: f64) -> f64 {
    if snap == Snap::Off { offset } else { Grid::new(snap).offset(offset) }
}

/// Where `snap` puts the middle of an upright line that is `width` pixels wide.
pub fn snap_line(snap: Snap, middle: f64, width: f64) -> f64 {
    Grid::new(snap).line(middle, width)
}

/// `round` is a call on baseline x86-64.
#[inline]
fn nearest(value: f64) -> f64 {
    (value + SHIFT) - SHIFT
}

/// `2^floor(log2(value))`, for a value above zero: its exponent, with no fraction.
#[inline]
fn power_of_two_below(value: f64) -> f64 {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    f64::from_bits(value.to_bits() >> FRACTION_BITS << FRACTION_BITS)
}

/// The pixels of the world that `rect` touches.
#[inline]
pub fn pixels_touching(rect: Rect) -> PixelRect {
    // A sliver under this could not change a level, and is likelier noise than meant.
    const INSET: f64 = 0.5 - FINE / 2.0;
    let (low, high) = (f64::from(WORLD.x0), f64::from(WORLD.x1));
    let pixel = |value: f64| (value.clamp(low, high) + SHIFT).to_bits() as i32;
    PixelRect::new(
        pixel(rect.x0 - INSET),
        pixel(rect.y0 - INSET),
        pixel(rect.x1 + INSET),
        pixel(rect.y1 + INSET),
    )
}

/// Whether `quad` makes an upright box of the unit square, with a side that is not whole pixels.
#[inline]
pub fn is_between_sizes(quad: Affine) -> bool {
    let [a, b, c, d, ..] = quad.as_coeffs().map(f64::abs);
    let is_whole = |side: f64| (side - nearest(side)).abs() < FINE;
    (b + c < FINE || a + d < FINE) && !(is_whole(a + c) && is_whole(b + d))
}

/// The box around what `quad` makes of the unit square.
#[inline]
pub fn quad_bounds(quad: Affine) -> Rect {
    let [a, b, c, d, x, y] = quad.as_coeffs();
    let (half_width, half_height) = ((a.abs() + c.abs()) / 2.0, (b.abs() + d.abs()) / 2.0);
    let (x, y) = (x + (a + c) / 2.0, y + (b + d) / 2.0);
    Rect::new(x - half_width, y - half_height, x + half_width, y + half_height)
}

#[inline]
pub fn vector(point: PixelPoint) -> Vec2 {
    Vec2::new(point.x.into(), point.y.into())
}

#[inline]
pub fn rect(pixels: PixelRect) -> Rect {
    Rect::new(pixels.x0.into(), pixels.y0.into(), pixels.x1.into(), pixels.y1.into())
}

/// `transform`, for coordinates relative to `corner`, with the noise taken out of its offset.
#[inline]
pub fn relative(transform: Affine, corner: PixelPoint) -> Affine {
    transform.with_translation(Grid::OFF.point(transform.translation() - vector(corner)))
}
