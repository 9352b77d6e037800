//! Pictures: only what is in view is visited, and one that is being panned is cut into tiles.
//!
//! A tile is an ordinary group, clipped to whole pixels, on a grid that moves with the picture. It has the
//! same key wherever a pan takes it, so the planner bakes it like any other.

use std::sync::Arc;

use kurbo::Vec2;

use super::{Resolved, Resolver, State, View, grid};
use crate::backend::{PixelPoint, PixelRect};
use crate::digest::Digest;
use crate::record::{Command, Index, Measured, Tables};
use crate::stats::Dropped;
use crate::{Picture, Stats};

/// A tile's side is about this share of the target's longer one, so that few hang over its edges.
const TILES_ACROSS: u32 = 6;
const SMALLEST_TILE: u32 = 16;
/// A tile of this side is still baked whole when only its corner is in view.
const LARGEST_TILE: u32 = 256;
/// A picture is cut only if it shows at least this many tiles' worth of pixels.
const FEWEST_TILES: u64 = 4;

/// A picture that the frame has drawn.
#[derive(Debug)]
pub(crate) struct Source {
    measured: Arc<Measured>,
    /// Where its images start among the frame's.
    first_image: u32,
    /// And its tags.
    first_tag: u32,
}

/// What resolving pictures keeps from frame to frame.
#[derive(Debug, Default)]
pub struct Pictures {
    pub(super) sources: Vec<Source>,
    /// How many the list and those sources have.
    pub(super) tags: u32,
    /// Each large picture less its position, in this frame and in the one before.
    poses: [Vec<Digest>; 2],
    found: Vec<u32>,
    stack: Vec<usize>,
}

impl Pictures {
    pub fn begin_frame(&mut self) {
        self.poses.swap(0, 1);
        self.poses[0].clear();
        self.poses[1].sort_unstable_by_key(|pose| pose.short());
    }

    /// Takes note of a pose, and says whether the frame before had it too.
    fn repeats(&mut self, pose: Digest) -> bool {
        self.poses[0].push(pose);
        self.poses[1].binary_search_by_key(&pose.short(), |it| it.short()).is_ok()
    }
}

impl Resolved {
    /// The tables that an outline from this `source` refers to, where the list's own are `tables`.
    #[inline]
    pub fn tables<'a>(&'a self, source: Option<u32>, tables: &'a Tables) -> &'a Tables {
        source.map_or(tables, |index| &self.pictures.sources[index as usize].measured.list.tables)
    }

    /// The name of an item's tag, where the list's own tables are `tables`.
    pub fn tag<'a>(&'a self, tag: u32, tables: &'a Tables) -> &'a str {
        let sources = &self.pictures.sources;
        match sources[..sources.partition_point(|it| it.first_tag <= tag)].last() {
            Some(source) => source.measured.list.tables.tag(tag - source.first_tag),
            None => tables.tag(tag),
        }
    }

    /// The number of `picture` among the frame's sources.
    fn source_of(&mut self, picture: &Picture, view: View) -> usize {
        let measured = picture.measured();
        // Pictures tend to be drawn in runs, and one that is taken in twice costs only its images.
        let mut recent = self.pictures.sources.iter().enumerate().rev().take(8);
        if let Some((index, _)) = recent.find(|(_, it)| it.measured.id == measured.id) {
            return index;
        }
        let first_image = self.images.len() as u32;
        self.take_images(&measured.list.tables, view);
        let first_tag = self.pictures.tags;
        self.pictures.tags += measured.list.tables.tags().len() as u32;
        self.pictures.sources.push(Source { measured, first_image, first_tag });
        self.pictures.sources.len() - 1
    }
}

