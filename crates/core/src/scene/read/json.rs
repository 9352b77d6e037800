//! JSON that is opened a level at a time. A node is a slice of the file, so it knows its place,
//! and neither memory nor the stack grows with what has not been looked at.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::Deserializer;
use serde::de::{self, MapAccess, SeqAccess};
use serde_json::value::RawValue;

use super::spelling::{quoted, unknown};
use crate::limits::MAX_COMMANDS;

pub(super) type Read<T> = Result<T, Fault>;

/// What is wrong, and with which node.
#[derive(Debug)]
pub(super) struct Fault {
    address: usize,
    why: String,
}

impl Fault {
    /// The message, with its place in `text`, whose outermost value is `root`.
    pub fn describe(&self, text: &str, root: Node<'_>) -> String {
        let holds = |node: &Node<'_>| {
            (node.address()..node.address() + node.0.len()).contains(&self.address)
        };
        let (mut path, mut parent) = (String::new(), root);
        while parent.address() != self.address {
            let Ok(children) = parent.children() else { break };
            let found = children.into_iter().enumerate().find(|(_, (_, child))| holds(child));
            let Some((index, (key, child))) = found else { break };
            path += &match parent.kind() {
                Kind::Array => format!("[{index}]"),
                _ => format!(".{}", key.escape_debug()),
            };
            parent = child;
        }
        let place = place_after(&text[..self.address - text.as_ptr() as usize]);
        match path.strip_prefix('.') {
            Some(path) => format!("{place}, at {path}: {}", self.why),
            None => format!("{place}: {}", self.why),
        }
    }
}

/// The line and column that follow `before`.
pub(super) fn place_after(before: &str) -> String {
    let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
    format!("line {}, column {column}", before.matches('\n').count() + 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Object,
    Array,
    String,
    Number,
    Boolean,
    Null,
}

/// The text of one well-formed value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node<'a>(&'a str);

/// An array's children have empty keys.
type Children<'a> = Vec<(Cow<'a, str>, Node<'a>)>;

impl<'a> Node<'a> {
    /// Checks the syntax of a whole file.
    pub fn root(text: &'a str) -> Result<Self, String> {
        serde_json::from_str::<&RawValue>(text).map(|raw| Self(raw.get())).map_err(|error| {
            let (line, column) = (error.line(), error.column().max(1));
            format!("line {line}, column {column}: malformed JSON: {}", cause(&error))
        })
    }

    fn address(self) -> usize {
        self.0.as_ptr() as usize
    }

    pub fn kind(self) -> Kind {
        match self.0.as_bytes().first() {
            Some(b'{') => Kind::Object,
            Some(b'[') => Kind::Array,
            Some(b'"') => Kind::String,
            Some(b't' | b'f') => Kind::Boolean,
            Some(b'n') => Kind::Null,
            _ => Kind::Number,
        }
    }

    /// The value as it is written.
    pub fn source(self) -> &'a str {
        self.0
    }

    pub fn fault(self, why: impl Display) -> Fault {
        Fault { address: self.address(), why: why.to_string() }
    }

    pub fn expected(self, what: &str) -> Fault {
        let found = match self.kind() {
            Kind::Object => "an object".to_owned(),
            Kind::Array => "an array".to_owned(),
            Kind::String => format!("the string {}", quoted(&self.0[1..self.0.len() - 1])),
            _ => self.0.chars().take(40).collect(),
        };
        self.fault(format!("expected {what}, not {found}"))
    }

    pub fn string(self) -> Read<Cow<'a, str>> {
        match self.kind() {
            Kind::String if !self.0.contains('\\') => Ok(self.0[1..self.0.len() - 1].into()),
            Kind::String => serde_json::from_str(self.0).map_err(|why| self.fault(cause(&why))),
            _ => Err(self.expected("a string")),
        }
    }

    pub fn array(self) -> Read<impl ExactSizeIterator<Item = Node<'a>>> {
        match self.kind() {
            Kind::Array => Ok(self.children()?.into_iter().map(|(_, node)| node)),
            _ => Err(self.expected("an array")),
        }
    }

    pub fn object(self) -> Read<Object<'a>> {
        if self.kind() != Kind::Object {
            return Err(self.expected("an object"));
        }
        let mut fields = self.children()?;
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        match fields.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some([_, (key, again)]) => Err(again.fault(format!("{} is given twice", quoted(key)))),
            _ => Ok(Object { node: self, fields }),
        }
    }

    fn children(self) -> Read<Children<'a>> {
        let mut reader = serde_json::Deserializer::from_str(self.0);
        reader.deserialize_any(OneLevel).map_err(|why| self.fault(cause(&why)))
    }
}

/// An object with no key repeated.
pub(super) struct Object<'a> {
    pub node: Node<'a>,
    /// In order of key.
    pub fields: Children<'a>,
}

impl<'a> Object<'a> {
    /// Refuses any field that is in none of `known`.
    pub fn allow(&self, known: &[&[&str]]) -> Read<()> {
        let known = || known.iter().copied().flatten().copied();
        match self.fields.iter().find(|(key, _)| !known().any(|name| name == key)) {
            Some((key, node)) => Err(node.fault(unknown("field", key, known()))),
            None => Ok(()),
        }
    }

    /// A field, unless it is absent or null.
    pub fn field(&self, name: &str) -> Option<Node<'a>> {
        let found = self.fields.iter().find(|(key, _)| key == name);
        found.map(|(_, node)| *node).filter(|node| node.kind() != Kind::Null)
    }

    pub fn required(&self, name: &str) -> Read<Node<'a>> {
        self.field(name).ok_or_else(|| self.node.fault(format!("the field {name:?} is missing")))
    }
}

/// The error without its place, which serde_json counts from the start of the node.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}

struct OneLevel;

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl OneLevel {
    fn collect<'a, E: de::Error>(
        mut next: impl FnMut() -> Result<Option<(Key<'a>, &'a RawValue)>, E>,
    ) -> Result<Children<'a>, E> {
        let mut children = Vec::new();
        while let Some((key, value)) = next()? {
            if children.len() == MAX_COMMANDS as usize {
                return Err(E::custom(format!("it is past the limit of {MAX_COMMANDS} entries")));
            }
            children.push((key.0, Node(value.get())));
        }
        Ok(children)
    }
}

impl<'a> de::Visitor<'a> for OneLevel {
    type Value = Children<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        Self::collect(|| Ok(items.next_element()?.map(|value| (Key("".into()), value))))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        Self::collect(|| entries.next_entry())
    }
}
