//! The GPU backend of [prebake](https://docs.rs/prebake), on Vulkan, Metal, Direct3D 12, WebGPU and
//! WebGL2. Start from [`WgpuBackend`].
//!
//! Every operation is one instance of a quad. One shader draws them all, from a dozen atlas pages
//! at once, so only a change of blend or of target costs a draw call. It computes coverage and
//! filters texels itself, which is why its pixels match the CPU backend's.
//!
//! In a browser, the features `webgpu` and `webgl2` choose the interfaces. Both are on by default;
//! `webgl2` is by far the larger download.

#[cfg(all(target_family = "wasm", not(any(feature = "webgpu", feature = "webgl2"))))]
compile_error!("in a browser, prebake-wgpu needs its feature `webgpu`, `webgl2` or both");

mod backend;
mod builder;
mod device;
mod draw;
mod readback;
mod screen;
mod session;
mod texture;

pub use backend::WgpuBackend;
pub use builder::WgpuBuilder;
#[cfg(target_family = "wasm")]
pub use device::Canvas;
/// The version of wgpu whose types this crate takes.
pub use wgpu;

/// Marks this crate's objects in wgpu's messages and in GPU debuggers.
const LABEL: Option<&str> = Some("prebake");
