//! Outlines.

use std::fmt;

use prebake_core::{Path, Point, Segment};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Number;
use super::forms::{Field, Readable, two_forms};

/// A path's steps. For people they are SVG path data.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct PathData(pub Vec<Step>);

two_forms!(PathData);
impl Field for PathData {}

/// A [`Segment`], with each point as x and y.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Step {
    Move([f32; 2]),
    Line([f32; 2]),
    Quad([[f32; 2]; 2]),
    Cubic([[f32; 2]; 3]),
    Close,
}

impl From<&[Segment]> for PathData {
    fn from(segments: &[Segment]) -> Self {
        let pair = |Point { x, y }| [x, y];
        let step = |segment: &Segment| match *segment {
            Segment::Move(to) => Step::Move(pair(to)),
            Segment::Line(to) => Step::Line(pair(to)),
            Segment::Quad(a, to) => Step::Quad([a, to].map(pair)),
            Segment::Cubic(a, b, to) => Step::Cubic([a, b, to].map(pair)),
            Segment::Close => Step::Close,
        };
        Self(segments.iter().map(step).collect())
    }
}

impl From<&PathData> for Path {
    fn from(data: &PathData) -> Self {
        let segment = |step: &Step| match *step {
            Step::Move(to) => Segment::Move(to.into()),
            Step::Line(to) => Segment::Line(to.into()),
            Step::Quad([a, to]) => Segment::Quad(a.into(), to.into()),
            Step::Cubic([a, b, to]) => Segment::Cubic(a.into(), b.into(), to.into()),
            Step::Close => Segment::Close,
        };
        data.0.iter().map(segment).collect()
    }
}

impl fmt::Display for PathData {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, step) in self.0.iter().enumerate() {
            let (verb, numbers) = match step {
                Step::Move(to) => ('M', &to[..]),
                Step::Line(to) => ('L', &to[..]),
                Step::Quad(points) => ('Q', points.as_flattened()),
                Step::Cubic(points) => ('C', points.as_flattened()),
                Step::Close => ('Z', &[][..]),
            };
            let numbers: Vec<_> = numbers.iter().copied().map(digits).collect();
            write!(formatter, "{}{verb}{}", if index == 0 { "" } else { " " }, numbers.join(" "))?;
        }
        Ok(())
    }
}

fn digits(number: f32) -> String {
    if !number.is_finite() {
        // Path data has no word for these. Overflowing gets the path skipped all the same.
        "1e39".to_owned()
    } else if Number(number).survives_two_roundings() {
        format!("{number:?}").trim_end_matches(".0").to_owned()
    } else {
        format!("{:?}", f64::from(number))
    }
}

impl Readable for PathData {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let path = Path::from_svg(&String::deserialize(from)?).map_err(de::Error::custom)?;
        Ok(path.segments().into())
    }
}
