//! Which of a few overlapping edges part inside from outside, and the area that they bound.

use super::edges::Edge;

/// Edges that cross within a band thinner than this are taken not to: an error under 2 levels.
const THINNEST_BAND: f32 = 1.0 / 64.0;
/// A cluster of more pieces is sampled along [`SCANLINES`] lines, which bounds its cost.
const MOST_SWEPT: usize = 48;
const SCANLINES: u8 = 32;

/// The part of an edge within one row of pixels, whose top is at 0 and bottom at 1.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub left: f32,
    right: f32,
    top: f32,
    bottom: f32,
    top_x: f32,
    bottom_x: f32,
    winding: i32,
}

impl Piece {
    /// Far enough out to be off any target, and near enough to stay exact in single precision.
    const FAR: f64 = 1e6;

    #[inline]
    pub fn of(edge: &Edge, row: f64) -> Option<Self> {
        let Edge { top: from, bottom: to, winding } = *edge;
        if to.y <= row {
            return None;
        }
        // An end is taken as it is, so that pieces that meet there agree exactly.
        let x_at = |y: f64| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
        let (top, top_x) = if from.y < row { (0.0, x_at(row)) } else { (from.y - row, from.x) };
        let (bottom, bottom_x) =
            if to.y > row + 1.0 { (1.0, x_at(row + 1.0)) } else { (to.y - row, to.x) };
        let near = |x: f64| x.clamp(-Self::FAR, Self::FAR) as f32;
        let (top_x, bottom_x) = (near(top_x), near(bottom_x));
        let (left, right) = if top_x < bottom_x { (top_x, bottom_x) } else { (bottom_x, top_x) };
        Some(Self { left, right, top: top as f32, bottom: bottom as f32, top_x, bottom_x, winding })
    }

    /// A number in the same order as `left`.
    #[inline]
    pub fn rank(&self) -> u64 {
        let bits = self.left.to_bits();
        u64::from(if self.left.is_sign_negative() { !bits } else { bits | 1 << 31 })
    }

    #[inline]
    fn signed_height(&self) -> f32 {
        (self.bottom - self.top) * self.winding as f32
    }

    #[inline]
    fn x_at(&self, y: f32) -> f32 {
        let x =
            self.top_x + (self.bottom_x - self.top_x) * ((y - self.top) / (self.bottom - self.top));
        x.max(self.left).min(self.right)
    }
}

/// Splits off the first pieces that overlap in x, and says how far right they reach.
#[inline]
pub fn take<'a>(sorted: &mut &'a [Piece]) -> (&'a [Piece], f32) {
    let (mut len, mut right) = (1, sorted[0].right);
    while let Some(next) = sorted.get(len).filter(|next| next.left <= right) {
        right = right.max(next.right);
        len += 1;
    }
    let cluster;
    (cluster, *sorted) = sorted.split_at(len);
    (cluster, right)
}

/// A piece within a band: its x at the top and at the bottom, and its winding.
type Line = (f32, f32, i32);

#[derive(Debug, Default)]
pub struct Sweep {
    heights: Vec<f32>,
    lines: Vec<Line>,
}

impl Sweep {
    /// Adds a cluster's area to `steps`. Takes the winding on its left and returns that on its right.
    pub fn add(
        &mut self,
        cluster: &[Piece],
        winding: i32,
        is_inside: impl Fn(i32) -> bool + Copy,
        steps: &mut [f32],
    ) -> i32 {
        let change = |from: i32, by: i32| {
            f32::from(i8::from(is_inside(from + by)) - i8::from(is_inside(from)))
        };
        const SLACK: f32 = 1e-5;
        let (mut net, mut total, mut least, mut most) = (0.0f32, 0.0, 0.0f32, 0.0f32);
        let (mut side_by_side, mut right) = (true, f32::MIN);
        for piece in cluster {
            total += piece.bottom - piece.top;
            net += piece.signed_height();
            (least, most) = (least.min(net), most.max(net));
            side_by_side &= std::mem::replace(&mut right, piece.right) <= piece.left;
        }
        let crossed = (net + 0.5f32.copysign(net)) as i32;

        // Nearly always, one chain of pieces goes down the row or along it. Then there are just two
        // winding numbers, and signed area is right.
        let goes_down = crossed != 0 && total < 1.0 + SLACK;
        let goes_along = side_by_side && most.min(-least) < SLACK && most - least < 1.0 + SLACK;
        if goes_down || goes_along {
            let other = if most > -least { 1 } else { -1 };
            let sign = change(winding, other) * other as f32;
            for piece in cluster {
                add_line(steps, piece.top_x, piece.bottom_x, piece.signed_height() * sign);
            }
        } else if cluster.len() <= MOST_SWEPT {
            self.sweep(cluster, winding, change, steps);
        } else {
            for line in 0..SCANLINES {
                let y = (f32::from(line) + 0.5) / f32::from(SCANLINES);
                self.select(cluster, y, y);
                self.add_boundaries(1.0 / f32::from(SCANLINES), winding, change, steps);
            }
        }
        winding + crossed
    }

