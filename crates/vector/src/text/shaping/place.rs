//! Stacking lines, aligning them, and finding their carets.

use std::sync::Arc;

use prebake_ops::digest::Map;
use prebake_ops::{Point, Rect, Span};
use unicode_segmentation::UnicodeSegmentation;

use super::glyph::{self, Figure};
use super::lettering::{Lettering, Letterings};
use super::line::{Shaped, ShapedLine};
use super::runs::is_invisible;
use crate::text::layout::{Caret, Line};
use crate::text::{
    Align, Baseline, Glyph, GlyphSet, Layout, PlacedColorGlyph, StyledText, TextMetrics,
};

/// How far a line reaches from its baseline, upwards and then downwards.
#[derive(Clone, Copy)]
struct Reach {
    /// By its fonts.
    ink: [f32; 2],
    /// With half of the leading on each side, as in CSS.
    spaced: [f32; 2],
}

impl Reach {
    fn of(lettering: &Lettering, line_height: Option<f32>) -> Self {
        let line = lettering.faces[0].line;
        let leading = line_height.map_or(line.gap, |height| height - line.ascent - line.descent);
        let ink = [line.ascent, line.descent];
        let scaled = |extra: f32| ink.map(|reach| (reach + extra) * lettering.scale);
        Self { ink: scaled(0.0), spaced: scaled(leading / 2.0) }
    }

    fn max(self, other: Self) -> Self {
        let most = |a: [f32; 2], b: [f32; 2]| [a[0].max(b[0]), a[1].max(b[1])];
        Self { ink: most(self.ink, other.ink), spaced: most(self.spaced, other.spaced) }
    }
}

