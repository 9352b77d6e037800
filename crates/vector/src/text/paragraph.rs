//! Text in several styles, and the places of its characters.

use std::ops::Range;
use std::sync::Arc;

use super::{Font, Layout, SpanStyle, StyledText, TextMetrics, TextStyle};
use prebake_ops::{Color, Point, Rect};

/// A text whose spans may each have a style of their own. It can be drawn, measured and asked where a
/// caret goes.
///
/// Places count from the point at which it is drawn, and indices are bytes of [`text`](Self::text). A
/// question has no answer while one of its fonts is pending, or if it is past the limit on length.
///
/// ```
/// # use prebake_vector::text::{Font, Paragraph, TextStyle};
/// # use prebake_ops::Color;
/// let mut bill = Paragraph::new(&TextStyle::new(&Font::builtin(), 14.0).max_width(150.0));
/// bill.push("You owe ");
/// bill.push("£1,140").weight(700.0).color(Color::hex(0xc02020)).feature(*b"tnum", 1);
/// bill.push(" by the end of May.");
/// assert_eq!(bill.lines().unwrap().len(), 2);
///
/// let caret = bill.caret(4).unwrap();
/// assert_eq!(bill.index_at((caret.x, caret.y + 1.0)), Some(4));
/// ```
#[derive(Clone, Debug)]
pub struct Paragraph {
    style: TextStyle,
    text: String,
    spans: Vec<SpanStyle>,
}

impl Paragraph {
    /// An empty one. `style` places its lines, and is that of each span but for what the span sets.
    pub fn new(style: &TextStyle) -> Self {
        Self { style: style.clone(), text: String::new(), spans: Vec::new() }
    }

    /// Adds a span.
    pub fn push(&mut self, text: &str) -> SpanRef<'_> {
        let index = self.spans.len();
        self.text.push_str(text);
        self.spans.push(SpanStyle::plain(self.text.len()));
        SpanRef(&mut self.spans[index])
    }

    /// Empties it, and keeps its style and its memory.
    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
    }

    /// All its spans, joined.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its size. The layout is kept for drawing.
    pub fn measure(&self) -> Option<TextMetrics> {
        Some(self.layout()?.metrics.scaled(self.size()))
    }

    /// What each line shows, without its line break or the spaces that it was wrapped at.
    pub fn lines(&self) -> Option<Vec<Range<usize>>> {
        Some(self.layout()?.lines.iter().map(|line| line.bytes.clone()).collect())
    }

    /// The caret before the character at `index`: a box with no width, as high as its line. An index
    /// past all that is shown gives the end of that.
    pub fn caret(&self, index: usize) -> Option<Rect> {
        let caret = self.layout()?.caret(index)?;
        Some(<[f32; 4]>::from(caret).map(|value| value * self.size()).into())
    }

    /// The index whose caret is nearest to `point`.
    pub fn index_at(&self, point: impl Into<Point>) -> Option<usize> {
        let Point { x, y } = point.into();
        self.layout()?.index_at(Point::new(x / self.size(), y / self.size()))
    }

    /// Its style, and its text with the spans.
    #[doc(hidden)]
    pub fn parts(&self) -> (&TextStyle, StyledText<'_>) {
        (&self.style, StyledText { spans: &self.spans, ..self.style.applied_to(&self.text) })
    }

    fn size(&self) -> f32 {
        self.style.parts().1
    }

    fn layout(&self) -> Option<Arc<Layout>> {
        self.style.parts().0.lay_out(&self.parts().1)
    }
}

/// Adjusts the span that was just added to a [`Paragraph`].
///
/// See the example on [`Paragraph`].
#[derive(Debug)]
pub struct SpanRef<'a>(&'a mut SpanStyle);

impl SpanRef<'_> {
    /// Sets its font.
    pub fn font(self, font: &Font) -> Self {
        self.0.font = Some(font.clone());
        self
    }

    /// Sets its em. A line is as high as its largest span needs.
    pub fn size(self, size: f32) -> Self {
        self.0.size = Some(size);
        self
    }

    /// Sets its weight, as [`TextStyle::weight`] does.
    pub fn weight(self, weight: f32) -> Self {
        self.0.weight = Some(weight);
        self
    }

    /// Sets its colour, in place of the text's fill.
    pub fn color(self, color: Color) -> Self {
        self.0.color = Some(color);
        self
    }

    /// Sets its spacing, as [`TextStyle::letter_spacing`] does.
    pub fn letter_spacing(self, spacing: f32) -> Self {
        self.0.letter_spacing = Some(spacing);
        self
    }

    /// Sets an OpenType feature, as [`TextStyle::feature`] does.
    pub fn feature(self, tag: [u8; 4], value: u32) -> Self {
        self.0.features.set((tag, value));
        self
    }
}
