//! Dashes. kurbo cuts them; this spares it what is far out of view, and keeps their phase.

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, PathEl, PathSeg, Rect};

use super::{Pen, is_closed, subpaths};
use crate::Element;
use crate::flatten::chords::hull;

/// A stroke with more dashes near the target than this, at two elements each, is drawn solid.
const MOST_DASH_ELEMENTS: usize = 1 << 17;

#[derive(Debug, Default)]
pub struct Dasher {
    dashes: Vec<f64>,
    piece: BezPath,
    dashed: BezPath,
}

impl Dasher {
    /// The dashes of `path` that may be in `view`, unless they are too many.
    pub fn dash(
        &mut self,
        path: &[impl Element],
        &Pen { style: stroke, dash_scale: scale, .. }: &Pen<'_>,
        view: Rect,
        tolerance: f64,
    ) -> Option<&[PathEl]> {
        self.dashed.truncate(0);
        self.dashes.clear();
        // A dash of no length still has caps, and needs a direction for them.
        self.dashes.extend(
            stroke.dashes.iter().map(|&length| (f64::from(length) * scale).max(tolerance / 100.0)),
        );
        let offset = f64::from(stroke.dash_offset) * scale;
        let nearby = view.inflate(view.width() + view.height(), view.width() + view.height());
        for subpath in subpaths(path) {
            let elements = subpath.iter().map(|element| element.wide());
            if elements.clone().all(|element| is_within(element, nearby)) {
                add_dashes(&mut self.dashed, elements, offset, &self.dashes);
                continue;
            }
            // Only the pieces near the view are dashed, each from its own distance along the path.
            let (mut travelled, mut start) = (offset, offset);
            let mut visit = |segment: Option<PathSeg>, seen: bool| {
                if let Some(segment) = segment.filter(|_| seen) {
                    if self.piece.elements().is_empty() {
                        self.piece.move_to(segment.start());
                        start = travelled;
                    }
                    self.piece.push(segment.as_path_el());
                } else if !self.piece.elements().is_empty() {
                    if segment.is_none() && start == offset && is_closed(subpath) {
                        self.piece.close_path();
                    }
                    add_dashes(&mut self.dashed, self.piece.iter(), start, &self.dashes);
                    self.piece.truncate(0);
                }
                travelled += segment.map_or(0.0, |segment| segment.arclen(tolerance));
            };
            for segment in kurbo::segments(elements) {
                split_by_sight(segment, view, nearby, 0, &mut visit);
            }
            visit(None, false);
        }
        Some(self.dashed.elements()).filter(|dashed| dashed.len() < MOST_DASH_ELEMENTS)
    }
}

fn add_dashes(
    dashed: &mut BezPath,
    path: impl Iterator<Item = PathEl>,
    offset: f64,
    dashes: &[f64],
) {
    let room = MOST_DASH_ELEMENTS - dashed.elements().len();
    let offset = offset.rem_euclid(dashes.iter().sum());
    dashed.extend(kurbo::dash(path, offset, dashes).take(room));
}

fn is_within(element: PathEl, view: Rect) -> bool {
    match element {
        PathEl::MoveTo(to) | PathEl::LineTo(to) => view.contains(to),
        PathEl::QuadTo(a, to) => [a, to].iter().all(|&point| view.contains(point)),
        PathEl::CurveTo(a, b, to) => [a, b, to].iter().all(|&point| view.contains(point)),
        PathEl::ClosePath => true,
    }
}

/// Halves `segment` until each part is out of `view` or within `nearby`, and says which.
fn split_by_sight(
    segment: PathSeg,
    view: Rect,
    nearby: Rect,
    depth: u32,
    visit: &mut impl FnMut(Option<PathSeg>, bool),
) {
    let hull = hull(&segment.to_cubic());
    if !hull.overlaps(view) || depth > 48 {
        visit(Some(segment), false);
    } else if nearby.contains_rect(hull) {
        visit(Some(segment), true);
    } else {
        split_by_sight(segment.subsegment(0.0..0.5), view, nearby, depth + 1, visit);
        split_by_sight(segment.subsegment(0.5..1.0), view, nearby, depth + 1, visit);
    }
}
