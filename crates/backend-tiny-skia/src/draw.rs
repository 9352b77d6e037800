//! Each operation, as a call of tiny-skia.

use std::borrow::Cow;

use prebake_core::backend::{
    BlendOp, Brush, Draw, Op, Pass, PathStyle, PixelPoint, PixelRect, Plan, Recolor, SpriteOp,
    TextureId,
};
use prebake_core::{Color, Sampling};
use prebake_raster::Cells;
use tiny_skia::{
    BlendMode, FillRule, IntRect, Paint, Path, PathBuilder, Pattern, Pixmap, Rect, Shader,
    SpreadMode, Transform,
};

use crate::convert;
use crate::texture::{self, Textures};

/// In texels. tiny-skia wraps a filter's taps apart from their weights, so a sample on a texel's centre
/// can read the wrong row. Simple scales land there, and this moves them off by less than a level.
const PATTERN_LEAN: f32 = 1.0 / 1024.0;

pub fn pass(target: &mut Pixmap, plan: &Plan, pass: &Pass, textures: &Textures, cells: &mut Cells) {
    for op in plan.ops(pass) {
        // tiny-skia takes 4 by 4 samples of a pixel, which is too few for thin lines.
        if let Draw::Fill { edges, rule, brush: Brush::Solid(color) } = op.draw {
            let (fill, width) = ((edges.of(&plan.edges), rule, color), target.width());
            prebake_raster::fill_edges((target.data_mut(), width), op, fill, cells);
            continue;
        }
        let fills_area = matches!(op.draw, Draw::Clear(_) | Draw::Copy { .. });
        if fills_area || !op.cut {
            Painter { target, op, plan, textures }.draw();
            continue;
        }
        // tiny-skia clips only by a mask as large as the target, so a copy of the area is drawn on.
        let PixelRect { x0, y0, x1, y1 } = op.area;
        let part = IntRect::from_ltrb(x0, y0, x1, y1).and_then(|area| target.clone_rect(area));
        let Some(mut part) = part else { continue };
        let moved = op.moved(-op.area.corner());
        Painter { target: &mut part, op: &moved, plan, textures }.draw();
        texture::write(target, op.area, part.data());
    }
}

struct Painter<'a> {
    target: &'a mut Pixmap,
    op: &'a Op,
    plan: &'a Plan,
    textures: &'a Textures,
}

impl<'a> Painter<'a> {
    /// `None` if there is nothing to draw.
    fn draw(&mut self) -> Option<()> {
        match self.op.draw {
            Draw::Clear(color) => {
                let shader = Shader::SolidColor(color.into());
                self.fill_area(Paint { shader, blend_mode: BlendMode::Source, ..Paint::default() })
            }
            Draw::Copy { texture, from, recolor } => {
                self.copy(self.textures.get(&texture)?, from, recolor)
            }
            Draw::Sprite(SpriteOp { recolor, .. }) if recolor.brightening().is_some() => {
                self.recolor_after_filtering(recolor)
            }
            Draw::Sprite(sprite) => self.sprite(&sprite),
            Draw::Rect(rect, Brush::Solid(color)) => {
                let rect = Rect::from_xywh(rect.x, rect.y, rect.width, rect.height)?;
                let paint = self.paint(self.solid(color));
                let rect = rect.transform(self.to_target())?;
                self.target.fill_rect(rect, &paint, Transform::identity(), None);
                Some(())
            }
            Draw::Rect(_, brush) => {
                self.with_brush(brush, |this, shader| this.fill_area(this.paint(shader)))
            }
            Draw::Quad(transform, color) => {
                self.fill_solid(unit_square()?, Transform::from(transform), color)
            }
            Draw::Circle { center, radius, color } => {
                let circle = PathBuilder::from_circle(center.x, center.y, radius)?;
                self.fill_solid(circle, Transform::identity(), color)
            }
            Draw::Path { segments, transform, style: PathStyle::Fill(rule, brush) } => {
                let path = prebake_ops::tiny_skia_path(segments.of(&self.plan.segments))?;
                let (transform, rule) = (Transform::from(transform), convert::fill_rule(rule));
                self.with_brush(brush, |this, shader| this.fill(path, transform, rule, shader))
            }
            // tiny-skia has no blur.
            Draw::Convolve(ref it) => {
                let (source, taps) = (self.textures.get(&it.texture)?, it.taps.of(&self.plan.taps));
                let source = (source.data(), source.width());
                let bytes = prebake_raster::convolved(self.op, source, it, taps);
                texture::write(self.target, self.op.area, &bytes);
                Some(())
            }
            // Core sends these only to a backend whose abilities ask for them.
            Draw::Mask { .. }
            | Draw::Fill { .. }
            | Draw::Ring { .. }
            | Draw::Path { .. }
            | Draw::Host { .. } => None,
        }
    }

