//! Rectangles and circles of one colour.

use std::f64::consts::{FRAC_2_SQRT_PI, TAU};

use prebake_core::backend::{Op, PixelRect};
use prebake_core::{Color, Point, Rect, Transform};

use super::{at, on_canvas, operation, rgb};
use crate::canvas::{IDENTITY, Keyword, Painter};

/// Browsers' paths lose much of a circle smaller than this, but their rectangles are exact.
const SMALLEST_ARC: f32 = 1.0;

/// Returns how many drawing calls it took.
pub fn clear(painter: &mut Painter, area: PixelRect, color: Color) -> u32 {
    let (erases, paints) = (color.a < 1.0, color.a > 0.0);
    if erases {
        painter.clear(area);
    }
    if paints {
        painter.composite(Keyword::SourceOver, color.a);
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
pub fn solid(painter: &mut Painter, op: &Op, color: Color) {
    painter.composite(operation(op.blend), op.alpha * color.a);
    painter.fill_color(rgb(color));
}

pub fn rect(painter: &mut Painter, op: &Op, rect: Rect, color: Color) {
    solid(painter, op, color);
    painter.transform(IDENTITY);
    let (x, y) = at(op, Point::new(rect.x, rect.y));
    let (left, top) = (x.max(op.area.x0.into()), y.max(op.area.y0.into()));
    let right = (x + f64::from(rect.width)).min(op.area.x1.into());
    let bottom = (y + f64::from(rect.height)).min(op.area.y1.into());
    painter.context.fill_rect(left, top, (right - left).max(0.0), (bottom - top).max(0.0));
}
