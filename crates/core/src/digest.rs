//! Content identity.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

/// A 128-bit summary of content, built a word at a time.
///
/// One half finds a cache entry and the other, mixed independently, confirms it. General-purpose
/// 128-bit hashes lean on a 64 by 64 to 128-bit multiply, which wasm has to emulate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digest {
    find: u64,
    confirm: u64,
}

impl Digest {
    /// Starts a digest for one `kind` of content.
    #[inline]
    pub(crate) fn of(kind: u8) -> Self {
        Self::default().word(kind.into())
    }

    #[inline]
    pub(crate) fn word(self, word: u64) -> Self {
        // Folding before the multiply lets a change in a high bit, such as a sign, spread too.
        let mix = |state: u64, shift: u32, odd: u64| {
            let product = (state ^ (state >> shift)).wrapping_mul(odd);
            (product ^ (product >> 32)).wrapping_add(odd)
        };
        Self {
            find: mix(self.find ^ word, 29, 0x9e37_79b9_7f4a_7c15),
            confirm: mix(
                self.confirm.wrapping_add(word.rotate_left(23)),
                33,
                0xc2b2_ae3d_27d4_eb4f,
            ),
        }
    }

    #[inline]
    pub(crate) fn ints(self, a: i32, b: i32) -> Self {
        self.word(u64::from(a as u32) << 32 | u64::from(b as u32))
    }

    #[inline]
    pub(crate) fn pair(self, a: f32, b: f32) -> Self {
        // Adding zero turns -0 into 0.
        self.ints((a + 0.0).to_bits() as i32, (b + 0.0).to_bits() as i32)
    }

    #[inline]
    pub(crate) fn floats(self, values: &[f32]) -> Self {
        values.chunks(2).fold(self, |digest, two| digest.pair(two[0], two[two.len() - 1]))
    }

    pub(crate) fn bytes(self, bytes: &[u8]) -> Self {
        bytes.chunks(8).fold(self.word(bytes.len() as u64), |digest, chunk| {
            digest.word(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
        })
    }

    #[inline]
    pub(crate) fn with(self, other: Self) -> Self {
        self.word(other.find).word(other.confirm)
    }

    /// Enough to tell content apart where a rare mistake costs time and no pixels.
    #[inline]
    pub(crate) fn short(self) -> u64 {
        self.find
    }
}

impl Hash for Digest {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.find);
    }
}

/// A map that behaves the same in every run.
pub(crate) type Map<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;

/// A number greater than any given before, so that an id is never used twice.
pub(crate) fn fresh_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
