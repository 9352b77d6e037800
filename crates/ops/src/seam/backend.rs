use super::{Abilities, CostProfile, Plan, TextureId};
use crate::Error;

/// What a renderer draws with.
///
/// Programs name it as a bound or box it, and may ask for its [`profile`](Self::profile). The rest
/// is between prebake's own crates and changes with them, so other crates should not implement it.
///
/// ```
/// # use prebake_ops::seam::Backend;
/// fn is_turning_dear(backend: &impl Backend) -> bool {
///     backend.profile().rotated.per_pixel > 4.0 * backend.profile().copy.per_pixel
/// }
/// ```
pub trait Backend {
    /// What it can do. This changes only along with [`Remains::Nothing`].
    fn abilities(&self) -> Abilities;

    /// What its operations cost. It is asked every frame, and may change.
    fn profile(&self) -> CostProfile;

    /// Sets the target's size in device pixels, which clears it. Zero is allowed.
    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error>;

    /// Gets ready for a frame, recovering from a lost device if it can.
    fn begin_frame(&mut self) -> Result<FrameStart, Error>;

    /// Runs `plan`, and returns how many drawing calls that made on the platform.
    ///
    /// A frame has plans for each surface that it paints, then for the main target. After an
    /// error, core assumes nothing about which textures exist: it frees them all in its next plan,
    /// so freeing an unknown texture must be harmless. [`Error::OutOfMemory`] must come before any
    /// pass has run.
    fn execute(&mut self, plan: &Plan) -> Result<u32, Error>;

    /// The premultiplied RGBA bytes of a [`Usage::Page`](super::Usage::Page) texture, unless the
    /// platform keeps them to itself.
    fn read_page(&mut self, _page: TextureId) -> Option<Vec<u8>> {
        None
    }
}

/// The state of a backend as a frame begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameStart {
    /// The target's width in device pixels.
    pub width: u32,
    /// The target's height in device pixels.
    pub height: u32,
    /// What is left of the frame before.
    pub remains: Remains,
}

/// What a backend still holds of the frame before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remains {
    /// The device or context was lost, with every texture.
    Nothing,
    /// The textures, but the target was resized or swapped, or others may have drawn to it.
    Textures,
    /// The textures, and the target's pixels exactly as they were left.
    Everything,
}

impl<B: Backend + ?Sized> Backend for Box<B> {
    fn abilities(&self) -> Abilities {
        (**self).abilities()
    }

    fn profile(&self) -> CostProfile {
        (**self).profile()
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        (**self).resize(width, height)
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        (**self).begin_frame()
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        (**self).execute(plan)
    }

    fn read_page(&mut self, page: TextureId) -> Option<Vec<u8>> {
        (**self).read_page(page)
    }
}
