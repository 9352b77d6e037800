//! The platform-free heart of [prebake](https://docs.rs/prebake), which is the crate to depend on.
//!
//! A frame passes through four stages:
//!
//! 1. **record**: the user fills a [`DrawList`].
//! 2. **resolve**: its commands go to device space, and are snapped and culled. This settles *what*
//!    is drawn, before any cost is looked at.
//! 3. **plan**: a [`CostProfile`] settles *how*: directly, or baked once and copied.
//! 4. **execute**: a [`backend::Backend`] runs the resulting [`backend::Plan`].
//!
//! The [`backend`], [`calibration`], [`host`] and [`inspect`] modules serve prebake's own crates, and change with them.

mod assets;
pub mod backend;
mod buffer;
mod cache;
pub mod calibration;
#[cfg(feature = "compare")]
pub mod compare;
mod cost;
mod decode;
pub mod host;
mod options;
mod particles;
mod pick;
mod plan;
mod record;
mod renderer;
mod resolve;
mod stages;
mod stats;
mod style;

pub use assets::{Image, Pixels, Surface};
pub use backend::{Cost, CostProfile};
pub use buffer::{Buffer, Drawn, Region};
pub use options::{Options, Strategy};
pub use particles::ParticleFamily;
pub use plan::{Decision, DrawKind, Explanation, Reason};
pub use prebake_ops::{
    Cap, Color, Error, FillRule, Join, Path, Point, Rect, Sampling, Segment, Stroke, Transform,
    limits,
};
use prebake_ops::{digest, file};
use prebake_vector::text;
pub use prebake_vector::text::{Align, Baseline, Font, Paragraph, SpanRef, TextMetrics, TextStyle};
pub use record::{
    Background, ClipRef, DepthOrder, DrawList, GroupRef, Instance, LayerRef, Picture, ShapeRef,
    SpriteRef, isometric_depth,
};
pub use renderer::Renderer;
pub use stats::{Skipped, Stats};
pub use style::{Blend, Gradient, Paint, Pattern, Snap};

/// A list as recorded, for tools that save it or draw it their own way. Start from
/// [`Recording`](inspect::Recording).
pub mod inspect {
    pub use crate::assets::{Content, VectorImage, Version};
    pub use crate::record::{
        Bulk, Command, Effects, Geometry, Kind, Measured, PaintRecord, PatternRecord, Recording,
        Scope, ScopeKind, Shadow, Shape, Siblings, Sprite, StrokeRecord, Tables, TextRecord,
        picture_of_glyph,
    };
    pub use crate::style::{GradientShape, Recolor, Stop};
    pub use prebake_vector::text::{Feature, Features, Layout, SpanStyle, Typesetting};
}
