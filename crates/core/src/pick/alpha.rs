//! The alpha that items put on a few pixels.

use std::borrow::Cow;
use std::ops::Range;

use kurbo::{Affine, BezPath, Shape as _};
use prebake_vector::mask::Rasterizer;
use prebake_vector::{Form, Shape, Style};

use super::parts;
use crate::assets::Content;
use crate::backend::{BlendOp, PixelPoint, PixelRect};
use crate::record::Tables;
use crate::resolve::{Body, Item, Mip, Outline, Resolved, SpriteItem, wide_rect};
use crate::{FillRule, Rect};

/// A value from 0 to 1 for each pixel of an area.
pub struct Sheet {
    pub area: PixelRect,
    /// In rows; or just one, while they are all the same.
    values: Vec<f32>,
}

impl Sheet {
    pub fn even(area: PixelRect, value: f32) -> Self {
        Self { area, values: vec![value] }
    }

    /// A copy of the part `area`.
    pub fn part(&self, area: PixelRect) -> Self {
        match self.values[..] {
            [value] => Self::even(area, value),
            _ => {
                Self { area, values: pixels(area).map(|at| self.values[self.index(at)]).collect() }
            }
        }
    }

    /// Replaces each value under `other`, whose area lies within its own, with a function of both.
    pub fn combine(&mut self, other: &Self, function: impl Fn(f32, f32) -> f32) {
        self.values.resize(self.area.area() as usize, self.values[0]);
        for (at, &value) in pixels(other.area).zip(other.values.iter().cycle()) {
            let index = self.index(at);
            self.values[index] = function(self.values[index], value);
        }
    }

    /// Whether any would round to a level or more.
    pub fn has_ink(&self) -> bool {
        self.values.iter().any(|&value| value * 255.0 >= 0.5)
    }

    fn index(&self, at: PixelPoint) -> usize {
        (at.y - self.area.y0) as usize * self.area.width() as usize + (at.x - self.area.x0) as usize
    }
}

fn pixels(area: PixelRect) -> impl Iterator<Item = PixelPoint> {
    (area.y0..area.y1).flat_map(move |y| (area.x0..area.x1).map(move |x| PixelPoint::new(x, y)))
}

pub struct Painter<'a> {
    resolved: &'a Resolved,
    tables: &'a Tables,
    rasterizer: Rasterizer,
    curves: BezPath,
}

impl<'a> Painter<'a> {
    pub fn new(resolved: &'a Resolved, tables: &'a Tables) -> Self {
        Self { resolved, tables, rasterizer: Rasterizer::default(), curves: BezPath::new() }
    }

    /// `sheet`, once the items of `range` are drawn on it.
    pub fn items(&mut self, range: Range<usize>, mut sheet: Sheet) -> Sheet {
        for index in parts(&self.resolved.items, range) {
            let Item { area, blend, .. } = self.resolved.items[index];
            let area = area.intersect(sheet.area);
            let blend: fn(f32, f32) -> f32 = match blend {
                _ if area.is_empty() => continue,
                BlendOp::SourceAtop => continue,
                BlendOp::DestinationOut => |behind, own| behind * (1.0 - own),
                BlendOp::Lighter => |behind, own| (behind + own).min(1.0),
                BlendOp::SourceOver | BlendOp::Multiply | BlendOp::Screen => {
                    |behind, own| own + behind * (1.0 - own)
                }
            };
            sheet.combine(&self.item(index, area), blend);
        }
        sheet
    }

    /// The alpha of one draw or layer over `area`. A gradient or a pattern counts as opaque.
    pub fn item(&mut self, index: usize, area: PixelRect) -> Sheet {
        let item = &self.resolved.items[index];
        let mut sheet = match item.body {
            Body::Rect(rect, _) => self.quad(Affine::IDENTITY, rect.wide(), item, area),
            Body::Quad(transform, _) => self.quad(transform.wide(), UNIT, item, area),
            Body::Circle { center, radius, color } => {
                self.outline(&Outline::disc(center, radius, color), item, area)
            }
            Body::Outline(index) => {
                self.outline(&self.resolved.outlines[index as usize], item, area)
            }
            Body::Sprite(ref sprite) => {
                let mut sheet = self.quad(sprite.transform.wide(), UNIT, item, area);
                if let Some(texels) = self.texels(sprite, item, area) {
                    sheet.combine(&texels, |coverage, texel| coverage * texel);
                }
                sheet
            }
            _ => self.items(item.inside(index), Sheet::even(area, 0.0)),
        };
        sheet.values.iter_mut().for_each(|value| *value *= item.alpha);
        sheet
    }

    fn quad(
        &mut self,
        transform: Affine,
        rect: kurbo::Rect,
        item: &Item,
        area: PixelRect,
    ) -> Sheet {
        let curves = rect.to_path(0.0);
        let shape = Shape {
            form: Form::Curves(curves.elements()),
            transform,
            style: Style::Fill(FillRule::NonZero),
        };
        coverage(&mut self.rasterizer, &shape, item, area)
    }

    fn outline(&mut self, outline: &Outline, item: &Item, area: PixelRect) -> Sheet {
        let shape = outline.traced(self.tables, self.resolved, &mut self.curves);
        coverage(&mut self.rasterizer, &shape, item, area)
    }

    /// The alpha of the texel under each pixel, unless only a platform or a renderer has the image.
    fn texels(&self, sprite: &SpriteItem, item: &Item, area: PixelRect) -> Option<Sheet> {
        let Mip { image, texels, size: (width, height), is_window } = sprite.mip;
        let (pixels, texels) = match &self.resolved.images[image as usize].content {
            Content::Pixels(pixels) => (Cow::Borrowed(&**pixels), texels),
            Content::Vector(art) => {
                let pixels = art.rasterize(Rect::narrow(wide_rect(texels)), width, height)?;
                (Cow::Owned(pixels), PixelRect::sized(width, height))
            }
            _ => return None,
        };
        let onto = |rect: kurbo::Rect| {
            Affine::new([rect.width(), 0.0, 0.0, rect.height(), rect.x0, rect.y0])
        };
        let mip =
            PixelRect::sized(width, height).inflate(-i32::from(is_window), -i32::from(is_window));
        let to_image = onto(wide_rect(texels))
            * onto(wide_rect(mip)).inverse()
            * onto(sprite.source.wide())
            * sprite.transform.wide().inverse();
        let alpha = |at: PixelPoint| {
            let at = to_image * kurbo::Point::new(f64::from(at.x) + 0.5, f64::from(at.y) + 0.5);
            let (x, y) = (
                (at.x as i32).clamp(texels.x0, texels.x1 - 1),
                (at.y as i32).clamp(texels.y0, texels.y1 - 1),
            );
            pixels.get(x as u32, y as u32).map_or(0.0, |[.., alpha]| f32::from(alpha) / 255.0)
        };
        Some(Sheet { area, values: self::pixels(area - item.ink.corner()).map(alpha).collect() })
    }
}

const UNIT: kurbo::Rect = kurbo::Rect::new(0.0, 0.0, 1.0, 1.0);

fn coverage(rasterizer: &mut Rasterizer, shape: &Shape<'_>, item: &Item, area: PixelRect) -> Sheet {
    rasterizer.shape(shape, area - item.ink.corner());
    let levels = &rasterizer.levels[..area.area() as usize];
    Sheet { area, values: levels.iter().map(|&level| f32::from(level) / 255.0).collect() }
}
