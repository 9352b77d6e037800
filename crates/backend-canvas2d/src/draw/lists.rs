//! The operations that only the plan of a list has.

use prebake_core::backend::{Draw, Op, Recolor, SpriteOp};
use prebake_core::{Error, FillRule, Rect, Sampling, Transform};

use super::{Drawing, EVERYWHERE, images, on_canvas, operation};
use crate::canvas::Painter;
use crate::js;
use crate::textures::Texture;

/// The way to this file, and through it to paths, gradients, patterns, recolouring and blurs.
///
/// A backend that is lent a page's context never names [`Self::ALL`], so the drop-in links none of that.
#[derive(Clone, Copy)]
pub struct ListOps {
    /// An operation that draws the same, but is to be cut to the first one's area by a clip.
    pub(super) widen: fn(&Op) -> Option<Op>,
    /// Returns how many drawing calls it took.
    pub(super) draw: fn(&mut Drawing<'_>, &Op, &mut Painter) -> Result<u32, Error>,
}

impl ListOps {
    pub const ALL: Self = Self { widen: uncropped, draw };
}

fn draw(drawing: &mut Drawing<'_>, op: &Op, painter: &mut Painter) -> Result<u32, Error> {
    match op.draw {
        Draw::Sprite(ref sprite @ SpriteOp { recolor: Recolor::None, .. }) => {
            let texture = drawing.textures.get(sprite.texture)?;
            match drawing.prior.filters_when_shrinking && shrinks_sharply(sprite) {
                true => sharp_sprite(painter, op, texture, sprite)?,
                false => images::sprite(painter, op, texture, sprite)?,
            }
        }
        Draw::Copy { recolor, .. } | Draw::Sprite(SpriteOp { recolor, .. }) => {
            return drawing.recolored(op, recolor, painter);
        }
        Draw::Rect(_, brush) => {
            painter.trace(op.area);
            drawing.fill(painter, op, FillRule::NonZero, brush)?;
        }
        Draw::Path { segments, transform, ref style } => {
            drawing.path(painter, op, segments.of(&drawing.plan.segments), transform, style)?;
        }
        Draw::Convolve(ref convolution) => return drawing.convolve(op, convolution, painter),
        _ => return Err(Error::Backend("Canvas 2D draws no masks".into())),
    }
    Ok(1)
}

/// Whether it is pixel art that is not enlarged.
#[inline]
fn shrinks_sharply(sprite: &SpriteOp) -> bool {
    let ([a, b, c, d, ..], Rect { width, height, .. }) = (sprite.transform.0, sprite.source);
    sprite.sampling == Sampling::Nearest
        && (a.hypot(b) < width * 1.001 || c.hypot(d) < height * 1.001)
}

/// Draws a sprite through a pattern, which takes the nearest texel at any scale.
fn sharp_sprite(
    painter: &mut Painter,
    op: &Op,
    texture: &Texture,
    sprite: &SpriteOp,
) -> Result<(), Error> {
    let [x, y, width, height] = <[f32; 4]>::from(sprite.source).map(f64::from);
    let [a, b, c, d, e, f] = on_canvas(op, sprite.transform);
    let [a, b, c, d] = [a / width, b / width, c / height, d / height];
    painter.composite(operation(op.blend), op.alpha);
    painter.smoothing(false);
    painter.transform([a, b, c, d, e - a * x - c * y, f - b * x - d * y]);
    painter.fill_style(texture.pattern(&painter.context).map_err(js::refused)?);
    // For `fillRect` with a pattern that is not on the GPU, Chromium takes the canvas off it.
    painter.context.begin_path();
    painter.context.rect(x, y, width, height);
    painter.context.fill();
    Ok(())
}

/// For a sprite that enlarges fractions of texels onto whole pixels: all of those texels, to be
/// drawn under a clip. At times WebKit would clamp its filter to the fractions.
#[inline]
fn uncropped(op: &Op) -> Option<Op> {
    let Draw::Sprite(sprite @ SpriteOp { recolor: Recolor::None, .. }) = op.draw else {
        return None;
    };
    let ([a, 0.0, 0.0, d, e, f], crop) = (sprite.transform.0, sprite.source) else { return None };
    let (across, down) = (a / crop.width, d / crop.height);
    let whole = |values: [f32; 4]| values.iter().all(|value| value.fract() == 0.0);
    if across.abs().max(down.abs()) <= 1.0 || !whole([a, d, e, f]) || whole(crop.into()) {
        return None;
    }
    let source = Rect::new(0.0, 0.0, sprite.texels.width() as f32, sprite.texels.height() as f32);
    let (width, height) = (source.width * across, source.height * down);
    let transform = Transform([width, 0.0, 0.0, height, e - crop.x * across, f - crop.y * down]);
    Some(Op {
        area: EVERYWHERE,
        draw: Draw::Sprite(SpriteOp { source, transform, ..sprite }),
        ..*op
    })
}
