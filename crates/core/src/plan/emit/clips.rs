//! A host's clip in a run, where it is a rectangle off the pixel grid. Each operation is cut into up to
//! nine parts, and each part is faded by how much of its pixels the rectangle covers:
//!
//! ```text
//! ┌────┬──────────┬────┐
//! │ lt │    t     │ rt │   one row
//! ├────┼──────────┼────┤
//! │ l  │    1     │ r  │
//! ├────┼──────────┼────┤
//! │ lb │    b     │ rb │   one row
//! └────┴──────────┴────┘
//! ```

use kurbo::Rect;

use super::passes::within;
use super::{Emitter, Unit};
use crate::backend::{Op, PixelPoint, PixelRect};

impl Emitter<'_> {
    /// Adds the content of the group `unit`, clipped to `rect`, which is relative to its ink.
    pub(super) fn under_rect(&mut self, rect: Rect, unit: &Unit<'_>, view: PixelRect) {
        let mark = self.buffers.stack.len();
        self.clips += 1;
        self.content(unit.indices.start, unit.item.area.intersect(view));
        self.clips -= 1;

        let (stack, PixelPoint { x, y }) = (&mut self.buffers.stack, unit.item.ink.corner());
        let (columns, rows, end) =
            (parts(rect.x0, rect.x1, x), parts(rect.y0, rect.y1, y), stack.len());
        for index in mark..end {
            let op = stack[index];
            for (([x0, x1], across), ([y0, y1], down)) in
                rows.into_iter().flat_map(|row| columns.map(|column| (column, row)))
            {
                let area = op.area.intersect(PixelRect { x0, y0, x1, y1 });
                if !area.is_empty() {
                    stack.push(Op { alpha: op.alpha * across * down, ..within(op, area) });
                }
            }
        }
        stack.drain(mark..end);
    }
}

/// The pixels between two edges, counted from `origin`: the first, those that are whole, and the last,
/// each with its coverage. Any of the three may be empty.
fn parts(from: f64, to: f64, origin: i32) -> [([i32; 2], f32); 3] {
    let (start, end) = (from.ceil(), to.floor().max(from.ceil()));
    let part = |first: f64, last: f64, coverage: f64| {
        ([first, last].map(|at| (at as i32).saturating_add(origin)), coverage as f32)
    };
    [
        part(from.floor(), start, start.min(to) - from),
        part(start, end, 1.0),
        part(end, to.ceil(), to - end),
    ]
}
