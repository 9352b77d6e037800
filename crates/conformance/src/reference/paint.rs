//! The colour that an image or a gradient has at the centre of a pixel.

use kurbo::{Affine, Point, Rect, Vec2};
use prebake_core::inspect::{GradientShape, Stop};
use prebake_core::{Color, Sampling};

use super::outline::point;
use super::sheet::{Sheet, Texel};

/// A centre this near a jump in colour, in pixels or in texels, may fall on either side of it.
const TIE: f64 = 1.0 / 256.0;
/// Core places even unsnapped things only to within this many pixels, which can be many texels' worth.
const PLACEMENT: f64 = 1.0 / 2048.0;

/// Gives the colour at a point of the target.
pub type Shader = Box<dyn Fn(Point) -> Texel>;

/// The size of an original texel in the pyramid level that an image of this size is drawn from.
fn reduction(size: [usize; 2], place: Affine, sampling: Sampling) -> [f64; 2] {
    let [a, b, c, d, ..] = place.as_coeffs();
    let (shown, mut scale) = ([a.hypot(b), c.hypot(d)], [1.0; 2]);
    for axis in [0, 1] {
        while sampling == Sampling::Linear
            && size[axis] as f64 * scale[axis] > 1.0
            && shown[axis] < 0.499 * scale[axis]
        {
            scale[axis] /= 2.0;
        }
    }
    scale
}

/// The pyramid level for an image drawn under `place`, and the size of an original texel in it.
pub fn reduced(mut image: Sheet, place: Affine, sampling: Sampling) -> (Sheet, [f64; 2]) {
    let scale = reduction([image.width, image.height], place, sampling);
    for axis in [0, 1] {
        (0..-scale[axis].log2() as u32).for_each(|_| image = image.halved(axis));
    }
    (image, scale)
}

/// The texels that are sampled for a `part` of the `whole` of an image. A part of 256 × 256 or more is
/// drawn in to the grid of the whole's pyramid level.
pub fn cell(part: Rect, whole: Rect, place: Affine, sampling: Sampling) -> Rect {
    let [x, y] = reduction([part.width() as usize, part.height() as usize], place, sampling);
    let end = |end: f64, last: f64, scale: f64| {
        if end == last { end } else { (end * scale).floor() / scale }
    };
    let [x0, y0] = [(part.x0 * x).ceil() / x, (part.y0 * y).ceil() / y];
    let [x1, y1] = [end(part.x1, whole.x1, x), end(part.y1, whole.y1, y)];
    if part.area() >= 256.0 * 256.0 && x0 < x1 && y0 < y1 {
        Rect::new(x0, y0, x1, y1)
    } else {
        part
    }
}

/// Shows `image` under `place`. Beyond its border it either repeats or goes on as its last texel.
pub fn image(image: Sheet, place: Affine, sampling: Sampling, repeats: bool) -> Shader {
    let [a, b, c, d, x, y] = place.as_coeffs();
    let resampled = [a, b, c, d, x.fract(), y.fract()] != [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];
    let to_image = place.inverse();
    let [a, b, c, d, ..] = to_image.as_coeffs().map(f64::abs);
    let tie = Vec2::new(a + c, b + d) * PLACEMENT + Vec2::splat(TIE);
    Box::new(move |pixel| {
        let index = |at: f64, length: usize| match repeats {
            true => at.floor().rem_euclid(length as f64) as usize,
            false => at.floor() as usize,
        };
        let nearest = |at: Point| image.at(index(at.x, image.width), index(at.y, image.height));
        let at = to_image * pixel;
        let mut texel = if sampling == Sampling::Nearest {
            with_ties(at, tie, nearest)
        } else {
            let Point { x, y } = at - Vec2::splat(0.5);
            let row = |y: f64| {
                nearest((x, y).into()).mixed(nearest((x + 1.0, y).into()), (x - x.floor()) as f32)
            };
            row(y).mixed(row(y + 1.0), (y - y.floor()) as f32)
        };
        texel.history.resampled = texel.history.resampled.max(u8::from(resampled).into());
        texel
    })
}

pub fn gradient(shape: GradientShape, stops: Vec<Stop>, place: Affine) -> Shader {
    let to_gradient = place.inverse();
    let color = move |pixel: Point| {
        let at = to_gradient * pixel;
        let t = match shape {
            GradientShape::Linear { from, to } => {
                let line = point(to) - point(from);
                ((at - point(from)).dot(line) / line.hypot2()) as f32
            }
            GradientShape::Radial { center, inner_radius, radius } => {
                (at.distance(point(center)) as f32 - inner_radius) / (radius - inner_radius)
            }
        };
        let next = stops.partition_point(|stop| stop.offset <= t);
        let (from, to) = (stops[next.saturating_sub(1)], stops[next.min(stops.len() - 1)]);
        let width = to.offset - from.offset;
        let share = if width > 0.0 { (t - from.offset) / width } else { 0.0 };
        let mix = |of: fn(Color) -> f32| of(from.color) + (of(to.color) - of(from.color)) * share;
        Texel::of(Color::new(mix(|c| c.r), mix(|c| c.g), mix(|c| c.b), mix(|c| c.a)))
    };
    Box::new(move |pixel| {
        let mut texel = with_ties(pixel, Vec2::splat(TIE), &color);
        // A browser looks colours up in a table, much as it samples an image.
        texel.history.resampled = 1.0;
        texel
    })
}

fn with_ties(at: Point, Vec2 { x, y }: Vec2, color: impl Fn(Point) -> Texel) -> Texel {
    let mut texel = color(at);
    for nudge in [(-x, -y), (-x, y), (x, -y), (x, y)] {
        let near = color(at + Vec2::from(nudge));
        let [r, g, b, a] = std::array::from_fn(|i| (near.color[i] - texel.color[i]).abs());
        // A change of alpha also changes how much of the backdrop shows.
        let jump = r.max(g).max(b) + a;
        texel.history = texel.history.max(near.history);
        texel.history.tie = texel.history.tie.max(near.history.tie + (jump * 255.0).round());
    }
    texel
}
