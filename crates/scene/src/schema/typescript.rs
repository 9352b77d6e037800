//! The schema as TypeScript types, which the drop-in's `capture` fills in.
//!
//! The drop-in does not link this crate, for the reasons in ARCHITECTURE.md. So the format is
//! defined here alone, and the compiler holds `capture` to it.

use std::fmt;

use prebake_core::{Blend, Cap, FillRule, Join, Sampling};
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned};

use super::{Clip, File, Group, Path, Rect, Sprite, Text};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../web/js/src/drop-in/capture/schema.ts");

/// Of the values that have several readable forms, the one that `capture` uses.
const HEAD: &str = "\
// Made by crates/scene/src/schema/typescript.rs. Its test says how to make it again.

export type Version = 1;
export type Snap = number | \"rigid\";
export type Color = string;
export type Paint = Color;
export type Background = Color;
export type PathData = string;
export type Images = Record<string, string>;
export type Commands = Command[];
export type FrameEntry = Commands;
";

/// What `capture` never writes.
const UNUSED: [&str; 10] = [
    "Surfaces",
    "Fonts",
    "Pictures",
    "FontNames",
    "Brightness",
    "Align",
    "Baseline",
    "Whole",
    "Features",
    "Spans",
];

fn declarations() -> String {
    let keywords = [
        ("Blend", keywords::<Blend>()),
        ("Cap", keywords::<Cap>()),
        ("FillRule", keywords::<FillRule>()),
        ("Join", keywords::<Join>()),
        ("Sampling", keywords::<Sampling>()),
    ];
    let commands =
        [Sprite::TYPES, Rect::TYPES, Path::TYPES, Text::TYPES, Group::TYPES, Clip::TYPES];

    let mut text = HEAD.to_owned();
    for (name, words) in keywords {
        text += &format!("export type {name} = \"{}\";\n", words.join("\" | \""));
    }
    text += &format!("export type Command = {};\n", commands.map(|(name, _)| name).join(" | "));
    for (name, fields) in commands {
        text += &interface(name, &format!("  op: \"{}\";\n", name.to_lowercase()), fields);
    }
    text + &interface(File::TYPES.0, "", File::TYPES.1)
}

fn interface(name: &str, tag: &str, fields: &[(&str, &str)]) -> String {
    let member = |&(field, rust): &(&str, &str)| {
        let rust = rust.replace(' ', "");
        let (mark, rust) = inside("Option", &rust).map_or(("", &*rust), |inner| ("?", inner));
        (!UNUSED.contains(&rust)).then(|| format!("  {field}{mark}: {};\n", type_of(rust)))
    };
    let members: String = fields.iter().filter_map(member).collect();
    format!("\nexport interface {name} {{\n{tag}{members}}}\n")
}

fn type_of(rust: &str) -> String {
    match rust {
        "Number" => "number".to_owned(),
        "String" => "string".to_owned(),
        "bool" => "boolean".to_owned(),
        _ if inside("Numbers", rust).is_some() => "number[]".to_owned(),
        _ => inside("Vec", rust).map_or(rust.to_owned(), |item| type_of(item) + "[]"),
    }
}

/// The `T` of `outer<T>`.
fn inside<'a>(outer: &str, rust: &'a str) -> Option<&'a str> {
    rust.strip_prefix(outer)?.strip_prefix('<')?.strip_suffix('>')
}

/// The variants of an enum, which serde lists when it meets another.
fn keywords<T: DeserializeOwned>() -> &'static [&'static str] {
    #[derive(Debug, thiserror::Error)]
    #[error("one of {0:?}")]
    struct Expected(&'static [&'static str]);

    impl de::Error for Expected {
        fn custom<M: fmt::Display>(message: M) -> Self {
            panic!("{message}")
        }

        fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
            Self(expected)
        }
    }

    T::deserialize(StrDeserializer::<Expected>::new("")).err().expect("no variant is nameless").0
}

#[test]
fn the_drop_in_has_the_schema_as_it_is() {
    if std::env::var_os("PREBAKE_BLESS").is_some() {
        std::fs::write(FILE, declarations()).unwrap();
    }
    let saved = std::fs::read_to_string(FILE).unwrap();
    assert_eq!(saved, declarations(), "run this test again with PREBAKE_BLESS=1");
}
