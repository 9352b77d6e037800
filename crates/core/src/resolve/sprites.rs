use kurbo::{Affine, Rect, Vec2};

use super::{
    Body, Fit, Mip, Mix, Outcome, Resolver, SpriteItem, State, grid, invertible, well_formed,
};
use crate::assets::Content;
use crate::backend::PixelRect;
use crate::digest::Digest;
use crate::record::Sprite;
use crate::stats::Dropped;
use crate::{Sampling, Transform};

/// Past this many pixels across, single precision cannot place a sprite's edges.
const LARGEST: f64 = (1 << 22) as f64;
/// Vector art is rasterised no larger than the target, which its device can hold, and then stretched. That
/// size is kept between one that every device can hold, and one that takes 256 MB.
const LARGEST_RASTER: (u32, u32) = (2048, 8192);
/// A part of an image with this many texels takes a millisecond to reduce, which is too long to do again
/// whenever it pans.
const LEAST_WINDOW: u64 = 256 * 256;

/// An image is halved once it is shown at less than this share of its size. The margin keeps an exact half,
/// turned by any angle, on one side.
const NEARLY_HALF: f64 = 0.499;

/// How a sprite reads its image, which does not depend on where it lies or how it is turned. Each image's last
/// is kept, since the next sprite from it mostly has the same.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// The part of the image.
    asked: Rect,
    /// The least and the greatest square of each side, in pixels, for which `mip` is known to be right.
    sides: [[f64; 2]; 2],
    pub sampling: Sampling,
    pub mip: Mip,
    /// The part of the mip.
    pub source: crate::Rect,
    pub key: Digest,
}

/// Where a sprite lands, once it is snapped.
pub struct Placed<'a> {
    pub ink: PixelRect,
    /// The part of `ink` that clips leave.
    pub area: PixelRect,
    /// From the unit square to the corner of `ink`.
    pub transform: Transform,
    pub look: &'a Look,
}

impl Look {
    #[inline(always)]
    fn serves(&self, asked: Rect, [across, down]: [f64; 2], sampling: Sampling) -> bool {
        let within = |side: f64, [least, greatest]: [f64; 2]| (least..=greatest).contains(&side);
        self.asked == asked
            && self.sampling == sampling
            && within(across, self.sides[0])
            && within(down, self.sides[1])
    }
}

impl Resolver<'_> {
    #[inline]
    pub(super) fn sprite(&mut self, sprite: &Sprite, state: &State<'_>, mix: Mix) -> Outcome {
        let Placed { ink, area, transform, look } = self.place_sprite(sprite, state)?;
        let Look { mip, source, sampling, key, .. } = *look;
        let key = key.recolor(sprite.recolor).floats(&transform.0);
        let body = Body::Sprite(SpriteItem::new(mip, source, sampling, transform, sprite.recolor));
        self.add(ink, area, key, body, state, mix);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn place_sprite(
        &mut self,
        sprite: &Sprite,
        state: &State<'_>,
    ) -> Result<Placed<'_>, Dropped> {
        let (width, height) = self.image_size(sprite.image)?;
        let (quad, source) =
            place(sprite, crate::Rect::new(0.0, 0.0, width as f32, height as f32))?;
        let quad = state.transform * quad;
        invertible(quad)?;

        let quad = state.grid.quad(quad);
        let bounds = grid::quad_bounds(quad);
        let ink = grid::pixels_touching(bounds);
        let area = self.visible(ink, state)?;
        if bounds.width() + bounds.height() > LARGEST {
            return Err(Dropped::TooLarge);
        }
        invertible(quad)?;

        let [a, b, c, d, ..] = quad.as_coeffs();
        let sides = [a * a + b * b, c * c + d * d];
        let image = (self.first_image + sprite.image) as usize;
        let last = self.out.looks[image].as_ref();
        if !last.is_some_and(|look| look.serves(source, sides, sprite.sampling)) {
            self.out.looks[image] = Some(self.look(sprite, source, sides, (width, height)));
        }
        let look = self.out.looks[image].as_ref().ok_or(Dropped::Unavailable)?;
        let transform = Transform::narrow(grid::relative(quad, ink.corner()));
        Ok(Placed { ink, area, transform, look })
    }

    /// How `sprite` reads the part `asked` of an image of `size`, when its squared `sides` are so many pixels.
    #[inline(never)]
    fn look(&self, sprite: &Sprite, asked: Rect, sides: [f64; 2], size: (u32, u32)) -> Look {
        let shown = [sides[0].sqrt() / asked.width(), sides[1].sqrt() / asked.height()];
        let (texels, sampling) = (texels_under(asked, size), sprite.sampling);
        let (mut mip, reduction) = self.mip(sprite.image, texels, shown, sampling);
        let version = &self.out.images[mip.image as usize];
        let is_vector = matches!(version.content, Content::Vector(_));
        let mut corner = grid::vector(texels.corner());
        if texels.area() >= LEAST_WINDOW
            && !is_vector
            && let Some(window) = window(mip, size, reduction)
        {
            (mip, corner) = window;
        }
        let (Rect { x0, y0, x1, y1 }, [x, y]) = (asked - corner, reduction);
        let source = crate::Rect::narrow(Rect::new(x0 * x, y0 * y, x1 * x, y1 * y));
        let key = mip.digest(version.id).word(sampling as u64).floats(&<[f32; 4]>::from(source));
        // A level is kept from half its size up to its own, and the first level at any size above.
        let range = |side: f64, length: f64, reduction: f64| match is_vector {
            true => [side, side],
            false if reduction == 1.0 => [(length / 2.0).powi(2), f64::INFINITY],
            false => [0.5, NEARLY_HALF * 1.99].map(|share| (length * reduction * share).powi(2)),
        };
        let sides = [range(sides[0], asked.width(), x), range(sides[1], asked.height(), y)];
        Look { asked, sides, sampling, mip, source, key }
    }

    /// The mip to sample for `texels`, when each is `shown` so many pixels wide and high; and the
    /// size of each in the mip's pixels.
    #[inline(always)]
    pub(super) fn mip(
        &self,
        image: u32,
        texels: PixelRect,
        shown: [f64; 2],
        sampling: Sampling,
    ) -> (Mip, [f64; 2]) {
        let image = self.first_image + image;
        let is_vector = matches!(self.out.images[image as usize].content, Content::Vector(_));
        let halves = sampling == Sampling::Linear;
        let axis = |mut length: u32, shown: f64| {
            if is_vector {
                let largest = self.view.longest_side.clamp(LARGEST_RASTER.0, LARGEST_RASTER.1);
                let pixels = (f64::from(length) * shown - 1e-3).ceil().clamp(1.0, largest.into());
                return (pixels as u32, pixels / f64::from(length));
            }
            let mut reduction = 1.0;
            while halves && length > 1 && shown < reduction * NEARLY_HALF {
                (length, reduction) = (length.div_ceil(2), reduction / 2.0);
            }
            (length, reduction)
        };
        let ((width, x), (height, y)) =
            (axis(texels.width(), shown[0]), axis(texels.height(), shown[1]));
        (Mip { image, texels, size: (width, height), is_window: false }, [x, y])
    }
}

