use std::sync::Arc;

use super::{Content, Image};
use crate::digest::fresh_id;
use crate::{Error, limits};

/// An offscreen target that keeps its pixels from frame to frame, and can be drawn as an image.
///
/// Draw to it with [`DrawList::paint`](crate::DrawList::paint). Its coordinates are its own
/// pixels, whatever the renderer's pixel ratio. Each renderer keeps its own copy of them, outside
/// the cache's budget, until the last handle goes.
///
/// See the example on [`DrawList::paint`](crate::DrawList::paint).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Surface {
    image: Image,
}

impl Surface {
    /// A transparent surface of this size in pixels.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        limits::check_size(width, height)?;
        let content = Content::Surface { storage: Arc::new(fresh_id()), size: (width, height) };
        Ok(Self { image: content.into() })
    }

    /// The surface as a picture, for sprites and patterns.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.image.size().unwrap_or_default()
    }

    /// Changes the size, which leaves the surface transparent. The same size changes nothing.
    pub fn resize(&self, width: u32, height: u32) -> Result<(), Error> {
        if self.size() != (width, height) {
            self.image.replace(Self::new(width, height)?.image());
        }
        Ok(())
    }

    /// Gives the image a new version, which retires whatever was baked from the old pixels.
    pub(crate) fn mark_painted(&self) {
        self.image.replace(&self.image.version().content.clone().into());
    }
}
