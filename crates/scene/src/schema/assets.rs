//! Images, surfaces and fonts, which commands refer to by name.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_untagged::UntaggedEnumVisitor;

use super::forms::{Field, Readable, record, two_forms};
use super::{Whole, data_uri};

/// Names the built-in font, unless a file gives the name to another.
pub const BUILTIN_FONT: &str = "builtin";

two_forms!(Source, Picture, FontEntry, FontNames);
impl Field for Source {}

/// An image that has not arrived is `None`.
pub type Images = BTreeMap<String, Option<Picture>>;
pub type Surfaces = BTreeMap<String, Size>;
pub type Pictures = BTreeMap<String, super::Commands>;
pub type Fonts = BTreeMap<String, FontEntry>;

record! {
    /// In pixels.
    Size { width: Whole, height: Whole, }
}

/// Where a file's bytes are. For people it is a path or a data URI.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Source {
    Path(String),
    Embedded {
        media_type: String,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
}

impl Default for Source {
    fn default() -> Self {
        Self::Path(String::new())
    }
}

impl Source {
    fn visitor<'de, T: 'static>(wrap: fn(Self) -> T) -> UntaggedEnumVisitor<'static, 'de, T> {
        let source = move |text: &str| match data_uri::decode(text) {
            None => Ok(wrap(Self::Path(text.to_owned()))),
            Some(Ok((media_type, bytes))) => Ok(wrap(Self::Embedded { media_type, bytes })),
            Some(Err(why)) => Err(de::Error::custom(format!("cannot read the data URI: {why}"))),
        };
        UntaggedEnumVisitor::new().expecting("a path or a data URI").string(source)
    }
}

impl Readable for Source {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Path(path) => to.serialize_str(path),
            Self::Embedded { media_type, bytes } => {
                to.serialize_str(&data_uri::encode(media_type, bytes))
            }
        }
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::visitor(|source| source).deserialize(from)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Picture {
    File(Source),
    Transparent(Size),
}

impl Readable for Picture {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::File(source) => source.write(to),
            Self::Transparent(size) => size.write(to),
        }
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let files = Source::visitor(Self::File);
        files.map(|size| size.deserialize().map(Self::Transparent)).deserialize(from)
    }
}

record! {
    /// One font of a file, which may be a collection.
    Face { file: Source, index: Option<Whole>, }
}

/// For people, a face with no index is just its file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct FontEntry(pub Face);

impl Readable for FontEntry {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0.index.is_some() { self.0.write(to) } else { self.0.file.write(to) }
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let files = Source::visitor(|file| Face { file, index: None });
        files.map(|face| face.deserialize()).deserialize(from).map(Self)
    }
}

/// In order of preference. For people, one name needs no array.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct FontNames(pub Vec<String>);

impl Readable for FontNames {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [name] => to.serialize_str(name),
            names => names.serialize(to),
        }
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let one = UntaggedEnumVisitor::new().string(|name| Ok(vec![name.to_owned()]));
        one.seq(|names| names.deserialize()).deserialize(from).map(Self)
    }
}
