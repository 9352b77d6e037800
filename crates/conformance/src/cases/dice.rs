//! Choices read from bytes that proptest makes and shrinks. Zero is always the plainest choice.

/// Reads choices in turn. Past the last byte, each is the plainest.
pub(crate) struct Dice<'a>(std::slice::Iter<'a, u8>);

impl<'a> Dice<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.iter())
    }

    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.0.next().copied().unwrap_or(0)) * count / 256
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(256) as f32 / 255.0
    }

    /// Whole numbers and halves come often, since they take paths of their own and make ties.
    pub fn length(&mut self, low: f32, high: f32) -> f32 {
        let (value, step) = (self.between(low, high), self.pick(&[1.0, 1.0, 0.5, 0.0, 0.0]));
        if step > 0.0 { (value / step).ceil() * step } else { value }
    }

    pub fn point(&mut self, low: f32, high: f32) -> (f32, f32) {
        (self.length(low, high), self.length(low, high))
    }
}
