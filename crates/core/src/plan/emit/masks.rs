//! Outlines that are drawn through a mask, which is cached by its coverage.

use prebake_raster::{Placement, Texels};
use prebake_vector::mask::{self, Tile, is_tiled};

use super::Emitter;
use super::passes::whole;
use super::software::blank;
use crate::backend::{BlendOp, Brush, Draw, Op, PixelPoint, PixelRect, Recolor, UploadData};
use crate::cache::{Lifetime, SlotKind};
use crate::digest::Digest;
use crate::plan::region_to_make;
use crate::resolve::{Form, Mix, Outline};
use crate::{Color, Cost};

/// About what a mask takes to rasterise.
const RASTER: Cost = Cost::new(3_000.0, 25.0);

impl Emitter<'_> {
    pub(super) fn masked(
        &mut self,
        outline: &Outline,
        brush: Brush,
        ink: PixelRect,
        area: PixelRect,
        mix: Mix,
    ) {
        let origin = ink.corner();
        let region = region_to_make(ink, area, &self.job.abilities);
        // A backend with paths of its own has no masks, and gets the coverage already coloured.
        let color = match brush {
            Brush::Solid(color) if self.job.abilities.draws_paths => Some(color),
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
                None => whole(area, origin, brush),
                Some(from) if color.is_some() => {
                    Draw::Copy { texture, from, recolor: Recolor::None }
                }
                Some(from) => Draw::Mask { texture, from, brush },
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
        let (width, height) = self.rasterize(outline, region);
        let super::Buffers { masks, pixels, .. } = &mut *self.buffers;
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
        let lifetime = if self.earns_keep(key, bytes.len(), effort) {
            Lifetime::Kept
        } else {
            Lifetime::Transient
        };
        let kind = if color.is_some() { SlotKind::Pixels } else { SlotKind::Masks };
        let slot = self.upload((width, height), kind, lifetime, UploadData::Staged(bytes));
        let entry = self.cache.insert(key, slot, lifetime);
        entry.tiles.clone_from(&self.buffers.masks.tiles);
        entry.pinned = matches!(self.job.purpose, super::Purpose::Prewarm);
    }

    /// Leaves the part `region` of an outline in the rasteriser, and returns the size that it has there.
    fn rasterize(&mut self, outline: &Outline, region: PixelRect) -> (u32, u32) {
        let super::Buffers { masks, tracer, .. } = &mut *self.buffers;
        if let (Form::Text(index), None) = (outline.form, outline.pen)
            && let text = &self.job.resolved.layouts[index as usize]
            && mask::is_small_text(text, outline.transform)
        {
            masks.small_text(text, outline.transform, region);
            return region.size();
        }
        let fill = tracer.filled(&self.job, outline, region);
        if is_tiled(region) {
            return masks.fill_tiled(fill, region);
        }
        masks.fill(fill, region);
        region.size()
    }
}
