//! The seam between core and a backend, which is plain data.
//!
//! A backend says what it can do ([`Abilities`]) and what that costs ([`CostProfile`]), and runs
//! each [`Plan`]. Core owns the ids, the cache, the atlases and text.

mod abilities;
mod backend;
mod convolution;
mod op;
mod plan;
mod profile;
mod texel_map;

pub use abilities::Abilities;
pub use backend::{Backend, FrameStart, Remains};
pub use convolution::{Convolution, Tap};
pub use op::{
    Brush, Draw, Edge, GradientBrush, HostAction, Op, PathStyle, PatternBrush, SMALLEST_CIRCLE,
    SMALLEST_RING, SpriteOp,
};
pub use plan::{
    Format, NewTexture, Pass, Plan, Put, SharedBytes, Target, TextureId, Upload, UploadData, Usage,
};
pub use profile::{Cost, CostProfile};
pub use texel_map::TexelMap;
