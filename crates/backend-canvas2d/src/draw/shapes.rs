//! Rectangles, circles and paths, and the inks that fill them.

use std::f64::consts::{FRAC_2_SQRT_PI, TAU};

use prebake_core::backend::{GradientShape, Ink, Op, PathStyle, PixelRect};
use prebake_core::host::HOST_ONLY;
use prebake_core::{Color, Error, FillRule, Point, Rect, Sampling, Segment, Transform};

use super::{Drawing, apply, at, level, on_canvas, operation, rgb};
use crate::canvas::{IDENTITY, Matrix, Painter, Word, css_color};
use crate::js;

/// Browsers' paths lose much of a circle smaller than this, but their rectangles are exact.
const SMALLEST_ARC: f32 = 1.0;

/// Returns how many drawing calls it took.
pub fn clear(painter: &mut Painter, area: PixelRect, color: Color) -> u32 {
    let (erases, paints) = (color.a < 1.0, color.a > 0.0);
    if erases {
        painter.clear(area);
    }
    if paints {
        painter.composite(Word::SourceOver, color.a);
        painter.fill(area, rgb(color));
    }
    u32::from(erases) + u32::from(paints)
}

pub fn quad(painter: &mut Painter, op: &Op, transform: Transform, color: Color) {
    solid(painter, op, color);
    painter.transform(on_canvas(op, transform));
    painter.context.fill_rect(0.0, 0.0, 1.0, 1.0);
}

#[inline]
pub fn circle(painter: &mut Painter, op: &Op, center: Point, radius: f32, color: Color) {
    solid(painter, op, color);
    painter.transform(IDENTITY);
    let (context, (x, y)) = (&painter.context, at(op, center));
    if radius < SMALLEST_ARC {
        let half = f64::from(radius) / FRAC_2_SQRT_PI;
        return context.fill_rect(x - half, y - half, half * 2.0, half * 2.0);
    }
    context.begin_path();
    context.arc(x, y, radius, 0.0, TAU);
    context.fill();
}

#[inline]
fn solid(painter: &mut Painter, op: &Op, color: Color) {
    painter.composite(operation(op.blend), op.alpha * color.a);
    painter.fill_color(rgb(color));
}

impl Drawing<'_> {
    pub(super) fn rect(
        &self,
        painter: &mut Painter,
        op: &Op,
        rect: Rect,
        ink: Ink,
    ) -> Result<(), Error> {
        let Ink::Solid(color) = ink else {
            if HOST_ONLY {
                return Ok(());
            }
            painter.trace(op.area);
            return self.fill(painter, op, FillRule::NonZero, ink);
        };
        solid(painter, op, color);
        painter.transform(IDENTITY);
        let (x, y) = at(op, Point::new(rect.x, rect.y));
        let (left, top) = (x.max(op.area.x0.into()), y.max(op.area.y0.into()));
        let right = (x + f64::from(rect.width)).min(op.area.x1.into());
        let bottom = (y + f64::from(rect.height)).min(op.area.y1.into());
        painter.context.fill_rect(left, top, (right - left).max(0.0), (bottom - top).max(0.0));
        Ok(())
    }

    pub(super) fn path(
        &self,
        painter: &mut Painter,
        op: &Op,
        segments: &[Segment],
        transform: Transform,
        style: &PathStyle,
    ) -> Result<(), Error> {
        let matrix = on_canvas(op, transform);
        // Moving the points here saves setting a transform, unless it would shape the pen too.
        let shapes_pen = matches!(style, PathStyle::Stroke { .. }) && matrix[..4] != IDENTITY[..4];
        painter.transform(if shapes_pen { matrix } else { IDENTITY });
        trace(&painter.context, segments, if shapes_pen { IDENTITY } else { matrix });
        match *style {
            PathStyle::Fill(rule, ink) => self.fill(painter, op, rule, ink)?,
            PathStyle::Stroke { ref pen, dashes, color } => {
                painter.composite(operation(op.blend), op.alpha * color.a);
                painter.pen(pen, dashes.of(&self.plan.dashes), rgb(color));
                painter.context.stroke();
            }
        }
        Ok(())
    }

    /// Fills the current path. That stays where it was traced, so the transform moves only the ink.
    fn fill(&self, painter: &mut Painter, op: &Op, rule: FillRule, ink: Ink) -> Result<(), Error> {
        match ink {
            Ink::Solid(color) => solid(painter, op, color),
            Ink::Gradient(index) => self.gradient(painter, op, index),
            Ink::Pattern(index) => self.pattern(painter, op, index)?,
        }
        match rule {
            FillRule::NonZero => painter.context.fill(),
            FillRule::EvenOdd => Word::EvenOdd.with(|rule| painter.context.fill_by_rule(rule)),
        }
        Ok(())
    }

    fn gradient(&self, painter: &mut Painter, op: &Op, index: u32) {
        let (ink, context) = (&self.plan.gradients[index as usize], &painter.context);
        let gradient = match ink.shape {
            GradientShape::Linear { from, to } => {
                context.linear_gradient(from.x, from.y, to.x, to.y)
            }
            GradientShape::Radial { center: Point { x, y }, inner_radius, radius } => {
                context.radial_gradient(x, y, inner_radius, x, y, radius)
            }
        };
        for stop in ink.stops.of(&self.plan.stops) {
            let [r, g, b] = rgb(stop.color);
            css_color([r, g, b, level(stop.color.a)], |css| {
                gradient.add_color_stop(stop.offset, css)
            });
        }
        painter.composite(operation(op.blend), op.alpha);
        painter.transform(on_canvas(op, ink.transform));
        painter.fill_style(&gradient);
    }

    fn pattern(&self, painter: &mut Painter, op: &Op, index: u32) -> Result<(), Error> {
        let ink = &self.plan.patterns[index as usize];
        let pattern =
            self.textures.get(ink.texture)?.pattern(&painter.context).map_err(js::refused)?;
        painter.composite(operation(op.blend), op.alpha);
        painter.smoothing(ink.sampling != Sampling::Nearest);
        painter.transform(on_canvas(op, ink.transform));
        painter.fill_style(pattern);
        Ok(())
    }
}

fn trace(context: &js::Context, segments: &[Segment], matrix: Matrix) {
    context.begin_path();
    for segment in segments {
        match *segment {
            Segment::Move(to) => {
                let (x, y) = apply(matrix, to);
                context.move_to(x, y);
            }
            Segment::Line(to) => {
                let (x, y) = apply(matrix, to);
                context.line_to(x, y);
            }
            Segment::Quad(a, to) => {
                let (a, to) = (apply(matrix, a), apply(matrix, to));
                context.quad_to(a.0, a.1, to.0, to.1);
            }
            Segment::Cubic(a, b, to) => {
                let (a, b, to) = (apply(matrix, a), apply(matrix, b), apply(matrix, to));
                context.cubic_to(a.0, a.1, b.0, b.1, to.0, to.1);
            }
            Segment::Close => context.close_path(),
        }
    }
}
