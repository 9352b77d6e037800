//! The scene format, as plain types for serde. A field that is `None` has its default.

#![allow(missing_docs, reason = "docs/scene-file.md gives every field's meaning and default")]

mod assets;
mod commands;
mod data_uri;
mod forms;
mod paint;
mod path;
#[cfg(test)]
mod typescript;
mod values;

pub use assets::{
    BUILTIN_FONT, Face, FontEntry, FontNames, Fonts, Images, Picture, Pictures, Size, Source,
    Surfaces,
};
pub use commands::{
    Circle, Clip, Command, Commands, Ellipse, Features, Group, Layer, Path, PictureDraw, Rect,
    Shadow, Sorted, SortedItem, Span, Sprite, Style, SurfacePaint, Text,
};
use forms::{Field, Readable, record, two_forms};
pub use paint::{Linear, Paint, Pattern, Radial, Shading, Stop};
pub use path::{PathData, Step};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_untagged::UntaggedEnumVisitor;
pub use values::{Background, Brightness, Color, Number, Numbers, Snap, Whole};

/// The fields that decide how the rest of their object is read.
pub(crate) const LEADING_FIELDS: [&str; 3] = ["version", "op", "type"];

record! {
    /// A scene file.
    File {
        version: Version,
        width: Number,
        height: Number,
        pixel_ratio: Option<Number>,
        snap: Option<Snap>,
        background: Option<Background>,
        images: Option<Images>,
        surfaces: Option<Surfaces>,
        fonts: Option<Fonts>,
        pictures: Option<Pictures>,
        frames: Vec<FrameEntry>,
    }
}

record! {
    /// A frame of a file, with the settings in which it differs from the file.
    Frame {
        width: Option<Number>,
        height: Option<Number>,
        pixel_ratio: Option<Number>,
        snap: Option<Snap>,
        background: Option<Background>,
        commands: Commands,
    }
}

record! {
    /// A frame of a stream. It brings the assets that are new, and names those that are gone.
    StreamFrame {
        version: Version,
        dropped: Option<Vec<String>>,
        background: Option<Background>,
        images: Option<Images>,
        surfaces: Option<Surfaces>,
        fonts: Option<Fonts>,
        pictures: Option<Pictures>,
        commands: Commands,
    }
}

/// For people, a frame with no settings of its own is just its commands.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct FrameEntry(pub Frame);

two_forms!(FrameEntry);

impl Readable for FrameEntry {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Frame { width, height, pixel_ratio, snap, background, commands } = &self.0;
        match (width.or(*height).or(*pixel_ratio), snap, background) {
            (None, None, None) => commands.serialize(to),
            _ => self.0.write(to),
        }
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let plain = |commands| Frame { commands, ..Frame::default() };
        let arrays = UntaggedEnumVisitor::new().seq(|commands| commands.deserialize().map(plain));
        arrays.map(|frame| frame.deserialize()).expecting("an array").deserialize(from).map(Self)
    }
}

/// The version of the format. There is only one so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(into = "Whole", try_from = "Whole")]
pub struct Version;

impl Field for Version {}

impl From<Version> for Whole {
    fn from(_: Version) -> Self {
        Self(1)
    }
}

impl TryFrom<Whole> for Version {
    type Error = String;

    fn try_from(Whole(version): Whole) -> Result<Self, String> {
        match version {
            0 => Err("there is no version 0: the first is 1".to_owned()),
            1 => Ok(Self),
            newer => Err(format!(
                "the file is version {newer}, and this prebake reads version 1: use a newer one"
            )),
        }
    }
}
