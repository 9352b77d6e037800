//! Outlines: as the platform's own paths where it has them, and otherwise through masks.

use kurbo::{BezPath, PathEl, Shape};

use super::passes::Mix;
use super::{Emitter, Job, strokes};
use crate::backend::{Draw, GradientInk, Ink, PathStyle, PatternInk, PixelRect, Span};
use crate::geometry::stretches;
use crate::host::HOST_ONLY;
use crate::plan::price;
use crate::resolve::{Form, Outline, ResolvedInk, wide_rect};
use crate::stats::Dropped;
use crate::{FillRule, Segment, Stroke, Transform};

/// How far a curve may stray from the shape that it stands for, in pixels.
const TOLERANCE: f64 = 0.004;

/// Turns outlines into paths, in buffers that it reuses.
#[derive(Debug, Default)]
pub struct Shaper {
    path: BezPath,
    stroker: strokes::Stroker,
}

impl Shaper {
    /// The line that a pen follows or a fill is bounded by, in the form's coordinates.
    fn trace(&mut self, job: &Job<'_>, outline: &Outline) -> f64 {
        let tolerance = TOLERANCE / stretches(outline.transform).0;
        let path = &mut self.path;
        path.truncate(0);
        match outline.form {
            Form::Path(index) => path.extend(job.tables.path(index).iter().map(|it| it.wide())),
            Form::Text(index) => {
                path.extend(job.resolved.layouts[index as usize].segments().map(Segment::wide))
            }
            Form::Frame(rects) => {
                path.extend(rects.iter().flat_map(|rect| rect.path_elements(tolerance)))
            }
            Form::Rect([width, height], radius) => {
                rounded_rect(path, width, height, radius, tolerance)
            }
            Form::Ellipse([x, y]) => {
                let arc = kurbo::Arc::new((0.0, 0.0), (x, y), 0.0, std::f64::consts::TAU, 0.0);
                path.move_to((x, 0.0));
                path.extend(arc.append_iter(tolerance));
                // Exactly back, or the close would add a sliver of line with corners of its own.
                if let Some(PathEl::CurveTo(.., end)) = path.elements_mut().last_mut() {
                    *end = (x, 0.0).into();
                }
                path.close_path();
            }
        }
        tolerance
    }

    /// What to fill for `outline`, in the form's coordinates, and by which rule. Only the part
    /// within `region` of the item need be right.
    pub fn filled(
        &mut self,
        job: &Job<'_>,
        outline: &Outline,
        region: PixelRect,
    ) -> (&BezPath, FillRule) {
        let tolerance = self.trace(job, outline);
        let Some(pen) = outline.pen.as_ref().filter(|_| !HOST_ONLY) else {
            return (&self.path, outline.rule);
        };
        let reach = pen.reach(outline.form);
        let view = outline
            .transform
            .inverse()
            .transform_rect_bbox(wide_rect(region))
            .inflate(reach, reach);
        let dashes =
            pen.dashes.map(|(index, scale)| (job.tables.stroke(index).pen(job.tables), scale));
        (self.stroker.outline(&self.path, pen, dashes, view, tolerance), FillRule::NonZero)
    }
}

/// Clockwise from the top edge, as Canvas's `roundRect` goes, which dashes can tell.
fn rounded_rect(path: &mut BezPath, width: f64, height: f64, radius: f64, tolerance: f64) {
    let radius = radius.min(width.min(height) / 2.0).max(0.0);
    let (right, bottom) = (width - radius, height - radius);
    let corners = [
        (right, radius, 0.0, -1.0),
        (right, bottom, 1.0, 0.0),
        (radius, bottom, 0.0, 1.0),
        (radius, radius, -1.0, 0.0),
    ];
    path.move_to((radius, 0.0));
    for (quarter, (x, y, out_x, out_y)) in corners.into_iter().enumerate() {
        path.line_to((x + out_x * radius, y + out_y * radius));
        if radius > 0.0 {
            let (start, sweep) =
                ((quarter as f64 - 1.0) * std::f64::consts::FRAC_PI_2, std::f64::consts::FRAC_PI_2);
            path.extend(
                kurbo::Arc::new((x, y), (radius, radius), start, sweep, 0.0).append_iter(tolerance),
            );
            if let Some(PathEl::CurveTo(.., end)) = path.elements_mut().last_mut() {
                *end = (x - out_y * radius, y + out_x * radius).into();
            }
        }
    }
    path.close_path();
}

impl Emitter<'_> {
    pub(super) fn outline(
        &mut self,
        outline: &Outline,
        ink: PixelRect,
        area: PixelRect,
        mix: Mix,
    ) -> Result<(), Dropped> {
        let paint = self.ink(outline.ink)?;
        if !price::is_native(&self.job, outline, ink) {
            self.masked(outline, paint, ink, area, mix);
            return Ok(());
        }
        let Self { job, plan, buffers, .. } = self;
        let (path, style) = match (outline.pen, paint) {
            (Some(pen), Ink::Solid(color)) => {
                buffers.shaper.trace(job, outline);
                let (recorded, scale) = match pen.dashes {
                    Some((index, scale)) => {
                        (job.tables.stroke(index).pen(job.tables), scale as f32)
                    }
                    None => (pen.style, 1.0),
                };
                let dashes = Span::append(
                    &mut plan.dashes,
                    recorded.dashes.iter().map(|length| length * scale),
                );
                let pen = Stroke {
                    width: pen.width as f32,
                    dash_offset: recorded.dash_offset * scale,
                    ..pen.style
                };
                (&buffers.shaper.path, PathStyle::Stroke { pen, dashes, color })
            }
            _ => {
                let (path, rule) = buffers.shaper.filled(job, outline, area - ink.corner());
                (path, PathStyle::Fill(rule, paint))
            }
        };
        let segments = Span::append(
            &mut plan.segments,
            path.iter().filter(PathEl::is_finite).map(Segment::narrow),
        );
        self.push(
            Draw::Path { segments, transform: Transform::narrow(outline.transform), style },
            ink,
            area,
            mix,
        );
        Ok(())
    }

    fn ink(&mut self, ink: ResolvedInk) -> Result<Ink, Dropped> {
        Ok(match ink {
            ResolvedInk::Solid(color) => Ink::Solid(color),
            ResolvedInk::Gradient(index, transform) => {
                let (shape, stops) = self.job.tables.gradient(index);
                let stops = Span::append(&mut self.plan.stops, stops.iter().copied());
                self.plan.gradients.push(GradientInk { shape, stops, transform });
                Ink::Gradient(self.plan.gradients.len() as u32 - 1)
            }
            ResolvedInk::Pattern(cel, transform, sampling) => {
                let (texture, texels) = self.cel(cel, true)?;
                self.plan.patterns.push(PatternInk { texture, texels, transform, sampling });
                Ink::Pattern(self.plan.patterns.len() as u32 - 1)
            }
        })
    }
}
