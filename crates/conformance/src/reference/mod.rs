//! What a list means, written to be obvious: floats, a whole sheet for every draw, no snapping, no
//! culling, no cache, and none of the backends' code. It expects lists whose numbers are sound.

mod coverage;
mod effects;
mod outline;
mod paint;
mod sheet;
mod stroke;
mod text;

use anyhow::{Result, ensure};
use coverage::{Polygon, Share, coverage};
use kurbo::{Affine, BezPath, Point, Rect, Shape as _, Vec2};
use paint::Shader;
use prebake_core::inspect::{
    Command, Content, Geometry, Kind, PaintRecord, Recording, Scope, ScopeKind, Shape, Siblings,
    Sprite, Tables,
};
use prebake_core::{Background, Blend, Cap, Color, DrawList, FillRule, Image, Stroke, Transform};
use sheet::Texel;
pub use sheet::{History, Sheet};

use crate::bounds::SNAP_REACH;
use crate::{Frame, Script};

/// How far a chord may stray from its curve, in pixels.
const TOLERANCE: f64 = 0.005;

/// Draws each frame of `script`. It refuses images whose pixels only a backend or a browser could supply.
pub fn play(script: &Script) -> Result<Vec<Sheet>> {
    let mut surfaces: Vec<(Image, Sheet)> = Vec::new();
    let mut sheets: Vec<Sheet> = Vec::new();
    for frame @ Frame { list, size, pixel_ratio, .. } in &script.frames {
        frame.swap_assets();
        ensure!(
            !has_foreign_images(list),
            "the reference draws no SVG, and none of a browser's own images"
        );
        for (surface, paint) in Recording::from(list).paints {
            let known = surfaces.iter().position(|(image, _)| image == surface.image());
            let before = known.map(|index| surfaces.remove(index).1);
            let sheet = draw(paint, before, surface.size(), 0, 1.0, &surfaces);
            surfaces.push((surface.image().clone(), sheet));
        }
        // Snapping can bring a draw in from off the target, so its history is kept there too.
        let before = sheets.last().cloned();
        sheets.push(draw(list, before, *size, SNAP_REACH, *pixel_ratio, &surfaces));
    }
    Ok(sheets)
}

fn has_foreign_images(list: &DrawList) -> bool {
    let Recording { tables, paints, .. } = list.into();
    let is_foreign = |index| {
        matches!(tables.image_version(index).content, Content::Vector(_) | Content::Host(_))
    };
    (0..tables.images().count() as u32).any(is_foreign)
        || tables.pictures().any(|picture| has_foreign_images(picture.measured().list()))
        || paints.iter().any(|(_, paint)| has_foreign_images(paint))
}

fn draw(
    list: &DrawList,
    before: Option<Sheet>,
    (width, height): (u32, u32),
    margin: u32,
    pixel_ratio: f32,
    surfaces: &[(Image, Sheet)],
) -> Sheet {
    let Recording { background, commands, tables, .. } = list.into();
    let size = (width + 2 * margin, height + 2 * margin);
    let mut sheet = match (background, before) {
        (Background::Keep, Some(before)) if before.size() == size => before,
        (Background::Keep, _) => Sheet::filled(size, Color::TRANSPARENT),
        (Background::Clear(color), _) => Sheet::filled(size, color),
    };
    let painter = Painter { tables, surfaces, size };
    let place = Affine::scale(pixel_ratio.into()).then_translate(Vec2::splat(margin.into()));
    painter.all(&mut sheet, commands, place, None);
    Sheet { margin: margin as usize, ..sheet }
}

struct Painter<'a> {
    tables: &'a Tables,
    surfaces: &'a [(Image, Sheet)],
    size: (u32, u32),
}

/// For each pixel, the share that the open clips leave.
type Clip<'a> = Option<&'a [Share]>;

