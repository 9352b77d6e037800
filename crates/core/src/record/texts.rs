//! Recording text, and reading it back.

use std::sync::Arc;

use prebake_ops::Span;

use super::{DrawList, Geometry, ShapeRef, Tables, TextRecord};
use crate::limits::MAX_TEXT_BYTES;
use crate::text::{Layout, SpanStyle, StyledText};
use crate::{Font, Paragraph, Point, TextStyle};

impl DrawList {
    /// Draws `text`, with a new line at each line break, and where its style [wraps](TextStyle::max_width) it.
    ///
    /// ```
    /// # use prebake_core::{Align, Color, DrawList, Font, TextStyle};
    /// # let (mut list, font) = (DrawList::new(), Font::pending());
    /// let style = TextStyle::new(&font, 24.0).weight(700.0).align(Align::Center).color(Color::WHITE);
    /// list.text("-120", (200.0, 80.0), &style).outline(Color::BLACK, 2.0);
    /// ```
    pub fn text(&mut self, text: &str, at: impl Into<Point>, style: &TextStyle) -> ShapeRef<'_> {
        self.styled_text(style, style.applied_to(text), at.into())
    }

    /// Draws a text that has spans. A fill that is set on the result applies to those with no colour.
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList, Font, Paragraph, TextStyle};
    /// # let (mut list, font) = (DrawList::new(), Font::pending());
    /// let mut note = Paragraph::new(&TextStyle::new(&font, 14.0).max_width(180.0).max_lines(3));
    /// note.push("Overdue: ").weight(700.0).color(Color::hex(0xc02020));
    /// note.push("water the tomatoes before the weekend.");
    /// list.paragraph(&note, (12.0, 24.0));
    /// ```
    pub fn paragraph(&mut self, paragraph: &Paragraph, at: impl Into<Point>) -> ShapeRef<'_> {
        let (style, text) = paragraph.parts();
        self.styled_text(style, text, at.into())
    }

    /// The characters of its texts that none of their fonts has, each once. They are drawn as boxes, and
    /// counted in [`Stats::missing_characters`](crate::Stats::missing_characters).
    ///
    /// ```
    /// # use prebake_core::{DrawList, Font, TextStyle};
    /// # let mut list = DrawList::new();
    /// list.text("Tea 茶", (0.0, 20.0), &TextStyle::new(&Font::builtin(), 14.0));
    /// assert_eq!(list.missing_characters(), ['茶']);
    /// ```
    pub fn missing_characters(&self) -> Vec<char> {
        let own = (0..self.tables.texts.len()).filter_map(|it| self.tables.layout(it as u32));
        let mut all: Vec<_> = own.flat_map(|layout| layout.missing.clone()).collect();
        all.extend(self.paints.iter().flat_map(|(_, list)| list.missing_characters()));
        all.extend(self.tables.pictures().flat_map(|it| it.measured().list.missing_characters()));
        all.sort_unstable();
        all.dedup();
        all
    }

    #[inline]
    fn styled_text(&mut self, style: &TextStyle, text: StyledText<'_>, at: Point) -> ShapeRef<'_> {
        let (font, _, color) = style.parts();
        let fits =
            self.tables.within("the length of a text in bytes", text.text.len(), MAX_TEXT_BYTES)
                && self.has_room_for_segments(0);
        let index = self.tables.add_text(font, &if fits { text } else { style.applied_to("") });
        self.shape(Geometry::Text(at, index), color.into())
    }
}

impl Tables {
    /// A text's style and its string.
    pub fn text(&self, index: u32) -> (&TextRecord, &str) {
        let text = &self.texts[index as usize];
        (text, &self.strings[text.string.range()])
    }

    /// A text's spans, with the index of each one's font.
    pub fn spans(&self, text: &TextRecord) -> &[SpanStyle<u32>] {
        text.spans.of(&self.spans)
    }

    /// A text's glyphs, as its fonts stand now.
    pub fn layout(&self, index: u32) -> Option<Arc<Layout>> {
        let (record @ TextRecord { font, size, typesetting, .. }, text) = self.text(index);
        let with_font = |span: &SpanStyle<u32>| span.with_font(|&font| self.font(font).clone());
        let spans: Vec<_> = self.spans(record).iter().map(with_font).collect();
        self.font(*font).lay_out(&StyledText { text, size: *size, typesetting, spans: &spans })
    }

    fn add_text(&mut self, font: &Font, text: &StyledText<'_>) -> u32 {
        let first_span = self.spans.len();
        for span in text.spans {
            let span = span.with_font(|font| self.add_font(font));
            self.spans.push(span);
        }
        let record = TextRecord {
            font: self.add_font(font),
            size: text.size,
            typesetting: text.typesetting.clone(),
            layout: font.lay_out(text),
            string: self.add_string(text.text),
            spans: Span::new(first_span..self.spans.len()),
        };
        if let Some(layout) = &record.layout {
            self.text_segments += layout.segment_count;
        }
        self.texts.push(record);
        self.texts.len() as u32 - 1
    }

    #[inline]
    fn add_font(&mut self, font: &Font) -> u32 {
        self.fonts.intern(font.address(), || (font.clone(), font.revision()))
    }
}
