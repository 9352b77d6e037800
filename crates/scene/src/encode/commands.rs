//! Commands as the schema's. Records are taken apart field by field, so that a new one cannot be forgotten.

use prebake_core::inspect::{
    self, Effects, Geometry, GradientShape, Kind, PaintRecord, PatternRecord, Recolor, Recording,
    Scope, ScopeKind, Siblings, StrokeRecord, Tables,
};
use prebake_core::{Background, DrawList, Error, Point, Stroke, Transform};

use super::{Assets, changed, text, unless};
use crate::schema::{
    Brightness, Circle, Clip, Color, Command, Commands, Ellipse, Group, Layer, Linear, Number,
    Numbers, Paint, Path, Pattern, PictureDraw, Radial, Rect, Shading, Shadow, Snap, Sprite, Style,
    SurfacePaint, Text,
};
use crate::snapshots::storage;

/// A list's paints, and then its commands.
pub fn commands(list: &DrawList, assets: &mut Assets) -> Result<Commands, Error> {
    let Recording { commands: recorded, tables, paints, refusal, .. } = list.into();
    refusal.cloned().map_or(Ok(()), Err)?;
    let mut all = Vec::new();
    for (surface, paint) in paints {
        // Its image may have been replaced by one that is no surface.
        storage(surface)?;
        all.push(Command::Paint(SurfacePaint {
            surface: assets.image(surface.image())?,
            background: unless(Recording::from(paint).background, Background::Keep).map(Into::into),
            tag: None,
            commands: commands(paint, assets)?,
        }));
    }
    Encoder { tables, assets }.commands(all, recorded)
}

struct Encoder<'a> {
    tables: &'a Tables,
    assets: &'a mut Assets,
}

