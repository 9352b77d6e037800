//! What has changed since the frame before.
//!
//! The target is a grid of tiles, each with a hash of all that was drawn on it, in order. Only the
//! tiles whose hash differs are cleared and drawn again. The grid moves with content that is panned.

use super::pan::Landmarks;
use super::route::Route;
use super::{Choice, Job, Reason, Unit, Units};
use crate::Color;
use crate::backend::{PixelPoint, PixelRect, Recolor};
use crate::digest::{Digest, hash_word};
use crate::resolve::{Baking, Body, Fit};

/// A row of tiles is one word of bits.
const MOST_TILES: u32 = u64::BITS;
const SMALLEST_TILE: u32 = 32;
/// Where a tile costs fewer nanoseconds than this to draw, hashing tiles would cost more than it
/// saves, and the whole target is one tile.
const CHEAP_TILE: f32 = 100.0;

/// A pan is taken no further than this many pixels before the grid starts afresh.
const LONGEST_PAN: i32 = 1 << 24;

#[derive(Clone, Copy)]
pub enum Redraw<'a> {
    All,
    /// The rest of the target is right already.
    Only(&'a Tiles),
    /// The rest is in memory, where the last frame was composed, once that is moved by so much.
    Moved(&'a Tiles, PixelPoint),
}

impl<'a> Redraw<'a> {
    /// The part that is drawn anew, unless that is all.
    #[inline]
    pub fn dirty(self) -> Option<&'a Tiles> {
        match self {
            Self::All => None,
            Self::Only(dirty) | Self::Moved(dirty, _) => Some(dirty),
        }
    }
}

/// What is left of the frame before.
#[derive(Clone, Copy)]
pub struct LastFrame {
    /// The target still shows it.
    pub intact: bool,
    /// It was composed whole.
    pub is_in_memory: bool,
    /// So is the new one, which can therefore start from those pixels wherever they have moved to.
    pub may_move: bool,
}

#[derive(Debug, Default)]
pub struct Damage {
    before: Hashes,
    now: Hashes,
    dirty: Tiles,
    landmarks: Landmarks,
    /// How far the content has been panned. Tiles and positions count from here.
    anchor: PixelPoint,
}

/// A hash for each tile on the target.
#[derive(Debug, Default)]
struct Hashes {
    /// Their numbers, counted from the anchor.
    tiles: PixelRect,
    values: Vec<u64>,
}

impl Hashes {
    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        ((y - self.tiles.y0) * self.tiles.width() as i32 + x - self.tiles.x0) as usize
    }

    fn get(&self, x: i32, y: i32) -> Option<u64> {
        self.tiles
            .contains(PixelRect::new(x, y, x + 1, y + 1))
            .then(|| self.values[self.index(x, y)])
    }
}

/// A set of tiles.
#[derive(Debug, Default)]
pub struct Tiles {
    /// A tile's side is 2 to this power.
    shift: u32,
    /// The corner of the first, which is not right of the target's or below it.
    corner: PixelPoint,
    rows: Vec<u64>,
}

