//! What the two programs share. Each file knows nothing of them, so that it can be copied.

#![allow(
    missing_docs,
    reason = "it is an example, and its comments are for a reader of the source"
)]

pub mod frame_loop;
pub mod screen;
