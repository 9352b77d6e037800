//! Paths, and the gradients and patterns that fill them.

use prebake_core::backend::{Brush, GradientShape, Op, PathStyle};
use prebake_core::{Error, FillRule, Point, Sampling, Segment, Transform};

use super::shapes::solid;
use super::{Drawing, apply, level, on_canvas, operation, rgb};
use crate::canvas::{IDENTITY, Keyword, Matrix, Painter, css_color};
use crate::js;

impl Drawing<'_> {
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
            PathStyle::Fill(rule, brush) => self.fill(painter, op, rule, brush)?,
            PathStyle::Stroke { ref pen, dashes, color } => {
                painter.composite(operation(op.blend), op.alpha * color.a);
                painter.pen(pen, dashes.of(&self.plan.dashes), rgb(color));
                painter.context.stroke();
            }
        }
        Ok(())
    }

    /// Fills the current path. That stays where it was traced, so the transform moves only the brush.
    pub(super) fn fill(
        &self,
        painter: &mut Painter,
        op: &Op,
        rule: FillRule,
        brush: Brush,
    ) -> Result<(), Error> {
        match brush {
            Brush::Solid(color) => solid(painter, op, color),
            Brush::Gradient(index) => self.gradient(painter, op, index),
            Brush::Pattern(index) => self.pattern(painter, op, index)?,
        }
        match rule {
            FillRule::NonZero => painter.context.fill(),
            FillRule::EvenOdd => Keyword::EvenOdd.with(|rule| painter.context.fill_by_rule(rule)),
        }
        Ok(())
    }

    fn gradient(&self, painter: &mut Painter, op: &Op, index: u32) {
        let (brush, context) = (&self.plan.gradients[index as usize], &painter.context);
        let gradient = match brush.shape {
            GradientShape::Linear { from, to } => {
                context.linear_gradient(from.x, from.y, to.x, to.y)
            }
            GradientShape::Radial { center: Point { x, y }, inner_radius, radius } => {
                context.radial_gradient(x, y, inner_radius, x, y, radius)
            }
        };
        for stop in brush.stops.of(&self.plan.stops) {
            let [r, g, b] = rgb(stop.color);
            css_color([r, g, b, level(stop.color.a)], |css| {
                gradient.add_color_stop(stop.offset, css)
            });
        }
        painter.composite(operation(op.blend), op.alpha);
        painter.transform(on_canvas(op, brush.transform));
        painter.fill_style(&gradient);
    }

    fn pattern(&self, painter: &mut Painter, op: &Op, index: u32) -> Result<(), Error> {
        let brush = &self.plan.patterns[index as usize];
        let pattern =
            self.textures.get(brush.texture)?.pattern(&painter.context).map_err(js::refused)?;
        painter.composite(operation(op.blend), op.alpha);
        painter.smoothing(brush.sampling != Sampling::Nearest);
        painter.transform(on_canvas(op, brush.transform));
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
