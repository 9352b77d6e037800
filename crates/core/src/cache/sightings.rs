use crate::digest::Digest;

/// How often content has been seen. The table's size depends on the target's alone, so content that
/// never repeats costs one cache line a draw and no memory; a mistaken match costs one needless bake
/// at worst.
#[derive(Debug, Default)]
pub(crate) struct Sightings {
    sets: Vec<[Sighting; WAYS]>,
    wanted_sets: usize,
    frame: u16,
}

const WAYS: usize = 4;
const FEWEST_SETS: u64 = 1 << 8;
const MOST_SETS: u64 = 1 << 13;
/// A page may have hundreds of small canvases, which have room for few things.
const PIXELS_PER_SET: u64 = 128;

#[derive(Clone, Copy, Debug, Default)]
struct Sighting {
    tag: u32,
    count: u16,
    streak: u16,
    /// The numbers of frames, which wrap around.
    first: u16,
    last: u16,
}

/// What is known of content that has been seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct History {
    pub count: u32,
    /// The sightings since the last frame that had none.
    pub streak: u32,
    /// The frames since the first sighting.
    pub age: u16,
}

impl Sightings {
    /// Starts a frame on a target of so many pixels.
    pub fn begin_frame(&mut self, pixels: u64) {
        self.frame = self.frame.wrapping_add(1);
        let sets = (pixels / PIXELS_PER_SET).clamp(FEWEST_SETS, MOST_SETS).next_power_of_two();
        self.wanted_sets = self.wanted_sets.max(sets as usize);
    }

    /// Counts a sighting, and says how many came before it.
    #[inline]
    pub fn see(&mut self, key: Digest) -> u32 {
        if self.sets.len() < self.wanted_sets {
            self.sets = vec![Default::default(); self.wanted_sets];
        }
        let ((set, tag), frame) = (self.place(key), self.frame);
        let Some(set) = self.sets.get_mut(set) else { return 0 };
        // A set is in order of recency. A newcomer enters second to last, so that a flood of them
        // cannot push out what has repeated, yet two can take turns.
        match set.iter().position(|sighting| sighting.tag == tag) {
            Some(way) => {
                let seen @ Sighting { count, streak, last, .. } = set[way];
                let streak =
                    if frame.wrapping_sub(last) > 1 { 1 } else { streak.saturating_add(1) };
                set[way] = Sighting { count: count.saturating_add(1), streak, last: frame, ..seen };
                set[..=way].rotate_right(1);
                count.into()
            }
            None => {
                set[WAYS - 1] = set[WAYS - 2];
                set[WAYS - 2] = Sighting { tag, count: 1, streak: 1, first: frame, last: frame };
                0
            }
        }
    }

    pub fn history(&self, key: Digest) -> Option<History> {
        let (set, tag) = self.place(key);
        let seen = self.sets.get(set)?.iter().find(|sighting| sighting.tag == tag)?;
        let age = self.frame.wrapping_sub(seen.first);
        Some(History { count: seen.count.into(), streak: seen.streak.into(), age })
    }

    /// The sightings so far.
    pub fn count(&self, key: Digest) -> u32 {
        self.history(key).map_or(0, |history| history.count)
    }

    #[inline]
    fn place(&self, key: Digest) -> (usize, u32) {
        (key.short() as usize & self.sets.len().wrapping_sub(1), (key.short() >> 32) as u32)
    }
}