impl Damage {
    pub fn forget(&mut self) -> Redraw<'_> {
        self.now.tiles = PixelRect::EMPTY;
        Redraw::All
    }

    /// Takes in a frame, and says what of it to draw.
    pub fn compare(
        &mut self,
        job: Job<'_>,
        units: Units<'_>,
        background: Color,
        last: LastFrame,
    ) -> Redraw<'_> {
        if job.bounds.is_empty() {
            return self.forget();
        }
        let pan =
            if last.may_move { self.landmarks.follow(units.clone()) } else { PixelPoint::ZERO };
        self.anchor = self.anchor + pan;
        if self.anchor.x.abs().max(self.anchor.y.abs()) > LONGEST_PAN {
            (self.anchor, self.now.tiles) = (PixelPoint::ZERO, PixelRect::EMPTY);
        }
        self.hash(&job, units.clone(), background);

        let stays = last.intact && pan == PixelPoint::ZERO;
        let moves = last.may_move && last.is_in_memory;
        if !stays && !moves {
            return Redraw::All;
        }
        let tiles = self.now.tiles;
        self.dirty.rows.clear();
        self.dirty.rows.extend((tiles.y0..tiles.y1).map(|y| {
            let has_changed =
                |x: i32| self.before.get(x, y) != Some(self.now.values[self.now.index(x, y)]);
            (tiles.x0..tiles.x1).rev().fold(0, |bits, x| bits << 1 | u64::from(has_changed(x)))
        }));
        let (all, kept) = (job.bounds, job.bounds + pan);
        let uncovered = [
            PixelRect { x1: kept.x0, ..all },
            PixelRect { x0: kept.x1, ..all },
            PixelRect { y1: kept.y0, ..all },
            PixelRect { y0: kept.y1, ..all },
        ];
        for side in
            uncovered.map(|side| side.intersect(all)).into_iter().filter(|it| !it.is_empty())
        {
            self.dirty.insert(side);
        }

        let dirty: u32 = self.dirty.rows.iter().map(|row| row.count_ones()).sum();
        let hopeful = u64::from(dirty) * 10 < tiles.area() * 9;
        if hopeful && !stays {
            Redraw::Moved(&self.dirty, pan)
        } else if stays
            && (dirty == 0
                || (hopeful && self.take_in_uncuttable(&job, &units) && self.pays(&job, units)))
        {
            Redraw::Only(&self.dirty)
        } else {
            Redraw::All
        }
    }

    fn hash(&mut self, job: &Job<'_>, units: Units<'_>, background: Color) {
        let (width, height) = job.bounds.size();
        let whole = job.profile.copy.of((SMALLEST_TILE * SMALLEST_TILE) as f32) < CHEAP_TILE;
        // A panned grid hangs over both ends of a row.
        let side = width.max(height).div_ceil(if whole { 1 } else { MOST_TILES - 1 });
        let (shift, anchor) = (side.max(SMALLEST_TILE).next_power_of_two().ilog2(), self.anchor);

        std::mem::swap(&mut self.before, &mut self.now);
        let now = &mut self.now;
        now.tiles = tiles_under(job.bounds - anchor, shift);
        now.values.clear();
        let blank = Digest::default().color(background).region(job.bounds).word(shift.into());
        now.values.resize(now.tiles.area() as usize, blank.short());
        for unit in units.clone() {
            let (signature, tiles) =
                (signature(&units, &unit, anchor), tiles_under(unit.area - anchor, shift));
            for row in tiles.y0..tiles.y1 {
                let start = now.index(tiles.x0, row);
                for hash in &mut now.values[start..start + tiles.width() as usize] {
                    *hash = hash_word(*hash, signature);
                }
            }
        }
        self.dirty.shift = shift;
        self.dirty.corner = PixelPoint::new(now.tiles.x0 << shift, now.tiles.y0 << shift) + anchor;
    }

    /// A platform's paths and filters give slightly different pixels under a clip, so such a draw
    /// is redrawn whole or not at all. Says whether that settled.
    fn take_in_uncuttable(&mut self, job: &Job<'_>, units: &Units<'_>) -> bool {
        !job.abilities.draws_paths
            || (0..8).any(|_| {
                let mut settled = true;
                for unit in units.clone().filter(|unit| !is_cuttable(job, unit)) {
                    if self.dirty.meets(unit.area) {
                        settled &= !self.dirty.insert(unit.area);
                    }
                }
                settled
            })
    }

    fn pays(&self, job: &Job<'_>, units: Units<'_>) -> bool {
        let mut saving = job.profile.clear.of(job.bounds.area() as f32);
        self.dirty.pieces(job.bounds, |piece| saving -= job.profile.clear.of(piece.area() as f32));
        for unit in units {
            let (price, per_call) = (unit.choice.price(), job.profile.copy.per_call);
            let per_pixel = (price - per_call).max(0.0) / unit.area.area() as f32;
            saving += price;
            self.dirty.pieces(unit.area, |piece| {
                saving -= per_call.min(price) + per_pixel * piece.area() as f32
            });
        }
        saving > 0.0
    }
}

/// Gives the members of a moved frame that need no drawing their reason.
pub fn note_reused(job: &Job<'_>, choices: &mut [Choice], dirty: &Tiles) {
    let mut decided = job.resolved.items.iter().zip(choices);
    while let Some((item, choice)) = decided.next() {
        if choice.reason.is_in_run() {
            if !dirty.meets(item.area.intersect(job.bounds)) {
                choice.reason = Reason::Reused;
            }
            decided.by_ref().take(item.descendants()).for_each(drop);
        }
    }
}

