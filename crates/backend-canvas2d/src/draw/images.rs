//! Copies and sprites.

use prebake_core::backend::{Op, PixelPoint, SpriteOp};
use prebake_core::{Error, Rect, Sampling};

use super::{on_canvas, operation};
use crate::canvas::{IDENTITY, Painter};
use crate::js;
use crate::textures::Texture;

/// Whether all of a texture may be drawn for the sake of a part. A host's clip would show its other pictures.
#[inline]
pub fn may_draw_whole(painter: &Painter, texture: &Texture) -> bool {
    !(texture.is_shared() && painter.is_in_clip())
}

/// Makes a copy that takes in all that can be seen of one of our own textures, or says that `op` does not.
#[inline]
pub fn copy_whole(painter: &mut Painter, op: &Op, texture: &Texture, from: PixelPoint) -> bool {
    let area = texture.ink + op.origin - from;
    let whole = texture.is_own()
        && op.area.contains(area.intersect(painter.bounds()))
        && may_draw_whole(painter, texture);
    if whole {
        painter.confine(op.area, area);
        painter.composite(operation(op.blend), op.alpha);
        painter.transform(IDENTITY);
        painter.context.draw_own_image(texture.image(), area.x0, area.y0);
    }
    whole
}

#[inline]
pub fn copy(
    painter: &mut Painter,
    op: &Op,
    texture: &Texture,
    from: PixelPoint,
) -> Result<(), Error> {
    painter.composite(operation(op.blend), op.alpha);
    let part = (op.area - op.origin + from).intersect(texture.ink);
    let (image, area) = (texture.image(), part + op.origin - from);
    let drawn = if part == texture.ink {
        painter.transform(IDENTITY);
        painter.context.draw_image(image, area.x0, area.y0)
    } else if part.is_empty() {
        Ok(())
    } else {
        painter.copy(image, part - texture.ink.corner(), area)
    };
    drawn.map_err(js::refused)
}

pub fn sprite(
    painter: &mut Painter,
    op: &Op,
    texture: &Texture,
    sprite: &SpriteOp,
) -> Result<(), Error> {
    painter.composite(operation(op.blend), op.alpha);
    painter.smoothing(sprite.sampling != Sampling::Nearest);
    let Rect { x, y, width, height } = sprite.source;
    let (left, top) = (x + sprite.texels.x0 as f32, y + sprite.texels.y0 as f32);
    let [a, b, c, d, x, y] = on_canvas(op, sprite.transform);
    // An upright sprite is placed by the call's own numbers, which saves setting a transform.
    let [x, y, shown_width, shown_height] = if b == 0.0 && c == 0.0 && a > 0.0 && d > 0.0 {
        painter.transform(IDENTITY);
        [x, y, a, d]
    } else {
        let (across, down) = (f64::from(width), f64::from(height));
        painter.transform([a / across, b / across, c / down, d / down, x, y]);
        [0.0, 0.0, across, down]
    };
    let (context, image) = (&painter.context, texture.image());
    context
        .draw_image_part(image, left, top, width, height, x, y, shown_width, shown_height)
        .map_err(js::refused)
}
