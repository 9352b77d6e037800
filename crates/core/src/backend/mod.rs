//! All that a backend is written against: the seam of `prebake-ops`, and the parts that need [`Pixels`].
//!
//! Drawing is only ever a [`Plan`]. Beside [`Backend`]'s own methods, core calls a backend's code in
//! three places, each for an answer that only the platform has:
//!
//! | through | for |
//! |---|---|
//! | [`Readback`] | the target's pixels |
//! | [`HostImage`] | the size of one of the platform's pictures and, if it cannot be drawn as it is, its pixels |
//! | [`Probe`](crate::calibration::Probe) | the time, around plans that are run on a spare target |

mod null;

pub use null::NullBackend;
pub use prebake_ops::seam::*;
pub use prebake_ops::{BlendOp, GradientShape, PixelPoint, PixelRect, Recolor, Span, Stop};
pub use prebake_raster::Rows;

pub use crate::assets::{Content, HostImage};
use crate::{Error, Pixels};

/// A backend that can draw on pixels that it is lent.
///
/// See the example on [`Drawn`](crate::Drawn).
pub trait InMemory: Backend {
    /// Runs `plan`, with `rows` in place of its own target.
    #[doc(hidden)]
    fn execute_on(&mut self, plan: &Plan, rows: Rows<'_>) -> Result<u32, Error>;
}

/// A backend whose target can be read.
///
/// ```
/// # use prebake_core::{Error, Pixels, Renderer, backend::Readback};
/// async fn screenshot(renderer: &mut Renderer<impl Readback>) -> Result<Pixels, Error> {
///     renderer.read_pixels().await
/// }
/// ```
pub trait Readback {
    /// The target's pixels, once all that was sent to it is drawn.
    fn read_pixels(&mut self) -> impl Future<Output = Result<Pixels, Error>>;
}
