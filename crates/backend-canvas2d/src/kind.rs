//! Kinds of canvas. A browser may draw one kind on its GPU and another on the CPU, so what is timed
//! or baked for a canvas must be of its own kind.

use crate::js;
use crate::prior::Prior;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    /// A canvas element, rather than an `OffscreenCanvas`.
    pub is_element: bool,
    /// Kept off the GPU.
    pub in_software: bool,
}

impl Kind {
    pub const COUNT: usize = 4;
    pub const OFFSCREEN: Self = Self { is_element: false, in_software: false };

    /// That of a context's canvas, whatever its size.
    pub fn of(context: &js::Context) -> Self {
        let asked = context.attributes().ok().and_then(|options| options.will_read_frequently());
        Self {
            is_element: context.canvas().tag_name().is_truthy(),
            in_software: asked == Some(true),
        }
    }

    /// The same, while it has this size.
    pub fn at_size(self, width: u32, height: u32, prior: &Prior) -> Self {
        self.in_software_if(width.min(height) < prior.least_accelerated_side)
    }

    pub fn in_software_if(self, condition: bool) -> Self {
        Self { in_software: self.in_software || condition, ..self }
    }

    pub fn index(self) -> usize {
        usize::from(self.is_element) * 2 + usize::from(self.in_software)
    }
}
