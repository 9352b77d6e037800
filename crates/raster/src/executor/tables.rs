//! What is worked out once for a plan, and read by all of its bands.

use std::ops::Range;

use prebake_ops::Span;
use prebake_ops::seam::{Edge, Plan};

use crate::Ramp;

/// Edges are passed over in chunks of this many. Neighbours in an outline lie close together.
const CHUNK: usize = 16;

#[derive(Debug, Default)]
pub struct Tables {
    ramps: Vec<Ramp>,
    /// Each gradient's part of the ramps.
    gradients: Vec<Span>,
    /// The least and the greatest y of each chunk of the plan's edges.
    chunks: Vec<[i32; 2]>,
}

impl Tables {
    pub fn prepare(&mut self, plan: &Plan) {
        self.ramps.clear();
        self.gradients.clear();
        for gradient in &plan.gradients {
            let start = self.ramps.len();
            Ramp::extend_table(&mut self.ramps, gradient.stops.of(&plan.stops));
            self.gradients.push(Span::new(start..self.ramps.len()));
        }
        self.chunks.clear();
        self.chunks.extend(plan.edges.chunks(CHUNK).map(|chunk| {
            chunk.iter().fold([i32::MAX, i32::MIN], |[top, bottom], Edge { from, to }| {
                [top.min(from[1].min(to[1])), bottom.max(from[1].max(to[1]))]
            })
        }));
    }

    /// The table of the plan's gradient at `index`.
    pub fn ramps(&self, index: u32) -> &[Ramp] {
        self.gradients[index as usize].of(&self.ramps)
    }

    /// Gives `visit` the parts of `edges` that may cross `rows`.
    #[inline]
    pub fn edges_in(&self, edges: Span, rows: Range<i32>, mut visit: impl FnMut(Range<usize>)) {
        let (edges, [top, bottom]) =
            (edges.range(), [rows.start, rows.end].map(|y| y * Edge::SUBPIXELS));
        let mut start = edges.start;
        for index in edges.start / CHUNK..edges.end.div_ceil(CHUNK) {
            if self.chunks[index][0] >= bottom || self.chunks[index][1] <= top {
                if start < index * CHUNK {
                    visit(start..index * CHUNK);
                }
                start = (index + 1) * CHUNK;
            }
        }
        if start < edges.end {
            visit(start..edges.end);
        }
    }
}
