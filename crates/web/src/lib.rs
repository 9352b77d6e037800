//! The wasm half of the npm package. Its TypeScript writes calls as numbers on a tape, which is
//! read here once for each flush: crossing into wasm for every call would cost more than most draws.

#![cfg(target_arch = "wasm32")]

#[cfg(feature = "drop-in")]
mod drop_in;
#[cfg(feature = "canvas2d")]
mod list;
mod report;
mod tape;
