//! The paths of simple shapes. Each is added to `path`, and strays by `tolerance` at most.

use kurbo::{Affine, BezPath, PathEl, Vec2};
use prebake_ops::stretches;

/// How far a curve may stray from the shape that it stands for, in pixels: half a level of coverage.
/// Chords stray by 2 more and edges are rounded by a half, of the 3 that a pixel beside the shape may be out.
const TOLERANCE: f64 = 0.002;

/// The tolerance for a shape that `transform` takes to pixels.
pub fn tolerance(transform: Affine) -> f64 {
    TOLERANCE / stretches(transform).0
}

/// An ellipse about the origin, clockwise from the x axis.
pub fn ellipse(path: &mut BezPath, [x, y]: [f64; 2], tolerance: f64) {
    let arc = kurbo::Arc::new((0.0, 0.0), (x, y), 0.0, std::f64::consts::TAU, 0.0);
    path.move_to((x, 0.0));
    path.extend(arc.append_iter(tolerance));
    // Exactly back, or the close would add a sliver of line with corners of its own.
    if let Some(PathEl::CurveTo(.., end)) = path.elements_mut().last_mut() {
        *end = (x, 0.0).into();
    }
    path.close_path();
}

/// A circle about the origin in four curves, which is within the tolerance up to a radius of 7 pixels.
/// Unlike [`ellipse`], it links no trigonometry.
pub fn small_circle(path: &mut BezPath, radius: f64) {
    // 4/3 × tan(π/8), the arm that puts the middle of each curve on the circle.
    let arm = radius * 4.0 / 3.0 * (std::f64::consts::SQRT_2 - 1.0);
    let mut out = Vec2::new(1.0, 0.0);
    path.move_to((radius, 0.0));
    for _ in 0..4 {
        let along = out.turn_90();
        let points = [out * radius + along * arm, along * radius + out * arm, along * radius];
        path.curve_to(points[0].to_point(), points[1].to_point(), points[2].to_point());
        out = along;
    }
    path.close_path();
}

/// A rectangle from the origin. It goes clockwise from the top edge as Canvas's `roundRect` does,
/// which dashes can tell.
pub fn rounded_rect(path: &mut BezPath, width: f64, height: f64, radius: f64, tolerance: f64) {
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
