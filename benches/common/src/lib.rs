//! What the native and the browser benchmarks share: our contender, and the picture check.

mod judge;
mod player;

pub use judge::{Check, Judge};
pub use player::{FONT, Player};
