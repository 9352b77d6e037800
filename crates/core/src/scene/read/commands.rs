//! Ops, recorded through the same calls that a program makes.

use std::borrow::Cow;

use super::assets::Assets;
use super::json::{Kind, Node, Object, Read};
use super::paint;
use super::values::{Value, keyword};
use crate::limits::MAX_NESTING;
use crate::{Background, DrawList, Error, Font, Paint, Point, Rect, ShapeRef, TextStyle};

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Op {
    Sprite,
    Rect,
    Circle,
    Ellipse,
    Path,
    Text,
    Group,
    Layer,
    Clip,
    Sorted,
    Paint,
}

impl Op {
    fn fields(self) -> [&'static [&'static str]; 4] {
        const ANY: &[&str] = &["op", "tag"];
        const COMPOSITED: &[&str] = &["transform", "alpha", "blend"];
        const RECOLORED: &[&str] = &["silhouette", "tint", "brightness"];
        let shape = |own| [ANY, own, COMPOSITED, paint::FIELDS];
        let plain = |own| [ANY, own, &[], &[]];
        match self {
            Self::Sprite => [
                ANY,
                &["image", "x", "y", "width", "height", "source", "angle", "mirror", "sampling"],
                COMPOSITED,
                RECOLORED,
            ],
            Self::Rect => shape(&["x", "y", "width", "height", "radius"]),
            Self::Circle => shape(&["x", "y", "radius"]),
            Self::Ellipse => shape(&["x", "y", "radius_x", "radius_y"]),
            Self::Path => shape(&["d"]),
            Self::Text => shape(&[
                "text",
                "x",
                "y",
                "font",
                "size",
                "weight",
                "align",
                "baseline",
                "line_height",
            ]),
            Self::Group => plain(&["commands", "transform", "snap"]),
            Self::Layer => [ANY, &["commands", "snap"], COMPOSITED, RECOLORED],
            Self::Clip => plain(&["commands", "rect", "d", "fill_rule"]),
            Self::Sorted => plain(&["items"]),
            Self::Paint => plain(&["commands", "surface", "background"]),
        }
    }
}

/// Calls a handle's `method` if there is a value for it. The handles share no trait.
macro_rules! set {
    ($handle:expr, $($method:ident: $value:expr),+) => {{
        let handle = $handle;
        $(let handle = match $value {
            Some(value) => handle.$method(value),
            None => handle,
        };)+
        handle
    }};
}

macro_rules! recolor {
    ($handle:expr, $op:expr) => {
        set!($handle, silhouette: $op.get("silhouette")?, tint: $op.get("tint")?,
            scale_channels: brightness($op)?)
    };
}

macro_rules! composite {
    ($handle:expr, $op:expr, $tag:expr) => {
        set!($handle, alpha: $op.get("alpha")?, blend: $op.get("blend")?, tag: $tag)
    };
}

pub(super) struct Recorder<'r, 'a> {
    assets: &'r mut Assets<'a>,
    nesting: u32,
}

impl<'r, 'a> Recorder<'r, 'a> {
    pub fn new(assets: &'r mut Assets<'a>) -> Self {
        Self { assets, nesting: 0 }
    }

    /// Records an array of commands. Those with no tag of their own take `tag`.
    pub fn commands(
        &mut self,
        array: Node<'a>,
        list: &mut DrawList,
        tag: Option<&str>,
    ) -> Read<()> {
        for node in array.array()? {
            self.command(&node.object()?, list, tag)?;
            if let Some(refusal) = &list.refusal {
                return Err(node.fault(refusal));
            }
        }
        Ok(())
    }

    fn children(&mut self, op: &Object<'a>, list: &mut DrawList, tag: Option<&str>) -> Read<()> {
        self.nesting += 1;
        Error::check("the depth of nesting", self.nesting.into(), MAX_NESTING.into())
            .map_err(|why| op.node.fault(why))?;
        self.commands(op.required("commands")?, list, tag)?;
        self.nesting -= 1;
        Ok(())
    }

