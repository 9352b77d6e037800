//! Many sprites or circles in one command.

use super::{Command, DrawList, Geometry, Kind, PaintRecord, ShapeRef, SpriteRef};
use crate::{Color, Image, Point};

/// One of many sprites or circles that are drawn in one call.
///
/// ```
/// # use prebake_core::{Color, Instance};
/// let spark = Instance::at((40.0, 25.0)).scale(0.5).color(Color::hex(0xff8000).with_alpha(0.8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// Its centre.
    pub at: Point,
    /// How far a sprite is turned clockwise about that, in radians.
    pub angle: f32,
    /// What its size is multiplied by.
    pub scale: f32,
    /// A circle's colour. A sprite's own colours and opacity are multiplied by it.
    pub color: Color,
}

impl Instance {
    /// One with its centre here: upright, at its own size, and white.
    #[inline]
    pub fn at(center: impl Into<Point>) -> Self {
        Self { at: center.into(), angle: 0.0, scale: 1.0, color: Color::WHITE }
    }

    /// Sets its turn.
    #[inline]
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Sets its scale.
    #[inline]
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets its colour.
    #[inline]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

impl DrawList {
    /// Draws `image` once for each of `instances`, in order, as so many calls of [`sprite`](Self::sprite)
    /// would. What is set on the result applies to them all.
    ///
    /// ```
    /// # use prebake_core::{DrawList, Image, Instance};
    /// # let (mut list, bee) = (DrawList::new(), Image::pending());
    /// let swarm: Vec<_> = (0..1000).map(|n| Instance::at((n as f32, 50.0)).angle(n as f32)).collect();
    /// list.sprites(&bee, &swarm).size(26.0, 26.0);
    /// ```
    pub fn sprites(&mut self, image: &Image, instances: &[Instance]) -> SpriteRef<'_> {
        let bulk = self.add_bulk(instances);
        self.sprite(image, (0.0, 0.0)).in_bulk(bulk)
    }

    /// Fills a circle for each of `instances`, whose scale multiplies `radius`. What is set on the result
    /// applies to them all, but for the fill.
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList, Instance};
    /// # let mut list = DrawList::new();
    /// let dots = [(10.0, 20.0), (30.0, 12.0)].map(|at| Instance::at(at).color(Color::hex(0x2060c0)));
    /// list.circles(3.0, &dots).stroke(Color::WHITE, 1.0);
    /// ```
    pub fn circles(&mut self, radius: f32, instances: &[Instance]) -> ShapeRef<'_> {
        let bulk = self.add_bulk(instances);
        self.circle((0.0, 0.0), radius, Color::WHITE).in_bulk(bulk)
    }

    fn add_bulk(&mut self, instances: &[Instance]) -> Bulk {
        let instances = if self.stand_for(instances.len()) { instances } else { &[] };
        let start = self.tables.instances.len() as u32;
        self.tables.instances.extend_from_slice(instances);
        Bulk { start, count: instances.len() as u32 }
    }
}

/// The instances that a command is drawn for; see [`Tables::singles`](super::Tables::singles).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bulk {
    pub(crate) start: u32,
    pub(crate) count: u32,
}

impl Bulk {
    /// That of a command which is one draw as it stands.
    pub const SINGLE: Self = Self { start: u32::MAX, count: 1 };
}

impl Command {
    /// The single draw that this stands for at `instance`. `image_size` is that of a sprite's image.
    #[inline(always)]
    pub(crate) fn instance(&self, instance: &Instance, image_size: [f32; 2]) -> Self {
        let Instance { at, angle, scale, color } = *instance;
        let mut single = Self { bulk: Bulk::SINGLE, ..*self };
        match &mut single.kind {
            Kind::Sprite(sprite) => {
                let natural = sprite.source.map_or(image_size, |it| [it.width, it.height]);
                let [width, height] = sprite.size.unwrap_or(natural).map(|side| side * scale);
                sprite.at = Point::new(at.x - width / 2.0, at.y - height / 2.0);
                (sprite.size, sprite.angle) = (Some([width, height]), sprite.angle + angle);
                if color != Color::WHITE {
                    let Color { r, g, b, .. } = color.clamped();
                    sprite.recolor = sprite.recolor.scaled([r, g, b]);
                    single.alpha *= color.a;
                }
            }
            Kind::Shape(shape) => {
                if let Geometry::Ellipse(_, radii) = shape.geometry {
                    shape.geometry = Geometry::Ellipse(at, radii.map(|radius| radius * scale));
                }
                shape.fill = PaintRecord::Solid(color.clamped());
            }
            Kind::Scope(_) => {}
        }
        single
    }
}
