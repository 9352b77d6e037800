use crate::{Color, Point};

/// Where a gradient runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientShape {
    /// Along a line.
    Linear {
        /// Where it is 0.
        from: Point,
        /// Where it is 1.
        to: Point,
    },
    /// Outwards from a centre.
    Radial {
        /// The centre.
        center: Point,
        /// The distance at which it is 0.
        inner_radius: f32,
        /// The distance at which it is 1.
        radius: f32,
    },
}

/// A colour at one place along a gradient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// The place, from 0 to 1.
    pub offset: f32,
    /// The colour there.
    pub color: Color,
}
