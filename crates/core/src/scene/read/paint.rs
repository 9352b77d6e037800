//! Fills and strokes.

use super::assets::Assets;
use super::json::{Kind, Node, Object, Read};
use super::values::{Value, is_word, keyword};
use crate::{Color, Gradient, Paint, Pattern, ShapeRef, Stroke};

/// The fields that every shape and text takes.
pub(super) const FIELDS: &[&str] = &[
    "fill",
    "fill_rule",
    "stroke",
    "line_width",
    "line_cap",
    "line_join",
    "miter_limit",
    "line_dash",
    "line_dash_offset",
    "outline",
    "outline_width",
];

/// Gives `shape`, which has no fill yet, the fill and the stroke that `op` asks for.
pub(super) fn apply<'l>(
    op: &Object<'_>,
    assets: &Assets<'_>,
    shape: ShapeRef<'l>,
) -> Read<ShapeRef<'l>> {
    let paint = |name| op.field(name).map(|node| Owned::read(node, assets)).transpose();
    let (fill, stroke, outline) = (paint("fill")?, paint("stroke")?, paint("outline")?);
    let default = if stroke.is_some() { Owned::None } else { Owned::Solid(Color::BLACK) };
    let shape = shape.fill(&fill.unwrap_or(default)).fill_rule(op.or_default("fill_rule")?);

    let dashes: Vec<f32> = op.or_default("line_dash")?;
    let pen = Stroke::new(op.get("line_width")?.unwrap_or(1.0));
    let pen = pen
        .cap(op.or_default("line_cap")?)
        .join(op.or_default("line_join")?)
        .miter_limit(op.get("miter_limit")?.unwrap_or(pen.miter_limit))
        .dashes(&dashes, op.or_default("line_dash_offset")?);
    let outline_width = op.get("outline_width")?.unwrap_or(1.0);
    match (stroke, outline) {
        (None, None) => Ok(shape),
        (Some(paint), None) => Ok(shape.stroke(&paint, pen)),
        (None, Some(paint)) => Ok(shape.outline(&paint, outline_width)),
        (Some(_), Some(_)) => Err(op.node.fault("give \"stroke\" or \"outline\", not both")),
    }
}

/// What a [`Paint`] borrows.
enum Owned {
    None,
    Solid(Color),
    Gradient(Gradient),
    Pattern(Pattern),
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    Linear,
    Radial,
    Pattern,
}

impl Owned {
    fn read(node: Node<'_>, assets: &Assets<'_>) -> Read<Self> {
        if is_word(node, "none") {
            return Ok(Self::None);
        } else if node.kind() != Kind::Object {
            return Color::read(node).map(Self::Solid);
        }
        let paint = node.object()?;
        let point = |name| paint.need::<[f32; 2]>(name);
        let gradient = match keyword(paint.required("type")?, "type of paint")? {
            Type::Linear => {
                paint.allow(&[&["type", "from", "to", "stops"]])?;
                Gradient::linear(point("from")?, point("to")?)
            }
            Type::Radial => {
                paint.allow(&[&["type", "center", "inner_radius", "radius", "stops"]])?;
                let (inner, outer) = (paint.or_default("inner_radius")?, paint.need("radius")?);
                Gradient::radial(point("center")?, inner, outer)
            }
            Type::Pattern => {
                paint.allow(&[&["type", "image", "transform", "sampling"]])?;
                let pattern = Pattern::new(&assets.image(paint.required("image")?)?)
                    .transform(paint.or_default("transform")?)
                    .sampling(paint.or_default("sampling")?);
                return Ok(Self::Pattern(pattern));
            }
        };
        let mut stops: Vec<(f32, Color)> = paint.need("stops")?;
        // Each then goes on the end.
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self::Gradient(stops.into_iter().fold(gradient, |all, (at, color)| all.stop(at, color))))
    }
}

impl Value<'_> for (f32, Color) {
    fn read(node: Node<'_>) -> Read<Self> {
        match node.array()?.collect::<Vec<_>>()[..] {
            [offset, color] => Ok((f32::read(offset)?, Color::read(color)?)),
            _ => Err(node.fault("a stop is an offset and a colour, as in [0.5, \"red\"]")),
        }
    }
}

impl<'a> From<&'a Owned> for Paint<'a> {
    fn from(paint: &'a Owned) -> Self {
        match paint {
            Owned::None => Self::NONE,
            Owned::Solid(color) => (*color).into(),
            Owned::Gradient(gradient) => gradient.into(),
            Owned::Pattern(pattern) => pattern.into(),
        }
    }
}
