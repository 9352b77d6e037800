//! Vector art that is new in every frame, so that no cache can help: charts, maps, graphs, gradients
//! and outlined text.

use std::f32::consts::TAU;
use std::ops::Range;

use libm::{cosf, sinf};
use prebake_core::{Color, DrawList, Gradient, Join, Paint, Path, Stroke, TextStyle, Transform};

use crate::{Art, HEIGHT, Random, WIDTH, time};

const SIZE: [f32; 2] = [WIDTH as f32, HEIGHT as f32];
const BLUE: Color = Color::hex(0x2060c0);

/// One frame's marks, from back to front, over white.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// From the marks' coordinates to the target's.
    pub view: Transform,
    /// The marks.
    pub marks: Vec<Mark>,
}

/// One draw.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A path, its fill and its stroke.
    Path(Path, Option<Color>, Option<(Color, Stroke<'static>)>),
    /// An outlined dot: its centre and its radius.
    Dot([f32; 2], f32),
    /// A text, its place, its size, and the width of its outline if it has one.
    Label(String, [f32; 2], f32, Option<f32>),
    /// A gradient over the whole target.
    Backdrop(Gradient),
}

impl Drawing {
    /// Some marks, as they are.
    pub fn of(marks: impl IntoIterator<Item = Mark>) -> Self {
        Self { view: Transform::IDENTITY, marks: marks.into_iter().collect() }
    }

    /// A line through so many noisy points.
    pub fn line_chart(frame: u32, points: u32) -> Self {
        Self::of([Mark::Path(samples(frame, points), None, Some((BLUE, Stroke::new(1.5))))])
    }

    /// The area under them.
    pub fn area_chart(frame: u32, points: u32) -> Self {
        let mut path = samples(frame, points);
        path.line_to((SIZE[0], SIZE[1] - 20.0)).line_to((0.0, SIZE[1] - 20.0)).close();
        Self::of([Mark::Path(path, Some(BLUE.with_alpha(0.6)), None)])
    }

    /// The points of a series that a moving window shows, if it is `trimmed`; or else all 20,000 of them,
    /// which is twenty times as many.
    pub fn series(frame: u32, trimmed: bool) -> Self {
        const POINTS: u32 = 20_000;
        const STEP: f32 = SIZE[0] * 20.0 / POINTS as f32;
        let left = 9_000.0 + time(frame) * 7.3;
        let first = (left / STEP) as u32;
        let indices: Range<u32> =
            if trimmed { first - 8..first + POINTS / 20 + 8 } else { 0..POINTS };
        let point = |index: u32| {
            let noise = Random::new("series", index).between(-60.0, 60.0);
            (index as f32 * STEP, SIZE[1] / 2.0 + 300.0 * sinf(index as f32 / 90.0) + noise)
        };
        let mark = Mark::Path(polyline(indices.map(point)), None, Some((BLUE, Stroke::new(1.5))));
        Self { view: Transform::translate(-left, 0.0), marks: vec![mark] }
    }

    /// So many numbers that change in every frame, 14 px high.
    pub fn counters(frame: u32, count: u32, outline: Option<f32>) -> Self {
        let mut random = Random::new("counters", frame);
        Self::of((0..count).map(|index| {
            let at = [40.0 + (index % 10) as f32 * 185.0, 30.0 + (index / 10 % 50) as f32 * 20.0];
            Mark::Label(format!("Score {}", random.below(1_000_000)), at, 14.0, outline)
        }))
    }

    /// A gradient that moves over the whole target.
    pub fn gradient(frame: u32, is_radial: bool) -> Self {
        let ([x, y], angle) = (SIZE.map(|side| side / 2.0), time(frame) / 40.0);
        let (across, down) = (cosf(angle) * 900.0, sinf(angle) * 500.0);
        let gradient = match is_radial {
            true => Gradient::radial((x + across / 3.0, y + down / 3.0), 0.0, 1100.0),
            false => Gradient::linear((x - across, y - down), (x + across, y + down)),
        };
        let stops = [(0.0, 0x102060), (0.4, 0xe05080), (0.7, 0xffc040), (1.0, 0x30a090)];
        Self::of([Mark::Backdrop(
            stops.iter().fold(gradient, |it, &(at, rgb)| it.stop(at, Color::hex(rgb))),
        )])
    }

    /// So many curved shapes under a zoom. Some are filled, some stroked, and some both.
    pub fn curves(frame: u32, count: u32) -> Self {
        let blob = |index: u32| {
            let mut random = Random::new("curves", index);
            let ([x, y], radius) =
                (SIZE.map(|side| random.between(0.0, side)), random.between(20.0, 90.0));
            let mut around = |step: u32| {
                let (angle, reach) = (step as f32 * TAU / 18.0, radius * random.between(0.6, 1.3));
                (x + cosf(angle) * reach, y + sinf(angle) * reach)
            };
            let (mut path, start) = (Path::new(), around(0));
            path.move_to(start);
            for step in (1..18).step_by(3) {
                path.cubic_to(
                    around(step),
                    around(step + 1),
                    if step == 16 { start } else { around(step + 2) },
                );
            }
            path.close();
            let color = Color::hex(random.below(1 << 24)).with_alpha(random.pick(&[1.0, 0.6]));
            let pen = (Color::BLACK, Stroke::new(2.0).join(Join::Round));
            Mark::Path(
                path,
                (!index.is_multiple_of(3)).then_some(color),
                (index % 3 != 1).then_some(pen),
            )
        };
        Self { view: zoom(frame), marks: (0..count).map(blob).collect() }
    }

    /// 1,300 regions of 32 corners that share their borders, under a zoom.
    pub fn map(frame: u32) -> Self {
        const GRID: [u32; 2] = [50, 26];
        const CORNERS_OF_A_SIDE: u32 = 8;
        let corner = |[x, y]: [u32; 2]| {
            let mut random = Random::new("map", x << 16 | y);
            let [x, y] = [0, 1].map(|axis| {
                [x, y][axis] as f32 * SIZE[axis] / (GRID[axis] * CORNERS_OF_A_SIDE) as f32
            });
            let mut wander = |along: f32| 9.0 * sinf(along / 23.0) + random.between(-1.5, 1.5);
            (x + wander(y), y + wander(x))
        };
        let region = |index: u32| {
            let [x0, y0] = [index % GRID[0], index / GRID[0]].map(|cell| cell * CORNERS_OF_A_SIDE);
            let (x1, y1) = (x0 + CORNERS_OF_A_SIDE, y0 + CORNERS_OF_A_SIDE);
            let border = (0..4).flat_map(|side| {
                (0..CORNERS_OF_A_SIDE).map(move |at| {
                    [[x0 + at, y0], [x1, y0 + at], [x1 - at, y1], [x0, y1 - at]][side]
                })
            });
            let mut path = Path::new();
            path.polygon(border.map(corner));
            let fill = Color::hex(Random::new("regions", index).below(1 << 24) | 0x80_80_80);
            Mark::Path(path, Some(fill), Some((Color::hex(0x404040), Stroke::new(0.8))))
        };
        Self { view: zoom(frame), marks: (0..GRID[0] * GRID[1]).map(region).collect() }
    }

    /// 1,000 drifting nodes and 3,000 links, which join neighbours unless they are `long`.
    pub fn graph(frame: u32, long: bool) -> Self {
        const NODES: u32 = 1_000;
        const COLUMNS: u32 = 40;
        let node = |index: u32| {
            let (mut random, cell) =
                (Random::new("nodes", index), [index % COLUMNS, index / COLUMNS]);
            let angle = time(frame) * random.between(0.02, 0.06) + random.between(0.0, TAU);
            [
                24.0 + cell[0] as f32 * 48.0 + cosf(angle) * 16.0,
                20.0 + cell[1] as f32 * 41.0 + sinf(angle) * 16.0,
            ]
        };
        let nodes: Vec<_> = (0..NODES).map(node).collect();
        let links = (0..3 * NODES).map(|index| {
            let (from, mut random) = (index / 3, Random::new("links", index));
            let beside = if from % COLUMNS == COLUMNS - 1 { from - 1 } else { from + 1 };
            let below = |it: u32| if it + COLUMNS < NODES { it + COLUMNS } else { it - COLUMNS };
            let near = [beside, below(from), below(beside)][index as usize % 3];
            let to = if long { (from + 1 + random.below(NODES - 1)) % NODES } else { near };
            let path =
                polyline([from, to].map(|it| (nodes[it as usize][0], nodes[it as usize][1])));
            Mark::Path(path, None, Some((Color::hex(0x607080).with_alpha(0.6), Stroke::new(1.0))))
        });
        let dots =
            nodes.iter().zip(0..).map(|(&at, index)| Mark::Dot(at, 4.0 + (index % 5) as f32));
        Self::of(links.chain(dots))
    }

    pub(crate) fn record(&self, art: &Art, list: &mut DrawList) {
        let whole = [0.0, 0.0, SIZE[0], SIZE[1]];
        if !matches!(self.marks[..], [Mark::Backdrop(_), ..]) {
            list.rect(whole, Color::WHITE);
        }
        for mark in &self.marks {
            let shape = match mark {
                Mark::Path(path, fill, stroke) => {
                    let shape = list.path(path, fill.map_or(Paint::NONE, Paint::from));
                    match *stroke {
                        Some((color, pen)) => shape.stroke(color, pen),
                        None => shape,
                    }
                }
                &Mark::Dot([x, y], radius) => {
                    list.circle((x, y), radius, BLUE).stroke(Color::BLACK, 1.5)
                }
                Mark::Label(text, [x, y], size, outline) => {
                    let label = list.text(
                        text,
                        (*x, *y),
                        &TextStyle::new(&art.font, *size).color(Color::hex(0xffc040)),
                    );
                    match *outline {
                        Some(width) => label.outline(Color::BLACK, width),
                        None => label,
                    }
                }
                Mark::Backdrop(gradient) => list.rect(whole, gradient),
            };
            shape.transform(self.view);
        }
    }
}

/// A line through some points.
pub fn polyline(points: impl IntoIterator<Item = (f32, f32)>) -> Path {
    let mut path = Path::new();
    points.into_iter().for_each(|point| _ = path.line_to(point));
    path
}

fn samples(frame: u32, points: u32) -> Path {
    let mut random = Random::new("samples", frame);
    polyline((0..points).map(|index| {
        let x = SIZE[0] * index as f32 / (points - 1) as f32;
        (
            x,
            SIZE[1] / 2.0
                + 250.0 * sinf(x / 200.0 + time(frame) / 20.0)
                + random.between(-80.0, 80.0),
        )
    }))
}

/// In and out about the middle, never twice the same.
fn zoom(frame: u32) -> Transform {
    let (scale, [x, y]) = (1.25 - 0.25 * cosf(time(frame) / 15.0), SIZE.map(|side| side / 2.0));
    Transform::translate(x, y) * Transform::scale(scale, scale) * Transform::translate(-x, -y)
}
