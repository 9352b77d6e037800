//! Layers that are blurred, or cast a shadow.

use kurbo::{Affine, Rect, RoundedRect, Shape, Vec2};
use prebake_ops::gaussian::REACH;
use prebake_ops::stretches;
use prebake_vector::mask::BoxShadow;

use super::shapes::uniform_scale;
use super::{
    Blur, Body, Form, Item, Mix, Outcome, Outline, ResolvedBrush, Resolver, State, View, grid,
    siblings, well_formed,
};
use crate::Color;
use crate::backend::{BlendOp, PixelPoint, PixelRect, Recolor};
use crate::digest::Digest;
use crate::limits::{MAX_BLUR, MAX_SIDE};
use crate::record::{Command, Effects, Shadow};
use crate::stats::Dropped;

/// A layer with no more draws is resolved whole, so that it keeps its key as it slides out of view.
const MOST_UNCULLED: u32 = 256;

/// A layer's effects in device space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter {
    pub blur: Blur,
    pub shadow: Option<(Blur, Color)>,
    /// The pixels that the content may touch.
    pub content: PixelRect,
    /// A corner of a texel of the reduced images. Any part of the result then has the same pixels, however
    /// much else is drawn.
    pub anchor: PixelPoint,
}

impl Filter {
    /// The part of the content that affects `area`.
    pub fn source_of(&self, area: PixelRect) -> PixelRect {
        let each = self.blurs().map(|blur| blur.source_of(area).intersect(self.content));
        each.fold(PixelRect::EMPTY, PixelRect::union)
    }

    /// In the order of drawing.
    pub fn blurs(&self) -> impl Iterator<Item = Blur> {
        self.shadow.map(|(blur, _)| blur).into_iter().chain([self.blur])
    }

    fn new(effects: &Effects, state: &State<'_>) -> Result<Self, Dropped> {
        let no_shadow = Shadow { color: Color::TRANSPARENT, blur: 0.0, offset: crate::Point::ZERO };
        let Shadow { color, blur, offset } = effects.shadow.unwrap_or(no_shadow);
        well_formed([effects.blur, blur, offset.x, offset.y], [])?;
        if effects.blur < 0.0 || blur < 0.0 {
            return Err(Dropped::Degenerate);
        }
        let (widest, linear) =
            (effects.blur.max(effects.shadow_blur()), state.transform.with_translation(Vec2::ZERO));
        // Two blurs at the limit make one that is √2 times as wide.
        if f64::from(effects.blur.max(blur)) * stretches(linear).0 > f64::from(MAX_BLUR) + 0.5 {
            return Err(Dropped::TooLarge);
        }
        let offset = state.grid.point((linear * offset.wide()).to_vec2());
        let lands = color.a > 0.0 && offset.x.abs().max(offset.y.abs()) < f64::from(MAX_SIDE * 4);
        let origin = Rect::from_origin_size(state.transform.translation().to_point(), (1.0, 1.0));
        Ok(Self {
            blur: Blur::new(effects.blur.into(), linear, Vec2::ZERO),
            shadow: lands.then(|| (Blur::new(widest.into(), linear, offset), color)),
            content: grid::WORLD,
            anchor: grid::pixels_touching(origin).corner(),
        })
    }

    fn add_to(&self, key: Digest) -> Digest {
        let coarsest = self.blurs().map(|blur| blur.x.stride.max(blur.y.stride)).max().unwrap_or(1);
        let phase = self.anchor - self.content.corner();
        let key = key.ints(phase.x.rem_euclid(coarsest), phase.y.rem_euclid(coarsest));
        self.blur.add_to(self.shadow.map_or(key, |(blur, color)| blur.add_to(key.color(color))))
    }
}

