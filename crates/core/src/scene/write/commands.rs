//! Commands as ops. Records are taken apart field by field, so that a new one cannot be forgotten.

use super::assets::Assets;
use super::json::{Object, Raw, ToJson, block, path_data};
use crate::inspect::{
    Command, Geometry, GradientShape, Ink, Kind, PatternRecord, Recolor, ScopeKind, Shape,
    Siblings, Sprite, Stop, StrokeRecord, Tables, Typesetting,
};
use crate::{Background, Color, DrawList, Error, Point, Stroke, TextStyle};

/// A list's paints and commands, as an array that is nested `depth` deep.
pub(super) fn list(list: &DrawList, assets: &mut Assets<'_>, depth: usize) -> Result<Raw, Error> {
    list.refusal.clone().map_or(Ok(()), Err)?;
    let mut ops = Vec::new();
    for (surface, paint) in &list.paints {
        let mut op = Object::default();
        op.put("op", "paint")
            .put("surface", assets.image(surface.image())?)
            .put_unless("background", paint.background, Background::Keep)
            .put("commands", self::list(paint, assets, depth + 1)?);
        ops.push(op.finish().0);
    }
    Writer { tables: &list.tables, assets }.commands(ops, &list.commands, depth)
}

struct Writer<'w, 'a> {
    tables: &'w Tables,
    assets: &'w mut Assets<'a>,
}

impl Writer<'_, '_> {
    /// An array of `ops`, then `commands`.
    fn commands(
        &mut self,
        mut ops: Vec<String>,
        commands: &[Command],
        depth: usize,
    ) -> Result<Raw, Error> {
        for (&Command { kind, transform, alpha, blend, tag }, children) in Siblings(commands) {
            let mut op = Object::default();
            match kind {
                Kind::Sprite(sprite) => self.sprite(&mut op, sprite)?,
                Kind::Shape(shape) => self.shape(&mut op, shape)?,
                Kind::Scope(scope) => self.scope(&mut op, scope.kind).put_some("snap", scope.snap),
            }
            .put_changed("transform", transform)
            .put_unless("alpha", alpha, 1.0)
            .put_changed("blend", blend)
            .put_some("tag", tag.map(|tag| self.tables.tag(tag)));
            if let Kind::Scope(_) = kind {
                op.put("commands", self.commands(Vec::new(), children, depth + 1)?);
            }
            ops.push(op.finish().0);
        }
        Ok(block(['[', ']'], &ops, depth))
    }

