//! Rectangles, whose edges snap one by one while they are upright.

use kurbo::{Affine, Rect, Vec2};

use super::outline::Draft;
use super::shapes::{is_upright, uniform_scale};
use super::{Body, Form, Grid, Mix, Outcome, Pen, Resolver, State, grid, well_formed};
use crate::backend::PixelRect;
use crate::digest::Digest;
use crate::record::PaintRecord;
use crate::stats::Dropped;
use crate::{Color, FillRule, Join, Transform};

impl Resolver<'_> {
    /// Fills a rectangle with square corners, unless it is turned and too large for a quad.
    #[inline]
    pub(super) fn plain_rect(
        &mut self,
        rect: crate::Rect,
        color: Color,
        state: &State<'_>,
        mix: Mix,
    ) -> Option<Outcome> {
        if let Err(why) = well_formed([rect.x, rect.y], [rect.width, rect.height]) {
            return Some(Err(why));
        }
        if is_upright(state.transform) {
            return Some(self.solid_rect(
                state.grid.edges(upright(rect, state)),
                color,
                state,
                mix,
            ));
        }
        let quad =
            state.transform * Transform([rect.width, 0.0, 0.0, rect.height, rect.x, rect.y]).wide();
        let bounds = grid::quad_bounds(quad);
        let ink = grid::pixels_touching(bounds);
        let transform = Transform::narrow(grid::relative(quad, ink.corner()));
        let key = Digest::of(b'Q').floats(&transform.0).color(color);
        (bounds.width() + bounds.height() < 8192.0).then(|| {
            self.add(ink, self.visible(ink, state)?, key, Body::Quad(transform, color), state, mix);
            Ok(())
        })
    }

    /// Adds a rectangle that is in device space already.
    #[inline]
    pub(super) fn solid_rect(
        &mut self,
        rect: Rect,
        color: Color,
        state: &State<'_>,
        mix: Mix,
    ) -> Outcome {
        let ink = grid::pixels_touching(rect);
        let area = self.visible(ink, state)?;
        let rect =
            crate::Rect::narrow(rect.intersect(grid::rect(ink)) - grid::vector(ink.corner()));
        let key = Digest::of(b'R').floats(&<[f32; 4]>::from(rect)).color(color);
        self.add(ink, area, key, Body::Rect(rect, color), state, mix);
        Ok(())
    }

    /// Strokes an upright rectangle, so that both sides of the stroke lie on the grid.
    pub(super) fn upright_frame(
        &mut self,
        rect: crate::Rect,
        radius: f32,
        pen: Pen,
        paint: PaintRecord,
        state: &State<'_>,
        mix: Mix,
    ) -> Outcome {
        let draft = draft(rect, radius, state)?;
        let exact = upright(rect, state);
        let [a, b, c, d, ..] = state.transform.as_coeffs().map(f64::abs);
        let (half_x, half_y) = ((a + c) * pen.width / 2.0, (b + d) * pen.width / 2.0);
        // The two sides of the stroke along one edge. One under a step thick follows the fill.
        let sides = |edge: f64, half: f64| match state.grid.for_extent(half * 2.0).is_on() {
            true => state.grid.span(edge - half, edge + half),
            false => Grid::OFF.span(state.grid.round(edge) - half, state.grid.round(edge) + half),
        };
        let [left, right] = [exact.x0, exact.x1].map(|edge| sides(edge, half_x));
        let [top, bottom] = [exact.y0, exact.y1].map(|edge| sides(edge, half_y));
        let outer = Rect::new(left.0, top.0, right.1, bottom.1);
        let inner = Rect::new(left.1, top.1, right.0.max(left.1), bottom.0.max(top.1));

        let style = pen.style;
        let square = style.join == Join::Miter && style.miter_limit >= std::f32::consts::SQRT_2;
        if !square || radius > 0.0 || pen.dashes.is_some() {
            // One pen goes all round, so the line's middle and its width are what can snap.
            let (line, width) = match uniform_scale(state.transform) {
                Some(scale) if state.grid.for_extent(half_x * 2.0).is_on() => {
                    let width = state.grid.round(half_x * 2.0);
                    let middle = |edge: f64| state.grid.line(edge, half_x * 2.0);
                    (
                        Rect::new(
                            middle(exact.x0),
                            middle(exact.y0),
                            middle(exact.x1),
                            middle(exact.y1),
                        ),
                        width / scale,
                    )
                }
                _ => (state.grid.edges(exact), pen.width),
            };
            let draft = if line.area() > 0.0 {
                fitted(line, radius, draft.exact).moving((rect.x, rect.y).into())
            } else {
                draft
            };
            return self.outline(
                Draft { pen: Some(Pen { width, ..pen }), ..draft },
                paint,
                state,
                mix,
            );
        }

        let on_grid = |rect: Rect| rect == grid::rect(grid::pixels_touching(rect));
        if let (PaintRecord::Solid(color), true) = (paint, on_grid(outer) && on_grid(inner)) {
            let (outer, inner) = (grid::pixels_touching(outer), grid::pixels_touching(inner));
            let mut outcome = Err(Dropped::Culled);
            for side in frame_sides(outer, inner) {
                outcome = outcome.or(self.solid_rect(grid::rect(side), color, state, mix));
            }
            return outcome;
        }
        // Taking the position off first is exact, so the frame is the same wherever it lies.
        let (corner, to_local) =
            (draft.placed.translation(), draft.placed.with_translation(Vec2::ZERO).inverse());
        let form =
            Form::Frame([outer, inner].map(|rect| to_local.transform_rect_bbox(rect - corner)));
        self.outline(Draft { form, rule: FillRule::EvenOdd, ..draft }, paint, state, mix)
    }
}

