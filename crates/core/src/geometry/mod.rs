//! Points, rectangles, transforms and paths. The y axis points down and angles turn clockwise.

mod path;
mod path_data;
mod rect;
mod transform;

pub use path::{Path, Segment};
pub use rect::{Point, Rect};
pub use transform::Transform;
pub(crate) use transform::stretches;
