//! Content identity.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Color, PixelRect, Recolor};

/// A 128-bit summary of content, built a word at a time.
///
/// One half finds a cache entry and the other, mixed independently, confirms it. General-purpose
/// 128-bit hashes lean on a 64 by 64 to 128-bit multiply, which wasm has to emulate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest {
    find: u64,
    confirm: u64,
}

impl Digest {
    /// Starts a digest for one `kind` of content.
    #[inline(always)]
    pub fn of(kind: u8) -> Self {
        Self::default().word(kind.into())
    }

    /// Takes in 64 bits.
    #[inline(always)]
    pub fn word(self, word: u64) -> Self {
        Self {
            find: hash_word(self.find, word),
            // Turned, so that no change reaches both halves in their weakest bit, the top one.
            confirm: hash_word(self.confirm, word.rotate_left(23)).rotate_left(7),
        }
    }

    /// Takes in two integers.
    #[inline(always)]
    pub fn ints(self, a: i32, b: i32) -> Self {
        self.word(u64::from(a as u32) << 32 | u64::from(b as u32))
    }

    /// Takes in two floats.
    #[inline(always)]
    pub fn pair(self, a: f32, b: f32) -> Self {
        // Adding zero turns -0 into 0.
        self.ints((a + 0.0).to_bits() as i32, (b + 0.0).to_bits() as i32)
    }

    /// Takes in floats, but not their count.
    #[inline(always)]
    pub fn floats(mut self, values: &[f32]) -> Self {
        let (pairs, odd) = values.as_chunks();
        for &[a, b] in pairs {
            self = self.pair(a, b);
        }
        odd.first().map_or(self, |&last| self.pair(last, 0.0))
    }

    /// Takes in bytes, and their count.
    pub fn bytes(self, bytes: &[u8]) -> Self {
        let (words, rest) = bytes.as_chunks();
        let digest = words.iter().fold(self, |digest, word| digest.word(u64::from_le_bytes(*word)));
        digest
            .word(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
            .word(bytes.len() as u64)
    }

    /// Takes in another digest.
    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        self.word(other.find).word(other.confirm)
    }

    /// Takes in a box of pixels.
    #[inline]
    pub fn region(self, region: PixelRect) -> Self {
        self.ints(region.x0, region.y0).ints(region.x1, region.y1)
    }

    /// Takes in a colour.
    #[inline]
    pub fn color(self, color: Color) -> Self {
        self.pair(color.r, color.g).pair(color.b, color.a)
    }

    /// Takes in a change of colour.
    #[inline]
    pub fn recolor(self, recolor: Recolor) -> Self {
        match recolor {
            Recolor::None => self,
            Recolor::Flat([r, g, b]) => self.pair(r, g).pair(b, 1.0),
            Recolor::Scale([r, g, b]) => self.pair(r, g).pair(b, 2.0),
        }
    }

    /// Both halves in one, where 64 bits are enough.
    #[inline(always)]
    pub fn short(self) -> u64 {
        self.find ^ self.confirm
    }
}

/// Adds a word to a 64-bit hash.
#[inline(always)]
pub fn hash_word(hash: u64, word: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = (hash ^ word).wrapping_add(ODD).wrapping_mul(ODD);
    product ^ (product >> 32)
}

impl Hash for Digest {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.find);
    }
}

/// A map that behaves the same in every run.
pub type Map<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;

/// A number greater than any given before, so that an id is never used twice.
pub fn fresh_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Puts the highest rank first. Each type that is sorted adds 2 KB to a download, so keys share this.
pub fn sort_by_rank(keys: &mut [(u64, Digest)]) {
    keys.sort_unstable_by_key(|&(rank, _)| std::cmp::Reverse(rank));
}
