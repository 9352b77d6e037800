//! Finding the commands of a picture that lie in a box, without visiting the rest.

use std::ops::Range;

use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use super::summary::Summary;
use super::{Command, DrawList, Siblings, Tables};
use crate::digest::Map;

/// Fewer siblings than this are visited sooner than they are looked up.
const FEWEST_INDEXED: usize = 32;

/// An index for each long row of siblings, by the range of commands that it spans.
#[derive(Debug)]
pub(crate) struct Indices(Map<Range<usize>, Index>);

/// A packed Hilbert R-tree over some siblings.
#[derive(Debug)]
pub(crate) struct Index {
    tree: StaticAABB2DIndex<f64>,
    /// The place in the row of each command in the tree.
    places: Vec<u32>,
    /// Those of the commands whose bounds say nothing, which every search finds.
    unbounded: Vec<u32>,
    pub summary: Summary,
}

impl Indices {
    pub fn of(DrawList { commands, tables, .. }: &DrawList) -> Self {
        let scopes = commands.iter().enumerate().map(|(at, it)| at + 1..at + 1 + it.descendants());
        let rows = std::iter::once(0..commands.len())
            .chain(scopes)
            .filter(|row| row.len() >= FEWEST_INDEXED);
        Self(
            rows.filter_map(|row| Some((row.clone(), Index::of(&commands[row], tables)?)))
                .collect(),
        )
    }

    /// That of `row`, which is a part of `all`.
    #[inline]
    pub fn get(&self, all: &[Command], row: &[Command]) -> Option<&Index> {
        let start =
            (row.as_ptr() as usize).checked_sub(all.as_ptr() as usize)? / size_of::<Command>();
        (row.len() >= FEWEST_INDEXED).then(|| self.0.get(&(start..start + row.len())))?
    }
}

impl Index {
    fn of(row: &[Command], tables: &Tables) -> Option<Self> {
        let (mut places, mut unbounded, mut boxes, mut place) =
            (Vec::new(), Vec::new(), Vec::new(), 0);
        for (command, descendants) in Siblings(row) {
            let alone = Summary::of(&row[place..=place + descendants.len()], tables);
            match alone
                .bounds()
                .filter(|it| !command.is_unbounded() && it.width() >= 0.0 && it.height() >= 0.0)
            {
                Some(bounds) => {
                    places.push(place as u32);
                    boxes.push(bounds);
                }
                None => unbounded.push(place as u32),
            }
            place += 1 + descendants.len();
        }
        let mut tree = StaticAABB2DIndexBuilder::new(boxes.len());
        boxes.iter().for_each(|it| _ = tree.add(it.x0, it.y0, it.x1, it.y1));
        let tree = (places.len() >= FEWEST_INDEXED).then(|| tree.build().ok())??;
        Some(Self { tree, places, unbounded, summary: Summary::of(row, tables) })
    }

    /// Adds the places of the commands that may meet `area` to `found`, in painter's order.
    pub fn search(&self, area: kurbo::Rect, found: &mut Vec<u32>, stack: &mut Vec<usize>) {
        let start = found.len();
        found.extend(&self.unbounded);
        let visit = &mut |entry: usize| found.push(self.places[entry]);
        self.tree.visit_query_with_stack(area.x0, area.y0, area.x1, area.y1, visit, stack);
        found[start..].sort_unstable();
    }
}
