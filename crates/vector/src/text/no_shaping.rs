//! Stands in for the shaper in builds without one, where every font stays pending.

use std::sync::Arc;

use super::{Layout, Typesetting};

/// There is none.
#[derive(Debug)]
pub enum Face {}

pub(super) fn lay_out(faces: &[Arc<Face>], _: &str, _: &Typesetting) -> Option<Layout> {
    faces.first().map(|face| match **face {})
}
