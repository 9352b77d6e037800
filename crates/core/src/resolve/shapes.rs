//! Fills and strokes of each geometry. What a backend has an operation for becomes that, and the
//! rest becomes an outline.

use kurbo::{Affine, Vec2};

use super::isolation::opacity_under;
use super::outline::Draft;
use super::{Body, Form, Grid, Mix, Outcome, Pen, Resolver, State, grid, invertible, well_formed};
use crate::digest::Digest;
use crate::record::{Command, Geometry, PaintRecord, Shape};
use crate::stats::Dropped;
use crate::{Color, FillRule, Point};
use prebake_ops::stretches;

/// Past this radius, distances in single precision are too coarse for an edge.
pub const LARGEST_CIRCLE: f64 = 2048.0;

impl Resolver<'_> {
    /// The state that `geometry` is resolved in, once [`Grid::shape`] has placed it.
    pub(super) fn placing<'a>(&self, geometry: Geometry, state: &State<'a>) -> State<'a> {
        let anchor = match geometry {
            Geometry::Rect(rect, _) => rect.wide().origin(),
            Geometry::Ellipse(center, _) => center.wide(),
            Geometry::Path(index) => {
                let hull = self.tables.paths[index as usize].hull;
                if let Some(transform) = state.grid.pose(state.transform, hull) {
                    return State { transform, grid: Grid::OFF, ..*state };
                }
                hull.origin()
            }
            Geometry::Text(..) => return *state,
        };
        let (transform, grid) = state.grid.shape(state.transform, anchor);
        State { transform, grid, ..*state }
    }

    #[inline]
    pub(super) fn shape(&mut self, command: &Command, shape: &Shape, state: &State<'_>) {
        let paint = |paint: PaintRecord| match paint {
            PaintRecord::Solid(color) => {
                PaintRecord::Solid(Color { a: opacity_under(command.blend, color.a), ..color })
            }
            _ => paint,
        };
        let stroke = |this: &mut Self, behind: bool| {
            let Some(index) = shape.stroke else { return };
            let record = this.tables.stroke(index);
            if record.behind == behind && record.paint != PaintRecord::None {
                this.composite(command, state, |this, state, mix| {
                    this.stroke(shape.geometry, index, paint(record.paint), state, mix)
                });
            }
        };
        stroke(self, true);
        if shape.fill != PaintRecord::None {
            self.composite(command, state, |this, state, mix| {
                this.fill(shape.geometry, shape.rule, paint(shape.fill), state, mix)
            });
        }
        stroke(self, false);
    }

    #[inline]
    pub(super) fn fill(
        &mut self,
        geometry: Geometry,
        rule: FillRule,
        paint: PaintRecord,
        state: &State<'_>,
        mix: Mix,
    ) -> Outcome {
        if let Geometry::Text(origin, index) = geometry {
            return self.text(origin, index, paint, None, state, mix);
        }
        let (paint, mix) = fold_alpha(paint, mix)?;
        invertible(state.transform)?;
        match (geometry, paint) {
            (Geometry::Ellipse(center, [x, y]), PaintRecord::Solid(color)) if x == y => {
                well_formed([center.x, center.y], [x])?;
                let scale = uniform_scale(state.transform);
                if let Some(radius) =
                    scale.map(|scale| scale * f64::from(x)).filter(|&r| r <= LARGEST_CIRCLE)
                {
                    return self.circle(
                        (state.transform * center.wide()).to_vec2(),
                        radius,
                        color,
                        state,
                        mix,
                    );
                }
            }
            (Geometry::Rect(rect, 0.0), PaintRecord::Solid(color)) => {
                if let Some(outcome) = self.plain_rect(rect, color, state, mix) {
                    return outcome;
                }
            }
            _ => {}
        }
        let draft = self.draft(geometry, state)?;
        self.outline(Draft { rule, ..draft }, paint, state, mix)
    }

    fn stroke(
        &mut self,
        geometry: Geometry,
        index: u32,
        paint: PaintRecord,
        state: &State<'_>,
        mix: Mix,
    ) -> Outcome {
        let record = self.tables.stroke(index);
        let (paint, mut mix) = fold_alpha(paint, mix)?;
        invertible(state.transform)?;
        let (pen, opacity) = Pen::new(index, record.pen(self.tables), state.transform)?;
        mix.alpha *= opacity;
        if let Geometry::Text(origin, index) = geometry {
            return self.text(origin, index, paint, Some(pen), state, mix);
        }
        if let Geometry::Rect(rect, radius) = geometry
            && is_upright(state.transform)
        {
            return self.upright_frame(rect, radius, pen, paint, state, mix);
        }
        let draft = self.draft(geometry, state)?;
        self.outline(Draft { pen: Some(pen.scaled(draft.per_unit)), ..draft }, paint, state, mix)
    }

    #[inline(always)]
    pub(super) fn circle(
        &mut self,
        center: Vec2,
        radius: f64,
        color: Color,
        state: &State<'_>,
        mix: Mix,
    ) -> Outcome {
        let grid = state.grid.for_extent(radius * 2.0);
        let (center, radius) = (grid.point(center), grid.radius(radius));
        let ink = grid::pixels_touching(kurbo::Rect::from_center_size(
            center.to_point(),
            (radius * 2.0, radius * 2.0),
        ));
        let area = self.visible(ink, state)?;
        let (center, radius) =
            (Point::narrow((center - grid::vector(ink.corner())).to_point()), radius as f32);
        let key =
            Digest::of(b'C').pair(center.x, center.y).pair(radius, color.r).pair(color.g, color.b);
        self.add(ink, area, key, Body::Circle { center, radius, color }, state, mix);
        Ok(())
    }

    /// The snapped form of `geometry`.
    fn draft(&self, geometry: Geometry, state: &State<'_>) -> Result<Draft, Dropped> {
        let at = |point: Point| state.transform.pre_translate(point.wide().to_vec2());
        match geometry {
            Geometry::Rect(rect, radius) => super::rects::draft(rect, radius, state),
            Geometry::Path(index) => {
                let placed = state
                    .transform
                    .with_translation(Grid::OFF.point(state.transform.translation()));
                Ok(Draft::new(Form::Path(index), placed, state.transform))
            }
            Geometry::Ellipse(center, radii) => {
                well_formed([center.x, center.y], radii)?;
                let ([x, y], exact) = (radii.map(f64::from), at(center));
                let thinnest = stretches(exact * Affine::scale_non_uniform(x, y)).1;
                let grid = state.grid.for_extent(thinnest * 2.0);
                let radii = match uniform_scale(exact) {
                    Some(scale) => [x, y].map(|radius| grid.radius(radius * scale) / scale),
                    None => [x, y],
                };
                let placed = exact.with_translation(grid.point(exact.translation()));
                Ok(Draft::new(Form::Ellipse(radii), placed, exact).moving(center))
            }
            // It may have several forms; see `Self::text`.
            Geometry::Text(..) => Err(Dropped::Degenerate),
        }
    }
}

