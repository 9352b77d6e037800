//! What outlives a frame: bakes, masks and images, in textures, within a byte budget.

pub(crate) mod policy;
mod sightings;
mod store;

use std::sync::{Arc, Weak};

use policy::{
    ENTRY_BYTES, FORGOTTEN_FRAMES, HEADROOM_PARTS, PROTECTED_FRAMES, SWEEP_FRAMES, TRIM_PARTS,
};
use prebake_vector::mask::Tile;
pub(crate) use sightings::Sightings;
pub(crate) use store::{Lifetime, Slot, SlotKind, Store};

use crate::assets::Version;
use crate::backend::Abilities;
use crate::digest::{Digest, Map, sort_by_rank};

#[derive(Debug)]
pub(crate) struct Entry {
    pub slot: Slot,
    /// For a large mask, the parts that have any coverage. Empty if the slot is the whole.
    pub tiles: Vec<Tile>,
    /// The number of the plan that makes it, and the stage of the pass that does.
    pub stage: (u32, u32),
    /// The frame in which it was made.
    pub born: u32,
    /// The image versions that it was made from.
    pub images: Vec<u64>,
    /// Prewarmed entries wait for their first use however long that takes.
    pub pinned: bool,
    /// What a bake cost, less what it has saved since.
    pub debt: f32,
    pub lifetime: Lifetime,
    last_used: u32,
}

/// Some entries, by the two things that limit them.
#[derive(Clone, Copy, Debug, Default)]
struct Load {
    bytes: usize,
    count: usize,
}

impl Load {
    fn of_one(pixel_bytes: usize) -> Self {
        Self { bytes: pixel_bytes + ENTRY_BYTES, count: 1 }
    }

    fn plus(self, other: Self) -> Self {
        Self { bytes: self.bytes + other.bytes, count: self.count + other.count }
    }

    fn minus(self, other: Self) -> Self {
        let bytes = self.bytes.saturating_sub(other.bytes);
        Self { bytes, count: self.count.saturating_sub(other.count) }
    }

    fn exceeds(self, limit: Self) -> bool {
        self.bytes > limit.bytes || self.count > limit.count
    }
}

#[derive(Debug, Default)]
pub(crate) struct Cache {
    pub store: Store,
    pub sightings: Sightings,
    /// Entries given up since the count was last taken.
    pub evicted: u32,
    entries: Map<Digest, Entry>,
    /// The keys of the entries that go when the plan ends.
    transient: Vec<Digest>,
    watched: Map<u64, Weak<Version>>,
    /// By storage id.
    surfaces: Map<u64, (Weak<u64>, Slot)>,
    kept: Load,
    /// Reserved in this frame, and not yet inserted.
    promised: Load,
    budget: usize,
    max_kept: usize,
    frame: u32,
    /// Whether eviction has already failed to make room in this frame.
    full: bool,
    scratch: Vec<(u64, Digest)>,
}

impl Cache {
    pub fn adapt_to(&mut self, abilities: &Abilities) {
        self.max_kept = abilities.max_kept;
        self.store.atlas_side = abilities.atlas_side;
        self.store.max_side = abilities.max_texture_side;
        self.store.clamps_sources = abilities.clamps_sources;
    }

    /// Starts a frame, and frees what was made from images that are gone or replaced.
    pub fn begin_frame(&mut self, budget: usize) {
        self.frame = self.frame.wrapping_add(1);
        (self.budget, self.promised, self.full) = (budget, Load::default(), false);
        let before = self.watched.len();
        self.watched.retain(|_, version| version.strong_count() > 0);
        let (frame, watched) = (self.frame, std::mem::take(&mut self.watched));
        if watched.len() < before {
            self.remove_where(|entry| !entry.images.iter().all(|id| watched.contains_key(id)));
        }
        self.watched = watched;
        if frame % SWEEP_FRAMES == 0 {
            self.evict_where(|entry| {
                !entry.pinned && frame.wrapping_sub(entry.last_used) > FORGOTTEN_FRAMES
            });
        }
        for (_, (_, slot)) in
            self.surfaces.extract_if(|_, (storage, _)| storage.strong_count() == 0)
        {
            self.store.release(slot);
        }
        self.store.begin_frame(frame, budget);
    }

    #[inline]
    pub fn get(&mut self, key: Digest) -> Option<&mut Entry> {
        let entry = self.entries.get_mut(&key)?;
        entry.last_used = self.frame;
        Some(entry)
    }

    /// Whether the entry at `key` was prewarmed.
    pub fn is_pinned(&self, key: Digest) -> bool {
        self.entries.get(&key).is_some_and(|entry| entry.pinned)
    }

    pub fn contains(&self, key: Digest) -> bool {
        self.entries.contains_key(&key)
    }

