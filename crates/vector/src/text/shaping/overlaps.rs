//! The outline of a glyph whose contours overlap, as those of variable fonts do. A stroke would show
//! them inside the letter, and signed area would count a shared edge twice.
//!
//! Segments are cut where they meet, the pieces that part inside from outside are kept, and those are
//! chained again. A general sweep would do this too, but `linesweeper` can panic, and fonts come from users.

use kurbo::{
    BezPath, Line, ParamCurve, ParamCurveExtrema, ParamCurveNearest, PathEl, PathSeg, Point, Rect,
    Shape,
};

use crate::flatten::chords::hull;

/// Points this close are one, in ems: a twentieth of a unit in a font of 2048.
const NEAR: f64 = 2.5e-5;
/// The ends of two pieces may be this far apart, after pieces too short to judge have gone.
const WIDEST_GAP: f64 = 40.0 * NEAR;
/// The work is quadratic, so a glyph with more segments or cuts is left as it is.
const MOST_SEGMENTS: usize = 512;
/// Curves are halved to find where they cross, this many times for one glyph at most.
const MOST_HALVINGS: u32 = 20_000;

/// The same nonzero fill, bounded by contours that do not cross. `None` if `glyph` is that already, or
/// if its pieces do not chain.
pub fn removed(glyph: &BezPath) -> Option<BezPath> {
    let segments =
        glyph.segments().map(|segment| (segment, ParamCurveExtrema::bounding_box(&segment)));
    let segments: Vec<_> = segments.filter(|(_, bounds)| bounds.size().max_side() > NEAR).collect();
    if segments.len() > MOST_SEGMENTS {
        return None;
    }
    let cuts = cuts(&segments)?;
    let bounding = |piece: PathSeg| {
        let (at, ahead) = (piece.eval(0.5), piece.eval(0.51) - piece.eval(0.49));
        let across = ahead.normalize().turn_90() * NEAR;
        match [at + across, at - across].map(|point| is_inside(&segments, point)) {
            [true, false] => Some(piece),
            [false, true] => Some(piece.reverse()),
            _ => None,
        }
    };
    // With no cuts, one segment speaks for its contour.
    let ends = std::iter::once(None).chain(segments.iter().map(|(segment, _)| Some(segment.end())));
    let mut firsts = segments.iter().zip(ends).filter(|((it, _), end)| *end != Some(it.start()));
    if cuts.iter().all(Vec::is_empty) && firsts.all(|(&(first, _), _)| bounding(first).is_some()) {
        return None;
    }

    let mut pieces: Vec<PathSeg> = Vec::new();
    for (&(segment, _), mut cuts) in segments.iter().zip(cuts) {
        cuts.extend([0.0, 1.0]);
        cuts.sort_by(f64::total_cmp);
        let parts = cuts.windows(2).map(|pair| segment.subsegment(pair[0]..pair[1]));
        let parts = parts.filter(|part| part.start().distance(part.eval(0.5)) > 2.0 * NEAR);
        for piece in parts.filter_map(bounding) {
            let meet = |other: &PathSeg, t: f64| other.eval(t).distance(piece.eval(t)) < 4.0 * NEAR;
            if !pieces.iter().any(|other| [0.0, 0.5, 1.0].iter().all(|&t| meet(other, t))) {
                pieces.push(piece);
            }
        }
    }
    chained(pieces)
}

/// For each segment, the t of each place where another crosses it or ends on it.
fn cuts(segments: &[(PathSeg, Rect)]) -> Option<Vec<Vec<f64>>> {
    let (mut cuts, mut halvings) = (vec![Vec::new(); segments.len()], 0);
    let mut count = 0;
    let mut cut = |index: usize, t: f64| {
        let (segment, _) = segments[index];
        let is_end = |end: Point| end.distance(segment.eval(t)) < 2.0 * NEAR;
        if !is_end(segment.start()) && !is_end(segment.end()) {
            cuts[index].push(t);
            count += 1;
        }
    };
    for (index, &(segment, bounds)) in segments.iter().enumerate() {
        for (other_index, &(other, other_bounds)) in segments.iter().enumerate() {
            let end = other.start();
            if bounds.inflate(NEAR, NEAR).contains(end)
                && end != segment.start()
                && end != segment.end()
            {
                let nearest = segment.nearest(end, NEAR / 10.0);
                if nearest.distance_sq < NEAR * NEAR {
                    cut(index, nearest.t);
                }
            }
            if index < other_index && interlock(bounds, other_bounds) {
                crossings(
                    [(segment, 0.0, 1.0), (other, 0.0, 1.0)],
                    &mut halvings,
                    &mut |[t, other_t]| {
                        cut(index, t);
                        cut(other_index, other_t);
                    },
                )?;
            }
        }
    }
    (count <= MOST_SEGMENTS).then_some(cuts)
}

