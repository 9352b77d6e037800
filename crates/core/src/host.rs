//! Draws that only the platform can make, such as text in a page's own fonts. They are placed,
//! culled, grouped and baked like any other, and reach the backend as
//! [`Draw::Host`](crate::backend::Draw::Host).

use crate::digest::Digest;
use crate::record::{Geometry, Ink, Kind, Shape};
use crate::{DrawList, FillRule, Rect, ShapeRef};

/// Whether this build leaves all outlines to the host, and has no layers and no images of its own.
///
/// That is a quarter less to download, for a caller that records only host images, host draws, plain
/// rectangles and circles, groups, and clips of whole pixels. It is not a cargo feature, since those
/// may only add, and would spread to every other user of this crate in a build.
pub const HOST_ONLY: bool = option_env!("PREBAKE_HOST_ONLY").is_some();

/// What core needs to know of a draw that it cannot see into.
#[derive(Clone, Copy, Debug)]
pub struct HostDraw {
    /// What the backend is to draw. It need only last until the list is rendered.
    pub token: u32,
    /// All that decides its pixels, but for its transform, alpha and blend.
    pub content: ContentId,
    /// Around all its ink, less what antialiasing adds.
    pub bounds: Rect,
    /// It costs what a path of this many segments would.
    pub segments: f32,
    /// The share of its bounds that drawing it visits.
    pub share: f32,
    /// The origin of a text snaps, and that of anything else does not.
    pub is_text: bool,
}

/// The identity of some content, built up a number at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ContentId(pub(crate) Digest);

impl ContentId {
    /// Takes in one more number.
    #[inline]
    pub fn and(self, number: f64) -> Self {
        Self(self.0.word((number + 0.0).to_bits()))
    }
}

impl HostDraw {
    /// Adds it to `list`, whose backend must know its token.
    pub fn record(self, list: &mut DrawList) -> ShapeRef<'_> {
        let host = Some(list.tables.host_draws.len() as u32);
        list.tables.host_draws.push(self);
        let geometry = Geometry::Rect(self.bounds, 0.0);
        let shape =
            Shape { geometry, fill: Ink::None, rule: FillRule::NonZero, stroke: None, host };
        ShapeRef::new(list.push(Kind::Shape(shape)))
    }
}
