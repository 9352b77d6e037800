//! What each way of drawing an item comes to, by the formula of [`crate::cost`].

use prebake_vector::mask::suits_glyph_cache;

use super::Job;
use super::route::Route;
use crate::backend::{PixelRect, Recolor};
use crate::cost::{self, Primitive, Workload};
use crate::host::{Tracing, Work};
use crate::resolve::{
    Blur, Body, Filter, Fit, Form, HostForm, HostItem, Item, Outline, ResolvedBrush, SpriteItem,
};
use crate::{Sampling, Segment, Strategy};

/// Browsers copy part of an image out before they draw it, where a CPU does that: so many copies'
/// worth for each pixel, and half a call.
const CROPPING_COPIES: f32 = 2.0;
/// A segment of a hairline takes a software canvas this share of the time of one that is outlined and filled.
const HAIRLINE_SEGMENT: f32 = 0.25;
/// A mirrored pixel must cost this many upright ones, for a mirrored copy to be worth its memory.
const DEAR_MIRRORING: f32 = 1.5;
/// Reading a pixel back, with the gaps on its page, takes as long as sending this many.
const READS_PER_UPLOAD: f32 = 3.0;
/// About what a rounded rectangle or an ellipse is traced with.
const SEGMENTS_OF_A_SHAPE: f32 = 10.0;
/// Copying a cached glyph takes as long as tracing this many segments, and setting up any outline this many.
const SEGMENTS_OF_A_GLYPH: f32 = 3.0;
const SEGMENTS_OF_A_MASK: f32 = 10.0;
/// The tables of a rounded rectangle's shadow take as long as this many.
const SEGMENTS_OF_A_BOX_SHADOW: f32 = 300.0;
/// Core blurs a pixel in the time that it draws this many of a circle.
const CIRCLES_OF_A_BLUR: f32 = 4.0;
/// A curve is flattened into about this many chords, times the root of its length in pixels.
const CHORDS_OF_A_CURVE: f32 = 2.0;
/// A segment that is out of view takes this share of the time of one that is drawn.
const CULLED_SEGMENT: f32 = 0.5;
/// About the length of a Latin letter's contours.
const EMS_AROUND_A_GLYPH: f32 = 4.0;
/// A large mask stores about this many pixels for each along its edges.
const MASK_FRINGE: f32 = 16.0;
/// A rasteriser visits about this many pixels across a line, beside its width.
const STROKE_FRINGE: f32 = 8.0;

/// The price of drawing `item` directly over `seen`. A group or a layer is given that of its `content`.
#[inline]
pub fn direct(job: &Job<'_>, item: &Item, seen: PixelRect, content: f32) -> f32 {
    let (profile, pixels) = (job.profile, seen.area() as f32);
    match &item.body {
        Body::Sprite(sprite) => {
            let unmirrored = sprite.fit == Fit::Mirrored && unmirrors(job, sprite);
            let image = Primitive::Image(if unmirrored { Fit::Scaled } else { sprite.fit });
            let load = image.over(pixels).on_quad(sprite.transform);
            load.image(item.alpha, sprite.recolor).price(profile)
        }
        Body::Batch(batch) => {
            let count = batch.sprites.range().len() as f32;
            count * Primitive::Image(Fit::Rotated).over(batch.pixels / count).price(profile)
        }
        Body::Rect(..) => Primitive::Rect.over(pixels).price(profile),
        Body::Quad(transform, _) => Primitive::Path.over(pixels).on_quad(*transform).price(profile),
        Body::Circle { radius, .. } if *radius < job.abilities.smallest_circle => {
            mask(job).over(pixels).price(profile)
        }
        Body::Circle { .. } => Primitive::Circle.over(pixels).price(profile),
        Body::Outline(_) | Body::Filtered { .. } | Body::BoxShadow(..) => {
            content + job.lowering.map_or(0.0, |lowering| (lowering.price)(job, item, seen))
        }
        Body::Host(host) => host_draw(job, item, host, pixels),
        Body::Group { clip: None, .. } => content,
        // The clip is traced as a path, and what is under it is faded by its coverage.
        Body::Group { clip: Some(clip), .. } => {
            let load =
                Workload { segments: clip.segments, faded: true, ..Primitive::Path.over(pixels) };
            content + load.price(profile)
        }
        Body::Layer { recolor, .. } => {
            let composite = Primitive::COPY.over(pixels).image(item.alpha, *recolor);
            content + profile.layer.of(pixels) + composite.price(profile)
        }
    }
}

