//! Coverage against counting points inside the path.

use kurbo::{BezPath, Circle, PathEl, Point, Rect, Shape};
use prebake_ops::PixelRect;
use prebake_vector::{Coverage, Strip};

const REGION: PixelRect = PixelRect::new(-2, 3, 10, 15);

fn rasterize(path: &BezPath, even_odd: bool) -> Vec<u8> {
    let mut levels = vec![0; REGION.area() as usize];
    Coverage::default().fill(path, even_odd, REGION, |y, strip| {
        let at = |x: i32| ((y - REGION.y0) * REGION.width() as i32 + x - REGION.x0) as usize;
        match strip {
            Strip::Partial { x, levels: strip } => {
                levels[at(x)..][..strip.len()].copy_from_slice(strip)
            }
            Strip::Full { x, len } => levels[at(x)..][..len].fill(255),
        }
    });
    levels
}

/// Exact along each of 256 lines a row.
fn measure(corners: &[Point], even_odd: bool) -> Vec<f64> {
    let mut levels = vec![0.0; REGION.area() as usize];
    for line in 0..REGION.height() * 256 {
        let y = f64::from(REGION.y0) + (f64::from(line) + 0.5) / 256.0;
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut crossings: Vec<_> = sides
            .filter(|(a, b)| (a.y <= y) != (b.y <= y))
            .map(|(a, b)| {
                (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), if a.y < b.y { 1 } else { -1 })
            })
            .collect();
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut winding = 0;
        for pair in crossings.windows(2) {
            winding += pair[0].1;
            if if even_odd { winding % 2 != 0 } else { winding != 0 } {
                for x in 0..REGION.width() {
                    let left = f64::from(REGION.x0 + x as i32);
                    let overlap = (pair[1].0.min(left + 1.0) - pair[0].0.max(left)).max(0.0);
                    levels[(line / 256 * REGION.width() + x) as usize] += overlap * 255.0 / 256.0;
                }
            }
        }
    }
    levels
}

fn polygon(corners: &[Point]) -> BezPath {
    let lines = corners[1..].iter().map(|&corner| PathEl::LineTo(corner));
    std::iter::once(PathEl::MoveTo(corners[0])).chain(lines).collect()
}

#[test]
fn polygons_that_cross_themselves_and_the_region_are_exact() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..1500 {
        // Corners on a coarse grid make level, upright and coincident edges.
        let grid = [1.0, 2.0, 1000.0][case % 3];
        let count = if case % 50 == 0 { 150 } else { random.usize(3..12) };
        let mut coordinate = |from: f64| from + (random.f64() * 18.0 * grid).round() / grid;
        let corners: Vec<_> =
            (0..count).map(|_| Point::new(coordinate(-5.0), coordinate(0.0))).collect();
        let even_odd = case % 2 == 0;
        let (got, expected) =
            (rasterize(&polygon(&corners), even_odd), measure(&corners, even_odd));
        let error =
            got.iter().zip(expected).map(|(&a, b)| (f64::from(a) - b).abs()).fold(0.0, f64::max);
        assert!(error <= if count > 48 { 16.0 } else { 3.0 }, "{error} in {corners:?}");
    }
}

#[test]
fn a_shape_given_twice_covers_what_it_covers_once() {
    let once = Rect::new(0.5, 4.5, 6.5, 9.25).to_path(0.1);
    let twice = once.iter().chain(once.iter()).collect();
    assert_eq!(rasterize(&twice, false), rasterize(&once, false));
    assert!(rasterize(&twice, true).iter().all(|&level| level == 0));
}

#[test]
fn a_circle_has_its_area() {
    let levels = rasterize(&Circle::new((4.2, 9.1), 5.0).to_path(1e-4), false);
    let area = levels.iter().map(|&level| f64::from(level) / 255.0).sum::<f64>();
    assert!((area - 25.0 * std::f64::consts::PI).abs() < 0.4, "{area}");
}

#[test]
fn the_edge_of_a_huge_circle_is_where_it_should_be() {
    let levels = rasterize(&Circle::new((4.75 - 1e9, 9.0), 1e9).to_path(1e-2), false);
    assert_eq!(levels[..12], [255, 255, 255, 255, 255, 255, 191, 0, 0, 0, 0, 0]);
}