impl Resolver<'_> {
    pub(super) fn picture(&mut self, picture: &Picture, state: &State<'_>) {
        let source = self.out.source_of(picture, self.view);
        let Source { ref measured, first_image, first_tag } = self.out.pictures.sources[source];
        let measured = &measured.clone();
        let mut inner = Resolver {
            out: self.out,
            tables: &measured.list.tables,
            picture: Some((measured, source as u32)),
            first_image,
            first_tag: self.view.is_for_picking.then_some(first_tag),
            stats: self.stats,
            stale: false,
            ..*self
        };
        let commands = &measured.list.commands;
        match inner.tile_side(measured, state) {
            Some((side, seen)) => inner.tiles(commands, side, seen, state),
            None => inner.group(state, |this| this.all(commands, state)),
        }
    }

    /// The side of its tiles and the pixels that they must cover, if it is to be cut.
    fn tile_side(&mut self, picture: &Measured, state: &State<'_>) -> Option<(i32, PixelRect)> {
        let View { bounds, cuts_pictures, .. } = self.view;
        let side = (bounds.width().max(bounds.height()) / TILES_ACROSS).next_power_of_two();
        let side = side.clamp(SMALLEST_TILE, LARGEST_TILE);
        let ink = state.transform.transform_rect_bbox(picture.summary.bounds()?);
        let slack = picture.summary.slack();
        let seen = grid::pixels_touching(ink.inflate(slack, slack))
            .intersect(state.clip)
            .intersect(bounds);
        let is_large = seen.area() >= FEWEST_TILES * u64::from(side * side);
        if !(cuts_pictures && is_large && picture.summary.plain && state.cut.is_none()) {
            return None;
        }
        let Vec2 { x, y } = state.transform.translation();
        let pose = state.transform.with_translation(Vec2::new(x - x.floor(), y - y.floor()));
        let pose = Digest::default().word(picture.id).floats(&crate::Transform::narrow(pose).0);
        self.out.pictures.repeats(pose).then_some((side as i32, seen))
    }

    fn tiles(&mut self, commands: &[Command], side: i32, seen: PixelRect, state: &State<'_>) {
        let Vec2 { x, y } = state.transform.translation();
        let phase = |origin: f64| origin.floor().rem_euclid(side.into()) as i32;
        let first = |from: i32, origin: f64| from - (from - phase(origin)).rem_euclid(side);
        let (stats, mut counts) = (*self.stats, Stats::default());
        let view = self.view;
        for top in (first(seen.y0, y)..seen.y1).step_by(side as usize) {
            for left in (first(seen.x0, x)..seen.x1).step_by(side as usize) {
                let tile = PixelRect::sized(side as u32, side as u32) + PixelPoint::new(left, top);
                let state = &State { clip: tile.intersect(state.clip), ..*state };
                // All of it is resolved, even off the target, so that it stays the same as it slides in.
                self.view = View { bounds: state.clip, cuts_pictures: false, ..view };
                *self.stats = Stats::default();
                let group = self.open_group(state);
                self.all(commands, state);
                self.close_tile(group);
                let faults = |stats: &Stats| (stats.skipped.total(), stats.missing_characters);
                counts = if faults(self.stats) > faults(&counts) { *self.stats } else { counts };
            }
        }
        // Each tile has counted the same draws, so one speaks for all.
        (self.view, *self.stats) = (view, stats);
        self.stats.skipped.add(counts.skipped);
        self.stats.missing_characters += counts.missing_characters;
    }

    /// The index of `commands`, if they are a long row in a picture.
    #[inline]
    pub(super) fn index_of<'p>(
        &self,
        picture: &'p Measured,
        commands: &[Command],
    ) -> Option<&'p Index> {
        picture.indices.get(&picture.list.commands, commands).filter(|_| self.view.culling)
    }

    pub(super) fn all_in_view(&mut self, index: &Index, commands: &[Command], state: &State<'_>) {
        let slack = index.summary.slack();
        let view = grid::rect(state.clip.intersect(self.view.bounds)).inflate(slack, slack);
        let Pictures { found, stack, .. } = &mut self.out.pictures;
        let (start, mut culled) = (found.len(), index.summary.draws);
        index.search(state.transform.inverse().transform_rect_bbox(view), found, stack);
        for at in start..found.len() {
            let place = self.out.pictures.found[at] as usize;
            let command = &commands[place];
            culled -= command.draws();
            self.command(command, &commands[place + 1..][..command.descendants()], state);
        }
        self.out.pictures.found.truncate(start);
        self.stats.count(Dropped::Culled, culled);
    }
}