/// The part of [`direct`] that is reached through a [`Lowering`](super::Lowering).
pub fn lowered(job: &Job<'_>, item: &Item, seen: PixelRect) -> f32 {
    let (profile, pixels) = (job.profile, seen.area() as f32);
    match item.body {
        Body::Outline(index) => {
            outline(job, &job.resolved.outlines[index as usize], item.ink, seen).price(profile)
        }
        Body::Filtered { filter, .. } => {
            filtered(job, &job.resolved.filters[filter as usize], seen)
        }
        Body::BoxShadow(..) => {
            let making = profile.coverage.per_call * SEGMENTS_OF_A_BOX_SHADOW
                + profile.software_circle.of(pixels);
            making + profile.upload.of(pixels) + mask(job).over(pixels).price(profile)
        }
        _ => 0.0,
    }
}

/// What a layer with `filter` takes over `seen`, beyond drawing its content.
fn filtered(job: &Job<'_>, filter: &Filter, seen: PixelRect) -> f32 {
    let (profile, source) = (job.profile, filter.source_of(seen).area() as f32);
    let each = |blur: Blur| {
        let pixels = blur.result_of(filter.content).intersect(seen).area() as f32;
        let summing = match job.abilities.reads_to_convolve {
            _ if blur.is_sharp() => return profile.copy.of(pixels),
            true => {
                2.0 * profile.bake.per_call
                    + profile.upload.of(source * READS_PER_UPLOAD)
                    + profile.software_circle.of(source * CIRCLES_OF_A_BLUR)
            }
            false => profile.scaled.of(source),
        };
        2.0 * profile.layer.per_call + summing + profile.scaled.of(pixels)
    };
    profile.layer.of(source) + filter.blurs().map(each).sum::<f32>()
}

/// The price of copying a bake over `seen`, at this alpha.
#[inline]
pub fn copy(job: &Job<'_>, seen: PixelRect, alpha: f32) -> f32 {
    Primitive::COPY.over(seen.area() as f32).image(alpha, Recolor::None).price(job.profile)
}

