//! What draws an outline on a backend.

use kurbo::{Affine, PathEl};
use prebake_vector::Element;

use super::Job;
use crate::backend::{Draw, PixelRect, SMALLEST_RING};
use crate::resolve::{Form, LARGEST_CIRCLE, Outline, ResolvedBrush, uniform_scale};
use crate::{Cap, Color, Point, Transform};

/// A platform's paths lose much of a shape that spans no more pixels than this.
const TINY_SIDE: u32 = 5;

#[derive(Clone, Copy, Debug)]
pub enum Route {
    /// The platform's own paths.
    Native,
    /// An operation whose coverage is a formula: the stroke of one line, or of a circle.
    Kernel(Draw),
    /// Core's own edges, or a mask of them.
    Coverage,
}

impl Route {
    /// Where paths are native, core still keeps text, so that it is the same everywhere, and what is
    /// too small or too large for a platform to get right. If the backend fills edges too, core also keeps
    /// fine detail, which a platform that samples each pixel draws coarsely and slowly.
    #[inline]
    pub fn of(job: &Job<'_>, outline: &Outline, ink: PixelRect) -> Self {
        let ResolvedBrush::Solid(color) = outline.brush else {
            return if job.abilities.draws_paths { Self::Native } else { Self::Coverage };
        };
        if job.abilities.draws_paths {
            let tiny = ink.width().max(ink.height()) <= TINY_SIDE;
            let kept = tiny || outline.vast || matches!(outline.form, Form::Text(_));
            let kept = kept || job.abilities.fills_edges && is_fine(job, outline, ink);
            return if kept { Self::Coverage } else { Self::Native };
        }
        let pen = outline.pen.filter(|pen| pen.dashes.is_none() && !outline.vast);
        let kernel = pen.and_then(|pen| match outline.form {
            Form::Path(index) => line(
                job.tables_of(outline).path(index),
                pen.width,
                pen.style.cap,
                outline.transform,
                color,
            ),
            Form::Ellipse([x, y]) if x == y => ring(x, pen.width, outline.transform, color),
            _ => None,
        });
        kernel.map_or(Self::Coverage, Self::Kernel)
    }
}

/// Whether it is a stroke, or a path with more segments than its box is long in pixels.
fn is_fine(job: &Job<'_>, outline: &Outline, ink: PixelRect) -> bool {
    let side = ink.width().max(ink.height()) as usize;
    outline.pen.is_some()
        || matches!(outline.form, Form::Path(index) if job.tables_of(outline).path(index).len() > side)
}

/// The stroke of `path`, if that is one line with flat ends.
pub fn line(
    path: &[impl Element],
    width: f64,
    cap: Cap,
    transform: Affine,
    color: Color,
) -> Option<Draw> {
    let &[from, to] = path else { return None };
    let (PathEl::MoveTo(from), PathEl::LineTo(to)) = (from.wide(), to.wide()) else { return None };
    let along = to - from;
    let ahead = along * (width / along.length());
    let (start, along) = match cap {
        Cap::Butt => (from, along),
        Cap::Square => (from - ahead / 2.0, along + ahead),
        Cap::Round => return None,
    };
    let (across, corner) = (ahead.turn_90(), start - ahead.turn_90() / 2.0);
    let quad = transform * Affine::new([along.x, along.y, across.x, across.y, corner.x, corner.y]);
    quad.is_finite().then(|| Draw::Quad(Transform::narrow(quad), color))
}

/// The stroke of a circle about the origin, if the kernel is accurate for it.
pub fn ring(radius: f64, width: f64, transform: Affine, color: Color) -> Option<Draw> {
    let scale = uniform_scale(transform)?;
    let radii = [-0.5, 0.5].map(|side| ((radius + width * side) * scale) as f32);
    let center = Point::narrow(transform.translation().to_point());
    let fits = radii[0] >= SMALLEST_RING && f64::from(radii[1]) <= LARGEST_CIRCLE;
    fits.then_some(Draw::Ring { center, radii, color })
}
