//! Draw lists as data, for [prebake](https://docs.rs/prebake), which is the crate to depend on.
//!
//! ```text
//!           encode           serde
//! DrawList <──────> schema <───────> a scene file, or any format
//!           decode
//! ```
//!
//! A [`Scene`] is frames in a JSON file. A [`FrameEncoder`] and a [`FrameDecoder`] carry a stream
//! of them in a format of the user's choice.

mod decode;
mod encode;
mod fault;
mod json;
mod scene;
pub mod schema;
mod snapshots;
mod spelling;
mod stream;

pub use scene::{Scene, SceneFrame};
pub use stream::{EncodedFrame, FrameDecoder, FrameEncoder};
