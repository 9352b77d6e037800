//! Where pixels live: in textures of their own, or packed in atlas pages.

use std::fmt;

use etagere::{AllocId, AtlasAllocator, size2};

use super::policy::{
    FEWEST_PAGES, KEPT_EIGHTHS, KEPT_EIGHTHS_IN_PAGES, SMALLEST_PAGE, SPARE_FRAMES,
    THICKEST_PAGED_BAKE,
};
use crate::backend::{Format, NewTexture, PixelPoint, PixelRect, Plan, TextureId, Usage};

/// What a slot holds. Only slots of one kind share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SlotKind {
    /// Colour from the CPU.
    Pixels,
    /// Coverage from the CPU.
    Masks,
    /// Drawn by a pass.
    Rendered,
    /// Drawn by a pass and only ever copied, on a backend whose filters would read its neighbours.
    Bakes,
    /// Drawn in cells by passes, and read back.
    Page,
}

/// How long a slot lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lifetime {
    /// For one plan. Its texture may be larger, so that the next plan can use it again.
    Transient,
    /// For one plan, and filtered up to its edges, so its texture has no margin.
    TransientExact,
    /// Until it is evicted.
    Kept,
    /// As long as the user's image. It is outside the budget.
    Source,
    /// As long as the user's surface: outside the budget, and never in a page.
    Surface,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub texture: TextureId,
    pub area: PixelRect,
    pub format: Format,
    /// Whether it may hold what an earlier slot left there.
    pub needs_clear: bool,
    cell: Option<AllocId>,
}

impl Slot {
    /// Where its first pixel is.
    #[inline]
    pub fn corner(&self) -> (TextureId, PixelPoint) {
        (self.texture, self.area.corner())
    }

    /// One cell of it, for a pass that clears it and keeps inside it.
    pub fn part(self, area: PixelRect) -> Self {
        Self { area, needs_clear: true, ..self }
    }

    pub fn bytes(&self) -> usize {
        self.area.area() as usize * self.format.bytes()
    }
}

impl Lifetime {
    pub fn is_transient(self) -> bool {
        matches!(self, Self::Transient | Self::TransientExact)
    }
}

impl SlotKind {
    pub fn format(self) -> Format {
        if self == Self::Masks { Format::Alpha } else { Format::Rgba }
    }

    /// The pixels between the slots of a page. Chromium's GPU drops a clip that a draw seems to be
    /// inside, and may then antialias a pixel beyond it.
    fn gutter(self) -> u32 {
        u32::from(self == Self::Bakes)
    }
}

struct Texture {
    kind: SlotKind,
    size: (u32, u32),
    page: Option<Box<AtlasAllocator>>,
    budgeted: bool,
    /// Whether it can serve again once it is empty.
    reusable: bool,
    slots: u32,
    last_used: u32,
}

impl Texture {
    fn budgeted_bytes(&self) -> usize {
        let (width, height) = if self.budgeted { self.size } else { (0, 0) };
        width as usize * height as usize * self.kind.format().bytes()
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} {:?} with {} slots", self.kind, self.size, self.slots)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Store {
    /// From the backend's abilities.
    pub atlas_side: Option<u32>,
    pub max_side: u32,
    pub clamps_sources: bool,
    /// By id.
    textures: Vec<Option<Texture>>,
    pages: Vec<TextureId>,
    /// Empty textures that are not pages.
    spares: Vec<TextureId>,
    transient: Vec<Slot>,
    transient_bytes: usize,
    /// Freed here, and not yet by the backend.
    freed: Vec<TextureId>,
    unused_ids: Vec<TextureId>,
    bytes: usize,
    budget: usize,
    frame: u32,
}

impl Store {
    pub fn begin_frame(&mut self, frame: u32, budget: usize) {
        (self.frame, self.budget) = (frame, budget);
        self.drop_empty(|_, texture| frame.wrapping_sub(texture.last_used) > SPARE_FRAMES);
    }

    /// The size of all textures under the budget.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The size of the slots that this plan alone needs.
    pub fn transient_bytes(&self) -> usize {
        self.transient_bytes
    }

    /// How much of `budget` entries may fill.
    pub fn usable(&self, budget: usize) -> usize {
        budget / 8 * if self.atlas_side.is_some() { KEPT_EIGHTHS_IN_PAGES } else { KEPT_EIGHTHS }
    }

