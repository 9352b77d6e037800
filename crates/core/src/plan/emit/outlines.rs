//! Outlines: as the platform's own paths where it has them, and otherwise by their coverage.

use kurbo::{Affine, BezPath, PathEl};
use prebake_vector::{Shape, Style};

use super::{Emitter, Job};
use crate::backend::{Brush, Draw, GradientBrush, PathStyle, PatternBrush, PixelRect, Span};
use crate::limits::MAX_SEGMENTS;
use crate::plan::route::Route;
use crate::resolve::{Mix, Outline, ResolvedBrush};
use crate::stats::Dropped;
use crate::{FillRule, Point, Segment, Transform};

/// What `outline` covers. `curves` is a buffer for the forms that have no path yet.
pub fn shape<'a>(job: &Job<'a>, outline: &Outline, curves: &'a mut BezPath) -> Shape<'a> {
    outline.traced(job.tables, job.resolved, curves)
}

impl Emitter<'_> {
    pub(super) fn outline(
        &mut self,
        outline: &Outline,
        ink: PixelRect,
        area: PixelRect,
        mix: Mix,
    ) -> Result<(), Dropped> {
        let brush = self.brush(outline)?;
        match Route::of(&self.job, outline, ink) {
            Route::Native => {
                let draw = self.native(outline, brush, area - ink.corner())?;
                self.push(draw, ink, area, mix);
            }
            Route::Kernel(draw) => self.push(draw, ink, area, mix),
            Route::Coverage => self.covered(outline, brush, ink, area, mix),
        }
        Ok(())
    }

    /// A path for the platform, which need only be right within `view`.
    fn native(
        &mut self,
        outline: &Outline,
        brush: Brush,
        view: PixelRect,
    ) -> Result<Draw, Dropped> {
        let Self { job, plan, buffers, .. } = self;
        let (shape, start) = (shape(job, outline, &mut buffers.curves), plan.segments.len());
        let mut transform = outline.transform;
        let style = match (shape.style, brush) {
            (Style::Fill(rule), _) => {
                add_form(shape.form, &mut plan.segments);
                PathStyle::Fill(rule, brush)
            }
            (Style::Stroke(pen), Brush::Solid(color)) if job.abilities.strokes_paths => {
                add_form(shape.form, &mut plan.segments);
                let scaled = |length: &f32| length * pen.dash_scale as f32;
                let dashes = Span::append(&mut plan.dashes, pen.style.dashes.iter().map(scaled));
                let mut undashed = pen.style.dashes(&[], scaled(&pen.style.dash_offset));
                undashed.width = pen.width as f32;
                PathStyle::Stroke { pen: undashed, dashes, color }
            }
            (Style::Stroke(pen), _) => {
                let (segments, most) = (&mut plan.segments, start + MAX_SEGMENTS as usize);
                buffers.masks.tracer.polygons(&shape, &pen, view, |corners, to_pixels| {
                    if segments.len() < most {
                        add_polygon(corners, to_pixels, segments);
                    }
                });
                if segments.len() >= most {
                    segments.truncate(start);
                    return Err(Dropped::TooLarge);
                }
                transform = Affine::IDENTITY;
                PathStyle::Fill(FillRule::NonZero, brush)
            }
        };
        let segments = Span::new(start..plan.segments.len());
        Ok(Draw::Path { segments, transform: Transform::narrow(transform), style })
    }

    fn brush(&mut self, outline: &Outline) -> Result<Brush, Dropped> {
        Ok(match outline.brush {
            ResolvedBrush::Solid(color) => Brush::Solid(color),
            ResolvedBrush::Gradient(index, transform) => {
                let (shape, stops) = self.job.tables_of(outline).gradient(index);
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

fn add_form(form: prebake_vector::Form<'_>, segments: &mut Vec<Segment>) {
    match form {
        prebake_vector::Form::Path(path) => segments.extend(path),
        prebake_vector::Form::Text(text) => segments.extend(text.segments()),
        prebake_vector::Form::Curves(curves) => {
            segments.extend(curves.iter().copied().filter(PathEl::is_finite).map(Segment::narrow))
        }
    }
}

fn add_polygon(corners: &[kurbo::Point], transform: Affine, segments: &mut Vec<Segment>) {
    let corners =
        corners.iter().map(|&corner| transform * corner).filter(|corner| corner.is_finite());
    let mut corners = corners.map(Point::narrow);
    if let Some(first) = corners.next() {
        segments.push(Segment::Move(first));
        segments.extend(corners.map(Segment::Line).chain([Segment::Close]));
    }
}
