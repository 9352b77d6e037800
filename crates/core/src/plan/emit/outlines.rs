//! Outlines: as the platform's own paths where it has them, and otherwise through masks.

use kurbo::{Affine, BezPath, PathEl, Shape};
use prebake_vector::mask::Fill;
use prebake_vector::{Stroker, shapes};

use super::{Emitter, Job};
use crate::backend::{Brush, Draw, GradientBrush, PathStyle, PatternBrush, PixelRect, Span};
use crate::plan::price;
use crate::resolve::{Form, Mix, Outline, ResolvedBrush, wide_rect};
use crate::stats::Dropped;
use crate::{FillRule, Point, Segment, Transform};

/// Turns outlines into paths, in buffers that it reuses.
#[derive(Debug, Default)]
pub struct Tracer {
    path: BezPath,
    stroker: Stroker,
}

impl Tracer {
    /// The line that a pen follows or a fill is bounded by, in the form's coordinates.
    fn trace(&mut self, job: &Job<'_>, outline: &Outline) -> f64 {
        let (path, tolerance) = (&mut self.path, shapes::tolerance(outline.transform));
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
                shapes::rounded_rect(path, width, height, radius, tolerance)
            }
            Form::Ellipse(radii) => shapes::ellipse(path, radii, tolerance),
        }
        tolerance
    }

    /// What to fill for `outline`. Only the part within `region` of the item need be right.
    pub fn filled(&mut self, job: &Job<'_>, outline: &Outline, region: PixelRect) -> Fill<'_> {
        let (tolerance, transform) = (self.trace(job, outline), outline.transform);
        let Some(pen) = outline.pen else {
            return Fill { path: &self.path, transform, rule: outline.rule };
        };
        let reach = pen.reach(outline.form);
        let view = transform.inverse().transform_rect_bbox(wide_rect(region)).inflate(reach, reach);
        let path = self.stroker.outline(&self.path, &pen.with_dashes(job.tables), view, tolerance);
        Fill { path, transform, rule: FillRule::NonZero }
    }

    /// The same as for [`Outline::disc`], by a way that links no stroker.
    pub fn disc(&mut self, center: Point, radius: f32) -> Fill<'_> {
        let transform = Affine::translate(center.wide().to_vec2());
        self.path.truncate(0);
        shapes::small_circle(&mut self.path, radius.into());
        Fill { path: &self.path, transform, rule: FillRule::NonZero }
    }
}

impl Emitter<'_> {
    pub(super) fn outline(
        &mut self,
        outline: &Outline,
        ink: PixelRect,
        area: PixelRect,
        mix: Mix,
    ) -> Result<(), Dropped> {
        let brush = self.brush(outline.brush)?;
        if !price::is_native(&self.job, outline, ink) {
            self.masked(outline, brush, ink, area, mix);
            return Ok(());
        }
        let Self { job, plan, buffers, .. } = self;
        let (path, style) = match (outline.pen, brush) {
            (Some(pen), Brush::Solid(color)) if job.abilities.strokes_paths => {
                buffers.tracer.trace(job, outline);
                let prebake_vector::Pen { width, style, dash_scale } = pen.with_dashes(job.tables);
                let scaled = |length: &f32| length * dash_scale as f32;
                let dashes = Span::append(&mut plan.dashes, style.dashes.iter().map(scaled));
                let mut pen = style.dashes(&[], scaled(&style.dash_offset));
                pen.width = width as f32;
                (&buffers.tracer.path, PathStyle::Stroke { pen, dashes, color })
            }
            _ => {
                let Fill { path, rule, .. } =
                    buffers.tracer.filled(job, outline, area - ink.corner());
                (path, PathStyle::Fill(rule, brush))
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

    fn brush(&mut self, brush: ResolvedBrush) -> Result<Brush, Dropped> {
        Ok(match brush {
            ResolvedBrush::Solid(color) => Brush::Solid(color),
            ResolvedBrush::Gradient(index, transform) => {
                let (shape, stops) = self.job.tables.gradient(index);
                let stops = Span::append(&mut self.plan.stops, stops.iter().copied());
                self.plan.gradients.push(GradientBrush { shape, stops, transform });
                Brush::Gradient(self.plan.gradients.len() as u32 - 1)
            }
            ResolvedBrush::Pattern(mip, transform, sampling) => {
                let (texture, texels) = self.mip(mip, true)?;
                self.plan.patterns.push(PatternBrush { texture, texels, transform, sampling });
                Brush::Pattern(self.plan.patterns.len() as u32 - 1)
            }
        })
    }
}