    /// Finds room, in no texture that is `barred`. Neither side may be zero or past `max_side`.
    pub fn allocate(
        &mut self,
        size: (u32, u32),
        kind: SlotKind,
        lifetime: Lifetime,
        barred: impl Fn(TextureId) -> bool,
        plan: &mut Plan,
    ) -> Slot {
        let budgeted = !matches!(lifetime, Lifetime::Source | Lifetime::Surface);
        let shares = match kind {
            SlotKind::Bakes => size.0.min(size.1) <= THICKEST_PAGED_BAKE,
            _ => self.clamps_sources && lifetime != Lifetime::Surface,
        };
        let fits = |&side: &u32| size.0 + kind.gutter() <= side && size.1 <= side / 2;
        let side = self.page_side(budgeted).filter(|side| shares && fits(side));
        let paged = side.and_then(|side| self.in_page(size, kind, budgeted, side, barred, plan));
        let slot = paged.unwrap_or_else(|| self.alone(size, kind, lifetime, plan));
        if let Some(texture) = self.texture(slot.texture) {
            texture.slots += 1;
        }
        self.settle(slot, lifetime)
    }

    /// A slot that several plans will draw to. [Settle](Self::settle) it in the last of them.
    pub fn allocate_open(&mut self, size: (u32, u32), kind: SlotKind, plan: &mut Plan) -> Slot {
        let slot = self.alone(size, kind, Lifetime::TransientExact, plan);
        if let Some(texture) = self.texture(slot.texture) {
            texture.slots += 1;
        }
        slot
    }

    /// Starts the lifetime of a slot.
    pub fn settle(&mut self, slot: Slot, lifetime: Lifetime) -> Slot {
        if lifetime.is_transient() {
            self.transient.push(slot);
            self.transient_bytes += slot.bytes();
        }
        slot
    }

    /// A slot for an object of the platform's.
    pub fn adopt(&mut self, size: (u32, u32), usage: Usage, plan: &mut Plan) -> Slot {
        let texture = Texture {
            kind: SlotKind::Pixels,
            size,
            page: None,
            budgeted: false,
            reusable: false,
            slots: 1,
            last_used: self.frame,
        };
        let texture = self.create(texture, usage, true, plan);
        Slot {
            texture,
            area: PixelRect::sized(size.0, size.1),
            format: Format::Rgba,
            needs_clear: true,
            cell: None,
        }
    }

    pub fn release(&mut self, slot: Slot) {
        let frame = self.frame;
        let Some(texture) = self.texture(slot.texture) else { return };
        texture.slots -= 1;
        texture.last_used = frame;
        match (&mut texture.page, slot.cell) {
            (Some(page), Some(cell)) => page.deallocate(cell),
            _ if texture.reusable => self.spares.push(slot.texture),
            _ => self.free(slot.texture),
        }
    }

    pub fn release_transient(&mut self) {
        while let Some(slot) = self.transient.pop() {
            self.release(slot);
        }
        self.transient_bytes = 0;
    }

    /// Frees empty textures until `bytes` are left at most.
    pub fn drop_spares(&mut self, bytes: usize) {
        if self.bytes > bytes {
            self.drop_empty(|held, _| held > bytes);
        }
    }

    /// Frees every texture but those to `keep`.
    pub fn forget(&mut self, keep: impl Fn(TextureId) -> bool) {
        self.pages.clear();
        self.spares.clear();
        self.transient.clear();
        self.transient_bytes = 0;
        // The last plan may have failed before it freed anything.
        self.freed.append(&mut self.unused_ids);
        for id in (0..self.textures.len() as u32).map(TextureId).filter(|&id| !keep(id)) {
            self.free(id);
        }
    }

    /// Has `plan` free what has been freed here, after which those ids can be given out again.
    pub fn hand_over_frees(&mut self, plan: &mut Plan) {
        plan.frees.extend(&self.freed);
        self.unused_ids.append(&mut self.freed);
    }

    /// Pages shrink with the budget, so that it always holds several.
    fn page_side(&self, budgeted: bool) -> Option<u32> {
        let mut side = self.atlas_side?.min(self.max_side);
        while budgeted
            && side > SMALLEST_PAGE
            && side as usize * side as usize * 4 > self.budget / FEWEST_PAGES
        {
            side /= 2;
        }
        Some(side)
    }

