use std::any::Any;
use std::fmt::Debug;
use std::sync::{Arc, Mutex, PoisonError};

use super::Pixels;
use crate::digest::fresh_id;
use crate::{Error, Font, Rect};

/// A handle to a picture. Clones share it, and any renderer can draw it.
///
/// It can be drawn before its pixels arrive, and given new ones at any time. Whatever was baked
/// from it follows, and is freed when the last handle goes.
///
/// ```
/// # use prebake_core::Image;
/// let hero = Image::pending();
/// assert_eq!(hero.size(), None);
/// hero.replace(&Image::from_rgba(1, 1, vec![255, 0, 0, 255])?);
/// assert_eq!(hero.size(), Some((1, 1)));
/// # Ok::<(), prebake_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Image(Arc<Mutex<Arc<Version>>>);

/// What an image holds at one time. Caches key on its id and watch it through a weak pointer, so
/// replacing an image and dropping it are the same event to them.
#[derive(Debug)]
pub struct Version {
    /// Never used for other content.
    pub id: u64,
    /// The picture.
    pub content: Content,
    warnings: Vec<String>,
}

/// The kinds of picture that an [`Image`] can hold.
#[derive(Clone, Debug)]
pub enum Content {
    /// Nothing yet.
    Pending,
    /// Pixels in memory.
    Pixels(Arc<Pixels>),
    /// Art that is rasterised at the size shown.
    Vector(Arc<dyn VectorImage>),
    /// An object of the platform's, such as an `ImageBitmap`.
    Host(Arc<dyn HostImage>),
    /// A surface, whose pixels each renderer keeps for itself.
    Surface {
        /// Stays the same from paint to paint, and lives as long as the pixels should.
        storage: Arc<u64>,
        /// The width and height in pixels.
        size: (u32, u32),
    },
}

/// Art with no fixed resolution.
pub trait VectorImage: Debug + Send + Sync {
    /// Its natural width and height.
    fn size(&self) -> (u32, u32);
    /// Draws the part `source` of it, stretched over `width` by `height` pixels.
    fn rasterize(&self, source: Rect, width: u32, height: u32) -> Option<Pixels>;
    /// The file that it came from, for a scene to embed.
    fn file(&self) -> &[u8];
    /// The fonts of its text, which a scene embeds too.
    fn fonts(&self) -> &[Font];
}

/// A picture that the platform holds. A backend that knows its type draws it with no readback.
pub trait HostImage: Any + Debug + Send + Sync {
    /// Its width and height in pixels.
    fn size(&self) -> (u32, u32);
    /// Its pixels, for backends that cannot draw it themselves. The platform may refuse.
    fn read_pixels(&self) -> Option<Pixels>;
}

impl Content {
    /// The size of the pixels that it keeps. Vector art keeps none, however large it says that it is.
    pub fn stored_size(&self) -> (u32, u32) {
        self.size().filter(|_| !matches!(self, Self::Vector(_))).unwrap_or_default()
    }

    /// The width and height, unless it is pending.
    pub fn size(&self) -> Option<(u32, u32)> {
        match self {
            Self::Pending => None,
            Self::Pixels(pixels) => Some((pixels.width(), pixels.height())),
            Self::Vector(vector) => Some(vector.size()),
            Self::Host(host) => Some(host.size()),
            Self::Surface { size, .. } => Some(*size),
        }
    }
}

impl Image {
    /// An image that draws nothing until [`Image::replace`] fills it.
    pub fn pending() -> Self {
        Content::Pending.into()
    }

    /// An image from RGBA bytes with straight alpha.
    pub fn from_rgba(width: u32, height: u32, bytes: Vec<u8>) -> Result<Self, Error> {
        Pixels::from_rgba(width, height, bytes).map(Self::from)
    }

    /// Gives this handle and its clones what `other` holds now.
    pub fn replace(&self, other: &Self) {
        let version = other.version();
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = version;
    }

    /// The width and height in pixels, unless it is pending.
    pub fn size(&self) -> Option<(u32, u32)> {
        self.version().content.size()
    }

    /// What could not be drawn of the file that it was decoded from: a missing font, a link to another
    /// file, the rest of a JPEG that is cut short. For most files there is nothing.
    pub fn warnings(&self) -> Vec<String> {
        self.version().warnings.clone()
    }

    pub(crate) fn with_warnings(content: Content, warnings: Vec<String>) -> Self {
        Self(Arc::new(Mutex::new(Arc::new(Version { id: fresh_id(), content, warnings }))))
    }

    /// What it holds now.
    #[doc(hidden)]
    pub fn version(&self) -> Arc<Version> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The same for a handle and its clones.
    #[inline]
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }
}

impl From<Content> for Image {
    fn from(content: Content) -> Self {
        Self::with_warnings(content, Vec::new())
    }
}

impl From<Pixels> for Image {
    fn from(pixels: Pixels) -> Self {
        Content::Pixels(Arc::new(pixels)).into()
    }
}

/// Two handles are equal if one is a clone of the other.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Image {}