/// Four rectangles that tile a frame without overlap.
fn frame_sides(outer: PixelRect, inner: PixelRect) -> [PixelRect; 4] {
    [
        PixelRect { y1: inner.y0, ..outer },
        PixelRect { y0: inner.y1, ..outer },
        PixelRect { x0: outer.x0, x1: inner.x0, ..inner },
        PixelRect { x0: inner.x1, x1: outer.x1, ..inner },
    ]
}

/// An upright rectangle in device space.
#[inline]
fn upright(rect: crate::Rect, state: &State<'_>) -> Rect {
    let Rect { x0, y0, x1, y1 } = rect.wide();
    let [a, b, c, d, x, y] = state.transform.as_coeffs();
    let span = |from: f64, to: f64| if from < to { (from, to) } else { (to, from) };
    let ((x0, x1), (y0, y1)) =
        (span(a * x0 + c * y0, a * x1 + c * y1), span(b * x0 + d * y0, b * x1 + d * y1));
    Rect::new(x0 + x, y0 + y, x1 + x, y1 + y)
}

/// The outline of a rectangle, with its edges snapped if it is upright.
pub fn draft(rect: crate::Rect, radius: f32, state: &State<'_>) -> Result<Draft, Dropped> {
    well_formed([rect.x, rect.y, radius], [rect.width, rect.height])?;
    let exact = state.transform.pre_translate(rect.wide().origin().to_vec2());
    let draft = if is_upright(exact) {
        fitted(state.grid.edges(upright(rect, state)), radius, exact)
    } else {
        let placed = exact.with_translation(Grid::OFF.point(exact.translation()));
        Draft::new(
            Form::Rect([rect.width, rect.height].map(f64::from), radius.into()),
            placed,
            exact,
        )
    };
    Ok(draft.moving((rect.x, rect.y).into()))
}

/// The rectangle that covers `device`, at the scale and in the direction of the upright `exact`.
fn fitted(device: Rect, radius: f32, exact: Affine) -> Draft {
    let [a, b, c, d, ..] = exact.as_coeffs();
    let [a, b, c, d] = if a.abs() > b.abs() { [a, 0.0, 0.0, d] } else { [0.0, b, c, 0.0] };
    let x = if a + c > 0.0 { device.x0 } else { device.x1 };
    let y = if b + d > 0.0 { device.y0 } else { device.y1 };
    let (width, height) = if b == 0.0 {
        (device.width(), device.height())
    } else {
        (device.height(), device.width())
    };
    let size = [width / (a + b).abs(), height / (c + d).abs()];
    Draft::new(Form::Rect(size, radius.into()), Affine::new([a, b, c, d, x, y]), exact)
}
