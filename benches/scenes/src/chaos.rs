//! Draws that never repeat in size, angle or colour.

use std::f32::consts::TAU;

use prebake_core::{Color, DrawList, Transform};

use crate::{Art, HEIGHT, Picture, Random, WIDTH};

const DRAWS: usize = 2_000;
const PICTURES: [Picture; 5] =
    [Picture::Rock, Picture::Stump, Picture::Crate, Picture::Bush, Picture::Bee];

/// One frame's draws.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Chaos {
    /// Back to front.
    pub draws: Vec<Draw>,
}

/// One draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Draw {
    /// What it is.
    pub figure: Figure,
    /// A sprite's picture.
    pub picture: Picture,
    /// Its centre.
    pub at: [f32; 2],
    /// Its width and height. A circle is as high as it is wide.
    pub size: [f32; 2],
    /// Its turn about its centre.
    pub angle: f32,
    /// A shape's colour, as `0xRRGGBB`.
    pub color: u32,
    /// Its opacity.
    pub alpha: f32,
}

/// The kinds of [`Draw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Figure {
    /// A picture.
    Sprite,
    /// A disc.
    Circle,
    /// A rectangle.
    Rect,
}

impl Chaos {
    pub(crate) fn at(frame: u32) -> Self {
        let mut random = Random::new("chaos", frame);
        let draw = |_| Draw {
            figure: random.pick(&[Figure::Sprite, Figure::Circle, Figure::Rect]),
            picture: random.pick(&PICTURES),
            at: [WIDTH, HEIGHT].map(|side| random.between(0.0, side as f32)),
            size: [random.between(8.0, 64.0), random.between(8.0, 64.0)],
            angle: random.between(0.0, TAU),
            color: random.below(1 << 24),
            alpha: random.between(0.4, 1.0),
        };
        Self { draws: (0..DRAWS).map(draw).collect() }
    }

    pub(crate) fn record(&self, art: &Art, list: &mut DrawList) {
        for draw in &self.draws {
            let Draw { at: [x, y], size: [width, height], angle, alpha, .. } = *draw;
            let color = Color::hex(draw.color);
            match draw.figure {
                Figure::Sprite => {
                    let corner = (x - width / 2.0, y - height / 2.0);
                    let sprite = list.sprite(&art[draw.picture], corner);
                    sprite.size(width, height).angle(angle).alpha(alpha);
                }
                Figure::Circle => {
                    list.circle((x, y), width / 2.0, color).alpha(alpha);
                }
                Figure::Rect => {
                    list.rect([-width / 2.0, -height / 2.0, width, height], color)
                        .transform(Transform::translate(x, y) * Transform::rotate(angle))
                        .alpha(alpha);
                }
            }
        }
    }
}
