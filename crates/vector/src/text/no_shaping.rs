//! Stands in for the shaper in builds without one, where every font stays pending.

use std::sync::Arc;

use super::{Layout, StyledText};

/// There is none.
#[derive(Debug)]
pub enum Face {}

pub(super) fn lay_out(faces: Vec<Arc<Face>>, _: &StyledText<'_>) -> Option<Layout> {
    faces.first().map(|face| match **face {})
}
