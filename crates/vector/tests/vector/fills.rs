use kurbo::{BezPath, Circle, ParamCurveNearest, Point, Shape};
use prebake_ops::seam::Edge;
use prebake_ops::{FillRule, PixelRect};
use prebake_raster::Isa;

use crate::{area, cropped, edges, filled, levels, levels_on, polyline};

const VIEW: PixelRect = PixelRect::new(-2, 3, 10, 15);
const RULES: [FillRule; 2] = [FillRule::NonZero, FillRule::EvenOdd];

/// The mean winding number of each pixel, which is exact along each of 256 lines a row.
fn mean_windings(corners: &[Point]) -> Vec<f64> {
    let mut means = vec![0.0; VIEW.area() as usize];
    for line in 0..VIEW.height() * 256 {
        let y = f64::from(VIEW.y0) + (f64::from(line) + 0.5) / 256.0;
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        for (a, b) in sides.filter(|(a, b)| (a.y <= y) != (b.y <= y)) {
            let crossing = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
            for x in 0..VIEW.width() {
                let to_its_right = (f64::from(VIEW.x0 + x as i32 + 1) - crossing).clamp(0.0, 1.0);
                means[(line / 256 * VIEW.width() + x) as usize] +=
                    to_its_right.copysign(b.y - a.y) / 256.0;
            }
        }
    }
    means
}

fn blob(random: &mut fastrand::Rng, side: f64) -> BezPath {
    let mut point = || Point::new(random.f64() * side, random.f64() * side);
    let mut path = polyline([point(), point()]);
    path.curve_to(point(), point(), point());
    path.quad_to(point(), point());
    path
}

#[test]
fn a_polygon_covers_a_pixel_by_its_mean_winding() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..1500 {
        // Corners on a coarse grid make level, upright and coincident edges.
        let (grid, rule) = ([1.0, 2.0, 256.0][case % 3], RULES[case % 2]);
        let count = if case % 49 == 0 { 150 } else { random.usize(3..12) };
        let mut coordinate = |from: f64| from + (random.f64() * 18.0 * grid).round() / grid;
        let corners: Vec<_> =
            (0..count).map(|_| Point::new(coordinate(-5.0), coordinate(0.0))).collect();
        let got = levels(&filled(&polyline(corners.clone()), rule), VIEW);
        for (got, mean) in got.into_iter().zip(mean_windings(&corners)) {
            let expected = match rule {
                FillRule::NonZero => mean.abs().min(1.0),
                FillRule::EvenOdd => ((mean + 1.0).rem_euclid(2.0) - 1.0).abs(),
            };
            assert!((f64::from(got) - expected * 255.0).abs() <= 1.0, "{corners:?}");
        }
    }
}

#[test]
fn the_bytes_are_the_same_on_any_instruction_set_and_in_any_view() {
    let (mut random, whole) = (fastrand::Rng::with_seed(2), PixelRect::sized(300, 300));
    for case in 0..200 {
        let path = blob(&mut random, 300.0);
        let shape = filled(&path, RULES[case % 2]);
        let expected = levels(&shape, whole);
        let (x, y) = (random.i32(0..250), random.i32(0..250));
        let part = PixelRect::new(x, y, x + random.i32(1..50), y + random.i32(1..50));
        for (name, isa) in Isa::all() {
            let got = levels_on(isa, &shape, part);
            assert!(got == cropped(&expected, whole, part), "{name} in case {case}");
        }
    }
}

#[test]
fn chords_keep_within_a_twentieth_of_a_pixel_at_any_size() {
    let mut random = fastrand::Rng::with_seed(3);
    for side in [3, 30, 300, 3000].repeat(25) {
        let mut path = blob(&mut random, side.into());
        path.close_path();
        for Edge { from, to } in edges(&filled(&path, RULES[0]), PixelRect::new(-9, -9, 4000, 4000))
        {
            let [from, to] = [from, to].map(|[x, y]| {
                Point::new(f64::from(x), f64::from(y)).to_vec2() / f64::from(Edge::SUBPIXELS)
            });
            for point in [from, from.lerp(to, 0.5)].map(|it| it.to_point()) {
                let squares = path.segments().map(|it| it.nearest(point, 1e-6).distance_sq);
                let distance = squares.fold(f64::INFINITY, f64::min).sqrt();
                assert!(distance <= 0.05, "{distance} px from {}", path.to_svg());
            }
        }
    }
}

#[test]
fn a_circle_has_its_area() {
    let circle = Circle::new((4.2, 9.1), 5.0).to_path(1e-4);
    let area = area(&levels(&filled(&circle, RULES[0]), VIEW));
    assert!((area - 25.0 * std::f64::consts::PI).abs() < 0.4, "{area}");
}

#[test]
fn the_edge_of_a_huge_circle_is_where_it_should_be() {
    let circle = Circle::new((4.75 - 1e9, 9.0), 1e9).to_path(1e-2);
    let shape = filled(&circle, RULES[0]);
    assert_eq!(levels(&shape, VIEW)[..12], [255, 255, 255, 255, 255, 255, 191, 0, 0, 0, 0, 0]);
    assert!(edges(&shape, VIEW).len() < 100);
}