    fn scope<'o>(&self, op: &'o mut Object, kind: ScopeKind) -> &'o mut Object {
        match kind {
            ScopeKind::Group => op.put("op", "group"),
            ScopeKind::Layer(recolor) => put_recolor(op.put("op", "layer"), recolor),
            ScopeKind::Clip(geometry, rule) => {
                op.put("op", "clip");
                match geometry {
                    Geometry::Rect(rect, _) => op.put("rect", rect),
                    Geometry::Path(index) => op.put("d", path_data(self.tables.path(index))),
                    _ => unreachable!("a list records no other clips"),
                }
                .put_changed("fill_rule", rule)
            }
        }
    }

    fn sprite<'o>(&mut self, op: &'o mut Object, sprite: Sprite) -> Result<&'o mut Object, Error> {
        let Sprite { image, at, size, source, angle, mirror, sampling, recolor } = sprite;
        op.put("op", "sprite").put("image", self.assets.image(self.tables.image(image))?);
        put_position(op, at)
            .put_some("width", size.map(|size| size[0]))
            .put_some("height", size.map(|size| size[1]))
            .put_some("source", source)
            .put_changed("angle", angle)
            .put_changed("mirror", mirror)
            .put_changed("sampling", sampling);
        Ok(put_recolor(op, recolor))
    }

    fn shape<'o>(&mut self, op: &'o mut Object, shape: Shape) -> Result<&'o mut Object, Error> {
        let Shape { geometry, fill, rule, stroke, .. } = shape;
        match geometry {
            Geometry::Rect(rect, radius) => {
                put_position(op.put("op", "rect"), (rect.x, rect.y).into())
                    .put("width", rect.width)
                    .put("height", rect.height)
                    .put_changed("radius", radius)
            }
            Geometry::Ellipse(at, [x, y]) if x == y => {
                put_position(op.put("op", "circle"), at).put("radius", x)
            }
            Geometry::Ellipse(at, [x, y]) => {
                put_position(op.put("op", "ellipse"), at).put("radius_x", x).put("radius_y", y)
            }
            Geometry::Path(index) => {
                op.put("op", "path").put("d", path_data(self.tables.path(index)))
            }
            Geometry::Text(at, index) => self.text(op, at, index),
        };
        let stroke = stroke.map(|index| self.tables.stroke(index));
        if fill != Ink::None || stroke.is_none_or(|stroke| stroke.behind) {
            op.put("fill", self.ink(fill)?);
        }
        op.put_changed("fill_rule", rule);
        match stroke {
            Some(stroke) => self.stroke(op, stroke),
            None => Ok(op),
        }
    }

    fn text<'o>(&mut self, op: &'o mut Object, at: Point, index: u32) -> &'o mut Object {
        let (text, string) = self.tables.text(index);
        let Typesetting { weight, align, baseline, line_height } = text.typesetting;
        let font = self.tables.font(text.font);
        put_position(op.put("op", "text").put("text", string), at)
            .put_some("font", self.assets.font(font))
            .put("size", text.size)
            .put_unless("weight", weight, TextStyle::new(font, text.size).typesetting.weight)
            .put_changed("align", align)
            .put_changed("baseline", baseline)
            .put_some("line_height", line_height)
    }

    fn stroke<'o>(
        &mut self,
        op: &'o mut Object,
        stroke: &StrokeRecord,
    ) -> Result<&'o mut Object, Error> {
        let Stroke { width, cap, join, miter_limit, dashes, dash_offset } = stroke.pen(self.tables);
        if stroke.behind {
            return Ok(op.put("outline", self.ink(stroke.ink)?).put("outline_width", width / 2.0));
        }
        Ok(op
            .put("stroke", self.ink(stroke.ink)?)
            .put_unless("line_width", width, 1.0)
            .put_changed("line_cap", cap)
            .put_changed("line_join", join)
            .put_unless("miter_limit", miter_limit, Stroke::new(width).miter_limit)
            .put_changed("line_dash", dashes)
            .put_changed("line_dash_offset", dash_offset))
    }

    fn ink(&mut self, ink: Ink) -> Result<Raw, Error> {
        let mut paint = Object::default();
        match ink {
            Ink::None => return Ok(Raw("none".json())),
            Ink::Solid(color) => return Ok(Raw(color.json())),
            Ink::Gradient(index) => {
                let (shape, stops) = self.tables.gradient(index);
                match shape {
                    GradientShape::Linear { from, to } => {
                        paint.put("type", "linear").put("from", from).put("to", to)
                    }
                    GradientShape::Radial { center, inner_radius, radius } => paint
                        .put("type", "radial")
                        .put("center", center)
                        .put_changed("inner_radius", inner_radius)
                        .put("radius", radius),
                }
                .put("stops", stops)
            }
            Ink::Pattern(index) => {
                let PatternRecord { image, transform, sampling } = *self.tables.pattern(index);
                paint
                    .put("type", "pattern")
                    .put("image", self.assets.image(self.tables.image(image))?)
                    .put_changed("transform", transform)
                    .put_changed("sampling", sampling)
            }
        };
        Ok(paint.finish())
    }
}

impl ToJson for Stop {
    fn json(&self) -> String {
        format!("[{}, {}]", self.offset.json(), self.color.json())
    }
}

fn put_position(op: &mut Object, at: Point) -> &mut Object {
    op.put("x", at.x).put("y", at.y)
}

fn put_recolor(op: &mut Object, recolor: Recolor) -> &mut Object {
    match recolor {
        Recolor::None => op,
        Recolor::Flat([r, g, b]) => op.put("silhouette", Color::new(r, g, b, 1.0)),
        Recolor::Scale([r, g, b]) if r == g && g == b => op.put("brightness", r),
        Recolor::Scale([r, g, b]) if r.max(g).max(b) <= 1.0 => {
            op.put("tint", Color::new(r, g, b, 1.0))
        }
        Recolor::Scale(factors) => op.put("brightness", factors),
    }
}
