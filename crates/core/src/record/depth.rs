//! Drawing in order of depth. The commands are sorted as they are recorded, so no later stage
//! knows of it.

use super::{Command, DrawList};
use prebake_ops::Span;

/// Takes the items of [`DrawList::sorted`].
///
/// See the example on [`DrawList::sorted`].
#[derive(Debug)]
pub struct DepthOrder<'a> {
    list: &'a mut DrawList,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Buffers {
    /// The items of every open section, innermost last.
    items: Vec<(f32, Span)>,
    sorted: Vec<Command>,
}

impl DepthOrder<'_> {
    /// Records one item. Greater depths are drawn later, and so in front.
    pub fn at(&mut self, depth: f32, item: impl FnOnce(&mut DrawList)) {
        let start = self.list.commands.len();
        self.list.balanced(item);
        // Adding zero turns -0 into 0, which would otherwise sort before it.
        let item = (depth + 0.0, Span::new(start..self.list.commands.len()));
        self.list.depth_buffers.items.push(item);
    }
}

impl DrawList {
    /// Draws items in order of depth. Those of equal depth keep the order of recording.
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList, isometric_depth};
    /// # let mut list = DrawList::new();
    /// list.sorted(|order| {
    ///     order.at(isometric_depth(4.0, 4.0, 2.0), |house| {
    ///         house.rect([100.0, 60.0, 160.0, 160.0], Color::hex(0xb06040));
    ///     });
    ///     order.at(isometric_depth(3.0, 5.0, 1.0), |bush| {
    ///         bush.circle((90.0, 180.0), 30.0, Color::hex(0x308040));
    ///     });
    /// });
    /// ```
    pub fn sorted(&mut self, items: impl FnOnce(&mut DepthOrder<'_>)) {
        let (start, generation) = (self.commands.len(), self.generation);
        let first_item = self.depth_buffers.items.len();
        items(&mut DepthOrder { list: self });
        let Buffers { items, sorted } = &mut self.depth_buffers;
        if let Some(section) = items.get_mut(first_item..).filter(|_| self.generation == generation)
        {
            // Stable, without the buffer that a stable sort would allocate.
            section.sort_unstable_by(|(a, a_span), (b, b_span)| {
                a.total_cmp(b).then(a_span.range().start.cmp(&b_span.range().start))
            });
            for (_, span) in section {
                sorted.extend_from_slice(self.commands.get(span.range()).unwrap_or_default());
            }
            self.commands.truncate(start);
            self.commands.append(sorted);
        }
        items.truncate(first_item);
    }
}

/// The depth of something that stands on an isometric grid, whose columns and rows both grow
/// towards the viewer. It covers a square of `side` cells, whose farthest is `column`, `row`.
///
/// One number cannot order an oblong against all its neighbours: draw a long wall as squares.
pub fn isometric_depth(column: f32, row: f32, side: f32) -> f32 {
    column + row + side
}
