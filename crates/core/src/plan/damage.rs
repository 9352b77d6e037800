//! What has changed since the frame before.
//!
//! The target is a grid of tiles, each with a hash of all that was drawn on it, in order. Only the
//! tiles whose hash differs are cleared and drawn again.

use super::route::Route;
use super::{Job, Unit, Units};
use crate::Color;
use crate::backend::{PixelRect, Recolor};
use crate::digest::{Digest, hash_word};
use crate::resolve::{Baking, Body, Fit};

/// A row of tiles is one word of bits.
const MOST_TILES: u32 = u64::BITS;
const SMALLEST_TILE: u32 = 32;
/// Where a tile costs fewer nanoseconds than this to draw, hashing tiles would cost more than it
/// saves, and the whole target is one tile.
const CHEAP_TILE: f32 = 100.0;

#[derive(Clone, Copy)]
pub enum Redraw<'a> {
    All,
    Only(&'a Tiles),
}

#[derive(Debug, Default)]
pub struct Damage {
    before: Vec<u64>,
    now: Vec<u64>,
    dirty: Tiles,
}

/// A set of tiles.
#[derive(Debug, Default)]
pub struct Tiles {
    /// A tile's side is 2 to this power.
    shift: u32,
    rows: Vec<u64>,
}

impl Damage {
    pub fn forget(&mut self) -> Redraw<'_> {
        self.now.clear();
        Redraw::All
    }

    /// Takes in a frame, and says what of it to draw if the last one's pixels are `intact`.
    pub fn compare(
        &mut self,
        job: Job<'_>,
        units: Units<'_>,
        background: Color,
        intact: bool,
    ) -> Redraw<'_> {
        let (width, height) = job.bounds.size();
        let whole = job.profile.copy.of((SMALLEST_TILE * SMALLEST_TILE) as f32) < CHEAP_TILE;
        let side = width
            .max(height)
            .div_ceil(if whole { 1 } else { MOST_TILES })
            .max(SMALLEST_TILE)
            .next_power_of_two();
        let (shift, columns) = (side.ilog2(), width.div_ceil(side).max(1) as usize);

        std::mem::swap(&mut self.before, &mut self.now);
        self.now.clear();
        let blank = Digest::default().color(background).region(job.bounds).word(side.into());
        self.now.resize(columns * height.div_ceil(side) as usize, blank.short());
        for unit in units.clone() {
            let (signature, tiles) = (signature(&units, &unit), tiles_under(unit.area, shift));
            for row in tiles.y0..tiles.y1 {
                let start = row as usize * columns;
                for hash in &mut self.now[start + tiles.x0 as usize..start + tiles.x1 as usize] {
                    *hash = hash_word(*hash, signature);
                }
            }
        }
        if !intact || self.before.len() != self.now.len() {
            return Redraw::All;
        }

        self.dirty.shift = shift;
        self.dirty.rows.clear();
        self.dirty.rows.extend(self.before.chunks(columns).zip(self.now.chunks(columns)).map(
            |(before, now)| {
                before
                    .iter()
                    .zip(now)
                    .rev()
                    .fold(0, |bits, (before, now)| bits << 1 | u64::from(before != now))
            },
        ));
        let dirty: u32 = self.dirty.rows.iter().map(|row| row.count_ones()).sum();
        let hopeful = dirty as usize * 10 < self.now.len() * 9;
        if dirty == 0
            || (hopeful && self.take_in_uncuttable(&job, &units) && self.pays(&job, units))
        {
            Redraw::Only(&self.dirty)
        } else {
            Redraw::All
        }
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

/// All that decides a unit's pixels. That includes which bakes it goes through, since a copy can
/// round differently from the draw that it stands for.
#[inline]
fn signature(units: &Units<'_>, unit: &Unit<'_>) -> u64 {
    let pair = |high: i32, low: i32| u64::from(high as u32) << 32 | u64::from(low as u32);
    let shown = if unit.choice.reason.is_baked() { 1 } else { unit.indices.len() };
    unit.indices.clone().take(shown).fold(0, |hash, index| {
        let (item, choice) = (&units.items[index], &units.choices[index]);
        let (baked, area) = (choice.reason.is_baked(), item.area);
        let way = pair(if baked { choice.born } else { choice.run.items } as i32, baked.into());
        // Three short chains of multiplications, which the processor runs side by side.
        let body = hash_word(item.key.short(), pair(item.ink.x0, item.ink.y0));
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
        || choice.run.items > 0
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
            Body::Quad(..) | Body::Circle { .. } | Body::Group { .. } => false,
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
        let tiles = tiles_under(area, self.shift);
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
                piece(PixelRect::new(x0, y0, x1, y1).intersect(area));
                bits &= u64::MAX.checked_shl(end).unwrap_or(0);
            }
            top = bottom;
        }
    }
}