    fn command(&mut self, op: &Object<'a>, list: &mut DrawList, tag: Option<&str>) -> Read<()> {
        let kind = keyword(op.required("op")?, "op")?;
        check_fields(kind, op)?;
        let own_tag: Option<Cow<'_, str>> = op.get("tag")?;
        let tag = own_tag.as_deref().or(tag);
        let (transform, mut inside) = (op.or_default("transform")?, Ok(()));
        let content = |list: &mut DrawList| inside = self.children(op, list, None);
        match kind {
            Op::Group => _ = set!(list.group(transform, content), snap: op.get("snap")?, tag: tag),
            Op::Layer => {
                let layer = set!(list.layer(transform, 1.0, content), snap: op.get("snap")?);
                composite!(recolor!(layer, op), op, tag);
            }
            Op::Clip => {
                let clip = match (op.get::<[f32; 4]>("rect")?, op.get("d")?) {
                    (Some(rect), None) => list.clip_rect(rect, content),
                    (None, Some(path)) => list.clip_path(&path, content),
                    _ => return Err(op.node.fault("a clip takes either \"rect\" or \"d\"")),
                };
                set!(clip, fill_rule: op.get("fill_rule")?, tag: tag);
            }
            Op::Sorted => self.sorted(op, list, tag)?,
            Op::Paint => {
                let surface = self.assets.surface(op.required("surface")?)?;
                let background = op.get("background")?.unwrap_or(Background::Keep);
                list.paint(&surface, background, |list| inside = self.children(op, list, tag));
            }
            Op::Sprite => self.sprite(op, list, tag)?,
            _ => {
                let shape = self.unpainted_shape(kind, op, list)?.transform(transform);
                composite!(paint::apply(op, self.assets, shape)?, op, tag);
            }
        }
        inside
    }

    fn sorted(&mut self, op: &Object<'a>, list: &mut DrawList, tag: Option<&str>) -> Read<()> {
        let (mut items, mut result) = (op.required("items")?.array()?, Ok(()));
        list.sorted(|order| {
            result = items.try_for_each(|item| {
                let (item, mut inside) = (item.object()?, Ok(()));
                item.allow(&[&["depth", "commands"]])?;
                order.at(item.need("depth")?, |list| inside = self.children(&item, list, tag));
                inside
            });
        });
        result
    }

    fn sprite(&self, op: &Object<'a>, list: &mut DrawList, tag: Option<&str>) -> Read<()> {
        let image = self.assets.image(op.required("image")?)?;
        let source = op.get::<[f32; 4]>("source")?;
        let mut sprite = list
            .sprite(&image, position(op)?)
            .angle(op.or_default("angle")?)
            .mirror(op.or_default("mirror")?)
            .sampling(op.or_default("sampling")?)
            .transform(op.or_default("transform")?);
        let (width, height) = (op.get("width")?, op.get("height")?);
        if width.or(height).is_some() {
            let (whole_width, whole_height) = image.size().unwrap_or_default();
            let [.., across, down] =
                source.unwrap_or([0, 0, whole_width, whole_height].map(|n| n as f32));
            sprite = sprite.size(width.unwrap_or(across), height.unwrap_or(down));
        }
        composite!(recolor!(set!(sprite, source: source), op), op, tag);
        Ok(())
    }

    fn unpainted_shape<'l>(
        &mut self,
        kind: Op,
        op: &Object<'a>,
        list: &'l mut DrawList,
    ) -> Read<ShapeRef<'l>> {
        let at = position(op)?;
        Ok(match kind {
            Op::Rect => {
                let rect = Rect::new(at.x, at.y, op.need("width")?, op.need("height")?);
                list.rounded_rect(rect, op.or_default("radius")?, Paint::NONE)
            }
            Op::Circle => list.circle(at, op.need("radius")?, Paint::NONE),
            Op::Ellipse => {
                list.ellipse(at, op.need("radius_x")?, op.need("radius_y")?, Paint::NONE)
            }
            Op::Path => list.path(&op.need("d")?, Paint::NONE),
            _ => list.text(&op.need::<Cow<'_, str>>("text")?, at, &self.text_style(op)?),
        })
    }

    fn text_style(&mut self, op: &Object<'a>) -> Read<TextStyle> {
        let font = op.field("font").map_or(Ok(Font::builtin()), |name| self.assets.font(name))?;
        Ok(set!(TextStyle::new(&font, op.need("size")?), weight: op.get("weight")?,
            align: op.get("align")?, baseline: op.get("baseline")?,
            line_height: op.get("line_height")?))
    }
}

fn check_fields(kind: Op, op: &Object<'_>) -> Read<()> {
    for name in ["alpha", "blend"] {
        if let (Op::Group, Some(node)) = (kind, op.field(name)) {
            return Err(node.fault(format!(
                "a group takes no {name:?}: use \"op\": \"layer\" to composite its commands as one"
            )));
        }
    }
    op.allow(&kind.fields())
}

fn position(op: &Object<'_>) -> Read<Point> {
    Ok(Point::new(op.or_default("x")?, op.or_default("y")?))
}

/// One factor for all channels, or one for each.
fn brightness(op: &Object<'_>) -> Read<Option<[f32; 3]>> {
    let factors = |node: Node<'_>| match node.kind() {
        Kind::Array => Value::read(node),
        _ => f32::read(node).map(|factor| [factor; 3]),
    };
    op.field("brightness").map(factors).transpose()
}
