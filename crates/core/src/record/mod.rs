//! The first stage: the list that a user fills.

mod command;
mod copies;
mod depth;
mod draws;
mod interner;
mod list;
mod modifiers;
mod scopes;
mod summary;
mod tables;

pub use command::{
    Command, Geometry, Kind, PaintRecord, PatternRecord, Scope, ScopeKind, Shape, Siblings, Sprite,
    StrokeRecord, TextRecord,
};
use command::{GradientRecord, PathRecord};
pub use depth::{DepthOrder, isometric_depth};
pub use list::{Background, DrawList, Recording};
pub use modifiers::{ClipRef, GroupRef, LayerRef, ShapeRef, SpriteRef};
pub use tables::Tables;
