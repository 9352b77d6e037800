//! Drawing a layer's blur and its shadow; see [`Blur`].

use prebake_ops::gaussian::cdf;

use super::Emitter;
use super::passes::Rendered;
use crate::backend::{Convolution, Draw, PixelPoint, PixelRect, Recolor, Span, SpriteOp, Tap};
use crate::cache::Lifetime;
use crate::resolve::{Axis, Blur, Filter, Mix};
use crate::stats::Dropped;
use crate::{Rect, Sampling, Transform};

/// A slanted line has at most so many taps for each row that it crosses.
const MOST_TAPS_IN_A_ROW: f32 = 16.0;

/// An image that a pass has made, and the pixels that it stands for.
#[derive(Clone, Copy)]
struct Sheet {
    rendered: Rendered,
    region: PixelRect,
}

impl Emitter<'_> {
    /// Draws `area` of the item at `index`, which is a layer with `filter`.
    pub(super) fn filtered(
        &mut self,
        index: usize,
        filter: &Filter,
        area: PixelRect,
        mix: Mix,
    ) -> Result<(), Dropped> {
        let region = filter.source_of(area);
        if region.is_empty() {
            return Ok(());
        }
        // A pass adds a texel on each side, and a slanted one its slant.
        let added = filter.blurs().map(|blur| blur.y.slant() * 2 + 3).max().unwrap_or(0) as u32;
        let longest = [region, area].map(|it| it.width().max(it.height()));
        if !filter.blurs().all(|it| it.is_sharp())
            && longest[0].max(longest[1]) + added > self.job.abilities.max_texture_side
            || longest[0] > self.job.abilities.max_texture_side
        {
            return Err(Dropped::TooLarge);
        }
        let rendered =
            self.offscreen(region, Lifetime::Transient, |this| this.content(index, region));
        let content = Sheet { rendered, region };
        let Some((shadow, color)) = filter.shadow else {
            self.blurred(content, filter, &filter.blur, Recolor::None, area, mix);
            return Ok(());
        };
        let both = |this: &mut Self| {
            let (flat, faded) =
                (Recolor::Flat([color.r, color.g, color.b]), Mix { alpha: color.a, ..Mix::PLAIN });
            this.blurred(content, filter, &shadow, flat, area, faded);
            this.blurred(content, filter, &filter.blur, Recolor::None, area, Mix::PLAIN);
        };
        if mix.is_plain() {
            both(self);
        } else {
            let whole = self.offscreen(area, Lifetime::Transient, both);
            self.push_copy(whole.slot.corner(), area, area, Recolor::None, mix);
        }
        Ok(())
    }

    /// Adds what `blur` makes of `content` within `area` to the open pass.
    fn blurred(
        &mut self,
        content: Sheet,
        filter: &Filter,
        blur: &Blur,
        recolor: Recolor,
        area: PixelRect,
        mix: Mix,
    ) {
        let area = area.intersect(blur.result_of(filter.content));
        if area.is_empty() {
            return;
        }
        if blur.is_sharp() {
            self.stage = self.stage.max(content.rendered.stage);
            return self.push_copy(
                content.rendered.slot.corner(),
                content.region + blur.offset,
                area,
                recolor,
                mix,
            );
        }
        let (Blur { x, y, offset }, anchor) = (*blur, filter.anchor);
        let (wanted, is_aligned) = (area - offset - anchor, x.is_aligned() && y.is_aligned());
        // Enlarging mixes each texel with its neighbours.
        let texels = |from: i32, to: i32, stride: i32| match is_aligned {
            true => (from, to),
            false => (from.div_euclid(stride) - 1, (to - 1).div_euclid(stride) + 2),
        };
        let ((x0, x1), (y0, y1)) =
            (texels(wanted.x0, wanted.x1, x.stride), texels(wanted.y0, wanted.y1, y.stride));
        let columns = content.region.inflate(y.slant(), 0);
        let across = PixelRect::new(y0, columns.x0, y1, columns.x1);
        let half = self.convolve(
            content,
            across,
            anchor.y,
            (y, x.deviation),
            Recolor::None,
            Lifetime::Transient,
        );
        let small = PixelRect::new(x0, y0, x1, y1);
        let Sheet { rendered: Rendered { slot, .. }, .. } =
            self.convolve(half, small, anchor.x, (x, 0.0), recolor, Lifetime::TransientExact);

        let (width, height) = (small.width() as f32, small.height() as f32);
        let corner = PixelPoint::new(x0 * x.stride, y0 * y.stride) + anchor + offset;
        let ink =
            PixelRect::sized(small.width() * x.stride as u32, small.height() * y.stride as u32)
                + corner;
        if is_aligned {
            return self.push_copy(slot.corner(), ink, area, Recolor::None, mix);
        }
        let sprite = SpriteOp {
            texture: slot.texture,
            texels: slot.area,
            source: Rect::new(0.0, 0.0, width, height),
            transform: Transform([
                ink.width() as f32,
                0.0,
                0.0,
                ink.height() as f32,
                x.fraction,
                y.fraction,
            ]),
            sampling: Sampling::Linear,
            recolor: Recolor::None,
        };
        self.push(Draw::Sprite(sprite), ink, area, mix);
    }

    /// One pass down the columns of `source`, whose row `anchor` starts the texel 0. `region` has the
    /// texels as its x, and the source's columns as its y. The next pass will have the deviation `later`.
    fn convolve(
        &mut self,
        source: Sheet,
        region: PixelRect,
        anchor: i32,
        (axis, later): (Axis, f32),
        recolor: Recolor,
        lifetime: Lifetime,
    ) -> Sheet {
        let (Rendered { slot, stage }, stride) = (source.rendered, axis.stride);
        let first = PixelPoint::new(region.y0, anchor + region.x0 * stride);
        let from = first - source.region.corner() + slot.area.corner();
        let (taps, shift) = add_taps(&axis, later, &mut self.plan.taps);
        let convolution = Convolution {
            texture: slot.texture,
            texels: slot.area,
            from,
            stride,
            taps,
            shift,
            recolor,
        };
        let rendered = self.offscreen(region, lifetime, |this| {
            this.stage = stage;
            this.push(Draw::Convolve(convolution), region, region, Mix::PLAIN);
        });
        Sheet { rendered, region }
    }
}