/// The layout of some lines, of which there is at least one.
pub(super) fn layout(
    shaped: &[ShapedLine<'_>],
    letterings: &Letterings,
    text: &StyledText<'_>,
) -> Layout {
    let rows = stack(shaped, &letterings.whole, text.typesetting.line_height);
    let ((_, first), (last_baseline, last)) = (rows[0], rows[rows.len() - 1]);
    let (ascent, descent) = (first.ink[0], last.ink[1]);
    let height = ascent + descent + last_baseline;
    let first_baseline = match text.typesetting.baseline {
        Baseline::Alphabetic => 0.0,
        Baseline::Top => ascent,
        Baseline::Middle => ascent - height / 2.0,
        Baseline::Bottom => ascent - height,
    };

    let (mut ink, mut lines, mut carets) = (Ink::default(), Vec::new(), Vec::new());
    for (line, (baseline, Reach { ink: [above, below], .. })) in shaped.iter().zip(rows) {
        let left = match text.typesetting.align {
            Align::Left => 0.0,
            Align::Center => -line.width / 2.0,
            Align::Right => -line.width,
        };
        for glyph in &line.glyphs {
            ink.add(
                glyph,
                Point::new(glyph.at.x + left, glyph.at.y + first_baseline + baseline),
                text,
            );
        }
        let (carets, baseline) =
            (add_carets(line, left, text.text, &mut carets), first_baseline + baseline);
        lines.push(Line {
            bytes: line.bytes.clone(),
            carets,
            top: baseline - above,
            bottom: baseline + below,
        });
    }

    let Ink { sets, color_glyphs, mut missing, .. } = ink;
    missing.sort_unstable();
    missing.dedup();
    let finished =
        |((scale, span), glyphs)| Arc::new(GlyphSet::new(glyphs, f32::from_bits(scale), span));
    let sets: Vec<_> = sets.into_iter().map(finished).collect();
    let of_color = |it: &PlacedColorGlyph| {
        it.glyph.bounds.scale_from_origin(it.scale.into()) + it.at.wide().to_vec2()
    };
    let boxes = sets.iter().map(|set| set.hull.scale_from_origin(set.scale.into()));
    let hull = boxes
        .chain(color_glyphs.iter().map(of_color))
        .reduce(|a, b| a.union(b))
        .unwrap_or_default();
    let width = shaped.iter().map(|line| line.width).fold(0.0, f32::max);
    let metrics = TextMetrics { width, height, ascent, descent, ink: Rect::narrow(hull) };
    let segment_count = sets.iter().map(|set| set.segment_count).sum();
    Layout { sets, color_glyphs, hull, segment_count, missing, metrics, lines, carets }
}

/// Each line's baseline, from the first's, and its reach.
fn stack(
    lines: &[ShapedLine<'_>],
    whole: &Lettering,
    line_height: Option<f32>,
) -> Vec<(f32, Reach)> {
    let (line_height, font) = (line_height.filter(|ems| ems.is_finite()), whole.faces[0].line);
    let (usual, pitch) = (
        Reach::of(whole, line_height),
        line_height.unwrap_or(font.ascent + font.descent + font.gap),
    );
    // What larger spans add is summed apart, so that it stays exactly zero with none.
    let mut added = 0.0;
    let place = |(row, line): (usize, &ShapedLine<'_>)| {
        let runs = line.glyphs.chunk_by(|a, b| std::ptr::eq(a.lettering, b.lettering));
        let reach =
            runs.map(|run| Reach::of(run[0].lettering, line_height)).fold(usual, Reach::max);
        added += if row > 0 { reach.spaced[0] - usual.spaced[0] } else { 0.0 };
        let baseline = pitch * row as f32 + added;
        added += reach.spaced[1] - usual.spaced[1];
        (baseline, reach)
    };
    lines.iter().enumerate().map(place).collect()
}

/// The bits of a set's scale, and the span whose colour it has.
type SetKey = (u32, Option<usize>);

/// Glyphs at their places.
#[derive(Default)]
struct Ink {
    sets: Vec<(SetKey, Vec<Glyph>)>,
    /// The index of each set but the first.
    indices: Map<SetKey, usize>,
    color_glyphs: Vec<PlacedColorGlyph>,
    missing: Vec<char>,
}

impl Ink {
    fn add(
        &mut self,
        shaped: &Shaped<'_>,
        at: Point,
        StyledText { text, spans, .. }: &StyledText<'_>,
    ) {
        let (&Lettering { scale, ref faces, .. }, index) = (shaped.lettering, shaped.index);
        let span = spans.partition_point(|span| span.end <= index);
        let colored_span = spans.get(span).and_then(|it| it.color).map(|_| span);
        let outline = match &shaped.figure {
            Figure::Blank => return,
            Figure::Outline(outline) => outline.clone(),
            Figure::Color(glyph) => {
                let glyph = glyph.clone();
                return self.color_glyphs.push(PlacedColorGlyph { glyph, at, scale, colored_span });
            }
            Figure::Missing => {
                let cluster = text.get(index..).and_then(|rest| rest.graphemes(true).next());
                let is_missing =
                    |&it: &char| !is_invisible(it) && !faces.iter().any(|face| face.has(it));
                self.missing.extend(cluster.unwrap_or_default().chars().filter(is_missing));
                glyph::missing()
            }
        };
        let key = (scale.to_bits(), colored_span);
        let set = match self.sets.first() {
            Some((first, _)) if *first != key => {
                *self.indices.entry(key).or_insert(self.sets.len())
            }
            _ => 0,
        };
        if set == self.sets.len() {
            self.sets.push((key, Vec::new()));
        }
        self.sets[set].1.push(Glyph { outline, at: Point::new(at.x / scale, at.y / scale) });
    }
}

/// Adds those of a line that starts at `left`. A ligature is shared out evenly among its letters.
fn add_carets(line: &ShapedLine<'_>, left: f32, text: &str, carets: &mut Vec<Caret>) -> Span {
    // The start of each cluster, and its edges in the order of reading.
    let edges = |cluster: &[Shaped<'_>]| {
        let (first, last) = (&cluster[0], &cluster[cluster.len() - 1]);
        let (from, to) = (left + first.left, left + last.left + last.advance);
        let edges = if first.is_backwards { (to, from) } else { (from, to) };
        (!first.is_suffix).then_some((first.index, edges))
    };
    let clusters = line.glyphs.chunk_by(|a, b| (a.index, a.is_suffix) == (b.index, b.is_suffix));
    let mut clusters: Vec<_> = clusters.filter_map(edges).collect();
    clusters.sort_unstable_by_key(|(index, _)| *index);
    let (first, mut last_edge) = (carets.len(), left);
    carets.reserve(clusters.len() + 1);
    for (nth, &(start, (from, to))) in clusters.iter().enumerate() {
        let cluster = &text[start..clusters.get(nth + 1).map_or(line.bytes.end, |next| next.0)];
        carets.push(Caret { index: start as u32, x: from });
        if cluster.len() > 1 {
            let step = (to - from) / cluster.graphemes(true).count() as f32;
            for (nth, (offset, _)) in cluster.grapheme_indices(true).enumerate().skip(1) {
                carets.push(Caret { index: (start + offset) as u32, x: from + step * nth as f32 });
            }
        }
        last_edge = to;
    }
    carets.push(Caret { index: line.bytes.end as u32, x: last_edge });
    Span::new(first..carets.len())
}
