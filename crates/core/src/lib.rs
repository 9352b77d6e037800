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
mod cache;
pub mod calibration;
#[cfg(feature = "compare")]
pub mod compare;
mod decode;
mod digest;
mod error;
mod file;
mod geometry;
pub mod host;
pub mod limits;
mod options;
mod particles;
mod plan;
mod record;
mod renderer;
mod resolve;
#[cfg(feature = "scene")]
mod scene;
mod span;
mod stages;
mod stats;
mod style;
mod text;

pub use assets::{Image, Pixels, Surface};
pub use backend::{Cost, CostProfile};
pub use error::Error;
pub use geometry::{Path, Point, Rect, Segment, Transform};
pub use options::{Options, Strategy};
pub use particles::ParticleFamily;
pub use plan::{Decision, DrawKind, Explanation, Reason};
pub use record::{
    Background, ClipRef, DepthOrder, DrawList, GroupRef, LayerRef, ShapeRef, SpriteRef,
    isometric_depth,
};
pub use renderer::Renderer;
#[cfg(feature = "scene")]
pub use scene::{Scene, SceneFrame};
pub use stats::{Skipped, Stats};
pub use style::{
    Blend, Cap, Color, FillRule, Gradient, Join, Paint, Pattern, Sampling, Snap, Stroke,
};
pub use text::{Align, Baseline, Font, TextMetrics, TextStyle};

/// A list as recorded, for tools that save it or draw it their own way. Start from
/// [`Recording`](inspect::Recording).
pub mod inspect {
    pub use crate::assets::{Content, VectorImage, Version};
    pub use crate::record::{
        Command, Geometry, Ink, Kind, PatternRecord, Recording, Scope, ScopeKind, Shape, Siblings,
        Sprite, StrokeRecord, Tables, TextRecord,
    };
    pub use crate::style::{GradientShape, Recolor, Stop};
    pub use crate::text::Typesetting;
}
