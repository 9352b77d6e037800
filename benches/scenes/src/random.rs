//! Seeded numbers. Golden images depend on them, so they come from no crate that may change them.

/// A SplitMix64 sequence.
pub(crate) struct Random(u64);

impl Random {
    /// The sequence for thing number `index` of the kind `topic`.
    pub fn new(topic: &str, index: u32) -> Self {
        Self(topic.bytes().fold(0, |seed: u64, byte| seed.rotate_left(7) ^ u64::from(byte)))
            .fork(index)
    }

    /// Another sequence for each `index`, such as one for each of a thing's lives.
    pub fn fork(&self, index: u32) -> Self {
        Self(Self(self.0 ^ (u64::from(index) << 32 | u64::from(index))).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn unit(&mut self) -> f32 {
        (self.next() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    pub fn below(&mut self, count: u32) -> u32 {
        (self.next() % u64::from(count)) as u32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }
}
