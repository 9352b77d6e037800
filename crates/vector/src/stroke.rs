//! The outline of a stroke. kurbo makes it; this guards the cases that it leaves to callers:
//! a curve tighter than the pen, a corner between short segments, and dashes without end.

use kurbo::{
    BezPath, CubicBez, ParamCurve, ParamCurveArclen, ParamCurveDeriv, PathEl, PathSeg, Rect,
    StrokeCtx, Vec2,
};

use prebake_ops::{Cap, Join, Stroke};

/// A tight curve becomes this many lines, or more.
const CHORDS: u32 = 48;
/// A stroke with more dashes near the target than this, at two elements each, is drawn solid.
const MOST_DASH_ELEMENTS: usize = 1 << 17;

/// A stroke, in the units of the path that it follows.
#[derive(Clone, Copy, Debug)]
pub struct Pen<'a> {
    /// In place of the style's own.
    pub width: f64,
    /// The caps, joins and dashes.
    pub style: Stroke<'a>,
    /// What the style's dashes and their offset are multiplied by.
    pub dash_scale: f64,
}

/// Makes the outlines of strokes, in buffers that it reuses.
#[derive(Debug, Default)]
pub struct Stroker {
    dashes: Vec<f64>,
    piece: BezPath,
    dashed: BezPath,
    safe: BezPath,
    context: StrokeCtx,
    filled: BezPath,
}

impl Stroker {
    /// The nonzero fill that `pen` makes of `path`, which is right at least within `view`.
    pub fn outline(
        &mut self,
        path: &BezPath,
        pen: &Pen<'_>,
        view: Rect,
        tolerance: f64,
    ) -> &BezPath {
        let path = match pen.style.dashes {
            [] => path,
            _ => {
                self.dash(path, pen.style, pen.dash_scale, view, tolerance);
                if self.dashed.elements().len() < MOST_DASH_ELEMENTS { &self.dashed } else { path }
            }
        };
        self.filled.truncate(0);
        // A closed line and a round cap cover the fans by themselves.
        let has_flat_ends =
            pen.style.cap != Cap::Round && path.elements().last() != Some(&PathEl::ClosePath);
        straighten_tight_curves(
            path,
            pen.width / 2.0,
            &mut self.safe,
            has_flat_ends.then_some(&mut self.filled),
        );
        let join = match pen.style.join {
            Join::Miter => kurbo::Join::Miter,
            Join::Round => kurbo::Join::Round,
            Join::Bevel => kurbo::Join::Bevel,
        };
        let cap = match pen.style.cap {
            Cap::Butt => kurbo::Cap::Butt,
            Cap::Round => kurbo::Cap::Round,
            Cap::Square => kurbo::Cap::Square,
        };
        let style = kurbo::Stroke::new(pen.width)
            .with_join(join)
            .with_caps(cap)
            .with_miter_limit(pen.style.miter_limit.into());
        kurbo::stroke_with(
            self.safe.iter(),
            &style,
            &Default::default(),
            tolerance,
            &mut self.context,
        );
        self.filled.extend(self.context.output().iter());
        mend_inner_corners(&self.safe, &style, tolerance, &mut self.filled);
        &self.filled
    }

