use crate::digest::Map;

/// Gives each distinct handle in a list one index, so that commands hold no reference counts.
#[derive(Clone, Debug)]
pub(crate) struct Interner<T> {
    pub values: Vec<T>,
    indices: Map<usize, u32>,
    /// Draws tend to come in runs from one image.
    last: Option<(usize, u32)>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: Vec::new(), indices: Map::default(), last: None }
    }
}

impl<T> Interner<T> {
    /// The index of the handle at `address`. The value must keep that address alive.
    #[inline]
    pub fn intern(&mut self, address: usize, value: impl FnOnce() -> T) -> u32 {
        if let Some((_, index)) = self.last.filter(|last| last.0 == address) {
            return index;
        }
        let index = *self.indices.entry(address).or_insert_with(|| {
            self.values.push(value());
            self.values.len() as u32 - 1
        });
        self.last = Some((address, index));
        index
    }

    pub fn clear(&mut self) {
        self.values.clear();
        self.indices.clear();
        self.last = None;
    }
}
