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
/// A move is a pan if at least one in this many of the shared landmarks made it.
const LEAST_SHARE: usize = 4;

#[derive(Debug, Default)]
pub struct Landmarks {
    /// Those of the last frame: the hash and the place of each.
    kept: Vec<(u64, PixelPoint)>,
    /// How far that frame had moved.
    pan: PixelPoint,
}

impl Landmarks {
    /// Takes in a frame, and returns the commonest move of the landmarks that it shares with the last.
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
        let shared =
            self.kept.iter().zip(&now).filter(|(it, now)| it.0 == now.0 && it.0 != u64::MAX);
        let moves = shared.map(|(before, now)| now.1 - before.1);
        // A pattern spreads its votes, so the most of them win, and they need not be half.
        let votes = |by: PixelPoint| moves.clone().filter(|&other| other == by).count();
        let winner = moves.clone().max_by_key(|&by| (votes(by), by == self.pan));
        self.pan = winner
            .filter(|&by| votes(by) * LEAST_SHARE >= moves.clone().count())
            .unwrap_or_default();
        self.kept.copy_from_slice(&now);
        self.pan
    }
}
