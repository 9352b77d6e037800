//! Text: an outline for each size and colour in it, and a layer for each glyph that has its own colours.

use std::sync::Arc;

use kurbo::Affine;

use super::outline::Draft;
use super::shapes::fold_alpha;
use super::{Form, Grid, Mix, Outcome, Pen, Resolver, State, invertible, well_formed};
use crate::backend::Recolor;
use crate::record::{PaintRecord, picture_of_glyph};
use crate::stats::Dropped;
use crate::text::{GlyphSet, PlacedColorGlyph};
use crate::{Color, Point};

impl Resolver<'_> {
    /// Fills the text at `index`, or strokes it if there is a `pen`.
    pub(super) fn text(
        &mut self,
        origin: Point,
        index: u32,
        paint: PaintRecord,
        pen: Option<Pen>,
        state: &State<'_>,
        mix: Mix,
    ) -> Outcome {
        let (text, _) = self.tables.text(index);
        invertible(state.transform)?;
        well_formed([origin.x, origin.y], [text.size])?;
        let current = self.stale.then(|| self.tables.layout(index));
        let layout = current.as_ref().unwrap_or(&text.layout).as_ref().ok_or(Dropped::Pending)?;

        // It snaps as a whole, so that its pieces stay in line.
        let (hull, size) = (layout.hull, f64::from(text.size));
        let extent = hull.x0.abs().max(hull.x1.abs()) + hull.y0.abs().max(hull.y1.abs());
        let exact = state.transform.pre_translate(origin.wide().to_vec2()).pre_scale(size);
        let placed = state.grid.text(exact, extent);

        let spans = self.tables.spans(text);
        let paint_of = |span: Option<usize>, mix: Mix| {
            let own = span.filter(|_| pen.is_none()).and_then(|span| spans.get(span)?.color);
            fold_alpha(own.map_or(paint, |color| PaintRecord::Solid(color.clamped())), mix)
        };
        let glyph_set = |this: &mut Self, set: &Arc<GlyphSet>, mix: Mix| {
            let ((paint, mix), scale) = (paint_of(set.colored_span, mix)?, f64::from(set.scale));
            this.out.glyph_sets.push(set.clone());
            let (form, per_unit) =
                (Form::Text(this.out.glyph_sets.len() as u32 - 1), 1.0 / (size * scale));
            let draft =
                Draft::new(form, placed.pre_scale(scale), exact.pre_scale(scale)).moving(origin);
            let pen = pen.map(|pen| pen.scaled(per_unit));
            this.outline(Draft { per_unit, pen, ..draft }, paint, state, mix)
        };
        let color_glyphs = if pen.is_none() { &layout.color_glyphs[..] } else { &[] };
        let mut outcome = Err(Dropped::Culled);
        let mut pieces = |this: &mut Self| {
            layout
                .sets
                .iter()
                .for_each(|set| outcome = outcome.or(glyph_set(this, set, Mix::PLAIN)));
            for glyph in color_glyphs {
                let paint = paint_of(glyph.colored_span, Mix::PLAIN);
                match paint
                    .and_then(|(paint, mix)| this.color_glyph(glyph, paint, placed, state, mix))
                {
                    Ok(()) => outcome = Ok(()),
                    Err(Dropped::Culled) => {}
                    Err(why) => this.stats.count(why, 1),
                }
            }
        };
        match (&layout.sets[..], color_glyphs) {
            ([only], []) => outcome = glyph_set(self, only, mix),
            _ if mix.is_plain() => self.group(state, pieces),
            // Its pieces fade as one, where their outlines overlap too.
            _ => self.isolate(state, mix, Recolor::None, |this| {
                pieces(this);
                Ok(())
            })?,
        }
        if outcome.is_ok() && pen.is_none() {
            self.stats.missing_characters += layout.missing.len() as u32;
        }
        outcome
    }

    /// `em` leads from the text's ems to device space.
    fn color_glyph(
        &mut self,
        &PlacedColorGlyph { ref glyph, at, scale, .. }: &PlacedColorGlyph,
        paint: PaintRecord,
        em: Affine,
        state: &State<'_>,
        mix: Mix,
    ) -> Outcome {
        let transform = em.pre_translate(at.wide().to_vec2()).pre_scale(scale.into());
        invertible(transform)?;
        // Its bitmap is not read until it is seen.
        let bounds = transform.transform_rect_bbox(glyph.bounds).inflate(2.0, 2.0);
        self.visible(super::pixels_touching(bounds), state)?;
        let foreground = if let PaintRecord::Solid(color) = paint { color } else { Color::BLACK };
        let picture = picture_of_glyph(glyph, foreground).ok_or(Dropped::Unavailable)?;
        let state = &State { transform, grid: Grid::OFF, ..*state };
        self.isolate(state, mix, Recolor::None, |this| {
            this.picture(&picture, state);
            Ok(())
        })
    }
}
