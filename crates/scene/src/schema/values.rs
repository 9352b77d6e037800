//! Numbers, colours and the other plain values.

use std::fmt;

use prebake_core::Point;
use serde::de::{self, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_untagged::UntaggedEnumVisitor;

use super::forms::{Field, Readable, two_forms};
use crate::spelling::quoted;

two_forms!(Number, Whole, Color, Background, Snap, Brightness);
impl Field for Number {}
impl Field for Whole {}
impl<const N: usize> Field for Numbers<N> {}

/// Any float, which reads back as the same bits. JSON has no NaN or infinity, so those are strings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Number(pub f32);

impl Number {
    const NAMED: [(&str, f32); 3] =
        [("NaN", f32::NAN), ("Infinity", f32::INFINITY), ("-Infinity", f32::NEG_INFINITY)];
    /// Up to here, a float holds every whole number.
    const LARGEST_WHOLE: f32 = (1 << 24) as f32;

    /// Whether its shortest digits survive being rounded to a double and then to a single, as
    /// most readers do. Only 7.038531e-26 does not.
    pub(super) fn survives_two_roundings(self) -> bool {
        self.0.abs().to_bits() != 0x15ae_43fd
    }
}

impl Readable for Number {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(number) = *self;
        let is_named = |named: f32| named == number || named.is_nan() && number.is_nan();
        let is_whole = (number as i32 as f32).to_bits() == number.to_bits();
        match Self::NAMED.into_iter().find(|&(_, named)| is_named(named)) {
            Some((name, _)) => to.serialize_str(name),
            None if is_whole && number.abs() <= Self::LARGEST_WHOLE => {
                to.serialize_i32(number as i32)
            }
            None if self.survives_two_roundings() => to.serialize_f32(number),
            None => to.serialize_f64(number.into()),
        }
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "a number";
        let named = |text: &str| {
            let found = Self::NAMED.into_iter().find(|(name, _)| *name == text);
            found.map(|(_, number)| Self(number)).ok_or_else(|| not_a(EXPECTED, text))
        };
        numbers(EXPECTED, |number| Some(Self(number as f32))).string(named).deserialize(from)
    }
}

/// A visitor that gives any kind of number to `take`, which may refuse it.
fn numbers<'de, T: 'static>(
    expected: &'static str,
    take: fn(f64) -> Option<T>,
) -> UntaggedEnumVisitor<'static, 'de, T> {
    let take = move |number: f64| {
        take(number).ok_or_else(|| de::Error::invalid_value(Unexpected::Float(number), &expected))
    };
    let visitor = UntaggedEnumVisitor::new().expecting(expected).f64(take);
    visitor.u64(move |whole| take(whole as f64)).i64(move |whole| take(whole as f64))
}

fn not_a<E: de::Error>(expected: &str, text: &str) -> E {
    E::invalid_value(Unexpected::Str(text), &expected)
}

/// A count. People may write `10.0` for `10`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Whole(pub u32);

impl Readable for Whole {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u32(self.0)
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let whole =
            |number: f64| (f64::from(number as u32) == number).then_some(Self(number as u32));
        numbers("a whole number from 0 up", whole).deserialize(from)
    }
}

/// A point, a rectangle or a transform.
#[derive(Clone, Copy, Debug)]
pub struct Numbers<const N: usize>(pub [f32; N]);

impl<const N: usize> Default for Numbers<N> {
    fn default() -> Self {
        Self([0.0; N])
    }
}

impl From<Point> for Numbers<2> {
    fn from(Point { x, y }: Point) -> Self {
        Self([x, y])
    }
}

impl<const N: usize> Serialize for Numbers<N>
where
    [Number; N]: Serialize,
{
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.map(Number).serialize(to)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Numbers<N>
where
    [Number; N]: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let miscounted = |all: Vec<Number>| {
            de::Error::custom(format!("expected {N} numbers, not {}", all.len()))
        };
        let numbers: [Number; N] = match from.is_human_readable() {
            true => Vec::deserialize(from)?.try_into().map_err(miscounted)?,
            false => Deserialize::deserialize(from)?,
        };
        Ok(Self(numbers.map(|number| number.0)))
    }
}

/// Red, green, blue and straight alpha. For people it is CSS, if that reads back the same.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Color([f32; 4]);

