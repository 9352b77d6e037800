//! Sending lists from one program to another, in any serde format.

use std::sync::{Arc, Weak};

use prebake_core::inspect::Recording;
use prebake_core::{Background, DrawList, Error, Surface};
use prebake_ops::digest::Map;
use serde::{Deserialize, Serialize};

use crate::decode;
use crate::encode::{self, NewAssets, changed};
use crate::schema::{StreamFrame, Version};
use crate::snapshots::storage;

/// A [`DrawList`] as plain data, for any serde format. A [`FrameEncoder`] makes it.
///
/// In JSON, its commands and assets are written as in a scene file.
///
/// See the example on [`FrameEncoder`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EncodedFrame(StreamFrame);

/// The sending end of a stream of frames.
///
/// Each image, font and picture goes once, with the first frame that uses it, and is let go at the other
/// end once this program has dropped it. So one [`FrameDecoder`] must get every frame, in order.
///
/// ```
/// # use prebake_core::{Color, DrawList};
/// # use prebake_scene::{FrameDecoder, FrameEncoder};
/// let mut list = DrawList::new();
/// list.circle((80.0, 40.0), 9.5, Color::hex(0xff8000));
/// let mut encoder = FrameEncoder::new();
/// let bytes = postcard::to_allocvec(&encoder.encode(&list)?)?;
///
/// let (mut decoder, mut received) = (FrameDecoder::new(), DrawList::new());
/// decoder.decode(postcard::from_bytes(&bytes)?, &mut received)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct FrameEncoder {
    assets: encode::Assets,
    /// Names that the next frame is to drop.
    dropped: Vec<String>,
    /// The storage of each surface whose pixels the other end has, by its id.
    painted: Map<u64, Weak<u64>>,
}

impl FrameEncoder {
    /// An encoder that has sent nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The next frame, with what the list's images and fonts hold now.
    ///
    /// It fails if the list or all the images in use are past a limit, or the platform will not give up
    /// an image's pixels. The stream can then go on with another list.
    pub fn encode(&mut self, list: &DrawList) -> Result<EncodedFrame, Error> {
        self.dropped.extend(self.assets.take_dropped());
        let commands = encode::commands(list, &mut self.assets);
        self.painted.retain(|_, storage| storage.strong_count() > 0);
        for (id, _) in Recording::from(list).paints.iter().flat_map(|(it, _)| storage(it)) {
            match commands {
                Ok(_) => self.painted.insert(*id, Arc::downgrade(&id)),
                Err(_) => self.painted.remove(&id),
            };
        }
        let commands = commands?;
        let NewAssets { images, surfaces, fonts, pictures } = self.assets.take_new();
        Ok(EncodedFrame(StreamFrame {
            version: Version,
            dropped: changed(std::mem::take(&mut self.dropped)),
            background: changed(Recording::from(list).background).map(Into::into),
            images,
            surfaces,
            fonts,
            pictures,
            commands,
        }))
    }

    /// Whether the other end lacks what `surface` holds: no frame has painted it yet, or one that did
    /// has failed. Only paints are sent, so paint it afresh in the next list.
    pub fn needs_paint(&self, surface: &Surface) -> bool {
        !storage(surface).is_ok_and(|(id, _)| self.painted.contains_key(&id))
    }
}

/// The receiving end of a stream of frames, which keeps its images and fonts. It opens no file.
///
/// See the example on [`FrameEncoder`].
#[derive(Debug, Default)]
pub struct FrameDecoder {
    assets: decode::Assets,
}

impl FrameDecoder {
    /// A decoder that has received nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Resets `list`, and records the next frame in it. After an error, the list is empty and keeps
    /// its target's pixels.
    pub fn decode(&mut self, frame: EncodedFrame, list: &mut DrawList) -> Result<(), Error> {
        let StreamFrame {
            dropped, background, images, surfaces, fonts, pictures, commands, ..
        } = frame.0;
        dropped.iter().flatten().for_each(|name| self.assets.remove(name));
        list.reset(background.map_or(Background::default(), Into::into));
        let load = &mut |_: &str| Err("a stream has no files".to_owned());
        let added = self.assets.add(images, surfaces, fonts, load);
        let added = added.and(decode::pictures(pictures, &mut self.assets));
        added.and_then(|()| decode::record(commands, list, &mut self.assets)).map_err(|fault| {
            list.reset(Background::Keep);
            Error::Scene(fault.to_string())
        })
    }
}
