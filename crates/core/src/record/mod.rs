//! The first stage: the list that a user fills.

mod bulk;
mod color_glyphs;
mod command;
mod copies;
mod depth;
mod draws;
mod effects;
mod index;
mod interner;
mod list;
mod modifiers;
mod picture;
mod scopes;
mod summary;
mod tables;
mod texts;

pub use bulk::{Bulk, Instance};
pub use color_glyphs::picture_of_glyph;
pub use command::{
    Command, Geometry, Kind, PaintRecord, PatternRecord, Scope, ScopeKind, Shape, Siblings, Sprite,
    StrokeRecord, TextRecord,
};
use command::{GradientRecord, PathRecord};
pub use depth::{DepthOrder, isometric_depth};
pub use effects::{Effects, Shadow};
pub(crate) use index::Index;
pub use list::{Background, DrawList, Recording};
pub use modifiers::{ClipRef, GroupRef, LayerRef, ShapeRef, SpriteRef};
pub use picture::{Measured, Picture};
pub use tables::Tables;
