//! JSON laid out for people and for diffs: a command to a line, and no default spelled out.
//! Every value reads back as the same bits.

use crate::{
    Align, Background, Baseline, Blend, Cap, Color, FillRule, Join, Point, Rect, Sampling, Segment,
    Snap, Transform,
};

pub(super) trait ToJson {
    fn json(&self) -> String;
}

/// Text that is JSON already.
pub(super) struct Raw(pub String);

/// An object on one line, but for any [`block`] in it.
#[derive(Default)]
pub(super) struct Object(Vec<String>);

impl Object {
    pub fn put(&mut self, name: &str, value: impl ToJson) -> &mut Self {
        self.0.push(format!("{}: {}", name.json(), value.json()));
        self
    }

    pub fn put_some(&mut self, name: &str, value: Option<impl ToJson>) -> &mut Self {
        match value {
            Some(value) => self.put(name, value),
            None => self,
        }
    }

    pub fn put_unless<T: ToJson + PartialEq>(
        &mut self,
        name: &str,
        value: T,
        default: T,
    ) -> &mut Self {
        self.put_some(name, (value != default).then_some(value))
    }

    pub fn put_changed<T: ToJson + PartialEq + Default>(
        &mut self,
        name: &str,
        value: T,
    ) -> &mut Self {
        self.put_unless(name, value, T::default())
    }

    pub fn finish(&self) -> Raw {
        Raw(format!("{{ {} }}", self.0.join(", ")))
    }

    /// A field to a line, for an object that is nested `depth` deep.
    pub fn finish_tall(&self, depth: usize) -> Raw {
        block(['{', '}'], &self.0, depth)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// An item to a line, between `brackets` that are nested `depth` deep.
pub(super) fn block([open, close]: [char; 2], items: &[String], depth: usize) -> Raw {
    let indent = "  ".repeat(depth);
    Raw(match items {
        [] => format!("{open}{close}"),
        _ => {
            format!("{open}\n{indent}  {}\n{indent}{close}", items.join(&format!(",\n{indent}  ")))
        }
    })
}

impl ToJson for Raw {
    fn json(&self) -> String {
        self.0.clone()
    }
}

impl ToJson for f32 {
    fn json(&self) -> String {
        match *self {
            Self::INFINITY => "Infinity".json(),
            Self::NEG_INFINITY => "-Infinity".json(),
            number if number.is_nan() => "NaN".json(),
            number => digits(number),
        }
    }
}

fn digits(number: f32) -> String {
    let shortest = format!("{number:?}");
    // Path data, like most readers of JSON, is rounded twice: to a double, then to a single.
    match shortest.parse::<f64>().is_ok_and(|wide| wide as f32 == number) {
        true => shortest.trim_end_matches(".0").to_owned(),
        false => format!("{:?}", f64::from(number)),
    }
}

impl<T: ToJson> ToJson for &[T] {
    fn json(&self) -> String {
        format!("[{}]", self.iter().map(T::json).collect::<Vec<_>>().join(", "))
    }
}

impl<T: ToJson, const N: usize> ToJson for [T; N] {
    fn json(&self) -> String {
        self.as_slice().json()
    }
}

impl ToJson for Color {
    fn json(&self) -> String {
        let channels = [self.r, self.g, self.b, self.a];
        let [r, g, b, _] = channels.map(|channel| (channel * 255.0).round() as u8);
        let css = match self.a {
            1.0 => format!("#{r:02x}{g:02x}{b:02x}"),
            alpha => format!("rgb({r} {g} {b} / {alpha})"),
        };
        if css.parse() == Ok(*self) { css.json() } else { channels.json() }
    }
}

/// SVG path data.
pub(super) fn path_data(segments: &[Segment]) -> String {
    // It has no word for NaN or infinity. Overflowing gets the path skipped all the same.
    let number = |value: f32| if value.is_finite() { digits(value) } else { "1e39".to_owned() };
    let step = |verb: char, points: &[Point]| {
        let numbers: Vec<_> = points.iter().flat_map(|at| [number(at.x), number(at.y)]).collect();
        format!("{verb}{}", numbers.join(" "))
    };
    let steps = segments.iter().map(|&segment| match segment {
        Segment::Move(to) => step('M', &[to]),
        Segment::Line(to) => step('L', &[to]),
        Segment::Quad(a, to) => step('Q', &[a, to]),
        Segment::Cubic(a, b, to) => step('C', &[a, b, to]),
        Segment::Close => step('Z', &[]),
    });
    steps.collect::<Vec<_>>().join(" ")
}

macro_rules! written_as {
    ($($($type:ty),+ => |$value:ident| $json:expr;)*) => {$($(
        impl ToJson for $type {
            fn json(&self) -> String {
                let $value = self;
                $json
            }
        }
    )+)*};
}

written_as! {
    &str, String, bool, u32, Align, Baseline, Blend, Cap, FillRule, Join, Sampling =>
        |value| serde_json::json!(value).to_string();
    Point => |point| [point.x, point.y].json();
    Rect => |rect| <[f32; 4]>::from(*rect).json();
    Transform => |transform| transform.0.json();
    Snap => |snap| if *snap == Snap::Rigid { "rigid".json() } else { snap.step().json() };
    Background => |background| match background {
        Background::Clear(color) => color.json(),
        Background::Keep => "keep".json(),
    };
}
