//! A host's plain paths, drawn by core in a run.

use kurbo::{Affine, PathEl};
use prebake_vector::{Pen, Style, shapes};

use super::Emitter;
use crate::backend::{Brush, Draw, PixelRect, Span};
use crate::host::{Traced, is_hairline};
use crate::plan::route;
use crate::resolve::{HostItem, LARGEST_CIRCLE, Mix, pixels_touching, quad_bounds, uniform_scale};
use crate::{Cap, Color, FillRule, Point};

/// A browser's hairline has no joins. Under this limit a right angle keeps its corner, and no sharper one
/// grows a spike.
const HAIRLINE_MITER_LIMIT: f32 = 1.5;

/// Where a path is drawn.
#[derive(Clone, Copy)]
struct Place {
    transform: Affine,
    ink: PixelRect,
    area: PixelRect,
    mix: Mix,
}

impl Emitter<'_> {
    pub(super) fn traced(&mut self, host: &HostItem, ink: PixelRect, area: PixelRect, mix: Mix) {
        let curves = &mut self.buffers.curves;
        curves.truncate(0);
        let Some(Traced { radius, fill, stroke }) =
            self.job.tracer.and_then(|trace| trace(host.token, curves))
        else {
            return;
        };
        let transform = host.transform.wide();
        let place = |color: Color| Place {
            transform,
            ink,
            area,
            mix: Mix { alpha: mix.alpha * color.a, ..mix },
        };
        if let Some((color, rule)) = fill {
            let center = Point::narrow(transform.translation().to_point());
            let radius = radius.zip(uniform_scale(transform)).map(|(radius, scale)| radius * scale);
            let fits = f64::from(self.job.abilities.smallest_circle)..=LARGEST_CIRCLE;
            let (place, color) = (place(color), color.with_alpha(1.0));
            let circle = radius.filter(|it| fits.contains(it)).map(|it| Draw::Circle {
                center,
                radius: it as f32,
                color,
            });
            self.kernel_or_edges(circle, Style::Fill(rule), color, place);
        }
        if let Some((color, mut style)) = stroke {
            let (place, color, width) = (place(color), color.with_alpha(1.0), style.width.into());
            if is_hairline(width, transform) {
                if self.lone_lines(width, style.cap, color, place) {
                    return;
                }
                style.miter_limit = style.miter_limit.min(HAIRLINE_MITER_LIMIT);
            }
            let kernel = match radius {
                Some(radius) => route::ring(radius, width, transform, color),
                None => {
                    route::line(self.buffers.curves.elements(), width, style.cap, transform, color)
                }
            };
            self.kernel_or_edges(
                kernel,
                Style::Stroke(Pen { width, style, dash_scale: 1.0 }),
                color,
                place,
            );
        }
    }

    /// Strokes the curves in the buffer one by one, as a browser does a hairline's, if each is a lone
    /// line with flat ends. Says whether they were.
    fn lone_lines(&mut self, width: f64, cap: Cap, color: Color, place: Place) -> bool {
        let (Place { transform, ink, area, mix }, curves) =
            (place, std::mem::take(&mut self.buffers.curves));
        let subpaths = curves.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
        let are_lines = cap != Cap::Round
            && subpaths.clone().all(|it| matches!(it, [_] | [_, PathEl::LineTo(_)]));
        for subpath in subpaths.take_while(|_| are_lines) {
            if let Some(line @ Draw::Quad(quad, _)) =
                route::line(subpath, width, cap, transform, color)
            {
                let area = area.intersect(pixels_touching(quad_bounds(quad.wide())) + ink.corner());
                if !area.is_empty() {
                    self.push(line, ink, area, mix);
                }
            }
        }
        self.buffers.curves = curves;
        are_lines
    }

    /// A circle that is too small for the kernel.
    pub(super) fn small_circle(
        &mut self,
        (center, radius, color): (Point, f32, Color),
        ink: PixelRect,
        area: PixelRect,
        mix: Mix,
    ) {
        self.buffers.curves.truncate(0);
        shapes::small_circle(&mut self.buffers.curves, radius.into());
        let transform = Affine::translate(center.wide().to_vec2());
        self.kernel_or_edges(
            None,
            Style::Fill(FillRule::NonZero),
            color,
            Place { transform, ink, area, mix },
        );
    }

    /// Adds `kernel`, or else the edges of the curves in the buffer.
    fn kernel_or_edges(
        &mut self,
        kernel: Option<Draw>,
        style: Style<'_>,
        color: Color,
        place: Place,
    ) {
        let Place { transform, ink, area, mix } = place;
        let draw = kernel.unwrap_or_else(|| {
            let (super::Buffers { curves, masks, .. }, edges) =
                (&mut *self.buffers, &mut self.plan.edges);
            let start = edges.len();
            masks.tracer.undashed_edges(
                curves.elements(),
                transform,
                style,
                area - ink.corner(),
                edges,
            );
            let rule = if let Style::Fill(rule) = style { rule } else { FillRule::NonZero };
            Draw::Fill { edges: Span::new(start..edges.len()), rule, brush: Brush::Solid(color) }
        });
        self.push(draw, ink, area, mix);
    }
}
