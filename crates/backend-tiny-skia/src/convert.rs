//! Core's values as tiny-skia's. Each gives `None` for what tiny-skia would not draw.

use prebake_core::backend::{BlendOp, GradientBrush, GradientShape, PixelRect, Stop};
use prebake_core::{FillRule, Point, Sampling};
use tiny_skia as ts;

pub(crate) fn rect(PixelRect { x0, y0, x1, y1 }: PixelRect) -> Option<ts::Rect> {
    ts::Rect::from_ltrb(x0 as f32, y0 as f32, x1 as f32, y1 as f32)
}

pub(crate) fn blend(blend: BlendOp) -> ts::BlendMode {
    match blend {
        BlendOp::SourceOver => ts::BlendMode::SourceOver,
        BlendOp::Lighter => ts::BlendMode::Plus,
        BlendOp::Multiply => ts::BlendMode::Multiply,
        BlendOp::Screen => ts::BlendMode::Screen,
        BlendOp::SourceAtop => ts::BlendMode::SourceAtop,
        BlendOp::DestinationOut => ts::BlendMode::DestinationOut,
    }
}

pub(crate) fn quality(sampling: Sampling) -> ts::FilterQuality {
    match sampling {
        Sampling::Nearest => ts::FilterQuality::Nearest,
        _ => ts::FilterQuality::Bilinear,
    }
}

pub(crate) fn fill_rule(rule: FillRule) -> ts::FillRule {
    match rule {
        FillRule::EvenOdd => ts::FillRule::EvenOdd,
        _ => ts::FillRule::Winding,
    }
}

/// The shader of `gradient`, in its operation's coordinates. `stops` are all of its plan's.
pub fn gradient(gradient: &GradientBrush, stops: &[Stop]) -> Option<ts::Shader<'static>> {
    let point = |point: Point| ts::Point::from(point);
    let stop = |stop: &Stop| ts::GradientStop::new(stop.offset, stop.color.into());
    let stops = gradient.stops.of(stops).iter().map(stop).collect();
    let (pad, space) = (ts::SpreadMode::Pad, gradient.transform.into());
    match gradient.shape {
        GradientShape::Linear { from, to } => {
            ts::LinearGradient::new(point(from), point(to), stops, pad, space)
        }
        GradientShape::Radial { center, inner_radius, radius } => {
            let center = point(center);
            ts::RadialGradient::new(center, inner_radius, center, radius, stops, pad, space)
        }
    }
}
