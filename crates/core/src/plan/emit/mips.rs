//! Getting images onto the device: whole, cropped, halved or rasterised.

use std::borrow::Cow;
use std::sync::Arc;

use super::Emitter;
use crate::assets::{Content, Version};
use crate::backend::{Draw, PixelRect, Recolor, SpriteOp, TextureId, UploadData, Usage};
use crate::cache::{Cache, Lifetime, Slot, SlotKind};
use crate::digest::Digest;
use crate::resolve::{Mip, Mix, wide_rect};
use crate::stats::Dropped;
use crate::{Pixels, Rect, Sampling, Transform};

impl Emitter<'_> {
    /// Where a mip's texels are. If it must be `alone`, they are a whole texture.
    #[inline]
    pub(super) fn mip(&mut self, mip: Mip, alone: bool) -> Result<(TextureId, PixelRect), Dropped> {
        let version = &self.job.resolved.images[mip.image as usize];
        let (width, height) = version.content.size().ok_or(Dropped::Pending)?;
        let fits = width.max(height) <= self.job.abilities.max_texture_side;
        let as_it_is = mip.size == mip.texels.size()
            && !mip.is_window
            && !matches!(version.content, Content::Vector(_));
        if as_it_is && fits && (!alone || mip.size == (width, height)) {
            let slot = self.whole_image(version)?;
            return Ok((slot.texture, mip.texels + slot.area.corner()));
        }
        let key = mip.digest(version.id);
        let slot = match self.cached(key) {
            Some(entry) => entry.slot,
            None => self.derive(mip, version, key)?,
        };
        Ok((slot.texture, slot.area))
    }

    /// The same picture as `op`, which mirrors `mip`, from a copy that is mirrored already. It can
    /// differ from `op` by a level, so even a copy that is not kept is used: damage tracking counts
    /// on a direct draw giving the same bytes in every frame.
    pub(super) fn unmirrored(&mut self, mip: Mip, op: SpriteOp) -> SpriteOp {
        let version = &self.job.resolved.images[mip.image as usize];
        let (region, [a, _, _, d, x, y]) = (op.texels - op.texels.corner(), op.transform.0);
        let (width, height) = (region.width() as f32, region.height() as f32);
        let key = mip.digest(version.id).ints((a < 0.0).into(), (d < 0.0).into());
        let effort = self.job.profile.mirrored.of(width * height);
        let slot = match self.cached(key).map(|entry| entry.slot) {
            Some(slot) => slot,
            None => {
                let kept = self.has_repaid(key, effort)
                    && self.cache.reserve(region.area() as usize * 4, false);
                let lifetime = if kept { Lifetime::Kept } else { Lifetime::TransientExact };
                let (across, down) = (width.copysign(a), height.copysign(d));
                let transform =
                    Transform([across, 0.0, 0.0, down, (-across).max(0.0), (-down).max(0.0)]);
                let source = Rect::new(0.0, 0.0, width, height);
                let flip = SpriteOp {
                    source,
                    transform,
                    sampling: Sampling::Nearest,
                    recolor: Recolor::None,
                    ..op
                };
                // The texels may come from a pass of this very plan.
                let stage = self.stage;
                let rendered = self.offscreen(region, lifetime, |this| {
                    this.stage = stage;
                    this.push(Draw::Sprite(flip), region, region, Mix::PLAIN);
                });
                self.keep(key, rendered, lifetime);
                self.cache.depend(key, version);
                rendered.slot
            }
        };
        let start = |side: f32, start: f32, length: f32, whole: f32| {
            if side < 0.0 { whole - start - length } else { start }
        };
        let Rect { x: left, y: top, width: across, height: down } = op.source;
        SpriteOp {
            texture: slot.texture,
            texels: slot.area,
            source: Rect::new(
                start(a, left, across, width),
                start(d, top, down, height),
                across,
                down,
            ),
            transform: Transform([a.abs(), 0.0, 0.0, d.abs(), x + a.min(0.0), y + d.min(0.0)]),
            ..op
        }
    }

    #[inline]
    fn whole_image(&mut self, version: &Arc<Version>) -> Result<Slot, Dropped> {
        if let Content::Surface { storage, .. } = &version.content {
            return self.cache.surface(**storage).ok_or(Dropped::Unavailable);
        }
        let key = Digest::of(b'I').word(version.id);
        if let Some(entry) = self.cache.get(key) {
            return Ok(entry.slot);
        }
        let slot = match &version.content {
            Content::Host(host) if self.job.abilities.draws_host_images => {
                self.cache.store.adopt(host.size(), Usage::Host(host.clone()), self.plan)
            }
            content => {
                let pixels = pixels_of(content)?;
                self.upload(
                    (pixels.width(), pixels.height()),
                    SlotKind::Pixels,
                    Lifetime::Source,
                    UploadData::Image(pixels),
                )
            }
        };
        self.cache.insert(key, slot, Lifetime::Source);
        self.cache.depend(key, version);
        Ok(slot)
    }

    /// Makes a mip that has a texture region of its own.
    fn derive(&mut self, mip: Mip, version: &Arc<Version>, key: Digest) -> Result<Slot, Dropped> {
        let (width, height) = mip.size;
        if width.max(height) > self.job.abilities.max_texture_side {
            return Err(Dropped::TooLarge);
        }
        let bytes = width as usize * height as usize * 4;
        let on_device = match version.content {
            Content::Surface { .. } => true,
            Content::Host(_) => self.job.abilities.draws_host_images,
            _ => false,
        };
        let lifetime = |keep: bool| if keep { Lifetime::Kept } else { Lifetime::TransientExact };
        let lifetime_by_use = |cache: &mut Cache| {
            lifetime(cache.sightings.see(key) > 0 && cache.reserve(bytes, false))
        };
        let target = PixelRect::sized(width, height);
        let slot = if mip.is_window {
            let (texture, inside) = self.behind_window(mip, version)?;
            // The texels may come from a pass of this very plan.
            let (stage, lifetime) = (self.stage, lifetime_by_use(self.cache));
            let rendered = self.offscreen(target, lifetime, |this| {
                this.stage = stage;
                this.copy_with_border(texture, inside);
            });
            self.keep(key, rendered, lifetime);
            rendered.slot
        } else if on_device {
            let whole = self.whole_image(version)?;
            let lifetime = lifetime_by_use(self.cache);
            let rendered = self.offscreen(target, lifetime, |this| {
                this.reduce_on_device(whole, mip.texels, mip.size)
            });
            self.keep(key, rendered, lifetime);
            rendered.slot
        } else {
            let data = match &version.content {
                Content::Vector(art) => {
                    let pixels = art.rasterize(Rect::narrow(wide_rect(mip.texels)), width, height);
                    let pixels =
                        pixels.filter(|pixels| (pixels.width(), pixels.height()) == mip.size);
                    UploadData::Image(Arc::new(pixels.ok_or(Dropped::Unavailable)?))
                }
                content => self.plan.stage(&reduce(&*pixels_of(content)?, mip)),
            };
            let lifetime = lifetime(self.cache.reserve(bytes, true));
            let slot = self.upload(mip.size, SlotKind::Pixels, lifetime, data);
            self.cache.insert(key, slot, lifetime);
            slot
        };
        self.cache.depend(key, version);
        Ok(slot)
    }

    /// Fills the open pass with `texels` of `source`, halved down to `size` as [`reduce`] does.
    fn reduce_on_device(&mut self, source: Slot, texels: PixelRect, size: (u32, u32)) {
        let target = PixelRect::sized(size.0, size.1);
        if size == texels.size() {
            let draw = Draw::Copy {
                texture: source.texture,
                from: source.area.corner() + texels.corner(),
                recolor: Recolor::None,
            };
            return self.push(draw, target, target, Mix::PLAIN);
        }
        let larger = halvings(texels.size(), size).last().unwrap_or(size);
        let (source, corner) = if larger == texels.size() {
            (source, texels.corner())
        } else {
            let region = PixelRect::sized(larger.0, larger.1);
            let step = self.offscreen(region, Lifetime::TransientExact, |this| {
                this.reduce_on_device(source, texels, larger)
            });
            (step.slot, region.corner())
        };
        // Along each axis, the pairs and then an odd one out: each from, length, to, length.
        let parts = |from: u32, to: u32| match from == to {
            true => [[0, from, 0, to], [0; 4]],
            false => [[0, from / 2 * 2, 0, from / 2], [from - 1, from % 2, from / 2, from % 2]],
        };
        for [y, height, to_y, to_height] in parts(larger.1, size.1) {
            for [x, width, to_x, to_width] in parts(larger.0, size.0) {
                let area = PixelRect::sized(to_width, to_height)
                    + crate::backend::PixelPoint::new(to_x as i32, to_y as i32);
                let [x, y, width, height] =
                    [x + corner.x as u32, y + corner.y as u32, width, height]
                        .map(|value| value as f32);
                let sprite = SpriteOp {
                    texture: source.texture,
                    texels: source.area,
                    source: Rect::new(x, y, width, height),
                    transform: Transform::scale(to_width as f32, to_height as f32),
                    sampling: Sampling::Linear,
                    recolor: Recolor::None,
                };
                if !area.is_empty() {
                    self.push(Draw::Sprite(sprite), area, area, Mix::PLAIN);
                }
            }
        }
    }
}

