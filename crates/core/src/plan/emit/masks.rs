//! Outlines that core rasterises itself.
//!
//! A large mask is cut into tiles, and only those with an edge in them are stored. A long line or a
//! large fill then costs its outline, and not its box.

use prebake_raster::{Coverage, Placement, Run, Texels};

use super::glyphs::{self, Glyphs};
use super::outlines::Shaper;
use super::passes::{Mix, whole};
use super::software::blank;
use super::{Emitter, Job};
use crate::backend::{BlendOp, Draw, Ink, Op, PixelPoint, PixelRect, Recolor, UploadData};
use crate::cache::{Life, Pool, Tile};
use crate::digest::Digest;
use crate::host::HOST_ONLY;
use crate::plan::region_to_make;
use crate::resolve::{Form, Outline};
use crate::text::{Glyph, Layout};
use crate::{Color, Cost, FillRule};

/// About what a mask takes to rasterise.
const RASTER: Cost = Cost::new(3_000.0, 25.0);
const TILE: usize = 16;
/// A mask with a shorter side than this is kept whole.
const LEAST_TILED: u32 = 96;

#[derive(Debug, Default)]
pub struct Buffers {
    coverage: Coverage,
    glyphs: Glyphs,
    /// The mask, or its tiles packed on shelves, in rows as wide as the region.
    pub levels: Vec<u8>,
    tiles: Vec<Tile>,
    /// One row of tiles, all zero between uses.
    band: Vec<u8>,
}

impl Buffers {
    /// Rasterises the part `region` of an outline, whole.
    pub fn rasterize(
        &mut self,
        shaper: &mut Shaper,
        job: &Job<'_>,
        outline: &Outline,
        region: PixelRect,
    ) {
        let (levels, width) = (&mut self.levels, region.width() as usize);
        levels.clear();
        levels.resize(region.area() as usize, 0);
        self.tiles.clear();
        let mut write = |y: usize, run: Run<'_>| _ = write(&mut levels[y * width..], region, run);
        let Some(text) = small_text(job, outline) else {
            return runs(&mut self.coverage, shaper, job, outline, region, write);
        };
        // Where glyphs may overlap, only one path of them all gives their union.
        let joined = text.glyphs.iter().filter(|glyph| !glyph.apart).flat_map(Glyph::segments);
        let joined = joined.map(|segment| outline.transform * segment.wide());
        self.coverage.fill(joined, false, region, |y, run| write((y - region.y0) as usize, run));
        for glyph in text.glyphs.iter().filter(|glyph| glyph.apart) {
            self.glyphs.add(&mut self.coverage, glyph, outline.transform, region, levels);
        }
    }

    /// The same, in tiles. Returns the size that they pack into.
    fn rasterize_tiled(
        &mut self,
        shaper: &mut Shaper,
        job: &Job<'_>,
        outline: &Outline,
        region: PixelRect,
    ) -> (u32, u32) {
        let (width, height) = (region.width() as usize, region.height() as usize);
        let Self { coverage, levels, tiles, band, .. } = self;
        levels.clear();
        tiles.clear();
        band.resize(width * TILE, 0);
        let mut shelves = Shelves { levels, tiles, width, height, cursor: width, widest: 0 };
        let (mut top, mut touched) = (0, width..0);
        runs(coverage, shaper, job, outline, region, |y, run| {
            if y >= top + TILE {
                shelves.take_band(band, top, std::mem::replace(&mut touched, width..0));
                top = y / TILE * TILE;
            }
            let columns = write(&mut band[(y - top) * width..], region, run);
            touched = touched.start.min(columns.start)..touched.end.max(columns.end);
        });
        shelves.take_band(band, top, touched);
        (shelves.widest.max(1) as u32, (shelves.levels.len() / width).clamp(1, height) as u32)
    }
}

