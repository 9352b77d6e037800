//! Stamps: the platform's own pixels for a thing, kept in memory. A frame's new ones are drawn side by
//! side on a page, which is read back once.
//!
//! ```text
//! ▬───────────────     a known pattern, which shows whether reads are honest
//! [ a ][ b ][ c ]
//! [  d  ][ e ]         shelves
//! ```

use std::ops::Range;

use super::members::Way;
use super::{Composer, ink};
use crate::backend::{PixelPoint, PixelRect, TextureId, Upload, UploadData};
use crate::cache::policy::PROTECTED_FRAMES;
use crate::cache::{Lifetime, Slot, SlotKind};
use crate::plan::decide::Decisions;
use crate::plan::emit::depend_on_images;
use crate::plan::{Job, Reason, region_to_make};
use crate::{Color, Error};

/// A page is this wide unless a stamp is wider, and ends with the shelf that passes this height.
const PAGE_SIDE: u32 = 512;
/// The share of a run's gain in this frame that may go to its stamps, beside the time for baking.
const REINVESTED: f32 = 0.5;

/// Has some cells drawn on a page of a given size, and returns its pixels if they can be read.
type ReadPage<'a> = dyn FnMut(&[Cell], (u32, u32)) -> Result<Option<Vec<u8>>, Error> + 'a;

/// A stamp to make.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// The item, and the part of it.
    pub index: usize,
    pub region: PixelRect,
    /// Its bake, if the platform has one.
    pub baked: Option<(TextureId, PixelPoint)>,
    /// Its place on the page.
    pub area: PixelRect,
    slot: Slot,
}

impl Cell {
    /// What the top of a page is given, with the rest of that row left transparent.
    pub const PATTERN: (PixelRect, Color) = (PixelRect::new(3, 0, 11, 1), Color::hex(0x31_c8_7b));
}

impl Composer {
    /// Orders the stamps that some members lack, as far as time allows. Says whether all that they need
    /// were among those.
    pub(super) fn order_stamps(
        &mut self,
        job: &Job<'_>,
        decisions: &mut Decisions,
        members: Range<usize>,
        sending: f32,
    ) -> bool {
        let lacks = |way: Way| matches!(way, Way::Wanted | Way::Needed);
        if !self.members[members.clone()].iter().any(|member| lacks(member.way)) {
            return true;
        }
        let gain = self.gain_now(job, decisions, members.clone()) - sending;
        let mut goes = gain + decisions.bake_time >= 0.0;
        let mut time = match goes {
            true => decisions.bake_time + gain * if gain > 0.0 { REINVESTED } else { 1.0 },
            false => decisions.bake_time,
        };
        for at in members {
            let member = self.members[at];
            if !lacks(member.way) {
                continue;
            }
            let (index, is_due) = (member.index as usize, goes && member.way == Way::Needed);
            let (item, choice) = (&job.resolved.items[index], &decisions.choices[index]);
            let region = region_to_make(item.ink, member.area, &job.abilities);
            let (key, cache) = (item.key_over(region), &mut self.memory.cache);
            let mut stamp = cache.get(key).map(|entry| entry.slot.texture);
            if stamp.is_none() {
                // A stamp that would serve only once is no use to a later frame.
                let is_useful = goes || (member.way == Way::Needed && member.price == member.copy);
                if !is_due && (time <= 0.0 || !is_useful) {
                    continue;
                }
                if !cache.reserve(region.area() as usize * 4, false) {
                    goes &= !is_due;
                    self.crowded = PROTECTED_FRAMES;
                    continue;
                }
                let plan = &mut self.memory.plan;
                let slot = cache.store.allocate(
                    region.size(),
                    SlotKind::Pixels,
                    Lifetime::Kept,
                    |_| false,
                    plan,
                );
                cache.insert(key, slot, Lifetime::Kept);
                depend_on_images(job, cache, key, index);
                let is_baked =
                    choice.reason == Reason::Cached && !choice.faded && choice.region == region;
                let baked = choice.stored.filter(|_| is_baked);
                self.cells.push(Cell { index, region, baked, area: region, slot });
                stamp = Some(slot.texture);
                decisions.spent += member.stamping;
                time -= if is_due { 0.0 } else { member.stamping };
            }
            if member.way == Way::Wanted && goes {
                time += member.drawn - member.copy;
            }
            self.members[at].way = Way::Stamped;
            (decisions.choices[index].stamp, decisions.choices[index].region) = (stamp, region);
        }
        decisions.bake_time = decisions.bake_time.min(time);
        goes
    }