fn pixels_of(content: &Content) -> Result<Arc<Pixels>, Dropped> {
    let pixels = match content {
        Content::Pixels(pixels) => Some(pixels.clone()),
        Content::Host(host) => host.read_pixels().map(Arc::new),
        _ => None,
    };
    pixels
        .filter(|pixels| Some((pixels.width(), pixels.height())) == content.size())
        .ok_or(Dropped::Unavailable)
}

/// The size before each halving on the way from `from` down to `to`.
fn halvings(from: (u32, u32), to: (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
    let halve = move |&(width, height): &(u32, u32)| {
        Some((width.div_ceil(2).max(to.0), height.div_ceil(2).max(to.1)))
    };
    std::iter::successors(Some(from), halve).take_while(move |&size| size != to)
}

/// The RGBA bytes of a mip. It is cropped first, so its neighbours in a sheet never bleed in.
pub fn reduce(pixels: &Pixels, mip: Mip) -> Cow<'_, [u8]> {
    let PixelRect { x0, y0, x1, y1 } = mip.texels;
    let mut bytes = Cow::Borrowed(pixels.premultiplied());
    if mip.texels.size() != (pixels.width(), pixels.height()) {
        let rows = bytes.chunks(pixels.width() as usize * 4).take(y1 as usize).skip(y0 as usize);
        bytes = Cow::Owned(
            rows.map(|row| &row[x0 as usize * 4..x1 as usize * 4]).collect::<Vec<_>>().concat(),
        );
    }
    for (width, height) in halvings(mip.texels.size(), mip.size) {
        bytes = Cow::Owned(prebake_raster::halve(
            &bytes,
            width as usize,
            [width > mip.size.0, height > mip.size.1],
        ));
    }
    bytes
}