impl Resolver<'_> {
    /// Resolves a layer of `commands`, which stand for so many `draws`.
    pub(super) fn layer_with_effects(
        &mut self,
        (commands, draws): (&[Command], u32),
        recolor: Recolor,
        effects: &Effects,
        state: &State<'_>,
        mix: Mix,
    ) -> Outcome {
        let filter = Filter::new(effects, state)?;
        if filter.shadow.is_none() && filter.blur.is_sharp() {
            return self.layer(commands, recolor, state, mix);
        }
        // What lies outside the clip or the target may still cast into them.
        let (outer, head, is_whole) = (self.view, self.out.items.len(), draws <= MOST_UNCULLED);
        let bounds = filter.source_of(state.clip.intersect(outer.bounds));
        let inner = &State { clip: grid::WORLD, ..*state };
        self.view =
            View { bounds, culling: outer.culling && !is_whole, cuts_pictures: false, ..outer };
        let outcome = match recolor {
            Recolor::None => self.layer(commands, recolor, inner, mix),
            _ => self.isolate(inner, mix, Recolor::None, |this| {
                this.layer(commands, recolor, inner, Mix::PLAIN)
            }),
        };
        self.view = outer;
        let Some(&Item { ink: content, key, .. }) = self.out.items.get(head) else {
            return outcome;
        };

        let is_anchor = is_whole && grid::WORLD.contains(content.inflate(1, 1));
        let anchor = if is_anchor { content.corner() } else { filter.anchor };
        let filter = Filter { content, anchor, ..filter };
        let shadow =
            is_whole.then(|| self.box_shadow(head, &filter, effects, state.transform)).flatten();
        let descendants = (self.out.items.len() - head - 1) as u32;
        let (ink, key, body) = match shadow {
            Some(shadow) => {
                self.out.items.insert(head + 1, shadow);
                let body = Body::Layer { descendants: descendants + 1, recolor: Recolor::None };
                (content.union(shadow.ink), shadow.placed_in(content, key), body)
            }
            None => {
                let ink = filter
                    .blurs()
                    .map(|blur| blur.result_of(content))
                    .fold(content, PixelRect::union);
                self.out.filters.push(filter);
                let body =
                    Body::Filtered { descendants, filter: self.out.filters.len() as u32 - 1 };
                (ink, filter.add_to(key), body)
            }
        };
        let area = self.visible(ink, state).inspect_err(|_| self.out.items.truncate(head))?;
        self.out.items[head] = Item { ink, area, key, body, ..self.out.items[head] };
        outcome
    }

    /// The shadow of the layer at `head`, if that has the shape of an upright rounded rectangle.
    fn box_shadow(
        &self,
        head: usize,
        filter: &Filter,
        effects: &Effects,
        transform: Affine,
    ) -> Option<Item> {
        let (Blur { x, y, offset }, color) = filter.shadow.filter(|_| filter.blur.is_sharp())?;
        let sigma = f64::from(effects.shadow_blur()) * uniform_scale(transform)?;
        let mut children =
            siblings(&self.out.items, head + 1..self.out.items.len()).map(|(_, it)| it);
        let back =
            children.next().filter(|it| it.blend == BlendOp::SourceOver && it.area == it.ink)?;
        let (rect, radius) = self.rounded_rect(back).filter(|it| BoxShadow::suits(it.1, sigma))?;
        // The rest must change no alpha.
        let shape = RoundedRect::from_rect(rect + grid::vector(back.ink.corner()), radius);
        let is_inside = |child: &Item| {
            let Rect { x0, y0, x1, y1 } = grid::rect(child.area);
            [(x0, y0), (x1, y0), (x0, y1), (x1, y1)]
                .iter()
                .all(|&corner| shape.contains(corner.into()))
        };
        if !children.all(|it| back.alpha == 1.0 && !may_erase(it) && is_inside(it)) {
            return None;
        }

        let rect = rect + Vec2::new(x.fraction.into(), y.fraction.into());
        let reach = sigma * f64::from(REACH);
        let ink =
            grid::pixels_touching(rect.inflate(reach, reach).intersect(grid::rect(grid::WORLD)));
        let rect = rect - grid::vector(ink.corner());
        let numbers = [rect.x0, rect.y0, rect.x1, rect.y1, radius, sigma].map(|value| value as f32);
        let (ink, alpha, color) =
            (ink + back.ink.corner() + offset, color.a * back.alpha, color.with_alpha(1.0));
        let key = Digest::of(b'S').floats(&numbers).color(color);
        let body = Body::BoxShadow(BoxShadow { rect, radius, sigma }, color);
        Some(Item { ink, area: ink, key, alpha, body, ..*back })
    }

    /// The rectangle that `item` fills with one colour, relative to its ink, and the radius of its corners.
    fn rounded_rect(&self, item: &Item) -> Option<(Rect, f64)> {
        let index = match item.body {
            _ if !grid::WORLD.contains(item.ink.inflate(1, 1)) => return None,
            Body::Rect(rect, _) => return Some((rect.wide(), 0.0)),
            Body::Outline(index) => index,
            _ => return None,
        };
        let Outline {
            form: Form::Rect([width, height], radius),
            transform,
            pen: None,
            brush: ResolvedBrush::Solid(_),
            ..
        } = self.out.outlines[index as usize]
        else {
            return None;
        };
        let scale = uniform_scale(transform).filter(|_| super::shapes::is_upright(transform))?;
        let rect = transform.transform_rect_bbox(Rect::new(0.0, 0.0, width, height));
        Some((rect, radius.min(width.min(height) / 2.0).max(0.0) * scale))
    }
}

/// Whether it can lower the alpha of what is behind it.
fn may_erase(item: &Item) -> bool {
    item.blend == BlendOp::DestinationOut || !item.is_separable()
}