    /// What some members would save in this very frame, with the stamps that they need still to make.
    fn gain_now(&mut self, job: &Job<'_>, decisions: &Decisions, members: Range<usize>) -> f32 {
        self.counted.clear();
        let mut gain = 0.0;
        for member in &self.members[members] {
            let (item, choice) = (
                &job.resolved.items[member.index as usize],
                &decisions.choices[member.index as usize],
            );
            gain += if choice.reason == Reason::Cached { choice.copy } else { choice.direct };
            gain -= if matches!(member.way, Way::Drawn | Way::Wanted) {
                member.drawn
            } else {
                member.copy
            };
            if member.way == Way::Needed {
                let key = item.key_over(region_to_make(item.ink, member.area, &job.abilities));
                let is_new =
                    !self.memory.cache.contains(key) && self.counted.insert(key, ()).is_none();
                gain -= if is_new { member.stamping } else { 0.0 };
            }
        }
        gain
    }

    /// Makes the stamps that were ordered.
    /// Returns how many were new bakes, or `None` if a read failed, which spoils the runs.
    pub(super) fn make_stamps(
        &mut self,
        job: &Job<'_>,
        read: &mut ReadPage<'_>,
    ) -> Result<Option<u32>, Error> {
        let baked = self.cells.iter().filter(|cell| cell.baked.is_none()).count() as u32;
        let mut rest = &mut self.cells[..];
        while !rest.is_empty() {
            let (count, (width, height)) = shelve(rest, job.abilities.max_texture_side);
            let (cells, later) = rest.split_at_mut(count);
            let stride = width as usize * 4;
            let page = read(cells, (width, height))?;
            let Some(page) =
                page.filter(|it| it.len() == stride * height as usize && is_honest(&it[..stride]))
            else {
                self.is_blind = true;
                self.forget();
                return Ok(None);
            };
            for Cell { area, slot, .. } in cells {
                let plan = &mut self.memory.plan;
                let bytes = plan.stage_part(&page, width, *area);
                let (inks, id) = (&mut self.memory.buffers.stamp_inks, slot.texture.0 as usize);
                inks.resize_with(inks.len().max(id + 1), Vec::new);
                ink::find(&plan.staging[bytes.clone()], area.width(), &mut inks[id]);
                let data = UploadData::Staged(bytes);
                plan.uploads.push(Upload { texture: slot.texture, area: slot.area, data });
            }
            rest = later;
        }
        if !self.cells.is_empty() {
            self.cells.clear();
            self.memory.prepare(job)?;
            self.memory.execute()?;
        }
        Ok(Some(baked))
    }
}

/// Places the first of `cells` on a page, and returns how many, and the page's size.
fn shelve(cells: &mut [Cell], max_side: u32) -> (usize, (u32, u32)) {
    let side = PAGE_SIDE.min(max_side) as i32;
    let (mut at, mut page) = (PixelPoint::new(0, Cell::PATTERN.0.y1), Cell::PATTERN.0);
    let mut count = 0;
    for cell in cells {
        let size = cell.region - cell.region.corner();
        if at.x + size.x1 > side {
            at = PixelPoint::new(0, page.y1);
        }
        if count > 0 && at.y + size.y1 > side {
            break;
        }
        cell.area = size + at;
        (at.x, page, count) = (cell.area.x1, page.union(cell.area), count + 1);
    }
    (count, (page.x1 as u32, page.y1 as u32))
}

/// Whether the top `row` of a page is as it was drawn.
fn is_honest(row: &[u8]) -> bool {
    let (area, color) = Cell::PATTERN;
    let drawn =
        |x: i32| if (area.x0..area.x1).contains(&x) { color.to_premultiplied() } else { [0; 4] };
    row.as_chunks().0.iter().zip(0..).all(|(pixel, x)| *pixel == drawn(x))
}
