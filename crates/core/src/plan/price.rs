//! Predicted costs, in nanoseconds.

use super::Job;
use crate::backend::{PixelRect, Recolor};
use crate::host::Work;
use crate::resolve::{Body, Fit, Form, HostForm, HostItem, Item, Outline, ResolvedInk, SpriteItem};
use crate::{Sampling, Strategy};

/// The price of drawing `item` directly over `seen`. A group or a layer is given that of its `content`.
#[inline]
pub fn direct(job: &Job<'_>, item: &Item, seen: PixelRect, content: f32) -> f32 {
    let (profile, pixels) = (job.profile, seen.area() as f32);
    let recoloring =
        |recolor: Recolor| if recolor == Recolor::None { 0.0 } else { profile.recolor.of(pixels) };
    let covered = |[a, b, c, d, ..]: [f32; 6]| (a * d - b * c).abs().min(pixels);
    match &item.body {
        Body::Sprite(sprite) => {
            let cost = match sprite.fit {
                Fit::Mirrored if unmirrors(job, sprite) => profile.scaled,
                fit => image(job, fit),
            };
            cost.of(covered(sprite.transform.0))
                + recoloring(sprite.recolor)
                + fade(job, item, seen)
        }
        Body::Rect(..) => profile.rect.of(pixels),
        Body::Quad(transform, _) => profile.path.of(covered(transform.0)),
        Body::Circle { radius, .. } if *radius < job.abilities.smallest_circle => {
            mask(job).of(pixels)
        }
        Body::Circle { .. } => profile.circle.of(pixels),
        Body::Outline(index) => outline(job, &job.resolved.outlines[*index as usize], seen),
        Body::Host(host) => host_draw(job, item, host, seen),
        Body::Group { clip: None, .. } => content,
        Body::Group { clip: Some(clip), .. } => {
            let mask = profile.path.of(pixels) + profile.path_segment * clip.segments;
            content + mask + profile.fade.of(pixels)
        }
        Body::Layer { recolor, .. } => {
            let composite = profile.copy.of(pixels) + fade(job, item, seen) + recoloring(*recolor);
            content + profile.layer.of(pixels) + composite
        }
    }
}

#[inline]
fn host_draw(job: &Job<'_>, item: &Item, host: &HostItem, seen: PixelRect) -> f32 {
    /// Browsers copy part of an image out before they draw it, where a CPU does that.
    const CROPPED: f32 = 2.0;

    let (profile, pixels) = (job.profile, seen.area() as f32);
    let Work { copies, segments, share, shaded, shadow, filter } = host.work;
    let mut price = profile.path_segment * segments;
    price += match host.form {
        HostForm::Path | HostForm::Text => match copies {
            Some(copies) => profile.copy.per_call * copies + profile.fade.per_pixel * pixels,
            None => profile.path.of(pixels * share),
        },
        HostForm::Image { fit, cropped, trimmed, .. } => {
            let [a, b, c, d, ..] = host.transform.0;
            let cost = image(job, fit);
            let crop = cropped && profile.is_pixel_bound();
            cost.of((a * d - b * c).abs().min(pixels))
                + fade(job, item, seen)
                + if crop {
                    profile.copy.per_pixel * CROPPED * pixels + profile.copy.per_call / 2.0
                } else {
                    0.0
                }
                + if trimmed { profile.copy.per_call } else { 0.0 }
        }
    };
    if shaded {
        price += profile.shaded.of(pixels * share);
    }
    // An effect is drawn on a layer, and a blur reads several pixels for each that it writes.
    if shadow || filter {
        price += profile.layer.of(pixels) + profile.rotated.of(pixels);
    }
    // Chromium gives a filter a layer as large as the canvas.
    if filter {
        price += profile.layer.of(job.bounds.area() as f32);
    }
    price
}

