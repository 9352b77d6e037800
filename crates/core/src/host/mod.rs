//! Draws that only the platform can make, such as text in a page's own fonts.
//!
//! Their owner keeps its own record of them, in place of a list, and hands each to a
//! [`HostResolver`]. They are then snapped, culled, grouped and baked like any other, and reach the
//! backend as [`Draw::Host`](crate::backend::Draw::Host).

mod draw;
mod frame;

pub use draw::{ContentId, HostDraw, HostShape, Placement, Work};
pub use frame::{Part, explain, prewarm, render, survey};

pub use crate::plan::Saving;
pub use crate::resolve::HostResolver;

/// Whether this build leaves all outlines and images to the host, and has no layers.
///
/// That is a quarter less to download, for a caller that draws only through this module. It is not
/// a cargo feature, since those may only add, and would spread to every other user of this crate in
/// a build.
pub const HOST_ONLY: bool = option_env!("PREBAKE_HOST_ONLY").is_some();
