//! How much of each pixel some polygons cover: exact along rows, of which each pixel has 64.

use kurbo::{Affine, Point};
use prebake_core::FillRule;

const ROWS: usize = 64;

pub type Polygon = Vec<Point>;

/// How a shape lies on one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    /// How much of the pixel is inside.
    pub inside: f32,
    /// How far from that a sum of signed areas comes. It is 0 unless edges cross or overlap there.
    pub overlap: f32,
}

impl Share {
    pub const WHOLE: Self = Self { inside: 1.0, overlap: 0.0 };

    /// What two clips leave.
    pub fn within(self, other: Self) -> Self {
        Self { inside: self.inside * other.inside, overlap: self.overlap + other.overlap }
    }
}

/// The share of each pixel of a target, in rows.
pub fn coverage(
    polygons: &[Polygon],
    transform: Affine,
    rule: FillRule,
    (width, height): (u32, u32),
) -> Vec<Share> {
    let (width, height) = (width as usize, height as usize);
    let mut crossings = Vec::new();
    for polygon in polygons {
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (from, to) = (transform * from, transform * to);
            let row = |y: f64| ((y * ROWS as f64 - 0.5).ceil() as usize).min(height * ROWS);
            for row in row(from.y.min(to.y))..row(from.y.max(to.y)) {
                let along = ((row as f64 + 0.5) / ROWS as f64 - from.y) / (to.y - from.y);
                let x = (from.x + (to.x - from.x) * along).clamp(0.0, width as f64) as f32;
                // Floats that are not negative sort as their bits do.
                let place = (row as u64) << 32 | u64::from((x + 0.0).to_bits());
                crossings.push(place << 1 | u64::from(to.y > from.y));
            }
        }
    }
    crossings.sort_unstable();

    let mut covered = vec![0.0_f32; width * height];
    let mut wound = covered.clone();
    let (mut winding, mut left) = (0, 0.0_f32);
    for crossing in crossings {
        let (row, right) = ((crossing >> 33) as usize, f32::from_bits((crossing >> 1) as u32));
        if winding != 0 {
            let inside = f32::from(rule == FillRule::NonZero || winding % 2 != 0);
            for x in left as usize..right.ceil() as usize {
                let length = right.min(x as f32 + 1.0) - left.max(x as f32);
                covered[row / ROWS * width + x] += inside * length / ROWS as f32;
                wound[row / ROWS * width + x] += winding as f32 * length / ROWS as f32;
            }
        }
        winding += if crossing & 1 == 1 { 1 } else { -1 };
        left = right;
    }
    // A tip can enter a pixel between two rows. It covers next to nothing, but is an edge there.
    for tip in polygons.iter().flatten().map(|&corner| transform * corner) {
        let inside = |at: f64, side: usize| at > 0.0 && at < side as f64 && at.fract() > 0.0;
        if inside(tip.x, width) && inside(tip.y, height) {
            let share = &mut covered[tip.y as usize * width + tip.x as usize];
            *share = share.max(1e-6);
        }
    }
    // The pieces of a stroke add up to a whole pixel only to within the error of floats.
    let share = |(inside, wound): (f32, f32)| {
        let summed = match rule {
            FillRule::NonZero => wound.abs().min(1.0),
            FillRule::EvenOdd => (wound - 2.0 * (wound / 2.0).round()).abs(),
        };
        let overlap = Some((summed - inside).abs()).filter(|&it| it > 1e-4).unwrap_or(0.0);
        Share { inside: if inside > 0.9999 { 1.0 } else { inside }, overlap }
    };
    covered.into_iter().zip(wound).map(share).collect()
}
