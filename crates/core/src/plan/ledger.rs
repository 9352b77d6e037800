//! Whether this program's bakes have been repaying their cost, and so how long the next must wait.

/// The share of its cost that content must have missed in savings, while most bakes repay theirs.
const SHORT_WAIT: f32 = 0.25;
/// So many bakes must have repaid, before the rest are trusted to.
const FEWEST: u32 = 8;
/// The counts are halved at this many bakes, so that a change in the program soon shows.
const MEMORY: u32 = 256;

#[derive(Debug, Default)]
pub struct Ledger {
    made: u32,
    repaid: u32,
}

impl Ledger {
    /// The savings that content must have missed, to earn a bake of this cost.
    #[inline]
    pub fn hurdle(&self, cost: f32) -> f32 {
        let trusted = self.repaid >= FEWEST && self.repaid * 2 > self.made;
        if trusted { cost * SHORT_WAIT } else { cost }
    }

    /// Whether to bake content that has never been seen: only if two more uses would repay that, and
    /// three bakes in four have been repaying theirs. Wrong guesses soon end this.
    #[inline]
    pub fn ventures(&self, saving: f32, cost: f32) -> bool {
        self.repaid >= FEWEST && self.repaid * 4 > self.made * 3 && saving * 2.0 >= cost
    }

    pub fn note_bake(&mut self) {
        self.made += 1;
        if self.made >= MEMORY {
            (self.made, self.repaid) = (self.made / 2, self.repaid / 2);
        }
    }

    /// Takes what one use of a bake has saved off its `debt`.
    #[inline]
    pub fn note_use(&mut self, debt: &mut f32, saving: f32) {
        if *debt > 0.0 {
            *debt -= saving;
            self.repaid += u32::from(*debt <= 0.0);
        }
    }
}
