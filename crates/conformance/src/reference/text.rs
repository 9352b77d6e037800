//! Text: each of its sizes and colours is a path, and each glyph in colour a picture.

use kurbo::Affine;
use prebake_core::inspect::{PaintRecord, Recording, Shape, picture_of_glyph};
use prebake_core::{Blend, Color, FillRule, Point};

use super::sheet::Texel;
use super::{Painter, Sheet, composite, outline};

impl Painter<'_> {
    /// Its fill and its stroke, each as one image. `None` if a font is pending.
    pub(super) fn text(
        &self,
        shape: &Shape,
        origin: Point,
        index: u32,
        place: Affine,
    ) -> Option<[Option<Vec<Texel>>; 2]> {
        let ((text, _), layout) = (self.tables.text(index), self.tables.layout(index)?);
        let em = Affine::scale(text.size.into()).then_translate(outline::point(origin).to_vec2());
        let paths = layout
            .sets
            .iter()
            .map(|set| em.pre_scale(set.scale.into()) * outline::recorded(set.segments()));
        let paint_of = |span: Option<usize>| {
            span.and_then(|span| self.tables.spans(text)[span].color)
                .map_or(shape.fill, PaintRecord::Solid)
        };

        let outlines = layout.sets.iter().zip(paths.clone()).map(|(set, path)| {
            self.filled(&path, FillRule::NonZero, paint_of(set.colored_span), place)
        });
        let color_glyphs = layout.color_glyphs.iter().map(|it| {
            let (foreground, alpha) = opaque(paint_of(it.colored_span));
            let foreground =
                if let PaintRecord::Solid(color) = foreground { color } else { Color::BLACK };
            let picture = picture_of_glyph(&it.glyph, foreground)?.measured();
            let Recording { commands, tables, .. } = picture.list().into();
            let own = em.pre_translate(outline::point(it.at).to_vec2()).pre_scale(it.scale.into());
            Some(faded(Painter { tables, ..*self }.alone(commands, place * own).texels, alpha))
        });
        let fill = (shape.fill != PaintRecord::None)
            .then(|| self.merged(outlines.chain(color_glyphs)))
            .flatten();

        let stroke = shape.stroke.map(|index| self.tables.stroke(index)).and_then(|record| {
            let (paint, alpha) = opaque(record.paint);
            let each = paths.map(|path| self.stroked(&path, record.pen(self.tables), paint, place));
            Some(faded(self.merged(each)?, alpha))
        });
        Some([fill, stroke])
    }

    fn merged(&self, pieces: impl Iterator<Item = Option<Vec<Texel>>>) -> Option<Vec<Texel>> {
        pieces.flatten().reduce(|texels, piece| {
            let mut sheet = Sheet { texels, ..Sheet::filled(self.size, Color::TRANSPARENT) };
            composite(&mut sheet, piece, 1.0, Blend::SourceOver, None);
            sheet.texels
        })
    }
}

/// `paint`, and apart from it the alpha of a plain colour.
fn opaque(paint: PaintRecord) -> (PaintRecord, f32) {
    match paint {
        PaintRecord::Solid(color) => (PaintRecord::Solid(color.with_alpha(1.0)), color.a),
        _ => (paint, 1.0),
    }
}

fn faded(texels: Vec<Texel>, alpha: f32) -> Vec<Texel> {
    texels.into_iter().map(|texel| texel.faded(alpha)).collect()
}
