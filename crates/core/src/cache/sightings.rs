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
        let (set, tag) = place(key);
        let set = &mut self.sets[set];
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

    /// The sightings so far.
    pub fn count(&self, key: Digest) -> u32 {
        let (set, tag) = place(key);
        let found = self.sets.get(set).and_then(|set| set.iter().find(|it| it.tag == tag));
        found.map_or(0, |sighting| sighting.count)
    }
}

#[inline]
fn place(key: Digest) -> (usize, u32) {
    (key.short() as usize % SETS, (key.short() >> 32) as u32)
}
