//! A stroke as Canvas defines it: all that a pen held across the line sweeps, with joins and caps.

use std::f64::consts::PI;

use kurbo::{Point, Vec2};
use prebake_core::{Cap, Join, Stroke};

use super::coverage::Polygon;
use super::outline::{Line, Station};

/// Polygons that all wind the same way, so that a nonzero fill is their union.
pub fn stroke(lines: &[Line], pen: &Stroke<'_>) -> Vec<Polygon> {
    let half = f64::from(pen.width) / 2.0;
    let mut pieces = Vec::new();
    for Line { stations, closed } in lines.iter().flat_map(|line| dashes(line, pen)) {
        let (first, last) = (stations[0], stations[stations.len() - 1]);
        for pair in stations.windows(2) {
            match pair[0].at.distance(pair[1].at) < 1e-6 {
                true => pieces.extend(join(pair[0], pair[1], pen)),
                false => pieces.extend(sweep(pair[0], pair[1], half)),
            }
        }
        if closed {
            pieces.extend(join(last, first, pen));
        } else {
            pieces.push(cap(first.at, -first.heading * half, pen.cap));
            pieces.push(cap(last.at, last.heading * half, pen.cap));
        }
    }
    for piece in &mut pieces {
        let edges = piece.iter().zip(piece.iter().cycle().skip(1));
        if edges.map(|(a, b)| a.to_vec2().cross(b.to_vec2())).sum::<f64>() < 0.0 {
            piece.reverse();
        }
    }
    pieces
}

/// What the pen sweeps between two stations. In a tight bend it pivots on a point of its own.
fn sweep(from: Station, to: Station, half: f64) -> Vec<Polygon> {
    let (a, b) = (from.heading.turn_90() * half, to.heading.turn_90() * half);
    let along = (to.at - from.at).cross(b) / a.cross(b);
    if along.abs() < 1.0 {
        let pivot = from.at + a * along;
        vec![vec![from.at + a, to.at + b, pivot], vec![from.at - a, to.at - b, pivot]]
    } else {
        vec![vec![from.at + a, to.at + b, to.at - b, from.at - a]]
    }
}

fn join(from: Station, to: Station, pen: &Stroke<'_>) -> Option<Polygon> {
    let turn = from.heading.cross(to.heading).atan2(from.heading.dot(to.heading));
    let outward = f64::from(pen.width) / 2.0 * -turn.signum();
    let (at, a, b) = (to.at, from.heading.turn_90() * outward, to.heading.turn_90() * outward);
    let mitre = 1.0 / (turn / 2.0).cos();
    (turn.abs() > 1e-9).then(|| match pen.join {
        Join::Round => fan(at, a, turn),
        Join::Miter if mitre <= pen.miter_limit.into() => {
            vec![at, at + a, at + (a + b) / 2.0 * mitre * mitre, at + b]
        }
        _ => vec![at, at + a, at + b],
    })
}

fn cap(at: Point, ahead: Vec2, cap: Cap) -> Polygon {
    let side = ahead.turn_90();
    match cap {
        Cap::Butt => Vec::new(),
        Cap::Round => fan(at, -side, PI),
        Cap::Square => vec![at + side, at + side + ahead, at - side + ahead, at - side],
    }
}

fn fan(center: Point, start: Vec2, turn: f64) -> Polygon {
    let steps = (turn.abs() / 0.05).ceil();
    let rim = (0..=steps as u32).map(|step| {
        center + Vec2::from_angle(start.atan2() + turn * f64::from(step) / steps) * start.hypot()
    });
    rim.chain([center]).collect()
}

fn dashes(line: &Line, pen: &Stroke<'_>) -> Vec<Line> {
    if pen.dashes.is_empty() {
        return vec![line.clone()];
    }
    let length = |index: usize| f64::from(pen.dashes[index % pen.dashes.len()]);
    let period: f64 = (0..pen.dashes.len()).map(length).sum();
    // `left` is the distance to the end of the dash or gap at `index`.
    let (mut index, mut left) = (0, length(0) - f64::from(pen.dash_offset).rem_euclid(period));
    while left < 0.0 {
        index += 1;
        left += length(index);
    }
    let (starts_on, first) = (index % 2 == 0, index);
    let mut parts = vec![(index, vec![line.stations[0]])];
    for pair in line.stations.windows(2) {
        let span = pair[0].at.distance(pair[1].at);
        while left < span {
            let (at, heading) = (pair[0].at, pair[0].heading);
            let heading = heading.lerp(pair[1].heading, left / span).normalize();
            let cut = Station { at: at.lerp(pair[1].at, left / span), heading };
            parts[index - first].1.push(cut);
            index += 1;
            parts.push((index, vec![cut]));
            left += length(index);
        }
        left -= span;
        parts[index - first].1.push(pair[1]);
    }
    // A dash that runs over the start of a closed line is one dash.
    if line.closed && starts_on && index % 2 == 0 {
        if index == first {
            return vec![line.clone()];
        }
        let head = std::mem::take(&mut parts[0].1);
        parts[index - first].1.extend(head);
    }
    let on = parts.into_iter().filter(|(index, stations)| index % 2 == 0 && !stations.is_empty());
    on.map(|(_, stations)| Line { stations, closed: false }).collect()
}