/// The layout of a filled text that is to be put together from its glyphs. It is too low ever to
/// be tiled, so that every part of it is made the same way.
fn small_text<'a>(job: &Job<'a>, outline: &Outline) -> Option<&'a Layout> {
    let (Form::Text(index), None, false) = (outline.form, outline.pen, HOST_ONLY) else {
        return None;
    };
    let text = &job.resolved.layouts[index as usize];
    let (width, height) = outline.transform.transform_rect_bbox(text.hull).size().into();
    let small = width < 8192.0 && height < f64::from(LEAST_TILED - 5);
    (small && glyphs::suits(outline.transform)).then_some(text)
}

/// Gives `emit` the runs of an outline, with their row counted from the top of `region`.
fn runs(
    coverage: &mut Coverage,
    shaper: &mut Shaper,
    job: &Job<'_>,
    outline: &Outline,
    region: PixelRect,
    mut emit: impl FnMut(usize, Run<'_>),
) {
    let (path, rule) = shaper.filled(job, outline, region);
    let placed = path.iter().map(|element| outline.transform * element);
    coverage.fill(placed, rule == FillRule::EvenOdd, region, |y, run| {
        emit((y - region.y0) as usize, run)
    });
}

/// Writes a run into its row, and says which columns that took.
fn write(row: &mut [u8], region: PixelRect, run: Run<'_>) -> std::ops::Range<usize> {
    let (Run::Partial { x, .. } | Run::Full { x, .. }) = run;
    let start = (x - region.x0) as usize;
    let len = match run {
        Run::Partial { levels, .. } => {
            row[start..][..levels.len()].copy_from_slice(levels);
            levels.len()
        }
        Run::Full { len, .. } => {
            row[start..][..len].fill(255);
            len
        }
    };
    start..start + len
}

struct Shelves<'a> {
    levels: &'a mut Vec<u8>,
    tiles: &'a mut Vec<Tile>,
    width: usize,
    height: usize,
    /// How much of the last shelf is taken.
    cursor: usize,
    widest: usize,
}

impl Shelves<'_> {
    /// Moves the `touched` columns of the band that starts at row `top` into tiles.
    fn take_band(&mut self, band: &mut [u8], top: usize, touched: std::ops::Range<usize>) {
        let (width, rows) = (self.width, TILE.min(self.height - top));
        // The one level that a cell has all over, if that is empty or full.
        let flat = |band: &[u8], x: usize| {
            let cell = band.chunks(width).take(rows).map(|row| &row[x..(x + TILE).min(width)]);
            let (all, any) =
                cell.flatten().fold((255, 0), |(all, any), level| (all & level, any | level));
            (any == 0 || all == 255).then_some(any)
        };
        let mut x = touched.start / TILE * TILE;
        while x < touched.end {
            let (start, kind) = (x, flat(band, x));
            x += TILE;
            while x < touched.end && flat(band, x) == kind {
                x += TILE;
            }
            let columns = start..x.min(width);
            if kind != Some(0) {
                let area = PixelRect::new(
                    start as i32,
                    top as i32,
                    columns.end as i32,
                    (top + rows) as i32,
                );
                let packed_at = kind.is_none().then(|| self.shelve(band, columns.clone()));
                self.tiles.push(Tile { area, packed_at });
                band.chunks_mut(width).for_each(|row| row[columns.clone()].fill(0));
            }
        }
    }

    /// A band opens one shelf at most, so the shelves are never taller than the region.
    fn shelve(&mut self, band: &[u8], columns: std::ops::Range<usize>) -> PixelPoint {
        if self.cursor + columns.len() > self.width {
            self.levels.resize(self.levels.len() + self.width * TILE, 0);
            self.cursor = 0;
        }
        let shelf = self.levels.len() - self.width * TILE;
        for (to, from) in self.levels[shelf..].chunks_mut(self.width).zip(band.chunks(self.width)) {
            to[self.cursor..][..columns.len()].copy_from_slice(&from[columns.clone()]);
        }
        let at = PixelPoint::new(self.cursor as i32, (shelf / self.width) as i32);
        self.cursor += columns.len();
        self.widest = self.widest.max(self.cursor);
        at
    }
}