    /// Sets aside room for an entry to be kept, giving up idle ones if need be. If `urgent`,
    /// anything that this frame has not used is idle.
    pub fn reserve(&mut self, pixel_bytes: usize, urgent: bool) -> bool {
        let needed = self.promised.plus(Load::of_one(pixel_bytes));
        let limit = Load { bytes: self.store.usable(self.budget), count: self.max_kept };
        if needed.exceeds(limit) {
            return false;
        }
        let room = limit.minus(needed);
        if self.kept.exceeds(room) && !self.full {
            let less_headroom = |room: usize| room / HEADROOM_PARTS * (HEADROOM_PARTS - 1);
            let target =
                Load { bytes: less_headroom(room.bytes), count: less_headroom(room.count) };
            self.evict_idle(target, if urgent { 1 } else { PROTECTED_FRAMES });
            self.full = self.kept.exceeds(room);
        }
        let fits = !self.kept.exceeds(room);
        if fits {
            self.promised = needed;
        }
        fits
    }

    /// Whether it is known that nothing more can be kept in this frame.
    pub fn is_full(&self) -> bool {
        self.full || self.store.usable(self.budget) <= self.promised.bytes + ENTRY_BYTES
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    pub fn insert(&mut self, key: Digest, slot: Slot, lifetime: Lifetime) -> &mut Entry {
        if lifetime.is_transient() {
            self.transient.push(key);
        } else if lifetime == Lifetime::Kept {
            self.kept = self.kept.plus(weight(slot));
            self.promised = self.promised.minus(weight(slot));
        }
        let entry = Entry {
            slot,
            tiles: Vec::new(),
            stage: (0, 0),
            born: self.frame,
            images: Vec::new(),
            pinned: false,
            debt: 0.0,
            lifetime,
            last_used: self.frame,
        };
        self.entries.entry(key).insert_entry(entry).into_mut()
    }

    /// Ties the entry at `key` to `version`, so that it goes when the image does.
    pub fn depend(&mut self, key: Digest, version: &Arc<Version>) {
        let Some(entry) = self.entries.get_mut(&key) else { return };
        if !entry.lifetime.is_transient() && !entry.images.contains(&version.id) {
            entry.images.push(version.id);
            self.watched.entry(version.id).or_insert_with(|| Arc::downgrade(version));
        }
    }

    pub fn surface(&self, storage: u64) -> Option<Slot> {
        self.surfaces.get(&storage).map(|(_, slot)| *slot)
    }

    pub fn add_surface(&mut self, storage: &Arc<u64>, slot: Slot) {
        self.surfaces.insert(**storage, (Arc::downgrade(storage), slot));
    }

    /// Releases what was made for one plan alone.
    pub fn end_plan(&mut self) {
        for key in self.transient.drain(..) {
            self.entries.remove(&key);
        }
        self.store.release_transient();
    }

    /// Gives up the least recently used until the textures take `bytes` at most.
    pub fn trim(&mut self, bytes: usize) {
        self.store.drop_spares(bytes);
        while self.store.bytes() > bytes && self.kept.bytes > 0 {
            // An atlas page is freed only when all of it is, so this may take some rounds.
            let before = self.kept.bytes;
            let excess = (self.store.bytes() - bytes).max(before / TRIM_PARTS).max(1);
            self.evict_idle(Load { bytes: before.saturating_sub(excess), ..self.kept }, 0);
            self.store.drop_spares(bytes);
            if self.kept.bytes == before {
                break;
            }
        }
    }

    /// Forgets every texture, or all but those of surfaces.
    pub fn forget(&mut self, keep_surfaces: bool) {
        self.entries.clear();
        self.transient.clear();
        self.watched.clear();
        self.kept = Load::default();
        self.surfaces.retain(|_, _| keep_surfaces);
        self.store
            .forget(|texture| self.surfaces.values().any(|(_, slot)| slot.texture == texture));
    }

    /// Evicts entries unused for `idle` frames, oldest first, until the rest weigh `target` at most.
    fn evict_idle(&mut self, target: Load, idle: u32) {
        let mut oldest = std::mem::take(&mut self.scratch);
        let ages = self.entries.iter().filter(|(_, entry)| entry.lifetime == Lifetime::Kept);
        let ages = ages.map(|(key, entry)| (self.frame.wrapping_sub(entry.last_used), *key));
        oldest.extend(ages.filter(|(age, _)| *age >= idle).map(|(age, key)| (age.into(), key)));
        sort_by_rank(&mut oldest);
        for (_, key) in oldest.drain(..) {
            if let Some(entry) =
                self.kept.exceeds(target).then(|| self.entries.remove(&key)).flatten()
            {
                self.kept = self.kept.minus(weight(entry.slot));
                self.store.release(entry.slot);
                self.evicted += 1;
            }
        }
        self.scratch = oldest;
    }

    fn evict_where(&mut self, doomed: impl Fn(&Entry) -> bool) {
        let before = self.entries.len();
        self.remove_where(|entry| entry.lifetime == Lifetime::Kept && doomed(entry));
        self.evicted += (before - self.entries.len()) as u32;
    }

    fn remove_where(&mut self, doomed: impl Fn(&Entry) -> bool) {
        for (_, entry) in self.entries.extract_if(|_, entry| doomed(entry)) {
            if entry.lifetime == Lifetime::Kept {
                self.kept = self.kept.minus(weight(entry.slot));
            }
            self.store.release(entry.slot);
        }
    }
}

fn weight(slot: Slot) -> Load {
    Load::of_one(slot.bytes())
}
