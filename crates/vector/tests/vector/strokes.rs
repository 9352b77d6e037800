use kurbo::{BezPath, Point};
use prebake_ops::{Cap, Join, PixelRect, Stroke};

use crate::{area, cropped, edges, largest_difference, levels, polyline, stroked};

fn wave(points: std::ops::Range<i32>) -> BezPath {
    polyline(points.map(f64::from).map(|x| Point::new(x * 2.0, 40.0 + 30.0 * (x / 3.0).sin())))
}

#[test]
fn what_is_out_of_view_makes_no_edges() {
    let view = PixelRect::new(9000, 0, 9200, 80);
    for join in [Join::Miter, Join::Round, Join::Bevel] {
        let pen = Stroke::new(1.5).join(join);
        let [whole, trimmed] = [wave(0..20_000), wave(4490..4610)];
        let [whole, trimmed] = [&whole, &trimmed].map(|path| stroked(path, pen));
        assert!(edges(&whole, view).len() <= edges(&trimmed, view).len() + 4);
        assert_eq!(levels(&whole, view), levels(&trimmed, view));
    }
}

#[test]
fn dashes_keep_their_phase_past_what_is_out_of_view() {
    let mut path = wave(0..300);
    path.curve_to((700.0, -300.0), (800.0, 400.0), (900.0, 40.0));
    path.extend(wave(450..600).iter().skip(1));
    let shape = stroked(&path, Stroke::new(2.0).dashes(&[7.0, 3.5, 1.0, 3.5], 2.0));
    let (whole, part) = (PixelRect::new(-9, -200, 1300, 300), PixelRect::new(1000, 0, 1100, 80));
    let expected = cropped(&levels(&shape, whole), whole, part);
    assert!(area(&expected) > 100.0);
    assert!(largest_difference(&levels(&shape, part), &expected) <= 2);
    assert!(edges(&shape, part).len() * 5 < edges(&shape, whole).len());
}

#[test]
fn a_dashed_line_from_far_away_costs_only_its_dashes_in_view() {
    let line = polyline([Point::new(-1e8, 5.0), Point::new(1e8, 5.0)]);
    let (shape, view) =
        (stroked(&line, Stroke::new(2.0).dashes(&[2.0, 2.0], 0.0)), PixelRect::new(0, 4, 8, 5));
    assert_eq!(levels(&shape, view), [255, 255, 0, 0, 255, 255, 0, 0]);
    assert!(edges(&shape, view).len() < 20);
}

#[test]
fn edges_are_linear_in_the_segments_however_often_they_cross() {
    let mut random = fastrand::Rng::with_seed(4);
    let scribble =
        polyline((0..10_000).map(|_| (random.f64() * 500.0, random.f64() * 500.0).into()));
    let count = edges(&stroked(&scribble, Stroke::new(1.0)), PixelRect::sized(500, 500)).len();
    assert!((20_000..=60_000).contains(&count), "{count}");
}

#[test]
fn caps_and_joins_have_their_areas() {
    use std::f64::consts::PI;
    let corner = polyline([(10.3, 10.6), (50.3, 10.6), (50.3, 50.6)].map(Point::from));
    // Two arms of 40 by 8, which share a square of 4 by 4 and leave one open.
    let arms = 2.0 * 40.0 * 8.0 - 16.0;
    for (cap, caps) in [(Cap::Butt, 0.0), (Cap::Square, 64.0), (Cap::Round, 16.0 * PI)] {
        for (join, tip) in [(Join::Miter, 16.0), (Join::Bevel, 8.0), (Join::Round, 4.0 * PI)] {
            let shape = stroked(&corner, Stroke::new(8.0).cap(cap).join(join));
            let area = area(&levels(&shape, PixelRect::sized(64, 64)));
            assert!((area - (arms + caps + tip)).abs() < 0.5, "{cap:?}, {join:?}: {area}");
        }
    }
}