/// What an image would cost beyond its `direct` price, where the program put it and with its margin.
#[inline]
pub fn unsnapped(job: &Job<'_>, item: &Item, seen: PixelRect) -> f32 {
    let Body::Host(HostItem {
        form: HostForm::Image { fit, trimmed, was_off_grid, .. },
        transform,
        ..
    }) = item.body
    else {
        return 0.0;
    };
    let [a, b, c, d, ..] = transform.0;
    let whole = (a * d - b * c).abs();
    let pixels = whole.min(seen.area() as f32);
    let with_margin = if trimmed && job.bounds.contains(item.ink) { whole } else { pixels };
    let given = image(job, if was_off_grid { Fit::Scaled } else { fit });
    given.per_pixel * with_margin - image(job, fit).per_pixel * pixels
}

#[inline]
fn image(job: &Job<'_>, fit: Fit) -> crate::Cost {
    match fit {
        Fit::Aligned => job.profile.copy,
        Fit::Scaled => job.profile.scaled,
        Fit::Mirrored => job.profile.mirrored,
        Fit::Rotated => job.profile.rotated,
    }
}

/// What an item's alpha adds to an image of it.
#[inline]
pub fn fade(job: &Job<'_>, item: &Item, seen: PixelRect) -> f32 {
    if item.alpha < 1.0 { job.profile.fade.of(seen.area() as f32) } else { 0.0 }
}

/// What baking `item` over `region` adds to the frame that does it, which had to draw it anyway.
#[inline]
pub fn bake(job: &Job<'_>, item: &Item, direct: f32, region: PixelRect, seen: PixelRect) -> f32 {
    let pixels = region.area() as f32;
    let unseen = direct * (pixels / seen.area() as f32 - 1.0);
    let copy =
        if matches!(item.body, Body::Layer { .. }) { 0.0 } else { job.profile.copy.of(pixels) };
    job.profile.bake.of(pixels) + copy + unseen
}

/// Whether a mirrored sprite is cheaper drawn upright from a mirrored copy of its texels. Nearest
/// sampling would then break its ties the other way.
#[inline]
pub fn unmirrors(job: &Job<'_>, sprite: &SpriteItem) -> bool {
    job.profile.mirrored.per_pixel > job.profile.scaled.per_pixel * 1.5
        && job.options.strategy != Strategy::Direct
        && sprite.sampling == Sampling::Linear
}

/// Drawing through a mask that is cached. Where paths are native, masks are coloured images.
fn mask(job: &Job<'_>) -> crate::Cost {
    if job.abilities.draws_paths { job.profile.copy } else { job.profile.path }
}

fn outline(job: &Job<'_>, outline: &Outline, seen: PixelRect) -> f32 {
    let segments = match outline.form {
        Form::Path(index) => job.tables.path(index).len(),
        Form::Text(index) => job.resolved.layouts[index as usize].segment_count,
        Form::Rect(..) | Form::Ellipse(_) | Form::Frame(_) => 10,
    } as f32;
    // A thin line across a large box costs its length, which is guessed from its segments.
    let mut pixels = seen.area() as f32;
    if let Some(pen) = outline.pen {
        let length = (seen.width() + seen.height()) as f32 * segments.sqrt();
        pixels = pixels.min(
            length * ((pen.width * outline.transform.determinant().abs().sqrt()) as f32 + 8.0),
        );
    }
    let shading = if matches!(outline.ink, ResolvedInk::Solid(_)) {
        0.0
    } else {
        job.profile.shaded.of(pixels)
    };
    shading
        + match is_native(job, outline, seen) {
            true => job.profile.path.of(pixels) + job.profile.path_segment * segments,
            false => mask(job).of(pixels),
        }
}

/// Whether the platform fills this outline itself. Core keeps text, so that it is the same
/// everywhere, and what is too small or too large for a platform to get right.
pub fn is_native(job: &Job<'_>, outline: &Outline, ink: PixelRect) -> bool {
    let tiny = ink.width().max(ink.height()) <= 5;
    let kept = tiny || outline.vast || matches!(outline.form, Form::Text(_));
    job.abilities.draws_paths && !(kept && matches!(outline.ink, ResolvedInk::Solid(_)))
}
