//! The Canvas 2D backend of [prebake](https://docs.rs/prebake), which is the crate to depend on.
//!
//! It draws to a canvas element, to an `OffscreenCanvas` (in a worker too), or through a context
//! that the caller already has. [`host_image`] makes an image of the browser's own picture types.
//! On targets other than wasm, this crate is empty.

#![cfg(target_arch = "wasm32")]

mod backend;
mod canvas;
mod costs;
mod draw;
mod host;
mod js;
mod kind;
#[doc(hidden)]
pub mod page;
mod prior;
mod spare;
mod textures;

pub use backend::Canvas2dBackend;
pub use host::host_image;
