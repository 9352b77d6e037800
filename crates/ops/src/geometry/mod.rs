//! Points, rectangles, transforms and paths. The y axis points down and angles turn clockwise.

mod path;
mod path_data;
mod pixel;
mod rect;
mod transform;

pub use path::{Path, Segment};
pub use pixel::{PixelPoint, PixelRect};
pub use rect::{Point, Rect};
pub use transform::{Transform, stretches};