/// Moves a colour's alpha into the mix.
#[inline]
pub fn fold_alpha(paint: PaintRecord, mix: Mix) -> Result<(PaintRecord, Mix), Dropped> {
    match paint {
        PaintRecord::Solid(color) if color.a * mix.alpha == 0.0 => Err(Dropped::Culled),
        PaintRecord::Solid(color) => Ok((
            PaintRecord::Solid(color.with_alpha(1.0)),
            Mix { alpha: mix.alpha * color.a, ..mix },
        )),
        _ => Ok((paint, mix)),
    }
}

/// The scale of a transform that keeps circles round, mirrored and turned though they may be.
#[inline(always)]
pub fn uniform_scale(transform: Affine) -> Option<f64> {
    let [a, b, c, d, ..] = transform.as_coeffs();
    if a == d && b == 0.0 && c == 0.0 {
        return Some(a.abs());
    }
    let (across, down) = (a * a + b * b, c * c + d * d);
    ((across - down).abs() + (a * c + b * d).abs() <= across * 1e-5).then(|| across.sqrt())
}

/// Whether axes stay along axes, to within the error of a rotation by right angles.
#[inline]
pub fn is_upright(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs().map(f64::abs);
    b + c <= (a + d) * 1e-6 || a + d <= (b + c) * 1e-6
}
