//! The plain values of a scene: numbers, colours and keywords.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned};

use super::json::{Kind, Node, Object, Read};
use super::spelling::{quoted, unknown};
use crate::{
    Align, Background, Baseline, Blend, Cap, Color, FillRule, Join, Path, Sampling, Snap, Transform,
};

pub(super) trait Value<'a>: Sized {
    fn read(node: Node<'a>) -> Read<Self>;
}

impl<'a> Object<'a> {
    pub fn get<T: Value<'a>>(&self, name: &str) -> Read<Option<T>> {
        self.field(name).map(T::read).transpose()
    }

    pub fn or_default<T: Value<'a> + Default>(&self, name: &str) -> Read<T> {
        Ok(self.get(name)?.unwrap_or_default())
    }

    pub fn need<T: Value<'a>>(&self, name: &str) -> Read<T> {
        T::read(self.required(name)?)
    }
}

impl Value<'_> for f32 {
    fn read(node: Node<'_>) -> Read<Self> {
        match node.source() {
            "\"NaN\"" => Ok(Self::NAN),
            "\"Infinity\"" => Ok(Self::INFINITY),
            "\"-Infinity\"" => Ok(Self::NEG_INFINITY),
            digits => digits.parse().map_err(|_| node.expected("a number")),
        }
    }
}

impl Value<'_> for u32 {
    fn read(node: Node<'_>) -> Read<Self> {
        let whole = node.source().parse::<f64>().ok().filter(|&n| f64::from(n as Self) == n);
        whole.map(|number| number as Self).ok_or_else(|| node.expected("a whole number from 0 up"))
    }
}

impl Value<'_> for bool {
    fn read(node: Node<'_>) -> Read<Self> {
        node.source().parse().map_err(|_| node.expected("true or false"))
    }
}

impl<'a> Value<'a> for Cow<'a, str> {
    fn read(node: Node<'a>) -> Read<Self> {
        node.string()
    }
}

impl<'a, T: Value<'a>> Value<'a> for Vec<T> {
    fn read(node: Node<'a>) -> Read<Self> {
        node.array()?.map(T::read).collect()
    }
}

impl<const N: usize> Value<'_> for [f32; N] {
    fn read(node: Node<'_>) -> Read<Self> {
        let miscounted =
            |all: Vec<f32>| node.fault(format!("expected {N} numbers, not {}", all.len()));
        Vec::read(node)?.try_into().map_err(miscounted)
    }
}

impl Value<'_> for Transform {
    fn read(node: Node<'_>) -> Read<Self> {
        Value::read(node).map(Self)
    }
}

impl Value<'_> for Path {
    fn read(node: Node<'_>) -> Read<Self> {
        Self::from_svg(&node.string()?).map_err(|why| node.fault(why))
    }
}

impl Value<'_> for Snap {
    fn read(node: Node<'_>) -> Read<Self> {
        let snap = match node.source() {
            "\"rigid\"" => Some(Self::Rigid),
            _ => f32::read(node).ok().and_then(Self::from_step),
        };
        snap.ok_or_else(|| node.expected("a snap of 1, 0.25 or 0, or \"rigid\""))
    }
}

impl Value<'_> for Color {
    fn read(node: Node<'_>) -> Read<Self> {
        match node.kind() {
            Kind::Array => Value::read(node).map(|[r, g, b, a]: [f32; 4]| Self::new(r, g, b, a)),
            Kind::String => {
                let css = node.string()?;
                css.parse().map_err(|_| node.fault(format!("{} is not a CSS colour", quoted(&css))))
            }
            _ => Err(node.expected("a CSS colour")),
        }
    }
}

impl Value<'_> for Background {
    fn read(node: Node<'_>) -> Read<Self> {
        if is_word(node, "keep") { Ok(Self::Keep) } else { Color::read(node).map(Self::Clear) }
    }
}

pub(super) fn is_word(node: Node<'_>, word: &str) -> bool {
    node.kind() == Kind::String && node.string().is_ok_and(|text| text.eq_ignore_ascii_case(word))
}

/// Reads a variant of `T` by its serde name, in any case.
pub(super) fn keyword<T: DeserializeOwned>(node: Node<'_>, what: &str) -> Read<T> {
    let word = node.string()?;
    T::deserialize(StrDeserializer::new(&word.to_ascii_lowercase()))
        .map_err(|Choices(names)| node.fault(unknown(what, &word, names.iter().copied())))
}

macro_rules! keywords {
    ($($type:ty: $what:literal),*) => {$(
        impl Value<'_> for $type {
            fn read(node: Node<'_>) -> Read<Self> {
                keyword(node, $what)
            }
        }
    )*};
}

keywords! {
    Align: "alignment", Baseline: "baseline", Blend: "blend", Cap: "line cap",
    FillRule: "fill rule", Join: "line join", Sampling: "sampling"
}

/// A serde error that keeps the names that were on offer.
#[derive(Debug, thiserror::Error)]
#[error("expected one of {0:?}")]
struct Choices(&'static [&'static str]);

impl de::Error for Choices {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}
