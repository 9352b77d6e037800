use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::shaping::{self, Face};
use super::{Layout, StyledText};
use prebake_ops::digest::{Digest, Map, fresh_id};
use prebake_ops::limits::MAX_TEXT_BYTES;

/// A handle to a typeface and its fallbacks. Clones share it, and any renderer can draw it.
///
/// It can be used before its bytes arrive: text appears, measured anew, once they do.
///
/// See the example on [`TextStyle`](super::TextStyle).
#[derive(Clone, Debug)]
pub struct Font(Arc<Chain>);

#[derive(Debug)]
struct Chain {
    id: u64,
    /// This font's own slot, then those of its fallbacks. Never empty.
    slots: Vec<Arc<Slot>>,
    layouts: Mutex<Layouts>,
}

#[derive(Debug, Default)]
struct Slot {
    revision: AtomicU64,
    faces: Mutex<Vec<Arc<Face>>>,
}

impl Font {
    /// A font that draws nothing until [`Font::replace`] fills it.
    pub fn pending() -> Self {
        Self::from_faces(Vec::new())
    }

    /// Gives this handle, its clones and the fonts that fall back on it what `other` holds now.
    /// This font's own fallbacks stay.
    pub fn replace(&self, other: &Self) {
        let (faces, slot) = (other.faces(), &self.0.slots[0]);
        *slot.faces.lock().unwrap_or_else(PoisonError::into_inner) = faces;
        slot.revision.store(fresh_id(), Ordering::Release);
    }

    /// A font that takes from `fallback` the characters that this one lacks.
    pub fn with_fallback(&self, fallback: &Self) -> Self {
        Self::from_slots([&self.0.slots[..], &fallback.0.slots].concat())
    }

    #[doc(hidden)]
    pub fn from_faces(faces: Vec<Arc<Face>>) -> Self {
        Self::from_slots(vec![Arc::new(Slot { faces: Mutex::new(faces), ..Slot::default() })])
    }

    fn from_slots(slots: Vec<Arc<Slot>>) -> Self {
        Self(Arc::new(Chain { id: fresh_id(), slots, layouts: Mutex::default() }))
    }

    /// The faces that have arrived, in order of preference.
    #[doc(hidden)]
    pub fn faces(&self) -> Vec<Arc<Face>> {
        let faces =
            |slot: &Arc<Slot>| slot.faces.lock().unwrap_or_else(PoisonError::into_inner).clone();
        self.0.slots.iter().flat_map(faces).collect()
    }

    /// Grows whenever this font or a fallback is replaced.
    #[doc(hidden)]
    pub fn revision(&self) -> u64 {
        self.0.slots.iter().map(|slot| slot.revision.load(Ordering::Acquire)).max().unwrap_or(0)
    }

    /// The same for a handle and its clones.
    #[doc(hidden)]
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }

    /// Differs for another handle, and for this one once it is replaced.
    pub(super) fn identity(&self) -> Digest {
        Digest::default().word(self.0.id).word(self.revision())
    }

    /// Lays `text` out, or finds it laid out. `None` if a font has not arrived or the text is too long.
    #[doc(hidden)]
    pub fn lay_out(&self, text: &StyledText<'_>) -> Option<Arc<Layout>> {
        if text.text.len() > MAX_TEXT_BYTES as usize {
            return None;
        }
        let key = text.digest().word(self.revision());
        let mut layouts = self.0.layouts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(layout) = layouts.young.get(&key) {
            return Some(layout.clone());
        }
        let layout = match layouts.old.remove(&key) {
            Some(layout) => layout,
            None => Arc::new(shaping::lay_out(self.faces(), text)?),
        };
        layouts.keep(key, layout.clone());
        Some(layout)
    }
}

/// Two handles are equal if one is a clone of the other.
impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Font {}

/// Recent layouts in two generations: what is used again moves to the young one, and the old one
/// is dropped whole when the young one fills.
#[derive(Debug, Default)]
struct Layouts {
    young: Map<Digest, Arc<Layout>>,
    old: Map<Digest, Arc<Layout>>,
    young_glyphs: usize,
}

impl Layouts {
    /// About a megabyte.
    const GENERATION_GLYPHS: usize = 15_000;
    /// What an entry weighs beside its glyphs, so that blank texts fill the cache too.
    const ENTRY_GLYPHS: usize = 4;

    fn keep(&mut self, key: Digest, layout: Arc<Layout>) {
        if self.young_glyphs > Self::GENERATION_GLYPHS {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.young_glyphs = 0;
        }
        self.young_glyphs += layout.carets.len() + Self::ENTRY_GLYPHS;
        self.young.insert(key, layout);
    }
}
