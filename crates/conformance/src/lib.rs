//! Shows that every backend and strategy draws the same picture. See `docs/same-picture.md`.
//!
//! A [`Script`] is some frames: a random [case](cases), or one of the named [scenes]. A [`Rig`]
//! plays it on a backend in several [`Way`]s, and a [`Checker`] holds the pictures to the
//! [reference](mod@reference) and to each other, within each [`Bound`]. All of it runs on wasm too.

mod art;
mod bounds;
pub mod cases;
mod check;
pub mod reference;
mod rig;
pub mod scenes;
mod script;
mod way;

pub use bounds::{Bound, Margin};
pub use check::{Checker, Failure, Tally, fingerprint};
pub use rig::{Device, Rig, Shot};
pub use script::{Frame, Script};
pub use way::Way;
