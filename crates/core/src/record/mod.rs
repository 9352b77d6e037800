//! The first stage: the list that a user fills.

mod bulk;
mod command;
mod copies;
mod depth;
mod draws;
mod index;
mod interner;
mod list;
mod modifiers;
mod picture;
mod scopes;
mod summary;
mod tables;

pub use bulk::{Bulk, Instance};
pub use command::{
    Command, Geometry, Kind, PaintRecord, PatternRecord, Scope, ScopeKind, Shape, Siblings, Sprite,
    StrokeRecord, TextRecord,
};
use command::{GradientRecord, PathRecord};
pub use depth::{DepthOrder, isometric_depth};
pub(crate) use index::Index;
pub use list::{Background, DrawList, Recording};
pub use modifiers::{ClipRef, GroupRef, LayerRef, ShapeRef, SpriteRef};
pub use picture::{Measured, Picture};
pub use tables::Tables;
