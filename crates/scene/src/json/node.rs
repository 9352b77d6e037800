//! serde_json, a level at a time. It knows nothing of scenes but which fields to give first.
//!
//! Straight through serde_json, a file whose `op` came late would lose the places of its errors, one
//! nested as deep as a list may be would be refused, and a refusal would be only text.

use std::borrow::Cow;
use std::fmt;

use prebake_core::limits::{MAX_COMMANDS, MAX_NESTING};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::refusal::Refusal;
use crate::fault::Step;
use crate::schema::LEADING_FIELDS;
use crate::spelling::{quoted, unknown};

/// Each level of a sorted section takes four of JSON, and no command needs sixteen more. Past that, only a
/// value that is copied for want of its tag could be followed, until the stack ran out.
const DEEPEST: u32 = MAX_NESTING * 4 + 16;

/// The text of one well-formed value, as a slice of the file.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub json: &'a RawValue,
    /// How many arrays and objects it is in.
    pub depth: u32,
}

/// Those of an array have empty keys.
type Children<'a> = Vec<(Cow<'a, str>, Node<'a>)>;

impl<'a> Node<'a> {
    pub fn child(self, step: &Step) -> Option<Self> {
        let children = self.children().ok()?;
        let found = match (step, self.first()) {
            (Step::Index(index), b'[') => children.get(*index),
            (Step::Key(key), b'{') => children.iter().rfind(|(name, _)| name == key),
            _ => None,
        };
        found.map(|(_, child)| *child)
    }

    fn first(self) -> u8 {
        self.json.get().bytes().next().unwrap_or_default()
    }

    fn children(self) -> Result<Children<'a>, Refusal> {
        if self.depth > DEEPEST {
            return Err(Refusal::custom(format!("its nesting is past the limit of {DEEPEST}")));
        }
        Ok(self.json.deserialize_any(OneLevel { depth: self.depth + 1 })?)
    }

    fn visit_object<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let mut fields = self.children()?;
        let rank = |key: &str| !LEADING_FIELDS.contains(&key);
        fields.sort_by(|(a, _), (b, _)| (rank(a), a).cmp(&(rank(b), b)));
        if let Some([(key, _), _]) = fields.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(Refusal::custom(format!("{} is given twice", quoted(key))));
        }
        MapDeserializer::new(fields.into_iter()).deserialize_any(visitor)
    }
}

impl<'a> Deserializer<'a> for Node<'a> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self.first() {
            b'{' => self.visit_object(visitor),
            b'[' => {
                let items = self.children()?.into_iter().map(|(_, item)| item);
                SeqDeserializer::new(items).deserialize_any(visitor)
            }
            b'"' => visitor.visit_str(&Text::deserialize(self.json)?.0),
            b't' | b'f' => visitor.visit_bool(self.first() == b't'),
            b'n' => visitor.visit_unit(),
            // Unlike serde_json's own, this rounds correctly, and takes 1e999 for infinity.
            _ => visitor.visit_f64(self.json.get().parse().map_err(Refusal::custom)?),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        if self.first() == b'n' { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// A keyword, in any case.
    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let word = String::deserialize(self)?;
        match known.iter().find(|keyword| keyword.eq_ignore_ascii_case(&word)) {
            Some(keyword) => visitor.visit_enum(keyword.into_deserializer()),
            None => Err(Refusal::custom(unknown(&spelled_out(name), &word, known.iter().copied()))),
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Refusal> for Node<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// `FillRule` as "fill rule".
fn spelled_out(name: &str) -> String {
    let spaced =
        |letter: char| [letter.is_uppercase().then_some(' '), Some(letter.to_ascii_lowercase())];
    name.chars().flat_map(spaced).flatten().skip_while(|&letter| letter == ' ').collect()
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

struct OneLevel {
    depth: u32,
}

impl OneLevel {
    fn collect<'a, E: Error>(
        self,
        mut next: impl FnMut() -> Result<Option<(Text<'a>, &'a RawValue)>, E>,
    ) -> Result<Children<'a>, E> {
        let mut children = Vec::new();
        while let Some((key, value)) = next()? {
            if children.len() == MAX_COMMANDS as usize {
                return Err(E::custom(format!("it is past the limit of {MAX_COMMANDS} entries")));
            }
            children.push((key.0, Node { json: value, depth: self.depth }));
        }
        Ok(children)
    }
}

impl<'a> Visitor<'a> for OneLevel {
    type Value = Children<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        self.collect(|| Ok(items.next_element()?.map(|value| (Text("".into()), value))))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        self.collect(|| entries.next_entry())
    }
}