impl From<prebake_core::Color> for Color {
    fn from(prebake_core::Color { r, g, b, a }: prebake_core::Color) -> Self {
        Self([r, g, b, a])
    }
}

impl From<Color> for prebake_core::Color {
    fn from(Color([r, g, b, a]): Color) -> Self {
        Self::new(r, g, b, a)
    }
}

impl Color {
    /// A visitor of colours, which gives each to `wrap`. A `word`, in any case, stands for its own value.
    pub(super) fn visitor<'de, T: 'static>(
        word: Option<(&'static str, T)>,
        wrap: fn(Self) -> T,
    ) -> UntaggedEnumVisitor<'static, 'de, T> {
        let css = move |text: &str| match (word, text.parse::<prebake_core::Color>()) {
            (Some((word, value)), _) if text.eq_ignore_ascii_case(word) => Ok(value),
            (_, Ok(color)) => Ok(wrap(color.into())),
            _ => Err(de::Error::custom(format!("{} is not a CSS colour", quoted(text)))),
        };
        let visitor = UntaggedEnumVisitor::new().expecting("a CSS colour").string(css);
        visitor.seq(move |seq| seq.deserialize().map(|Numbers(channels)| wrap(Self(channels))))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b, _] = self.0.map(|channel| (channel * 255.0).round() as u8);
        match self.0[3] {
            1.0 => write!(formatter, "#{r:02x}{g:02x}{b:02x}"),
            alpha => write!(formatter, "rgb({r} {g} {b} / {alpha})"),
        }
    }
}

impl Readable for Color {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let css = self.to_string();
        match css.parse() == Ok(prebake_core::Color::from(*self)) {
            true => to.serialize_str(&css),
            false => Numbers(self.0).serialize(to),
        }
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::visitor(None, |color| color).deserialize(from)
    }
}

/// What a frame or a paint starts from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Background {
    Keep,
    Clear(Color),
}

impl From<prebake_core::Background> for Background {
    fn from(background: prebake_core::Background) -> Self {
        match background {
            prebake_core::Background::Keep => Self::Keep,
            prebake_core::Background::Clear(color) => Self::Clear(color.into()),
        }
    }
}

impl From<Background> for prebake_core::Background {
    fn from(background: Background) -> Self {
        match background {
            Background::Keep => Self::Keep,
            Background::Clear(color) => Self::Clear(color.into()),
        }
    }
}

impl Readable for Background {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Keep => to.serialize_str("keep"),
            Self::Clear(color) => color.write(to),
        }
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Color::visitor(Some(("keep", Self::Keep)), Self::Clear).deserialize(from)
    }
}

/// A grid. For people it is its step, or `"rigid"`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Snap(#[serde(with = "step")] pub prebake_core::Snap);

/// A grid as its step, of which the rigid one has none.
mod step {
    use prebake_core::Snap;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub fn serialize<S: Serializer>(snap: &Snap, to: S) -> Result<S::Ok, S::Error> {
        (*snap != Snap::Rigid).then(|| snap.step()).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Snap, D::Error> {
        let snap = Option::deserialize(from)?.map_or(Some(Snap::Rigid), Snap::from_step);
        snap.ok_or_else(|| de::Error::custom("a grid's step is 1, 0.25 or 0"))
    }
}

impl Readable for Snap {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            prebake_core::Snap::Rigid => to.serialize_str("rigid"),
            snap => Number(snap.step()).write(to),
        }
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "a snap of 1, 0.25 or 0, or \"rigid\"";
        let named = |text: &str| match text {
            "rigid" => Ok(prebake_core::Snap::Rigid),
            _ => Err(not_a(EXPECTED, text)),
        };
        let steps = numbers(EXPECTED, |step| prebake_core::Snap::from_step(step as f32));
        steps.string(named).deserialize(from).map(Self)
    }
}

/// What red, green and blue are multiplied by. People may give one number for all three.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Brightness(pub [f32; 3]);

impl Readable for Brightness {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            [r, g, b] if r == g && g == b => Number(r).write(to),
            factors => Numbers(factors).serialize(to),
        }
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let named = |text: &str| Number::read(de::value::StrDeserializer::new(text));
        let factors = numbers("a number", |factor| Some([factor as f32; 3]))
            .string(move |text| named(text).map(|Number(factor)| [factor; 3]))
            .seq(|seq| seq.deserialize().map(|Numbers(factors)| factors));
        factors.deserialize(from).map(Self)
    }
}
