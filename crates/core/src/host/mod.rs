//! Draws that only the platform can make, such as text in a page's own fonts.
//!
//! Their owner keeps its own record of them, in place of a list, and hands each to a
//! [`HostResolver`]. They are then snapped, culled, grouped and baked like any other, and reach the
//! backend as [`Draw::Host`](crate::backend::Draw::Host).

mod draw;
mod frame;

pub use draw::{
    ContentId, HostDraw, HostShape, Placement, Traced, Tracer, Tracing, Work, is_hairline,
};
pub use frame::{Part, Runs, explain, prewarm, render, survey};

pub use crate::plan::{Saving, stroked_pixels};
pub use crate::resolve::{HostResolver, snap_line, snap_origin};