    fn dash(&mut self, path: &BezPath, stroke: Stroke<'_>, scale: f64, view: Rect, tolerance: f64) {
        self.dashed.truncate(0);
        self.dashes.clear();
        // A dash of no length still has caps, and needs a direction for them.
        self.dashes.extend(
            stroke.dashes.iter().map(|&length| (f64::from(length) * scale).max(tolerance / 100.0)),
        );
        let offset = f64::from(stroke.dash_offset) * scale;
        let nearby = view.inflate(view.width() + view.height(), view.width() + view.height());
        if nearby.contains_rect(path.control_box()) {
            add_dashes(&mut self.dashed, path, offset, &self.dashes);
            return;
        }
        // Only the pieces near the view are dashed, each from its own distance along the path.
        for subpath in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
            let (mut travelled, mut start) = (offset, offset);
            let mut visit = |segment: Option<PathSeg>, seen: bool| {
                if let Some(segment) = segment.filter(|_| seen) {
                    if self.piece.elements().is_empty() {
                        self.piece.move_to(segment.start());
                        start = travelled;
                    }
                    self.piece.push(segment.as_path_el());
                } else if !self.piece.elements().is_empty() {
                    if segment.is_none()
                        && start == offset
                        && subpath.last() == Some(&PathEl::ClosePath)
                    {
                        self.piece.close_path();
                    }
                    add_dashes(&mut self.dashed, &self.piece, start, &self.dashes);
                    self.piece.truncate(0);
                }
                travelled += segment.map_or(0.0, |segment| segment.arclen(tolerance));
            };
            for segment in kurbo::segments(subpath.iter().copied()) {
                split_by_sight(segment, view, nearby, 0, &mut visit);
            }
            visit(None, false);
        }
    }
}

fn add_dashes(dashed: &mut BezPath, path: &BezPath, offset: f64, dashes: &[f64]) {
    let room = MOST_DASH_ELEMENTS - dashed.elements().len();
    let offset = offset.rem_euclid(dashes.iter().sum());
    dashed.extend(kurbo::dash(path.iter(), offset, dashes).take(room));
}

/// Halves `segment` until each part is out of `view` or within `nearby`, and says which.
fn split_by_sight(
    segment: PathSeg,
    view: Rect,
    nearby: Rect,
    depth: u32,
    visit: &mut impl FnMut(Option<PathSeg>, bool),
) {
    let CubicBez { p0, p1, p2, p3 } = segment.to_cubic();
    let hull = Rect::from_points(p0, p3).union_pt(p1).union_pt(p2);
    if !hull.overlaps(view) || depth > 48 {
        visit(Some(segment), false);
    } else if nearby.contains_rect(hull) {
        visit(Some(segment), true);
    } else {
        split_by_sight(segment.subsegment(0.0..0.5), view, nearby, depth + 1, visit);
        split_by_sight(segment.subsegment(0.5..1.0), view, nearby, depth + 1, visit);
    }
}

/// Inside any corner but a mitred one, kurbo cuts straight across, which takes a triangle out of the
/// winding. Long segments cover that twice over, but short ones leave a hole. This puts it back.
fn mend_inner_corners(path: &BezPath, style: &kurbo::Stroke, tolerance: f64, filled: &mut BezPath) {
    let mut mend = |at: kurbo::Point, before: Vec2, after: Vec2| {
        let (cross, dot) = (before.cross(after), before.dot(after));
        let smooth = dot > 0.0 && cross.abs() < 2.0 * tolerance / style.width;
        let mitred = style.join == kurbo::Join::Miter
            && 2.0 < (1.0 + dot) * style.miter_limit * style.miter_limit;
        if !smooth && !mitred {
            add_wedge(at, before, after, style.width / 2.0, filled);
        }
    };
    for subpath in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        let (mut first, mut last) = (None, None);
        for segment in kurbo::segments(subpath.iter().copied()) {
            let Some((start, end)) = heading(segment).zip(heading(segment.reverse())) else {
                continue;
            };
            match last.replace(-end) {
                Some(before) => mend(segment.start(), before, start),
                None => first = Some((segment.start(), start)),
            }
        }
        if let (Some((at, after)), Some(before), Some(PathEl::ClosePath)) =
            (first, last, subpath.last())
        {
            mend(at, before, after);
        }
    }
}

/// The direction in which `segment` sets out, unless it goes nowhere.
fn heading(segment: PathSeg) -> Option<Vec2> {
    let points = match segment {
        PathSeg::Line(line) => [line.p1; 3],
        PathSeg::Quad(quad) => [quad.p1, quad.p2, quad.p2],
        PathSeg::Cubic(cubic) => [cubic.p1, cubic.p2, cubic.p3],
    };
    let mut steps = points.into_iter().map(|point| point - segment.start());
    steps.find(|step| step.hypot2() > 0.0).map(|step| step / step.length())
}

