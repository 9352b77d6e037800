//! The exact area of each pixel that lies inside a path.
//!
//! Summing signed areas, as glyph rasterisers do, is wrong wherever a path overlaps itself, which
//! the outline of a stroke does at every join. So each row is first split into clusters of edges
//! that overlap in x. The winding number between clusters is constant, and within one, a small
//! sweep finds the edges that really part inside from outside. Only those are summed.

mod cluster;
mod edges;

use cluster::{Piece, Sweep};
use edges::Edge;
use kurbo::PathEl;

use prebake_ops::PixelRect;

/// Some pixels of one row, from `x` onwards. Pixels in no strip have no coverage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strip<'a> {
    /// Pixels that an edge may cross.
    Partial {
        /// The first column.
        x: i32,
        /// The coverage of each, in 255ths.
        levels: &'a [u8],
    },
    /// Pixels wholly inside.
    Full {
        /// The first column.
        x: i32,
        /// How many.
        len: usize,
    },
}

/// A rasteriser, which keeps its buffers from path to path.
#[derive(Debug, Default)]
pub struct Coverage {
    edges: Vec<Edge>,
    /// The edges that start in each row, as linked lists of their indices.
    first_in_row: Vec<u32>,
    next_in_row: Vec<u32>,
    active: Vec<u32>,
    unsorted: Vec<Piece>,
    order: Vec<u64>,
    pieces: Vec<Piece>,
    sweep: Sweep,
    /// How much the coverage changes from each pixel to the next.
    steps: Vec<f32>,
    levels: Vec<u8>,
}

impl Coverage {
    /// Gives `emit` the strips of `path` within `region`, with their row, from the top left.
    /// The work depends on the part of the path near the region, however large the rest.
    pub fn fill(
        &mut self,
        path: impl IntoIterator<Item = PathEl>,
        even_odd: bool,
        region: PixelRect,
        emit: impl FnMut(i32, Strip<'_>),
    ) {
        edges::flatten(path, region, &mut self.edges);
        self.scan(even_odd, region, emit);
    }

    /// The same by the nonzero rule, with each pixel cut into so many upright `slivers`. Strips count
    /// those, from the left of `region`.
    pub fn fill_slivers(
        &mut self,
        path: impl IntoIterator<Item = PathEl>,
        region: PixelRect,
        slivers: u32,
        emit: impl FnMut(i32, Strip<'_>),
    ) {
        edges::flatten(path, region, &mut self.edges);
        for Edge { top, bottom, .. } in &mut self.edges {
            top.x *= f64::from(slivers);
            bottom.x *= f64::from(slivers);
        }
        self.scan(
            false,
            PixelRect { x0: 0, x1: (region.width() * slivers) as i32, ..region },
            emit,
        );
    }

    fn scan(&mut self, even_odd: bool, region: PixelRect, mut emit: impl FnMut(i32, Strip<'_>)) {
        self.first_in_row.clear();
        self.first_in_row.resize(region.height() as usize + 1, u32::MAX);
        self.next_in_row.clear();
        self.next_in_row.extend(self.edges.iter().zip(0..).map(|(edge, index)| {
            std::mem::replace(&mut self.first_in_row[edge.top.y as usize], index)
        }));
        self.active.clear();
        self.steps.clear();
        self.steps.resize(region.width() as usize + 1, 0.0);
        for y in 0..region.height() {
            let mut next = self.first_in_row[y as usize];
            while let Some(&after) = self.next_in_row.get(next as usize) {
                self.active.push(std::mem::replace(&mut next, after));
            }
            self.unsorted.clear();
            self.active.retain(|&index| {
                let piece = Piece::of(&self.edges[index as usize], y.into());
                self.unsorted.extend(piece);
                piece.is_some()
            });
            // Whole numbers sort several times as fast as the pieces themselves.
            self.order.clear();
            self.order.extend(
                self.unsorted.iter().zip(0..).map(|(piece, index)| piece.rank() << 32 | index),
            );
            self.order.sort_unstable();
            self.pieces.clear();
            self.pieces.extend(self.order.iter().map(|&key| self.unsorted[key as u32 as usize]));
            self.row(even_odd, region.x0, |strip| emit(region.y0 + y as i32, strip));
        }
    }

    fn row(&mut self, even_odd: bool, offset: i32, mut emit: impl FnMut(Strip<'_>)) {
        let width = self.steps.len() - 1;
        let column = |x: f32| (x as usize).min(width);
        let mut pieces = &self.pieces[..];
        let (mut winding, mut done) = (0, 0);
        let is_inside = |winding: i32| if even_odd { winding & 1 != 0 } else { winding != 0 };
        loop {
            let start = pieces.first().map_or(width, |piece| column(piece.left));
            let inside = is_inside(winding);
            if inside && start > done {
                emit(Strip::Full { x: offset + done as i32, len: start - done });
            }
            if start == width {
                return;
            }
            // Clusters that share a pixel make one strip.
            let mut end = start + 1;
            while pieces.first().is_some_and(|piece| column(piece.left) < end) {
                let (cluster, right) = cluster::take(&mut pieces);
                winding = self.sweep.add(cluster, winding, is_inside, &mut self.steps);
                end = end.max(column(right + 1.0));
            }
            let mut sum = f32::from(u8::from(inside));
            self.levels.clear();
            self.levels.extend(self.steps[start..end].iter_mut().map(|step| {
                sum += std::mem::take(step);
                (sum * 255.0 + 0.5) as u8
            }));
            self.steps[end] = 0.0;
            emit(Strip::Partial { x: offset + start as i32, levels: &self.levels });
            done = end;
        }
    }
}