/// Adds the taps of a pass, and returns them with the power of two that their weights add up to. Each has
/// the share of the Gaussian that lies over its pixel. The running sum is what is rounded, so none is lost.
fn add_taps(axis: &Axis, later: f32, taps: &mut Vec<Tap>) -> (Span, u32) {
    let ((first, last), start) = (axis.taps(), taps.len());
    // A slanted line must leave no gap that the next pass would not close.
    let parts = (axis.slope.abs() / later.max(0.5)).ceil().clamp(1.0, MOST_TAPS_IN_A_ROW);
    let shift = 8 + (axis.deviation as u32).clamp(1, 64).ilog2();
    let middle = axis.stride as f32 / 2.0;
    let below = |edge: f32| cdf((edge - middle) / axis.deviation.max(f32::MIN_POSITIVE));
    let (least, most, mut given) = (below(first as f32), below((last + 1) as f32), 0);
    for row in first..=last {
        for part in 1..=parts as i32 {
            let edge = row as f32 + part as f32 / parts;
            let sum = ((below(edge) - least) / (most - least) * (1 << shift) as f32 + 0.5) as u16;
            if sum > given {
                let across = (axis.slope * (edge - 0.5 / parts - middle)).round() as i32;
                taps.push(Tap { at: PixelPoint::new(across, row), weight: sum - given });
                given = sum;
            }
        }
    }
    (Span::new(start..taps.len()), shift)
}