impl Emitter<'_> {
    pub(super) fn masked(
        &mut self,
        outline: &Outline,
        paint: Ink,
        ink: PixelRect,
        area: PixelRect,
        mix: Mix,
    ) {
        let origin = ink.corner();
        let region = region_to_make(ink, area, &self.job.abilities);
        // A backend with paths of its own has no masks, and gets the coverage already coloured.
        let color = match paint {
            Ink::Solid(color) if self.job.abilities.draws_paths => Some(color),
            _ => None,
        };
        let key = outline.coverage_key.region(region - origin);
        let key = color.map_or(key, |color| key.color(color));
        if self.cache.get(key).is_none() {
            self.make_mask(outline, region - origin, color, key);
        }
        let Some(entry) = self.cache.get(key) else { return };

        let (texture, packed) = (entry.slot.texture, entry.slot.area.corner());
        let untiled = [Tile { area: region - region.corner(), packed_at: Some(PixelPoint::ZERO) }];
        for tile in if is_tiled(region) { &entry.tiles[..] } else { &untiled } {
            let placed = tile.area + region.corner();
            let area = placed.intersect(area);
            let draw = match tile.packed_at.map(|at| packed + at + origin - placed.corner()) {
                _ if area.is_empty() => continue,
                None => whole(area, origin, paint),
                Some(from) if color.is_some() => {
                    Draw::Copy { texture, from, recolor: Recolor::None }
                }
                Some(from) => Draw::Mask { texture, from, ink: paint },
            };
            self.buffers.stack.push(Op {
                area,
                cut: false,
                origin,
                alpha: mix.alpha,
                blend: mix.blend,
                draw,
            });
        }
    }

    fn make_mask(
        &mut self,
        outline: &Outline,
        region: PixelRect,
        color: Option<Color>,
        key: Digest,
    ) {
        let super::Buffers { masks, shaper, pixels, .. } = &mut *self.buffers;
        let (width, height) = if is_tiled(region) {
            masks.rasterize_tiled(shaper, &self.job, outline, region)
        } else {
            masks.rasterize(shaper, &self.job, outline, region);
            region.size()
        };
        masks.levels.resize((region.width() * height) as usize, 0);

        let start = self.plan.staging.len();
        let levels = Texels { values: &masks.levels, width: region.width() as usize };
        if let Some(color) = color {
            let area = PixelRect::sized(width, height);
            let place = Placement {
                area,
                origin: PixelPoint::ZERO,
                alpha: 1.0,
                blend: BlendOp::SourceOver,
            };
            blank(pixels, area).fill_masked(
                &place,
                color.to_premultiplied(),
                levels,
                PixelPoint::ZERO,
            );
            self.plan.staging.extend_from_slice(bytemuck::cast_slice(pixels));
        } else {
            for row in levels.values.chunks(levels.width) {
                self.plan.staging.extend_from_slice(&row[..width as usize]);
            }
        }
        let bytes = start..self.plan.staging.len();
        let effort = RASTER.of((width * height) as f32)
            + self.job.profile.upload.of(bytes.len() as f32 / 4.0);
        let life =
            if self.earns_keep(key, bytes.len(), effort) { Life::Kept } else { Life::Passing };
        let pool = if color.is_some() { Pool::Pixels } else { Pool::Masks };
        let slot = self.upload((width, height), pool, life, UploadData::Staged(bytes));
        let entry = self.cache.insert(key, slot, life);
        entry.tiles.clone_from(&self.buffers.masks.tiles);
        entry.pinned = matches!(self.job.purpose, super::Purpose::Prewarm);
    }
}

fn is_tiled(region: PixelRect) -> bool {
    region.width().min(region.height()) >= LEAST_TILED
}
