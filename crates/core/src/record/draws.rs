//! The commands that put ink down.

use super::{DrawList, Geometry, Kind, Shape, ShapeRef, Sprite, SpriteRef};
use crate::limits::MAX_SEGMENTS;
use crate::style::Recolor;
use crate::{FillRule, Image, Paint, Path, Point, Rect, Sampling};

impl DrawList {
    /// Draws `image` at its own size, with its top left corner `at`.
    ///
    /// ```
    /// # use prebake_core::{DrawList, Image};
    /// # let (mut list, sheet) = (DrawList::new(), Image::from_rgba(32, 16, vec![255; 2048])?);
    /// list.sprite(&sheet, (10.0, 10.0)).source([16.0, 0.0, 16.0, 16.0]).size(32.0, 32.0).angle(0.5);
    /// # Ok::<(), prebake_core::Error>(())
    /// ```
    #[inline]
    pub fn sprite(&mut self, image: &Image, at: impl Into<Point>) -> SpriteRef<'_> {
        let sprite = Sprite {
            image: self.tables.add_image(image),
            at: at.into(),
            size: None,
            source: None,
            angle: 0.0,
            mirror: false,
            sampling: Sampling::Linear,
            recolor: Recolor::None,
        };
        SpriteRef::new(self.push(Kind::Sprite(sprite)))
    }

    /// Fills a rectangle.
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList};
    /// # let mut list = DrawList::new();
    /// list.rect([4.0, 4.0, 50.0, 8.0], Color::hex(0x33cc33)).stroke(Color::BLACK, 2.0);
    /// ```
    #[inline]
    pub fn rect<'p>(&mut self, rect: impl Into<Rect>, fill: impl Into<Paint<'p>>) -> ShapeRef<'_> {
        self.rounded_rect(rect, 0.0, fill)
    }

    /// Fills a rectangle whose corners are rounded, by half a side at most.
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList};
    /// # let mut list = DrawList::new();
    /// list.rounded_rect([10.0, 10.0, 120.0, 30.0], 6.0, Color::BLACK.with_alpha(0.6));
    /// ```
    #[inline]
    pub fn rounded_rect<'p>(
        &mut self,
        rect: impl Into<Rect>,
        radius: f32,
        fill: impl Into<Paint<'p>>,
    ) -> ShapeRef<'_> {
        self.shape(Geometry::Rect(rect.into(), radius), fill.into())
    }

    /// Fills a circle.
    ///
    /// ```
    /// # use prebake_core::{Blend, Color, DrawList};
    /// # let mut list = DrawList::new();
    /// list.circle((80.0, 40.0), 9.5, Color::hex(0xff8000)).blend(Blend::Lighter);
    /// ```
    #[inline]
    pub fn circle<'p>(
        &mut self,
        center: impl Into<Point>,
        radius: f32,
        fill: impl Into<Paint<'p>>,
    ) -> ShapeRef<'_> {
        self.ellipse(center, radius, radius, fill)
    }

    /// Fills an ellipse.
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList, Paint};
    /// # let mut list = DrawList::new();
    /// list.ellipse((80.0, 90.0), 40.0, 20.0, Paint::NONE).stroke(Color::WHITE, 1.5);
    /// ```
    #[inline]
    pub fn ellipse<'p>(
        &mut self,
        center: impl Into<Point>,
        radius_x: f32,
        radius_y: f32,
        fill: impl Into<Paint<'p>>,
    ) -> ShapeRef<'_> {
        self.shape(Geometry::Ellipse(center.into(), [radius_x, radius_y]), fill.into())
    }

    /// Fills a path. Its subpaths are covered together, so adjacent ones leave no seam.
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList, Join, Path, Stroke};
    /// # let mut list = DrawList::new();
    /// let arrow = Path::from_svg("M0 0 L40 20 L0 40 Z")?;
    /// list.path(&arrow, Color::hex(0x008080)).stroke(Color::BLACK, Stroke::new(3.5).join(Join::Round));
    /// # Ok::<(), prebake_core::Error>(())
    /// ```
    pub fn path<'p>(&mut self, path: &Path, fill: impl Into<Paint<'p>>) -> ShapeRef<'_> {
        let geometry = self.path_geometry(path);
        self.shape(geometry, fill.into())
    }

    #[inline]
    pub(super) fn shape(&mut self, geometry: Geometry, fill: Paint<'_>) -> ShapeRef<'_> {
        let fill = self.tables.add_paint(fill);
        let shape = Shape { geometry, fill, rule: FillRule::NonZero, stroke: None };
        ShapeRef::new(self.push(Kind::Shape(shape)))
    }

    pub(super) fn path_geometry(&mut self, path: &Path) -> Geometry {
        match self.has_room_for_segments(path.segments().len()) {
            true => Geometry::Path(self.tables.add_path(path)),
            false => Geometry::Rect(Rect::default(), 0.0),
        }
    }

    pub(super) fn has_room_for_segments(&mut self, more: usize) -> bool {
        let total = self.tables.segment_count() + more;
        self.tables.within("the number of path and glyph segments in a list", total, MAX_SEGMENTS)
    }
}