/// Whether two boxes do more than touch.
fn interlock(a: Rect, b: Rect) -> bool {
    a.x0 + NEAR < b.x1 && b.x0 + NEAR < a.x1 && a.y0 + NEAR < b.y1 && b.y0 + NEAR < a.y1
}

/// Gives `found` each segment's t where two parts cross. A part is a piece, with the t of its ends.
fn crossings(
    parts: [(PathSeg, f64, f64); 2],
    halvings: &mut u32,
    found: &mut dyn FnMut([f64; 2]),
) -> Option<()> {
    let cubics = parts.map(|(piece, ..)| piece.to_cubic());
    if !hull(&cubics[0]).overlaps(hull(&cubics[1])) {
        return Some(());
    }
    let [a, b] = cubics.map(|cubic| Line::new(cubic.p0, cubic.p3));
    let bulge = |index: usize| match (parts[index].0, cubics[index]) {
        (PathSeg::Line(_), _) => 0.0,
        (_, it) => it
            .p1
            .distance(it.p0.lerp(it.p3, 1.0 / 3.0))
            .max(it.p2.distance(it.p3.lerp(it.p0, 1.0 / 3.0))),
    };
    let curved = usize::from(bulge(1) > bulge(0));
    if bulge(curved) < NEAR / 4.0 {
        let (along_a, along_b, between) = (a.p1 - a.p0, b.p1 - b.p0, b.p0 - a.p0);
        let shares = [along_b, along_a].map(|along| between.cross(along) / along_a.cross(along_b));
        if shares.iter().all(|share| (-1e-6..=1.0 + 1e-6).contains(share)) {
            found(
                [0, 1].map(|i| parts[i].1 + (parts[i].2 - parts[i].1) * shares[i].clamp(0.0, 1.0)),
            );
        }
        return Some(());
    }
    *halvings += 1;
    let ((piece, from, to), mut parts) = (parts[curved], parts);
    let (first, second) = piece.subdivide();
    for half in [(first, from, from.midpoint(to)), (second, from.midpoint(to), to)] {
        parts[curved] = half;
        (*halvings < MOST_HALVINGS).then(|| crossings(parts, halvings, found))??;
    }
    Some(())
}

fn is_inside(segments: &[(PathSeg, Rect)], point: Point) -> bool {
    let level = segments.iter().filter(|(_, bounds)| (bounds.y0..=bounds.y1).contains(&point.y));
    let winding = level.map(|(it, _)| [PathEl::MoveTo(it.start()), it.as_path_el()].winding(point));
    winding.sum::<i32>() != 0
}

/// Closed contours of all the pieces, each followed by the one that starts nearest its end.
fn chained(mut pieces: Vec<PathSeg>) -> Option<BezPath> {
    let mut path = BezPath::new();
    while !pieces.is_empty() {
        let mut piece = pieces.remove(0);
        let start = piece.start();
        path.move_to(start);
        loop {
            let gap = |point: Point| point.distance(piece.end());
            let gaps = pieces.iter().map(|next| gap(next.start())).enumerate();
            let next = gaps.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|next| next.1 < WIDEST_GAP);
            if gap(start) < WIDEST_GAP && next.is_none_or(|next| gap(start) <= next.1) {
                // Exactly back, or the close would add a sliver of line with corners of its own.
                path.push(match piece.as_path_el() {
                    PathEl::QuadTo(a, _) => PathEl::QuadTo(a, start),
                    PathEl::CurveTo(a, b, _) => PathEl::CurveTo(a, b, start),
                    _ => PathEl::LineTo(start),
                });
                path.close_path();
                break;
            }
            path.push(piece.as_path_el());
            piece = pieces.remove(next?.0);
        }
    }
    Some(path)
}