impl Painter<'_> {
    fn all(&self, target: &mut Sheet, mut commands: &[Command], place: Affine, clip: Clip<'_>) {
        while let Some((command, descendants)) = Siblings(commands).next() {
            let run =
                Siblings(commands).take_while(|&(first, rest)| is_plain(first, rest, self.tables));
            let run: usize = run.map(|(_, descendants)| 1 + descendants.len()).sum();
            if clip.is_some() && run > 0 {
                // A clip cuts a run of source-over siblings as one image.
                let sheet = self.alone(&commands[..run], place);
                composite(target, sheet.texels, 1.0, Blend::SourceOver, clip);
                commands = &commands[run..];
            } else {
                for single in self.tables.singles(command) {
                    self.one(target, &single, descendants, place * wide(command.transform), clip);
                }
                commands = &commands[1 + descendants.len()..];
            }
        }
    }

    fn alone(&self, commands: &[Command], place: Affine) -> Sheet {
        let mut sheet = Sheet::filled(self.size, Color::TRANSPARENT);
        self.all(&mut sheet, commands, place, None);
        sheet
    }

    fn one(
        &self,
        target: &mut Sheet,
        command: &Command,
        descendants: &[Command],
        place: Affine,
        clip: Clip<'_>,
    ) {
        let draws = match command.kind {
            Kind::Sprite(sprite) => vec![self.sprite(&sprite, place)],
            Kind::Shape(shape) => self.shape(&shape, place),
            Kind::Scope(scope) => match scope.kind {
                ScopeKind::Group => return self.all(target, descendants, place, clip),
                ScopeKind::Picture(index) => {
                    let picture = self.tables.picture(index).measured();
                    let Recording { commands, tables, .. } = picture.list().into();
                    return Painter { tables, ..*self }.all(target, commands, place, clip);
                }
                ScopeKind::Layer(recolor, Some(effects)) => {
                    vec![Some(self.layer(
                        descendants,
                        recolor,
                        *self.tables.effects(effects),
                        place,
                    ))]
                }
                ScopeKind::Layer(recolor, None) => {
                    let texels = self.alone(descendants, place).texels.into_iter();
                    vec![Some(texels.map(|texel| texel.recolored(recolor)).collect())]
                }
                ScopeKind::Clip(geometry, rule) => {
                    let mut inside =
                        self.inside(&outline::path(geometry, self.tables), rule, place);
                    inside
                        .iter_mut()
                        .zip(clip.unwrap_or_default())
                        .for_each(|(a, b)| *a = a.within(*b));
                    return self.all(target, descendants, place, Some(&inside));
                }
            },
        };
        for source in draws.into_iter().flatten() {
            composite(target, source, command.alpha.clamp(0.0, 1.0), command.blend, clip);
        }
    }

    fn sprite(&self, sprite: &Sprite, place: Affine) -> Option<Vec<Texel>> {
        let image = self.image(sprite.image)?;
        let whole = Rect::new(0.0, 0.0, image.width as f64, image.height as f64);
        let asked = sprite.source.map_or(whole, |source| {
            let [x, y, width, height] = <[f32; 4]>::from(source).map(f64::from);
            Rect::new(x, y, x + width, y + height)
        });
        let [width, height] =
            sprite.size.map_or([asked.width(), asked.height()], |size| size.map(f64::from));
        let flip = if sprite.mirror { -1.0 } else { 1.0 };
        let place = place
            * Affine::translate(outline::point(sprite.at).to_vec2())
            * Affine::translate((width / 2.0, height / 2.0))
            * Affine::rotate(sprite.angle.into())
            * Affine::scale_non_uniform(flip * width / asked.width(), height / asked.height())
            * Affine::translate(-asked.center().to_vec2());

        let source = Some(asked.intersect(whole)).filter(|source| source.area() > 0.0)?;
        let cell = paint::cell(source.expand(), whole, place, sprite.sampling);
        let cropped = Sheet::from_fn(cell.width() as usize, cell.height() as usize, |x, y| {
            image.at(cell.x0 as usize + x, cell.y0 as usize + y)
        });
        let (level, [x, y]) = paint::reduced(cropped, place, sprite.sampling);
        let level_place =
            place.pre_translate(cell.origin().to_vec2()).pre_scale_non_uniform(1.0 / x, 1.0 / y);
        let sample = paint::image(level, level_place, sprite.sampling, false);
        let corners = source.path_elements(0.0).filter_map(|element| element.end_point());
        let inside = coverage(&[corners.collect()], place, FillRule::NonZero, self.size);
        let mut texels = self.shade(&inside, |pixel| sample(pixel).recolored(sprite.recolor));
        for (texel, share) in texels.iter_mut().zip(inside) {
            texel.history.outlines += f32::from(share.inside > 0.0 && share.inside < 1.0);
        }
        Some(texels)
    }

    /// A shape's fill and stroke, in the order of drawing.
    fn shape(&self, shape: &Shape, place: Affine) -> Vec<Option<Vec<Texel>>> {
        let record = shape.stroke.map(|index| self.tables.stroke(index));
        let [fill, stroke] = if let Geometry::Text(origin, index) = shape.geometry {
            self.text(shape, origin, index, place).unwrap_or_default()
        } else {
            let path = outline::path(shape.geometry, self.tables);
            let stroke =
                record.and_then(|it| self.stroked(&path, it.pen(self.tables), it.paint, place));
            [self.filled(&path, shape.rule, shape.fill, place), stroke]
        };
        if record.is_some_and(|it| it.behind) { vec![stroke, fill] } else { vec![fill, stroke] }
    }

    fn filled(
        &self,
        path: &BezPath,
        rule: FillRule,
        paint: PaintRecord,
        place: Affine,
    ) -> Option<Vec<Texel>> {
        self.shader(paint, place).map(|shader| self.shade(&self.inside(path, rule, place), shader))
    }

    fn stroked(
        &self,
        path: &BezPath,
        pen: Stroke<'_>,
        paint: PaintRecord,
        place: Affine,
    ) -> Option<Vec<Texel>> {
        let (shader, (pen, opacity)) = (self.shader(paint, place)?, visible_pen(pen, place));
        let lines = outline::lines(path, f64::from(pen.width) / 2.0, TOLERANCE / stretch(place));
        let inside = coverage(&stroke::stroke(&lines, &pen), place, FillRule::NonZero, self.size);
        Some(self.shade(&inside, |pixel| shader(pixel).faded(opacity)))
    }

    fn inside(&self, path: &BezPath, rule: FillRule, place: Affine) -> Vec<Share> {
        let corners = |line: &outline::Line| line.stations.iter().map(|at| at.at).collect();
        let polygons: Vec<Polygon> =
            outline::lines(path, 0.0, TOLERANCE / stretch(place)).iter().map(corners).collect();
        coverage(&polygons, place, rule, self.size)
    }

    fn shader(&self, ink: PaintRecord, place: Affine) -> Option<Shader> {
        match ink {
            PaintRecord::None => None,
            PaintRecord::Solid(color) => Some(Box::new(move |_| Texel::of(color))),
            PaintRecord::Gradient(index) => {
                let (shape, stops) = self.tables.gradient(index);
                (!stops.is_empty()).then(|| paint::gradient(shape, stops.to_vec(), place))
            }
            PaintRecord::Pattern(index) => {
                let pattern = self.tables.pattern(index);
                let (tile, place) = (self.image(pattern.image)?, place * wide(pattern.transform));
                let (width, height) = (tile.width as f64, tile.height as f64);
                let (level, _) = paint::reduced(tile, place, pattern.sampling);
                let place = place.pre_scale_non_uniform(
                    width / level.width as f64,
                    height / level.height as f64,
                );
                Some(paint::image(level, place, pattern.sampling, true))
            }
        }
    }

    fn shade(&self, inside: &[Share], shader: impl Fn(Point) -> Texel) -> Vec<Texel> {
        let width = self.size.0 as usize;
        let texel = |(index, &share): (usize, &Share)| {
            let center = Point::new((index % width) as f64 + 0.5, (index / width) as f64 + 0.5);
            if share.inside + share.overlap > 0.0 {
                shader(center).covered(share)
            } else {
                Texel::default()
            }
        };
        inside.iter().enumerate().map(texel).collect()
    }

    fn image(&self, index: u32) -> Option<Sheet> {
        match &self.tables.image_version(index).content {
            Content::Pending => None,
            Content::Pixels(pixels) => Some(Sheet::of(pixels)),
            Content::Surface { size, .. } => {
                let handle = self.tables.image(index);
                let (_, sheet) = self.surfaces.iter().find(|(image, _)| image == handle)?;
                (sheet.size() == *size).then(|| sheet.clone())
            }
            Content::Vector(_) | Content::Host(_) => {
                unreachable!("`play` refuses these")
            }
        }
    }
}

