//! Where a frame's time goes.

mod experiment;
#[cfg(feature = "lists")]
mod lists;
#[cfg(feature = "lists")]
mod profile;

pub use experiment::{Experiment, Findings, Share};
#[cfg(feature = "lists")]
pub use lists::Profiler;
#[cfg(feature = "lists")]
pub use profile::{CensusRow, Profile, TagShare};
