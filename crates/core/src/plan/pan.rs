//! How far a frame has moved since the last, if most of it has moved as one.
//!
//! A few units in a row, with their offsets from each other, make a landmark that a pan does not change.
//! Each frame keeps those with the least hashes, so two frames keep mostly the same ones.

use super::Units;
use crate::backend::PixelPoint;
use crate::digest::hash_word;

const LANDMARKS: usize = 64;
/// A landmark's hash forgets each unit after this many more.
const UNITS_IN_A_LANDMARK: u32 = 4;

#[derive(Debug, Default)]
pub struct Landmarks {
    /// Those of the last frame: the hash and the place of each.
    kept: Vec<(u64, PixelPoint)>,
    /// How far that frame had moved.
    pan: PixelPoint,
}

impl Landmarks {
    /// Takes in a frame, and returns the move that most of the landmarks it shares with the last agree on.
    pub fn follow(&mut self, units: Units<'_>) -> PixelPoint {
        let mut now = [(u64::MAX, PixelPoint::ZERO); LANDMARKS];
        self.kept.resize(LANDMARKS, now[0]);
        let (mut recent, mut last) = (0, PixelPoint::ZERO);
        for unit in units {
            let at = unit.item.ink.corner();
            let step = at - std::mem::replace(&mut last, at);
            let own = hash_word(
                unit.item.key.short(),
                u64::from(step.x as u32) << 32 | u64::from(step.y as u32),
            );
            recent = recent << (u64::BITS / UNITS_IN_A_LANDMARK) ^ own;
            let hash = hash_word(0, recent);
            let slot = hash as usize % LANDMARKS;
            // A pattern has the same landmark many times. The one meant is where a steady pan would put it.
            let miss = |at: PixelPoint| {
                let off = at - (self.kept[slot].1 + self.pan);
                off.x.unsigned_abs().max(off.y.unsigned_abs())
            };
            if hash < now[slot].0 || (hash == now[slot].0 && miss(at) < miss(now[slot].1)) {
                now[slot] = (hash, at);
            }
        }
        // Boyer and Moore's vote.
        let (mut leader, mut lead) = (PixelPoint::ZERO, 0);
        for (before, now) in
            self.kept.iter().zip(&now).filter(|(it, now)| it.0 == now.0 && it.0 != u64::MAX)
        {
            if lead == 0 {
                leader = now.1 - before.1;
            }
            lead += if now.1 - before.1 == leader { 1 } else { -1 };
        }
        self.kept.copy_from_slice(&now);
        self.pan = if lead > 0 { leader } else { PixelPoint::ZERO };
        self.pan
    }
}