fn composite(target: &mut Sheet, source: Vec<Texel>, alpha: f32, blend: Blend, clip: Clip<'_>) {
    for (index, (texel, source)) in target.texels.iter_mut().zip(source).enumerate() {
        texel.blend(source.faded(alpha), blend, clip.map_or(Share::WHOLE, |clip| clip[index]));
    }
}

/// Whether all that a command puts on its backdrop is source-over.
fn is_plain(command: &Command, descendants: &[Command], tables: &Tables) -> bool {
    match command.kind {
        Kind::Scope(Scope { kind: ScopeKind::Picture(index), .. }) => {
            let picture = tables.picture(index).measured();
            let Recording { commands, tables, .. } = picture.list().into();
            Siblings(commands).all(|(first, rest)| is_plain(first, rest, tables))
        }
        Kind::Scope(scope) if !matches!(scope.kind, ScopeKind::Layer(..)) => {
            Siblings(descendants).all(|(first, rest)| is_plain(first, rest, tables))
        }
        _ => command.blend == Blend::SourceOver,
    }
}

/// Dashes that repeat within a sixteenth of a pixel are a solid line of their mean opacity.
fn visible_pen(pen: Stroke<'_>, place: Affine) -> (Stroke<'_>, f32) {
    let period: f32 = pen.dashes.iter().sum();
    if pen.dashes.is_empty() || f64::from(period) * stretch(place) >= 1.0 / 16.0 {
        return (pen, 1.0);
    }
    let inked = pen.dashes.iter().step_by(2).sum::<f32>() / period;
    (pen.dashes(&[], 0.0), if pen.cap == Cap::Butt { inked } else { 1.0 })
}

/// The most that `place` lengthens anything.
fn stretch(place: Affine) -> f64 {
    let [a, b, c, d, ..] = place.as_coeffs();
    ((a + d).hypot(b - c) + (a - d).hypot(b + c)) / 2.0
}

fn wide(transform: Transform) -> Affine {
    Affine::new(transform.0.map(f64::from))
}
