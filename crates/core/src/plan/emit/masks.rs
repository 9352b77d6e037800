//! Outlines whose coverage core works out. A backend that can fills their edges; once one repeats, or
//! on any other backend, it is drawn through a mask, which is cached. The bytes are the same.

use prebake_raster::{Canvas, Isa, Placement, Texels};
use prebake_vector::mask::{BoxShadow, Tile, is_tiled, suits_glyph_cache};

use super::Emitter;
use super::outlines::shape;
use super::passes::whole;
use crate::Color;
use crate::backend::{BlendOp, Brush, Draw, Op, PixelPoint, PixelRect, Recolor, Span, UploadData};
use crate::cache::policy::MOST_EDGES;
use crate::cache::{Cache, Lifetime, Slot, SlotKind};
use crate::digest::Digest;
use crate::plan::{Job, price, region_to_make};
use crate::resolve::{Mix, Outline, ResolvedBrush};

/// The key of the mask for the part `region` of an outline, and its colour if it has one: a backend with
/// paths of its own has no masks, and gets the coverage already coloured.
pub fn identity(job: &Job<'_>, outline: &Outline, region: PixelRect) -> (Digest, Option<Color>) {
    let key = outline.coverage_key.region(region);
    match outline.brush {
        ResolvedBrush::Solid(color) if job.abilities.draws_paths => (key.color(color), Some(color)),
        _ => (key, None),
    }
}

pub fn price_unless_kept(
    job: &Job<'_>,
    cache: &Cache,
    outline: &Outline,
    ink: PixelRect,
    seen: PixelRect,
) -> f32 {
    let (key, _) = identity(job, outline, region_to_make(ink, seen, &job.abilities) - ink.corner());
    if seen.is_empty() || cache.contains(key) {
        0.0
    } else {
        price::coverage(job, outline, ink, seen)
    }
}

impl Emitter<'_> {
    pub(super) fn covered(
        &mut self,
        outline: &Outline,
        brush: Brush,
        ink: PixelRect,
        area: PixelRect,
        mix: Mix,
    ) {
        let origin = ink.corner();
        let region = region_to_make(ink, area, &self.job.abilities);
        let (key, color) = identity(&self.job, outline, region - origin);
        if !self.cache.contains(key) {
            let effort = price::coverage(&self.job, outline, ink, region);
            let is_wanted = self.has_repaid(key, effort) && !self.cache.is_full();
            if !is_wanted && let Some(draw) = self.edges(outline, brush, region - origin, key) {
                return self.push(draw, ink, area, mix);
            }
            self.make_mask(outline, region - origin, color, key, is_wanted);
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

    /// A fill of the outline's edges in `region`, unless it needs a mask.
    fn edges(
        &mut self,
        outline: &Outline,
        brush: Brush,
        region: PixelRect,
        key: Digest,
    ) -> Option<Draw> {
        let Self { job, plan, buffers, .. } = self;
        let (shape, start) = (shape(job, outline, &mut buffers.curves), plan.edges.len());
        if !job.abilities.fills_edges || suits_glyph_cache(&shape) {
            return None;
        }
        if let Some(edges) = buffers.ahead.edges(key) {
            plan.edges.extend(edges);
        } else if !buffers.masks.tracer.edges_within(&shape, region, MOST_EDGES, &mut plan.edges) {
            return None;
        }
        Some(Draw::Fill { edges: Span::new(start..plan.edges.len()), rule: shape.rule(), brush })
    }

    /// Leaves a mask at `key`, which outlives the plan if it `is_wanted` and there is room.
    fn make_mask(
        &mut self,
        outline: &Outline,
        region: PixelRect,
        color: Option<Color>,
        key: Digest,
        is_wanted: bool,
    ) {
        let super::Buffers { masks, curves, .. } = &mut *self.buffers;
        let size = masks.shape(&shape(&self.job, outline, curves), region);
        let (slot, lifetime) = self.upload_mask(region, size, color, is_wanted);
        let entry = self.cache.insert(key, slot, lifetime);
        entry.tiles.clone_from(&self.buffers.masks.tiles);
        entry.pinned = matches!(self.job.purpose, super::Purpose::Prewarm);
    }

    /// Its mask is not kept: a shadow that repeats is baked.
    pub(super) fn box_shadow(
        &mut self,
        shadow: &BoxShadow,
        color: Color,
        ink: PixelRect,
        area: PixelRect,
        mix: Mix,
    ) {
        let region = area - ink.corner();
        let size = self.buffers.masks.box_shadow(shadow, region);
        let is_colored = self.job.abilities.draws_paths;
        let (slot, _) = self.upload_mask(region, size, is_colored.then_some(color), false);
        let (texture, from) = slot.corner();
        let draw = match is_colored {
            true => Draw::Copy { texture, from, recolor: Recolor::None },
            false => Draw::Mask { texture, from, brush: Brush::Solid(color) },
        };
        self.push(draw, area, area, mix);
    }

    /// Sends the mask that was just made of `region`, which packs into a `width` and a `height`.
    fn upload_mask(
        &mut self,
        region: PixelRect,
        (width, height): (u32, u32),
        color: Option<Color>,
        is_wanted: bool,
    ) -> (Slot, Lifetime) {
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
            pixels.clear();
            pixels.resize(area.area() as usize, 0);
            Canvas::new(pixels, area, Isa::best()).fill_masked(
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
        let is_kept = is_wanted && self.cache.reserve(bytes.len(), false);
        let lifetime = if is_kept { Lifetime::Kept } else { Lifetime::Transient };
        let kind = if color.is_some() { SlotKind::Pixels } else { SlotKind::Masks };
        (self.upload((width, height), kind, lifetime, UploadData::Staged(bytes)), lifetime)
    }
}
