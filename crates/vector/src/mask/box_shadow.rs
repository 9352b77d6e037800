//! The shadow of an upright rounded rectangle, with no blur to run.
//!
//! A blurred rectangle is a function of x times one of y. Each corner is taken off it as a few
//! thin rectangles, of which the same holds:
//!
//! ```text
//!  ▒▒▒▒▒▒┌──────
//!  ▒▒▒┌──┘            coverage = X(x) Y(y) − Σ Xₖ(x) Yₖ(y)
//!  ▒┌─┘
//!  ┌┘
//! ```

use std::f64::consts::FRAC_PI_2;

use kurbo::Rect;
use prebake_ops::PixelRect;
use prebake_ops::gaussian::cdf;

/// A corner has this many steps for each standard deviation in its radius, and two more.
const STEPS_PER_DEVIATION: f64 = 1.5;

/// A blurred rounded rectangle, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct BoxShadow {
    /// The rectangle.
    pub rect: Rect,
    /// That of its corners: half a side at most.
    pub radius: f64,
    /// The blur's standard deviation.
    pub sigma: f64,
}

impl BoxShadow {
    /// Whether the formula is close and quick for these. Under a sharper blur, a pixel's own width would
    /// matter, and a larger corner takes too many steps.
    pub fn suits(radius: f64, sigma: f64) -> bool {
        sigma >= 1.5 && radius <= sigma * 16.0
    }

    /// Replaces `levels` with its coverage of `region`, in rows.
    pub(super) fn rasterize(&self, region: PixelRect, levels: &mut Vec<u8>) {
        let (Rect { x0, y0, x1, y1 }, width) = (self.rect, region.width() as usize);
        // The share of a blur about the pixel `at` that lies between two lines.
        let between = |at: i32, from: f64, to: f64| {
            let below = |line: f64| cdf(((line - f64::from(at) - 0.5) / self.sigma) as f32);
            below(to) - below(from)
        };
        let steps = self.steps();
        let mut across = Vec::with_capacity(width * (steps.len() + 1));
        across.extend((region.x0..region.x1).map(|x| between(x, x0, x1)));
        for &(_, inset) in &steps {
            let both_ends = |x: i32| between(x, x0, x0 + inset) + between(x, x1 - inset, x1);
            across.extend((region.x0..region.x1).map(both_ends));
        }

        let (mut row, mut down, mut last) = (vec![0.0; width], Vec::new(), Vec::new());
        levels.clear();
        for y in region.y0..region.y1 {
            down.clear();
            down.push(between(y, y0, y1));
            down.extend(steps.iter().map(|&([from, to], _)| {
                -between(y, y0 + from, y0 + to) - between(y, y1 - to, y1 - from)
            }));
            // Far from the top and the bottom, every row is the same.
            if down == last {
                levels.extend_from_within(levels.len() - width..);
                continue;
            }
            row.fill(0.0);
            for (&weight, values) in down.iter().zip(across.chunks(width)).filter(|it| *it.0 != 0.0)
            {
                row.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
            }
            levels.extend(row.iter().map(|coverage| (coverage * 255.0 + 0.5) as u8));
            std::mem::swap(&mut down, &mut last);
        }
    }

    /// For each step of a corner, how far from the top it starts and ends, and its width. That gives it
    /// the area that the arc cuts off.
    fn steps(&self) -> Vec<([f64; 2], f64)> {
        let count = (self.radius / self.sigma * STEPS_PER_DEVIATION) as u32 + 2;
        let depth_and_area = |step: u32| {
            let angle = FRAC_PI_2 * f64::from(step) / f64::from(count);
            let (sin, cos) = libm::sincos(angle);
            (1.0 - cos, 1.0 - cos - (angle - sin * cos) / 2.0)
        };
        let step = |step: u32| {
            let ((from, before), (to, after)) = (depth_and_area(step), depth_and_area(step + 1));
            ([from * self.radius, to * self.radius], (after - before) / (to - from) * self.radius)
        };
        (0..count).filter(|_| self.radius > 0.0).map(step).collect()
    }
}
