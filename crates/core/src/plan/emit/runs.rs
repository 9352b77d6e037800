//! Drawing a run in memory and sending it, and drawing the page that its stamps are read from.

use kurbo::Size;

use super::passes::{clear, whole};
use super::{Emitter, Output, Reason, Redraw, Unit, Units};
use crate::backend::{
    BlendOp, Brush, Draw, Op, PixelPoint, PixelRect, Plan, Put, Recolor, Upload, UploadData,
};
use crate::cache::{Lifetime, Slot, SlotKind};
use crate::plan::compose::{Cell, Memory, Run, costs_in_memory, job_in_memory};
use crate::plan::damage::Tiles;
use crate::resolve::{Body, HostClip, Mix};
use crate::{Background, Color, Error};

/// A run is sent in textures of about this many pixels. A browser copies all of a texture that it has drawn
/// from and is written again, and for a block of over a megabyte it asks the system for fresh memory.
const BAND_PIXELS: u32 = 1 << 17;

fn bands(area: PixelRect) -> impl Iterator<Item = PixelRect> {
    let rows = (BAND_PIXELS / area.width().max(1)).max(1);
    let band = move |y0: i32| PixelRect { y0, y1: area.y1.min(y0 + rows as i32), ..area };
    (area.y0..area.y1).step_by(rows as usize).map(band)
}

/// Visits what is dirty of `area`, or with no damage tracking all of it.
fn each_piece(area: PixelRect, dirty: Option<&Tiles>, mut visit: impl FnMut(PixelRect)) {
    match dirty {
        Some(dirty) => dirty.pieces(area, visit),
        None => visit(area),
    }
}