/// All that decides a unit's pixels. That includes which bakes it goes through, since a copy can
/// round differently from the draw that it stands for.
#[inline]
fn signature(units: &Units<'_>, unit: &Unit<'_>, anchor: PixelPoint) -> u64 {
    let pair = |high: i32, low: i32| u64::from(high as u32) << 32 | u64::from(low as u32);
    let shown = if unit.choice.reason.is_baked() || unit.choice.reason == Reason::Stamped {
        1
    } else {
        unit.indices.len()
    };
    unit.indices.clone().take(shown).fold(0, |hash, index| {
        let (item, choice) = (&units.items[index], &units.choices[index]);
        let (ink, area) = (item.ink.corner() - anchor, item.area - anchor);
        let way = match choice.reason {
            reason if reason.is_baked() => pair(choice.born as i32, 1),
            reason if reason.is_in_run() => {
                let how =
                    2 + i32::from(reason == Reason::Stamped) + 2 * i32::from(choice.run_leads);
                pair(choice.run as i32, how)
            }
            _ => 0,
        };
        // Three short chains of multiplications, which the processor runs side by side.
        let body = hash_word(item.key.short(), pair(ink.x, ink.y));
        let seen = hash_word(hash_word(1, pair(area.x0, area.y0)), pair(area.x1, area.y1));
        let mixing =
            hash_word(hash_word(2, pair(item.alpha.to_bits() as i32, item.blend as i32)), way);
        hash_word(hash, body.wrapping_add(seen).wrapping_add(mixing))
    })
}

/// Whether a unit is all copies and whole-pixel fills, which are the same in pieces.
fn is_cuttable(job: &Job<'_>, unit: &Unit<'_>) -> bool {
    let Unit { item, choice, .. } = unit;
    choice.reason.is_baked()
        || choice.reason.is_in_run()
        || match &item.body {
            Body::Sprite(sprite) => sprite.fit == Fit::Aligned && sprite.recolor == Recolor::None,
            Body::Rect(rect, _) => {
                rect.wide() == crate::resolve::wide_rect(item.ink - item.ink.corner())
            }
            Body::Outline(index) => {
                let route = Route::of(job, &job.resolved.outlines[*index as usize], item.ink);
                matches!(route, Route::Coverage)
            }
            Body::Layer { recolor, .. } => *recolor == Recolor::None,
            Body::Host(host) => host.is_plain_copy() && host.baking == Baking::Possible,
            Body::BoxShadow(..) => true,
            Body::Batch(_)
            | Body::Quad(..)
            | Body::Circle { .. }
            | Body::Group { .. }
            | Body::Filtered { .. } => false,
        }
}

/// The tiles that an area of the target touches.
#[inline]
fn tiles_under(area: PixelRect, shift: u32) -> PixelRect {
    PixelRect::new(
        area.x0 >> shift,
        area.y0 >> shift,
        ((area.x1 - 1) >> shift) + 1,
        ((area.y1 - 1) >> shift) + 1,
    )
}

impl Tiles {
    /// The rows that `area` touches, and the bits of its columns. It must not be empty.
    #[inline]
    fn under(&self, area: PixelRect) -> (std::ops::Range<usize>, u64) {
        let tiles = tiles_under(area - self.corner, self.shift);
        (tiles.y0 as usize..tiles.y1 as usize, u64::MAX >> (u64::BITS - tiles.width()) << tiles.x0)
    }

    #[inline]
    pub fn meets(&self, area: PixelRect) -> bool {
        let (rows, columns) = self.under(area);
        self.rows[rows].iter().any(|row| row & columns != 0)
    }

    /// Says whether any of its tiles was new.
    fn insert(&mut self, area: PixelRect) -> bool {
        let (rows, columns) = self.under(area);
        self.rows[rows]
            .iter_mut()
            .fold(false, |new, row| new | (std::mem::replace(row, *row | columns) != *row))
    }

    /// Gives `piece` rectangles that tile the part of `area` in the set.
    #[inline]
    pub fn pieces(&self, area: PixelRect, mut piece: impl FnMut(PixelRect)) {
        let (rows, columns) = self.under(area);
        let mut top = rows.start as i32;
        for alike in self.rows[rows].chunk_by(|above, below| above & columns == below & columns) {
            let (mut bits, bottom) = (alike[0] & columns, top + alike.len() as i32);
            while bits != 0 {
                let first = bits.trailing_zeros();
                let end = first + (bits >> first).trailing_ones();
                let [x0, y0, x1, y1] =
                    [first as i32, top, end as i32, bottom].map(|tile| tile << self.shift);
                piece((PixelRect::new(x0, y0, x1, y1) + self.corner).intersect(area));
                bits &= u64::MAX.checked_shl(end).unwrap_or(0);
            }
            top = bottom;
        }
    }
}