/// A window in place of `mip`, if that reduces a part of an image; and the texel at the window's corner.
/// It shows only the reduced pixels that lie wholly in the part, so that no neighbour bleeds in.
#[inline(never)]
fn window(mip: Mip, image: (u32, u32), reduction: [f64; 2]) -> Option<(Mip, Vec2)> {
    let [step_x, step_y] = reduction.map(|share| share.recip() as u32);
    let inwards = |from: i32, to: i32, length: u32, step: u32| {
        let (from, to) = ((from as u32).next_multiple_of(step), to as u32);
        let to = if to == length { to } else { to / step * step };
        (from < to).then(|| (from as i32, to as i32, (to - from).div_ceil(step) + 2))
    };
    if mip.texels.size() == image || mip.texels.size() == mip.size {
        return None;
    }
    let (x0, x1, width) = inwards(mip.texels.x0, mip.texels.x1, image.0, step_x)?;
    let (y0, y1, height) = inwards(mip.texels.y0, mip.texels.y1, image.1, step_y)?;
    let (texels, border) =
        (PixelRect::new(x0, y0, x1, y1), Vec2::new(step_x.into(), step_y.into()));
    let window = Mip { texels, size: (width, height), is_window: true, ..mip };
    Some((window, grid::vector(texels.corner()) - border))
}

/// The transform from the unit square to the sprite's place, and the part of the image shown
/// there. As on a canvas, a source that overhangs is trimmed, and its place in proportion.
#[inline(always)]
fn place(sprite: &Sprite, image: crate::Rect) -> Result<(Affine, Rect), Dropped> {
    let asked = sprite.source.unwrap_or(image);
    let [width, height] = sprite.size.unwrap_or([asked.width, asked.height]);
    let Sprite { at, angle, .. } = *sprite;
    well_formed([at.x, at.y, angle, asked.x, asked.y], [width, height, asked.width, asked.height])?;

    let (width, height) = (f64::from(width), f64::from(height));
    let center = at.wide().to_vec2() + Vec2::new(width, height) / 2.0;
    let width = if sprite.mirror { -width } else { width };
    let (sin, cos) = if angle == 0.0 { (0.0, 1.0) } else { libm::sincosf(angle) };
    let (sin, cos) = (f64::from(sin), f64::from(cos));
    let [a, b, c, d] = [cos * width, sin * width, -sin * height, cos * height];
    let quad = Affine::new([a, b, c, d, center.x - (a + c) / 2.0, center.y - (b + d) / 2.0]);

    let (asked, image) = (asked.wide(), image.wide());
    if image.contains_rect(asked) && asked.area() > 0.0 {
        return Ok((quad, asked));
    }
    let source = asked.intersect(image);
    if source.area() <= 0.0 {
        return Err(Dropped::Degenerate);
    }
    let unit = |rect: Rect| Affine::new([rect.width(), 0.0, 0.0, rect.height(), rect.x0, rect.y0]);
    Ok((quad * unit(asked).inverse() * unit(source), source))
}

/// The whole texels that `source` touches, which filtering is clamped to.
#[inline]
fn texels_under(source: Rect, (width, height): (u32, u32)) -> PixelRect {
    // Sources worked out in floats often miss a whole number by a hair.
    const HAIR: f64 = 1.0 / 1024.0;
    let span = |from: f64, to: f64, length: u32| {
        let first = ((from + HAIR) as i32).min(length as i32 - 1);
        (first, ((to + 1.0 - HAIR) as i32).max(first + 1))
    };
    let ((x0, x1), (y0, y1)) =
        (span(source.x0, source.x1, width), span(source.y0, source.y1, height));
    PixelRect::new(x0, y0, x1, y1)
}

#[inline(always)]
pub fn fit(transform: Transform, source: crate::Rect, (width, height): (u32, u32)) -> Fit {
    let [a, _, _, d, x, y] = transform.0;
    let whole = crate::Rect::new(0.0, 0.0, width as f32, height as f32);
    match Fit::of_resampled(transform) {
        Fit::Scaled if source == whole && crate::Rect::new(x, y, a, d) == whole => Fit::Aligned,
        fit => fit,
    }
}