impl Encoder<'_> {
    /// `all`, and then `recorded`.
    fn commands(
        &mut self,
        mut all: Vec<Command>,
        recorded: &[inspect::Command],
    ) -> Result<Commands, Error> {
        all.reserve(Siblings(recorded).count());
        let tables = self.tables;
        let singles = Siblings(recorded)
            .flat_map(|(it, inside)| tables.singles(it).map(move |it| (it, inside)));
        for (inspect::Command { kind, transform, alpha, blend, tag, bulk: _ }, inside) in singles {
            let common = Style {
                transform: transform_of(transform),
                alpha: unless(alpha, 1.0).map(Number),
                blend: changed(blend),
                tag: tag.map(|tag| self.tables.tag(tag).to_owned()),
                ..Style::default()
            };
            all.push(match kind {
                Kind::Sprite(sprite) => Command::Sprite(self.sprite(sprite, common)?),
                Kind::Shape(shape) => self.shape(shape, common)?,
                Kind::Scope(scope) => self.scope(scope, inside, common)?,
            });
        }
        Ok(Commands(all))
    }

    fn scope(
        &mut self,
        Scope { kind, snap, .. }: Scope,
        inside: &[inspect::Command],
        Style { transform, alpha, blend, tag, .. }: Style,
    ) -> Result<Command, Error> {
        let (snap, commands) = (snap.map(Snap), self.commands(Vec::new(), inside)?);
        Ok(match kind {
            ScopeKind::Group => Command::Group(Group { snap, transform, tag, commands }),
            ScopeKind::Picture(index) => {
                let picture = self.assets.picture(self.tables.picture(index))?;
                Command::Picture(PictureDraw { picture, snap, transform, tag })
            }
            ScopeKind::Layer(recolor, effects) => {
                let Effects { blur, shadow } =
                    effects.map(|it| *self.tables.effects(it)).unwrap_or_default();
                let (silhouette, tint, brightness) = recolor_of(recolor);
                Command::Layer(Layer {
                    silhouette,
                    tint,
                    brightness,
                    blur: changed(blur).map(Number),
                    shadow: shadow.map(shadow_of),
                    snap,
                    transform,
                    alpha,
                    blend,
                    tag,
                    commands,
                })
            }
            ScopeKind::Clip(geometry, rule) => {
                // A list records no other clips.
                let (rect, d) = match geometry {
                    Geometry::Rect(rect, _) => (Some(Numbers(rect.into())), None),
                    Geometry::Path(index) => (None, Some(self.tables.path(index).into())),
                    Geometry::Ellipse(..) | Geometry::Text(..) => (None, None),
                };
                Command::Clip(Clip { rect, d, fill_rule: changed(rule), tag, commands })
            }
        })
    }

    #[inline]
    fn sprite(&mut self, sprite: inspect::Sprite, common: Style) -> Result<Sprite, Error> {
        let inspect::Sprite { image, at, size, source, angle, mirror, sampling, recolor } = sprite;
        let ((x, y), (silhouette, tint, brightness)) = (position(at), recolor_of(recolor));
        Ok(Sprite {
            image: self.assets.image(self.tables.image(image))?,
            x,
            y,
            width: size.map(|[width, _]| Number(width)),
            height: size.map(|[_, height]| Number(height)),
            source: source.map(|source| Numbers(source.into())),
            angle: changed(angle).map(Number),
            mirror: changed(mirror),
            sampling: changed(sampling),
            silhouette,
            tint,
            brightness,
            transform: common.transform,
            alpha: common.alpha,
            blend: common.blend,
            tag: common.tag,
        })
    }

    #[inline]
    fn shape(&mut self, shape: inspect::Shape, mut style: Style) -> Result<Command, Error> {
        let inspect::Shape { geometry, fill, rule, stroke } = shape;
        let stroke = stroke.map(|index| self.tables.stroke(index));
        if fill != PaintRecord::None || stroke.is_none_or(|stroke| stroke.behind) {
            style.fill = Some(self.paint(fill)?);
        }
        style.fill_rule = changed(rule);
        if let Some(stroke) = stroke {
            self.stroke(stroke, &mut style)?;
        }
        Ok(match geometry {
            Geometry::Rect(rect, radius) => {
                let ((x, y), radius) =
                    (position((rect.x, rect.y).into()), changed(radius).map(Number));
                let (width, height) = (Number(rect.width), Number(rect.height));
                Command::Rect(
                    Rect { x, y, width, height, radius, ..Rect::default() }.with_style(style),
                )
            }
            Geometry::Ellipse(at, [radius, other]) if radius == other => {
                let ((x, y), radius) = (position(at), Number(radius));
                Command::Circle(Circle { x, y, radius, ..Circle::default() }.with_style(style))
            }
            Geometry::Ellipse(at, radii) => {
                let ((x, y), [radius_x, radius_y]) = (position(at), radii.map(Number));
                let ellipse = Ellipse { x, y, radius_x, radius_y, ..Ellipse::default() };
                Command::Ellipse(ellipse.with_style(style))
            }
            Geometry::Path(index) => {
                let d = self.tables.path(index).into();
                Command::Path(Path { d, ..Path::default() }.with_style(style))
            }
            Geometry::Text(at, index) => {
                let ((x, y), text) = (position(at), text::encode(index, self.tables, self.assets));
                Command::Text(Text { x, y, ..text }.with_style(style).into())
            }
        })
    }

    fn stroke(&mut self, stroke: &StrokeRecord, style: &mut Style) -> Result<(), Error> {
        let (pen, paint) = (stroke.pen(self.tables), Some(self.paint(stroke.paint)?));
        if stroke.behind {
            (style.outline, style.outline_width) = (paint, Some(Number(pen.width / 2.0)));
            return Ok(());
        }
        let usual = Stroke::new(1.0);
        style.stroke = paint;
        style.line_width = unless(pen.width, usual.width).map(Number);
        style.line_cap = changed(pen.cap);
        style.line_join = changed(pen.join);
        style.miter_limit = unless(pen.miter_limit, usual.miter_limit).map(Number);
        style.line_dash = changed(pen.dashes).map(|all| all.iter().copied().map(Number).collect());
        style.line_dash_offset = changed(pen.dash_offset).map(Number);
        Ok(())
    }

    #[inline]
    fn paint(&mut self, paint: PaintRecord) -> Result<Paint, Error> {
        let shading = match paint {
            PaintRecord::None => return Ok(Paint::None),
            PaintRecord::Solid(color) => return Ok(Paint::Solid(color.into())),
            PaintRecord::Gradient(index) => {
                let (shape, stops) = self.tables.gradient(index);
                let stops = stops.iter().map(|it| (Number(it.offset), it.color.into())).collect();
                match shape {
                    GradientShape::Linear { from, to } => {
                        Shading::Linear(Linear { from: from.into(), to: to.into(), stops })
                    }
                    GradientShape::Radial { center, inner_radius, radius } => {
                        let inner_radius = changed(inner_radius).map(Number);
                        let (center, radius) = (center.into(), Number(radius));
                        Shading::Radial(Radial { center, inner_radius, radius, stops })
                    }
                }
            }
            PaintRecord::Pattern(index) => {
                let PatternRecord { image, transform, sampling } = *self.tables.pattern(index);
                Shading::Pattern(Pattern {
                    image: self.assets.image(self.tables.image(image))?,
                    transform: transform_of(transform),
                    sampling: changed(sampling),
                })
            }
        };
        Ok(Paint::Shaded(Box::new(shading)))
    }
}

#[inline]
fn position(Point { x, y }: Point) -> (Option<Number>, Option<Number>) {
    (Some(Number(x)), Some(Number(y)))
}

#[inline]
fn transform_of(transform: Transform) -> Option<Numbers<6>> {
    changed(transform).map(|transform| Numbers(transform.0))
}

fn shadow_of(inspect::Shadow { color, blur, offset }: inspect::Shadow) -> Shadow {
    let [blur, x, y] = [blur, offset.x, offset.y].map(|value| changed(value).map(Number));
    Shadow { color: Some(color.into()), blur, x, y }
}

/// The silhouette, the tint and the brightness, of which one at most is needed.
#[inline]
fn recolor_of(recolor: Recolor) -> (Option<Color>, Option<Color>, Option<Brightness>) {
    let color = |[r, g, b]: [f32; 3]| Some(prebake_core::Color::new(r, g, b, 1.0).into());
    match recolor {
        Recolor::None => (None, None, None),
        Recolor::Flat(channels) => (color(channels), None, None),
        Recolor::Scale(factors @ [r, g, b]) if r.max(g).max(b) <= 1.0 && (r != g || g != b) => {
            (None, color(factors), None)
        }
        Recolor::Scale(factors) => (None, None, Some(Brightness(factors))),
    }
}
