use crate::digest::Digest;

/// How often content has been seen. The table has a fixed size, so content that never repeats
/// costs one cache line a draw and no memory; a mistaken match costs one needless bake at worst.
#[derive(Debug, Default)]
pub(crate) struct Sightings {
    sets: Vec<[Sighting; WAYS]>,
}

const WAYS: usize = 4;
const SETS: usize = 1 << 13;

#[derive(Clone, Copy, Debug, Default)]
struct Sighting {
    tag: u32,
    count: u32,
}

impl Sightings {
    /// Counts a sighting, and says how many came before it.
    #[inline]
    pub fn see(&mut self, key: Digest) -> u32 {
        if self.sets.is_empty() {
            self.sets.resize(SETS, Default::default());
        }
        let (set, tag) = (&mut self.sets[key.short() as usize % SETS], (key.short() >> 32) as u32);
        // A set is in order of recency. A newcomer enters second to last, so that a flood of them
        // cannot push out what has repeated, yet two can take turns.
        match set.iter().position(|sighting| sighting.tag == tag) {
            Some(way) => {
                let before = set[way].count;
                set[way].count = before.saturating_add(1);
                set[..=way].rotate_right(1);
                before
            }
            None => {
                set[WAYS - 1] = set[WAYS - 2];
                set[WAYS - 2] = Sighting { tag, count: 1 };
                0
            }
        }
    }
}