/// Copies `path`, with lines in place of each curve that turns within the pen's `radius`. The inner
/// side of such a curve's stroke folds over and cancels itself, where that of lines never does.
/// Past the centre of the turn, the lines' strokes spread into a fan with gaps, which `fans` fills.
fn straighten_tight_curves(
    path: &BezPath,
    radius: f64,
    safe: &mut BezPath,
    mut fans: Option<&mut BezPath>,
) {
    safe.truncate(0);
    let mut at = kurbo::Point::ZERO;
    for element in path.iter() {
        let curve = match element {
            PathEl::QuadTo(control, to) => Some(kurbo::QuadBez::new(at, control, to).raise()),
            PathEl::CurveTo(first, second, to) => Some(CubicBez::new(at, first, second, to)),
            _ => None,
        };
        match curve.filter(|curve| turns_within(curve, radius)) {
            // Short chords at the ends keep the directions that caps and joins depend on.
            Some(curve) => {
                let eased = |step: u32| {
                    let t = f64::from(step) / f64::from(CHORDS);
                    t * t * (3.0 - 2.0 * t)
                };
                let first = safe.elements().len() - 1;
                (0..CHORDS).for_each(|step| add_chords(&curve, eased(step), eased(step + 1), safe));
                if let Some(fans) = fans.as_deref_mut() {
                    add_fan(&safe.elements()[first..], radius, fans);
                }
            }
            None => safe.push(element),
        }
        at = element.end_point().unwrap_or(at);
    }
}

/// Fills the wedge inside each corner of `chords`; twice, as kurbo may have wound it backwards once.
fn add_fan(chords: &[PathEl], radius: f64, fans: &mut BezPath) {
    for corner in chords.windows(3) {
        let [Some(from), Some(at), Some(to)] = [0, 1, 2].map(|index| corner[index].end_point())
        else {
            continue;
        };
        if from != at && at != to {
            (0..2).for_each(|_| {
                add_wedge(at, (at - from).normalize(), (to - at).normalize(), radius, fans)
            });
        }
    }
}

/// The triangle inside a corner between two unit directions, wound as a stroke is.
fn add_wedge(at: kurbo::Point, before: Vec2, after: Vec2, radius: f64, filled: &mut BezPath) {
    let sides = if before.cross(after) > 0.0 { [before, after] } else { [-after, -before] };
    filled.move_to(at);
    sides.iter().for_each(|side| filled.line_to(at + side.turn_90() * radius));
    filled.close_path();
}

/// Adds a chord, or several where the curve turns sharply: chords meet with the pen's own join, so
/// a hairpin taken in one step would be bevelled or spiked, where it should be round.
fn add_chords(curve: &CubicBez, from: f64, to: f64, safe: &mut BezPath) {
    let [before, after] = [from, to].map(|t| curve.deriv().eval(t).to_vec2());
    if before.cross(after).abs() > before.dot(after) * 0.2 && to - from > 1e-4 {
        add_chords(curve, from, from.midpoint(to), safe);
        add_chords(curve, from.midpoint(to), to, safe);
    } else {
        safe.line_to(if to == 1.0 { curve.p3 } else { curve.eval(to) });
    }
}

fn turns_within(curve: &CubicBez, radius: f64) -> bool {
    const SAMPLES: u32 = 12;
    let velocity = curve.deriv();
    let acceleration = velocity.deriv();
    let mut before = velocity.start().to_vec2();
    (0..=SAMPLES).any(|sample| {
        let t = f64::from(sample) / f64::from(SAMPLES);
        let (velocity, acceleration) = (velocity.eval(t).to_vec2(), acceleration.eval(t).to_vec2());
        // A sharp turn between two samples hides a tighter bend than either shows.
        let before = std::mem::replace(&mut before, velocity);
        let swerves = before.cross(velocity).abs() > before.dot(velocity);
        swerves || velocity.cross(acceleration).abs() * radius > velocity.length().powi(3) * 0.9
    })
}
