//! Whether this program's bakes have been repaying their cost, and so how long the next must wait.

use crate::cache::policy::{
    FEWEST_REPAID, LEDGER_MEMORY, SHORT_WAIT, TRUSTED_SHARE, VENTURED_USES, VENTURING_SHARE,
};

#[derive(Debug, Default)]
pub struct Ledger {
    made: u32,
    repaid: u32,
}

impl Ledger {
    /// The savings that content must have missed, to earn a bake of this cost.
    #[inline]
    pub fn hurdle(&self, cost: f32) -> f32 {
        if self.repays(TRUSTED_SHARE) { cost * SHORT_WAIT } else { cost }
    }

    /// Whether to bake content that has never been seen.
    #[inline]
    pub fn ventures(&self, saving: f32, cost: f32) -> bool {
        self.repays(VENTURING_SHARE) && saving * VENTURED_USES >= cost
    }

    #[inline]
    fn repays(&self, share: f32) -> bool {
        self.repaid >= FEWEST_REPAID && self.repaid as f32 > self.made as f32 * share
    }

    pub fn note_bake(&mut self) {
        self.made += 1;
        if self.made >= LEDGER_MEMORY {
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