impl Emitter<'_> {
    /// Sends the run that has this number.
    pub fn send_run(&mut self, number: u32) {
        self.last_run = Some(number);
        if self.failure.is_none()
            && let Err(error) = self.compose(number)
        {
            self.failure = Some(error);
        }
    }

    fn compose(&mut self, number: u32) -> Result<(), Error> {
        let Self { job, choices, composer: Some(composer), .. } = self else { return Ok(()) };
        let (run @ Run { area, .. }, memory) =
            (&composer.runs[number as usize], &mut composer.memory);
        // A layer is drawn whole.
        let redraw = if self.buffers.open.is_empty() { self.redraw } else { Redraw::All };
        let background = match job.background {
            Background::Clear(color) if run.leads => color.clamped(),
            _ => Color::TRANSPARENT,
        };
        memory.prepare(job)?;
        let Memory { cache, plan, buffers, executor: Some(executor), .. } = memory else {
            return Ok(());
        };
        if let Redraw::Moved(_, by) = redraw {
            executor.shift(by);
        }
        let (costs, units) = (costs_in_memory(job.profile), &job.resolved.items);
        // None of its calls is the platform's.
        let execute = &mut |plan: &Plan| executor.execute(plan).map(|_| 0);
        let output = Output { execute, redraw, stats: self.stats, composer: None };
        let emitter =
            Emitter::new(job_in_memory(job, &costs), choices, cache, plan, buffers, output);
        emitter.emit_run(Units::between(units, choices, run.items.clone(), *area), background)?;

        let dirty = if let Redraw::Only(dirty) = redraw { Some(dirty) } else { None };
        let (pixels, width, plan) = (executor.bytes(), job.bounds.width(), &mut *self.plan);
        // Nothing of the target shows through, so there is no need for a texture, a clear or a blend.
        if run.leads && job.abilities.takes_puts {
            each_piece(*area, dirty, |area| {
                let bytes = plan.stage_part(pixels, width, area);
                plan.puts.push(Put { area, bytes });
            });
            return Ok(());
        }

        let blend = if run.leads { BlendOp::SourceOver } else { units[run.items.start].blend };
        let erases =
            || units[run.items.clone()].iter().any(|it| it.blend == BlendOp::DestinationOut);
        if run.leads && (background.a < 1.0 || erases()) {
            self.buffers.stack.push(clear(*area, Color::TRANSPARENT));
        }
        for band in bands(*area).filter(|&band| dirty.is_none_or(|dirty| dirty.meets(band))) {
            let store = &mut self.cache.store;
            let slot =
                store.allocate(band.size(), SlotKind::Pixels, Lifetime::Transient, |_| false, plan);
            each_piece(band, dirty, |piece| {
                let data = UploadData::Staged(plan.stage_part(pixels, width, piece));
                let area = piece - band.corner() + slot.area.corner();
                plan.uploads.push(Upload { texture: slot.texture, area, data });
            });
            let (texture, from) = slot.corner();
            let draw = Draw::Copy { texture, from, recolor: Recolor::None };
            self.buffers.stack.push(Op {
                area: band,
                cut: false,
                origin: band.corner(),
                alpha: 1.0,
                blend,
                draw,
            });
        }
        Ok(())
    }

    /// Has core's executor draw the members of a run.
    fn emit_run(mut self, members: Units<'_>, background: Color) -> Result<(), Error> {
        let (area, dirty) = (members.bounds, self.redraw.dirty());
        self.buffers.stack.push(clear(area, background));
        for member in members.filter(|it| dirty.is_none_or(|dirty| dirty.meets(it.area))) {
            self.stats.rasterized += 1;
            self.member(&member, area);
            self.bound_memory();
        }
        self.close_plan();
        self.execute();
        self.failure.map_or(Ok(()), Err)
    }

    /// Adds a member of a run, or a part of one, to the open pass in memory.
    #[inline]
    pub(in crate::plan) fn member(&mut self, unit: &Unit<'_>, view: PixelRect) {
        let (Unit { item, choice, .. }, mix) = (unit, unit.item.into());
        if let (Reason::Stamped, Some(stamp)) = (choice.reason, choice.stamp) {
            self.stats.copied += 1;
            let (origin, Mix { alpha, blend }) = (choice.region.corner(), mix);
            let draw =
                Draw::Copy { texture: stamp, from: PixelPoint::ZERO, recolor: Recolor::None };
            for &ink in &self.buffers.stamp_inks[stamp.0 as usize] {
                let area = (ink + origin).intersect(unit.area);
                if !area.is_empty() {
                    self.buffers.stack.push(Op { area, cut: false, origin, alpha, blend, draw });
                }
            }
            return;
        }
        match item.body {
            Body::Host(ref host) => self.traced(host, item.ink, unit.area, mix),
            Body::Circle { center, radius, color }
                if radius < self.job.abilities.smallest_circle =>
            {
                self.small_circle((center, radius, color), item.ink, unit.area, mix)
            }
            Body::Group {
                clip: Some(HostClip { transform, rect: Some([width, height]), .. }),
                ..
            } => {
                let size = Size::new(width.into(), height.into());
                let rect = transform.wide().transform_rect_bbox(size.to_rect());
                return self.under_rect(rect, unit, view);
            }
            _ => return self.draw(unit.indices.start, mix, item.area.intersect(view)),
        }
        self.stats.direct += 1;
    }

    /// Has the backend draw `cells` on a new page of this size. Release the page once it is read.
    pub fn emit_page(mut self, cells: &[Cell], size: (u32, u32)) -> Result<Slot, Error> {
        let page = self.cache.store.allocate(
            size,
            SlotKind::Page,
            Lifetime::Surface,
            |_| false,
            self.plan,
        );
        self.baking = true;
        let (area, color) = Cell::PATTERN;
        self.onto(page.part(area), area, |this| {
            let fill = whole(area, area.corner(), Brush::Solid(color));
            this.push(fill, area, area, Mix::PLAIN);
        });
        for &Cell { index, region, baked, area, .. } in cells {
            self.onto(page.part(area), region, |this| match baked {
                Some(bake) => this.push_copy(bake, region, region, Recolor::None, Mix::PLAIN),
                None => this.draw_alone(index, region),
            });
        }
        self.close_plan();
        self.execute();
        self.failure.map_or(Ok(page), Err)
    }
}
