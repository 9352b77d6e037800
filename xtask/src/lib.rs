//! The project's own commands, and the parts that they share.
//!
//! A browser run takes three steps: [`wasm::Build`] compiles a crate, a [`server::Site`] says which
//! folders the page may load, and [`browser::run`] opens the page and waits for its result.

pub mod bench;
pub mod browser;
pub mod demo;
pub mod licences;
pub mod lint;
pub mod npm;
pub mod package;
pub mod paths;
pub mod process;
pub mod server;
pub mod setup;
pub mod test;
pub mod wasm;