/// The formula's price, and what a browser adds for its own ways.
#[inline]
fn host_draw(job: &Job<'_>, item: &Item, host: &HostItem, pixels: f32) -> f32 {
    let (profile, Work { copies, segments, share, hairline, shaded, shadow, filter, .. }) =
        (job.profile, host.work);
    let (load, mut price) = match (host.form, copies) {
        (HostForm::Image { fit, cropped, trimmed, .. }, _) => {
            let load = Primitive::Image(fit).over(pixels).on_quad(host.transform);
            let cropping =
                profile.copy.per_pixel * CROPPING_COPIES * pixels + profile.copy.per_call / 2.0;
            let cropping = if cropped && profile.is_pixel_bound() { cropping } else { 0.0 };
            let clipping = if trimmed { profile.copy.per_call } else { 0.0 };
            (load.image(item.alpha, Recolor::None), cropping + clipping)
        }
        // Its glyphs are copied from the browser's own cache, each through its coverage.
        (_, Some(copies)) => {
            let load = Workload { covered: 0.0, faded: true, ..Primitive::COPY.over(pixels) };
            let shading = if shaded { profile.shaded.per_pixel * pixels * share } else { 0.0 };
            (load, profile.copy.per_call * (copies - 1.0) + shading)
        }
        (_, None) => (Workload { covered: pixels * share, ..Primitive::Path.over(pixels) }, 0.0),
    };
    let is_quick = hairline && profile.is_pixel_bound();
    let segments = if is_quick { segments * HAIRLINE_SEGMENT } else { segments };
    price += Workload { segments, shaded, ..load }.price(profile);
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

/// What core takes to draw a host's path over `seen`. Infinite if it cannot.
#[inline]
pub fn traced(job: &Job<'_>, host: &HostItem, seen: PixelRect) -> f32 {
    let Work { traced: Some(Tracing { length, sides, kernels }), segments, share, .. } = host.work
    else {
        return f32::INFINITY;
    };
    let ([a, b, c, d, ..], coverage) = (host.transform.0, job.profile.coverage);
    let length = length * (a * d - b * c).abs().sqrt();
    let (sides, draws) = (f32::from(sides), f32::from(sides.div_ceil(2)));
    let blending = job.profile.path.per_pixel * seen.area() as f32 * share;
    let edges =
        if kernels > 0 { 0.0 } else { segments / draws * sides + SEGMENTS_OF_A_MASK * draws };
    blending
        + job.profile.path.per_call * draws * f32::from(kernels.max(1))
        + coverage.per_call * edges
        + coverage.per_pixel * length * sides
}

/// What the edges of a circle add, if it is too small for the kernel.
pub fn small_circle(job: &Job<'_>) -> f32 {
    job.profile.coverage.per_call * (SEGMENTS_OF_A_SHAPE + SEGMENTS_OF_A_MASK)
}

/// Making a stamp of `region`, whose drawing has this price: a cell is clipped, drawn and read.
#[inline]
pub fn stamp(job: &Job<'_>, drawing: f32, region: PixelRect) -> f32 {
    drawing
        + job.profile.layer.per_call
        + job.profile.upload.of(region.area() as f32 * READS_PER_UPLOAD)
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
    let per_pixel = |fit: Fit| Primitive::Image(fit).cost(job.profile).per_pixel;
    per_pixel(if was_off_grid { Fit::Scaled } else { fit }) * with_margin - per_pixel(fit) * pixels
}

/// What baking `item` over `region` adds to the frame that does it, which had to draw it anyway.
#[inline]
pub fn bake(job: &Job<'_>, item: &Item, direct: f32, region: PixelRect, seen: PixelRect) -> f32 {
    let pixels = region.area() as f32;
    let unseen = direct * (pixels / seen.area() as f32 - 1.0);
    // A layer is copied in any case.
    let is_layer = matches!(item.body, Body::Layer { .. });
    unseen
        + if is_layer {
            job.profile.bake.of(pixels)
        } else {
            cost::bake_and_copy(job.profile, pixels)
        }
}

/// Whether a mirrored sprite is cheaper drawn upright from a mirrored copy of its texels. Nearest
/// sampling would then break its ties the other way.
#[inline]
pub fn unmirrors(job: &Job<'_>, sprite: &SpriteItem) -> bool {
    job.profile.mirrored.per_pixel > job.profile.scaled.per_pixel * DEAR_MIRRORING
        && job.options.strategy != Strategy::Direct
        && sprite.sampling == Sampling::Linear
}

/// Drawing through a mask that is cached. Where paths are native, masks are coloured images.
fn mask(job: &Job<'_>) -> Primitive {
    if job.abilities.draws_paths { Primitive::COPY } else { Primitive::Path }
}

fn outline(job: &Job<'_>, outline: &Outline, ink: PixelRect, seen: PixelRect) -> Workload {
    let (pixels, segments) = (seen.area() as f32, segments(job, outline));
    let width = outline.pen.map(|pen| pen.width as f32 * scale(outline));
    let along = |length: f32| width.map_or(pixels, |it| pixels.min(length * (it + STROKE_FRINGE)));
    let (load, covered) = match Route::of(job, outline, ink) {
        Route::Native => {
            let extent = (seen.width() + seen.height()) as f32;
            let covered =
                width.map_or(pixels, |it| pixels.min(stroked_pixels(extent, segments, None, it)));
            (Workload { segments, ..Primitive::Path.over(pixels) }, covered)
        }
        // Each pixel takes two sides' worth of arithmetic.
        Route::Kernel(_) => {
            (Primitive::Circle.over(pixels), 2.0 * along(length(job, outline, ink, seen)))
        }
        Route::Coverage => (mask(job).over(pixels), along(length(job, outline, ink, seen))),
    };
    Workload { covered, shaded: !matches!(outline.brush, ResolvedBrush::Solid(_)), ..load }
}

/// What working out the coverage of `outline` over `seen` takes, beyond blending it. An outline that
/// repeats is spared this, as its mask is kept.
pub fn coverage(job: &Job<'_>, outline: &Outline, ink: PixelRect, seen: PixelRect) -> f32 {
    match Route::of(job, outline, ink) {
        Route::Native => return 0.0,
        Route::Kernel(_) => return job.profile.coverage.per_call * SEGMENTS_OF_A_MASK,
        Route::Coverage => {}
    }
    let (profile, pixels) = (job.profile, seen.area() as f32);
    let share = pixels / ink.area() as f32;
    let (sides, length) =
        (if outline.pen.is_some() { 2.0 } else { 1.0 }, length(job, outline, ink, seen));
    // A texel of a mask is a byte, unless it is coloured.
    let texel = if job.abilities.draws_paths { 1.0 } else { 0.25 };
    let sent = profile.upload.of(pixels.min(length * MASK_FRINGE) * texel);
    if let Form::Text(index) = outline.form
        && suits_glyph_cache(&outline.shape(job.tables, job.resolved, &[]))
    {
        let glyphs = job.resolved.glyph_sets[index as usize].glyph_count() as f32 * share;
        return profile.coverage.per_call * (glyphs * SEGMENTS_OF_A_GLYPH + SEGMENTS_OF_A_MASK)
            + sent;
    }
    let segments = segments(job, outline);
    let chords = CHORDS_OF_A_CURVE * (curves(job, outline) * share * length).sqrt();
    let edges = (segments * share + chords) * sides + segments * (1.0 - share) * CULLED_SEGMENT;
    let traced = profile.coverage.per_call * (edges + SEGMENTS_OF_A_MASK)
        + profile.coverage.per_pixel * length * sides;
    traced + if job.abilities.fills_edges { 0.0 } else { sent }
}

fn segments(job: &Job<'_>, outline: &Outline) -> f32 {
    match outline.form {
        Form::Path(index) => job.tables_of(outline).path(index).len() as f32,
        Form::Text(index) => job.resolved.glyph_sets[index as usize].segment_count as f32,
        Form::Rect(..) | Form::Ellipse(_) | Form::Frame(_) => SEGMENTS_OF_A_SHAPE,
    }
}

fn curves(job: &Job<'_>, outline: &Outline) -> f32 {
    let Form::Path(index) = outline.form else { return segments(job, outline) / 2.0 };
    let is_curve = |it: &&Segment| matches!(it, Segment::Quad(..) | Segment::Cubic(..));
    job.tables_of(outline).path(index).iter().filter(is_curve).count() as f32
}

/// The pixels along the part of an outline that is `seen`, as if it were spread evenly over its `ink`.
fn length(job: &Job<'_>, outline: &Outline, ink: PixelRect, seen: PixelRect) -> f32 {
    let whole = match outline.form {
        Form::Path(index) => job.tables_of(outline).paths[index as usize].length,
        Form::Text(index) => {
            job.resolved.glyph_sets[index as usize].glyph_count() as f32 * EMS_AROUND_A_GLYPH
        }
        Form::Rect([width, height], _) => 2.0 * (width + height) as f32,
        Form::Ellipse([x, y]) => 4.0 * (x + y) as f32,
        Form::Frame([outer, _]) => 4.0 * (outer.width() + outer.height()) as f32,
    };
    let (pixels, extent) = (seen.area() as f32, (seen.width() + seen.height()) as f32);
    // No segment is longer in view than the way across it, twice over if it curves.
    (whole * scale(outline) * pixels / ink.area() as f32).min(2.0 * extent * segments(job, outline))
}

fn scale(outline: &Outline) -> f32 {
    outline.transform.determinant().abs().sqrt() as f32
}

/// The pixels that stroking visits, in a box whose width and height add up to `extent`. A thin line
/// costs its length and not its box. That is guessed as a random walk's, `extent × √segments`, unless it is
/// known to be less.
#[inline]
pub fn stroked_pixels(extent: f32, segments: f32, length: Option<f32>, width: f32) -> f32 {
    (extent * segments.sqrt()).min(length.unwrap_or(f32::MAX)) * (width + STROKE_FRINGE)
}