    /// tiny-skia takes every texel through its float pipeline, even one that changes nothing or
    /// replaces its pixel. So it is given only the rest.
    fn copy(&mut self, texture: &Pixmap, from: PixelPoint, recolor: Recolor) -> Option<()> {
        let texture = texture::shaded(texture, recolor, 1.0);
        let placed = Transform::from_translate(-from.x as f32, -from.y as f32);
        let mut shader = image(&texture, SpreadMode::Pad, Sampling::Nearest, placed);
        shader.apply_opacity(self.op.alpha);
        let (Op { area, origin, alpha, blend, .. }, paint) = (*self.op, self.paint(shader));
        let (shift, can_replace) = (origin - from, alpha == 1.0 && blend == BlendOp::SourceOver);
        for band in texture::inked_bands(&texture, area - shift) {
            let Some(opaque) = can_replace.then(|| texture::opaque_part(&texture, band)).flatten()
            else {
                self.fill_pixels(band + shift, paint.clone());
                continue;
            };
            texture::copy(&texture, opaque, self.target, shift);
            for side in [PixelRect { x1: opaque.x0, ..band }, PixelRect { x0: opaque.x1, ..band }] {
                if !side.is_empty() {
                    self.fill_pixels(side + shift, paint.clone());
                }
            }
        }
        Some(())
    }

    fn sprite(&mut self, sprite: &SpriteOp) -> Option<()> {
        let texture = self.faded(sprite.texture, sprite.recolor)?;
        let (placed, source) = (Transform::from(sprite.transform), sprite.source);
        let from_texels = placed
            .pre_scale(1.0 / source.width, 1.0 / source.height)
            .pre_translate(-source.x, -source.y);
        let shader = image(&texture, SpreadMode::Pad, sprite.sampling, from_texels);
        self.fill(unit_square()?, placed, FillRule::Winding, shader)
    }

    fn recolor_after_filtering(&mut self, recolor: Recolor) -> Option<()> {
        let plain = self.op.plain();
        let mut filtered = Pixmap::new(plain.area.width(), plain.area.height())?;
        Painter { target: &mut filtered, op: &plain, plan: self.plan, textures: self.textures }
            .draw()?;
        self.copy(&filtered, plain.origin, recolor)
    }

    fn fill_solid(&mut self, path: Path, transform: Transform, color: Color) -> Option<()> {
        self.fill(path, transform, FillRule::Winding, self.solid(color))
    }

    /// `transform` takes the path to the operation's coordinates, which the shader is in already.
    fn fill(
        &mut self,
        path: Path,
        transform: Transform,
        rule: FillRule,
        shader: Shader<'_>,
    ) -> Option<()> {
        let path = path.transform(transform.post_concat(self.to_target()))?;
        self.target.fill_path(&path, &self.paint(shader), rule, Transform::identity(), None);
        Some(())
    }

    fn fill_area(&mut self, paint: Paint<'_>) -> Option<()> {
        self.fill_pixels(self.op.area, paint)
    }

    fn fill_pixels(&mut self, pixels: PixelRect, paint: Paint<'_>) -> Option<()> {
        let paint = Paint { anti_alias: false, ..paint };
        self.target.fill_rect(convert::rect(pixels)?, &paint, Transform::identity(), None);
        Some(())
    }

    /// The shader has the operation's alpha already.
    fn paint<'s>(&self, mut shader: Shader<'s>) -> Paint<'s> {
        shader.transform(self.to_target());
        Paint { shader, blend_mode: convert::blend(self.op.blend), ..Paint::default() }
    }

    /// From the operation's coordinates.
    fn to_target(&self) -> Transform {
        Transform::from_translate(self.op.origin.x as f32, self.op.origin.y as f32)
    }

    fn solid(&self, color: Color) -> Shader<'static> {
        Shader::SolidColor(color.with_alpha(color.a * self.op.alpha).into())
    }

    /// Lends `draw` the shader of `brush`.
    fn with_brush(
        &mut self,
        brush: Brush,
        draw: impl FnOnce(&mut Self, Shader<'_>) -> Option<()>,
    ) -> Option<()> {
        let plan = self.plan;
        match brush {
            Brush::Solid(color) => draw(self, self.solid(color)),
            Brush::Gradient(index) => {
                let mut shader =
                    convert::gradient(plan.gradients.get(index as usize)?, &plan.stops)?;
                shader.apply_opacity(self.op.alpha);
                draw(self, shader)
            }
            Brush::Pattern(index) => {
                let pattern = plan.patterns.get(index as usize)?;
                let tile = self.faded(pattern.texture, Recolor::None)?;
                let placed =
                    Transform::from(pattern.transform).pre_translate(-PATTERN_LEAN, -PATTERN_LEAN);
                draw(self, image(&tile, SpreadMode::Repeat, pattern.sampling, placed))
            }
        }
    }

    /// A texture with the operation's alpha in it. On an antialiased edge, tiny-skia would put the
    /// coverage in the place of a pattern's own opacity.
    fn faded(&self, id: TextureId, recolor: Recolor) -> Option<Cow<'a, Pixmap>> {
        Some(texture::shaded(self.textures.get(&id)?, recolor, self.op.alpha))
    }
}

fn image(pixmap: &Pixmap, spread: SpreadMode, sampling: Sampling, placed: Transform) -> Shader<'_> {
    // tiny-skia does not filter under a mere translation, even by part of a pixel.
    let is_unfiltered = sampling != Sampling::Nearest && !placed.has_scale() && !placed.has_skew();
    let placed =
        if is_unfiltered { placed.pre_scale(1.0 + 4.0 * f32::EPSILON, 1.0) } else { placed };
    Pattern::new(pixmap.as_ref(), spread, convert::quality(sampling), 1.0, placed)
}

fn unit_square() -> Option<Path> {
    Rect::from_xywh(0.0, 0.0, 1.0, 1.0).map(PathBuilder::from_rect)
}
