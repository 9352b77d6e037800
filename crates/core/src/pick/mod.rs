//! What lies under a point. The list is resolved as it is for drawing, with the place that is asked about
//! as its target, so that culling and a picture's index leave only what is near.

mod alpha;

use std::collections::HashSet;
use std::ops::Range;

use alpha::{Painter, Sheet};

use crate::backend::{BlendOp, PixelRect};
use crate::resolve::{Body, Item, Resolved, View, pixels_touching};
use crate::{Background, DrawList, Error, Options, Point, Rect, Stats};

/// A large area is searched in slabs of so many rows, which are too few for a mask to be tiled.
const SLAB_ROWS: i32 = 64;

impl DrawList {
    /// The tags of the things that put ink on the pixel at `point`, topmost first and each once.
    ///
    /// A thing has its own tag, or else that of the nearest scope around it. Transforms, clips, strokes,
    /// erasing and the transparent parts of a bitmap all count, and so does the snapping of `options`, which
    /// should be the renderer's. Blurs and shadows do not. What is covered by something else is still found.
    ///
    /// It fails if the list or the options would be refused by a renderer.
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList, Options};
    /// let mut list = DrawList::new();
    /// list.rect([0.0, 0.0, 100.0, 40.0], Color::WHITE).tag("bar");
    /// list.circle((20.0, 20.0), 10.0, Color::BLACK).tag("knob");
    /// assert_eq!(list.pick((22.0, 18.0), &Options::new())?, ["knob", "bar"]);
    /// assert_eq!(list.pick((11.0, 11.0), &Options::new())?, ["bar"]);
    /// # Ok::<(), prebake_core::Error>(())
    /// ```
    pub fn pick(&self, point: impl Into<Point>, options: &Options) -> Result<Vec<String>, Error> {
        let Point { x, y } = point.into();
        self.pick_rect([x, y, 0.0, 0.0], options)
    }

    /// The same for the things that put ink anywhere in `rect`, whose size may be negative.
    pub fn pick_rect(
        &self,
        rect: impl Into<Rect>,
        options: &Options,
    ) -> Result<Vec<String>, Error> {
        self.check()?;
        options.check()?;
        let rect = rect.into().wide().abs().scale_from_origin(options.pixel_ratio.into());
        let (x0, y0) = (rect.x0.floor(), rect.y0.floor());
        let bounds =
            pixels_touching(kurbo::Rect::new(x0, y0, rect.x1.max(x0 + 1.0), rect.y1.max(y0 + 1.0)));
        if rect.is_nan() || bounds.is_empty() {
            return Ok(Vec::new());
        }
        let mut resolved = Resolved::default();
        let view =
            View { cuts_pictures: false, is_for_picking: true, ..View::new(bounds, options) };
        resolved.resolve(self, view, &mut Stats::default());

        let (items, painter) = (&resolved.items, Painter::new(&resolved, &self.tables));
        let mut search = Search { items, painter, hits: vec![false; items.len()] };
        let backdrop =
            if let Background::Clear(color) = self.background { color.clamped().a } else { 1.0 };
        for y0 in (bounds.y0..bounds.y1).step_by(SLAB_ROWS as usize) {
            let slab = PixelRect { y0, y1: bounds.y1.min(y0 + SLAB_ROWS), ..bounds };
            search.layer(0..items.len(), backdrop, Sheet::even(slab, 1.0));
        }
        let mut seen = HashSet::new();
        let tags =
            items.iter().zip(search.hits).rev().filter_map(|(item, hit)| item.tag.filter(|_| hit));
        let names = tags.map(|tag| resolved.tag(tag, &self.tables));
        Ok(names.filter(|&name| seen.insert(name)).map(str::to_owned).collect())
    }
}

struct Search<'a> {
    items: &'a [Item],
    painter: Painter<'a>,
    /// For each item.
    hits: Vec<bool>,
}

impl Search<'_> {
    /// Looks through the items of one layer from the top, over a `backdrop` of this alpha. `shown` is the
    /// share of each pixel that erasing has left so far.
    fn layer(&mut self, range: Range<usize>, backdrop: f32, mut shown: Sheet) {
        let parts: Vec<_> = parts(self.items, range.clone()).collect();
        for index in parts.into_iter().rev() {
            let item = &self.items[index];
            let area = item.area.intersect(shown.area);
            let is_layer = item.descendants() > 0;
            if area.is_empty() {
                continue;
            } else if item.blend == BlendOp::DestinationOut {
                shown.combine(&self.painter.item(index, area), |shown, eraser| {
                    shown * (1.0 - eraser)
                });
                continue;
            } else if !is_layer && (item.tag.is_none() || self.hits[index]) {
                continue;
            }
            let mut own = shown.part(area);
            if item.blend == BlendOp::SourceAtop {
                let behind = self.painter.items(range.start..index, Sheet::even(area, backdrop));
                own.combine(&behind, |own, behind| own * behind);
            }
            if is_layer {
                self.layer(item.inside(index), 0.0, own);
            } else {
                own.combine(&self.painter.item(index, area), |own, ink| own * ink);
                self.hits[index] = own.has_ink();
            }
        }
    }
}

/// The draws and layers in `range` that meet one backdrop: groups are looked into, and layers are not.
fn parts(items: &[Item], range: Range<usize>) -> impl Iterator<Item = usize> {
    let mut next = range.start;
    std::iter::from_fn(move || {
        let index = (next..range.end).find(|&it| !matches!(items[it].body, Body::Group { .. }))?;
        next = items[index].inside(index).end;
        Some(index)
    })
}