    /// Cuts the row into bands in which no piece ends or crosses another.
    fn sweep(
        &mut self,
        cluster: &[Piece],
        winding: i32,
        change: impl Fn(i32, i32) -> f32 + Copy,
        steps: &mut [f32],
    ) {
        self.heights.clear();
        self.heights.extend(cluster.iter().flat_map(|piece| [piece.top, piece.bottom]));
        self.heights.sort_unstable_by(f32::total_cmp);
        let mut top = 0.0;
        for index in 0..self.heights.len() {
            let end = self.heights[index];
            while top < end {
                let mut bottom = end;
                self.select(cluster, top, bottom);
                while let Some(part) =
                    self.crossing().filter(|_| bottom - top > THINNEST_BAND * 1.5)
                {
                    let thinner = ((bottom - top) * part).min(bottom - top - THINNEST_BAND / 4.0);
                    bottom = top + thinner.max(THINNEST_BAND);
                    self.select(cluster, top, bottom);
                }
                self.add_boundaries(bottom - top, winding, change, steps);
                top = bottom;
            }
        }
    }

    /// Takes the pieces that span a band, from left to right at its middle.
    fn select(&mut self, cluster: &[Piece], top: f32, bottom: f32) {
        let spanning = cluster.iter().filter(|piece| piece.top <= top && top < piece.bottom);
        self.lines.clear();
        self.lines
            .extend(spanning.map(|piece| (piece.x_at(top), piece.x_at(bottom), piece.winding)));
        self.lines.sort_unstable_by(|a, b| (a.0 + a.1).total_cmp(&(b.0 + b.1)));
    }

    /// How far down the band, from 0 to 1, two neighbours first change places.
    fn crossing(&self) -> Option<f32> {
        const SLACK: f32 = 1.0 / 1024.0;
        let gaps = self.lines.windows(2).map(|pair| (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1));
        let crossed = gaps.filter(|&(above, below)| above < -SLACK || below < -SLACK);
        crossed.map(|(above, below)| above / (above - below)).reduce(f32::min)
    }

    fn add_boundaries(
        &self,
        height: f32,
        mut winding: i32,
        change: impl Fn(i32, i32) -> f32,
        steps: &mut [f32],
    ) {
        for &(top_x, bottom_x, by) in &self.lines {
            add_line(steps, top_x, bottom_x, height * change(winding, by));
            winding += by;
        }
    }
}

/// Adds to each pixel the area right of a line of this signed height, as changes from its neighbour.
#[inline]
fn add_line(steps: &mut [f32], a: f32, b: f32, height: f32) {
    let (left, right) = if a < b { (a, b) } else { (b, a) };
    let width = steps.len() - 1;
    if height == 0.0 || left >= width as f32 {
        return;
    }
    if right <= 0.0 {
        steps[0] += height;
        return;
    }
    let mut column = left as usize;
    let mut add = |column: usize, from: f32, to: f32, height: f32| {
        let passed_on = height * ((from + to) / 2.0 - column as f32);
        steps[column] += height - passed_on;
        steps[column + 1] += passed_on;
    };
    if left >= 0.0 && right <= column as f32 + 1.0 {
        return add(column, left, right, height);
    }
    let per_x = height / (right - left);
    let mut from = left.max(0.0);
    add(0, 0.0, 0.0, (from - left) * per_x);
    while from < right && column < width {
        let to = right.min(column as f32 + 1.0);
        add(column, from, to, (to - from) * per_x);
        (from, column) = (to, column + 1);
    }
}
