use std::ops::Range;

/// A range of a shared buffer, which unlike `Range` is `Copy`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The same indices as `range`.
    #[inline]
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    /// Appends `values` to `buffer`, and says where they went.
    #[inline]
    pub fn append<T>(buffer: &mut Vec<T>, values: impl IntoIterator<Item = T>) -> Self {
        let start = buffer.len();
        buffer.extend(values);
        Self::new(start..buffer.len())
    }

    /// The indices.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// This part of `buffer`.
    #[inline]
    pub fn of<T>(self, buffer: &[T]) -> &[T] {
        &buffer[self.range()]
    }
}