    fn in_page(
        &mut self,
        (width, height): (u32, u32),
        kind: SlotKind,
        budgeted: bool,
        side: u32,
        barred: impl Fn(TextureId) -> bool,
        plan: &mut Plan,
    ) -> Option<Slot> {
        let cell_size = size2((width + kind.gutter()) as i32, (height + kind.gutter()) as i32);
        let try_page = |store: &mut Self, id: TextureId| {
            let texture = store
                .texture(id)
                .filter(|page| page.kind == kind && page.budgeted == budgeted && !barred(id))?;
            let cell = texture.page.as_mut()?.allocate(cell_size)?;
            let (x, y) = (cell.rectangle.min.x, cell.rectangle.min.y);
            let area = PixelRect::new(x, y, x + width as i32, y + height as i32);
            Some(Slot {
                texture: id,
                area,
                format: kind.format(),
                needs_clear: true,
                cell: Some(cell.id),
            })
        };
        (0..self.pages.len()).find_map(|page| try_page(self, self.pages[page])).or_else(|| {
            let page = Some(Box::new(AtlasAllocator::new(size2(side as i32, side as i32))));
            let texture = Texture {
                kind,
                size: (side, side),
                page,
                budgeted,
                reusable: true,
                slots: 0,
                last_used: self.frame,
            };
            let id = self.create(texture, usage(kind), false, plan);
            self.pages.push(id);
            try_page(self, id)
        })
    }

    fn alone(
        &mut self,
        (width, height): (u32, u32),
        kind: SlotKind,
        lifetime: Lifetime,
        plan: &mut Plan,
    ) -> Slot {
        // Sizes a quarter apart, so that a spare fits the next frame's slightly different need.
        let roomy = |side: u32| {
            side.next_multiple_of((side.next_power_of_two() / 8).max(16)).min(self.max_side)
        };
        let size = if lifetime == Lifetime::Transient {
            (roomy(width), roomy(height))
        } else {
            (width, height)
        };
        let reusable = lifetime.is_transient();
        let fits = |id: &TextureId| {
            self.textures[id.0 as usize]
                .as_ref()
                .is_some_and(|spare| spare.kind == kind && spare.size == size)
        };
        let spare = if reusable { self.spares.iter().rposition(fits) } else { None };
        let texture = match spare {
            Some(index) => self.spares.swap_remove(index),
            None => {
                let budgeted = reusable || lifetime == Lifetime::Kept;
                let texture = Texture {
                    kind,
                    size,
                    page: None,
                    budgeted,
                    reusable,
                    slots: 0,
                    last_used: self.frame,
                };
                self.create(
                    texture,
                    usage(kind),
                    matches!(lifetime, Lifetime::Kept | Lifetime::Source),
                    plan,
                )
            }
        };
        Slot {
            texture,
            area: PixelRect::sized(width, height),
            format: kind.format(),
            needs_clear: spare.is_some(),
            cell: None,
        }
    }

    fn create(
        &mut self,
        texture: Texture,
        usage: Usage,
        written_once: bool,
        plan: &mut Plan,
    ) -> TextureId {
        let id = self.unused_ids.pop().unwrap_or_else(|| {
            self.textures.push(None);
            TextureId(self.textures.len() as u32 - 1)
        });
        let ((width, height), format) = (texture.size, texture.kind.format());
        plan.new_textures.push(NewTexture { id, width, height, format, usage, written_once });
        self.bytes += texture.budgeted_bytes();
        self.textures[id.0 as usize] = Some(texture);
        id
    }

    /// Frees the empty textures that are `doomed`, which is also told the bytes still held.
    fn drop_empty(&mut self, doomed: impl Fn(usize, &Texture) -> bool) {
        let mut lists = [std::mem::take(&mut self.spares), std::mem::take(&mut self.pages)];
        for list in &mut lists {
            list.retain(|&id| {
                let texture = self.textures[id.0 as usize].as_ref();
                let goes = texture
                    .is_some_and(|texture| texture.slots == 0 && doomed(self.bytes, texture));
                if goes {
                    self.free(id);
                }
                !goes
            });
        }
        [self.spares, self.pages] = lists;
    }

    fn free(&mut self, id: TextureId) {
        if let Some(texture) = self.textures[id.0 as usize].take() {
            self.bytes -= texture.budgeted_bytes();
            self.freed.push(id);
        }
    }

    fn texture(&mut self, id: TextureId) -> Option<&mut Texture> {
        self.textures.get_mut(id.0 as usize)?.as_mut()
    }
}

fn usage(kind: SlotKind) -> Usage {
    match kind {
        SlotKind::Pixels | SlotKind::Masks => Usage::Uploaded,
        SlotKind::Rendered | SlotKind::Bakes => Usage::Rendered,
        SlotKind::Page => Usage::Page,
    }
}
