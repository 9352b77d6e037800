//! What each recording call returns: a way to adjust the command that it just added.

use super::{Bulk, Command, Kind, ScopeKind, Shape, Sprite, Tables};
use crate::style::Recolor;
use crate::{Blend, Color, FillRule, Join, Paint, Rect, Sampling, Snap, Stroke, Transform};

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name<'a> {
            pub(super) command: &'a mut Command,
            pub(super) tables: &'a mut Tables,
        }

        impl<'a> $name<'a> {
            #[inline]
            pub(crate) fn new((command, tables): (&'a mut Command, &'a mut Tables)) -> Self {
                Self { command, tables }
            }

            /// Names this part of the frame, for [picking](crate::DrawList::pick) and for the profiler. It
            /// changes no pixel.
            #[inline]
            pub fn tag(self, name: &str) -> Self {
                self.command.tag = Some(self.tables.add_tag(name));
                self
            }
        }
    )*};
}

handles! {
    /// Adjusts the sprite that was just recorded.
    SpriteRef,
    /// Adjusts the shape or text that was just recorded.
    ShapeRef,
    /// Adjusts the group that was just recorded.
    GroupRef,
    /// Adjusts the layer that was just recorded.
    LayerRef,
    /// Adjusts the clip that was just recorded.
    ClipRef
}

/// Gives the same methods to several handles, without a trait for users to import.
macro_rules! shared {
    ($($name:ident),+ => $methods:tt) => {$(impl $name<'_> $methods)+};
}

shared!(SpriteRef, ShapeRef, LayerRef => {
    /// Sets the opacity, from 0 to 1. A fill and a stroke each take it, as on a canvas.
    #[inline]
    pub fn alpha(self, alpha: f32) -> Self {
        self.command.alpha = alpha;
        self
    }

    /// Sets how it combines with what lies behind it.
    #[inline]
    pub fn blend(self, blend: Blend) -> Self {
        self.command.blend = blend;
        self
    }
});

shared!(SpriteRef, ShapeRef => {
    pub(super) fn in_bulk(self, bulk: Bulk) -> Self {
        self.command.bulk = bulk;
        self
    }

    /// Draws it under `transform`, as a group around it alone would.
    #[inline]
    pub fn transform(self, transform: Transform) -> Self {
        self.command.transform = transform;
        self
    }
});

shared!(GroupRef, LayerRef => {
    /// Sets the grid for its origin and all that it holds.
    pub fn snap(self, snap: Snap) -> Self {
        if let Kind::Scope(scope) = &mut self.command.kind {
            scope.snap = Some(snap);
        }
        self
    }
});

shared!(SpriteRef, LayerRef => {
    /// Multiplies its colours by `color`: white changes nothing, and black leaves a shadow.
    /// The alpha of `color` is the strength of the tint.
    pub fn tint(self, color: Color) -> Self {
        let Color { r, g, b, a } = color.clamped();
        self.scale_channels([r, g, b].map(|value| value * a + (1.0 - a)))
    }

    /// Paints its shape flat in `color`, whose alpha is not used.
    pub fn silhouette(self, color: Color) -> Self {
        let Color { r, g, b, .. } = color.clamped();
        recolor(self.command, |_| Recolor::Flat([r, g, b]));
        self
    }

    /// Multiplies its colours by `factor`: below 1 darkens and above 1 brightens.
    pub fn brightness(self, factor: f32) -> Self {
        self.scale_channels([factor; 3])
    }

    /// Multiplies red, green and blue, each by its own factor.
    #[doc(hidden)]
    pub fn scale_channels(self, factors: [f32; 3]) -> Self {
        recolor(self.command, |recolor| recolor.scaled(factors));
        self
    }
});

shared!(ShapeRef, ClipRef => {
    /// Sets which parts of a path that crosses itself are inside. Text is always nonzero.
    pub fn fill_rule(self, fill_rule: FillRule) -> Self {
        match &mut self.command.kind {
            Kind::Shape(Shape { rule, .. })
            | Kind::Scope(super::Scope { kind: ScopeKind::Clip(_, rule), .. }) => *rule = fill_rule,
            _ => {}
        }
        self
    }
});

fn recolor(command: &mut Command, change: impl FnOnce(Recolor) -> Recolor) {
    if let Kind::Sprite(Sprite { recolor, .. })
    | Kind::Scope(super::Scope { kind: ScopeKind::Layer(recolor, _), .. }) = &mut command.kind
    {
        *recolor = change(*recolor);
    }
}

impl SpriteRef<'_> {
    /// Stretches it to this size.
    #[inline]
    pub fn size(self, width: f32, height: f32) -> Self {
        self.edit(|sprite| sprite.size = Some([width, height]))
    }

    /// Draws only this part of the image. Filtering never reads the pixels around it.
    #[inline]
    pub fn source(self, source: impl Into<Rect>) -> Self {
        self.edit(|sprite| sprite.source = Some(source.into()))
    }

    /// Turns it clockwise about its centre, by `angle` radians.
    #[inline]
    pub fn angle(self, angle: f32) -> Self {
        self.edit(|sprite| sprite.angle = angle)
    }

    /// Swaps its left and right, before it is turned.
    #[inline]
    pub fn mirror(self, mirror: bool) -> Self {
        self.edit(|sprite| sprite.mirror = mirror)
    }

    /// Sets how the image is read between its pixels.
    #[inline]
    pub fn sampling(self, sampling: Sampling) -> Self {
        self.edit(|sprite| sprite.sampling = sampling)
    }

    #[inline]
    fn edit(self, change: impl FnOnce(&mut Sprite)) -> Self {
        if let Kind::Sprite(sprite) = &mut self.command.kind {
            change(sprite);
        }
        self
    }
}

impl ShapeRef<'_> {
    /// Replaces the fill: a gradient for a text, say.
    pub fn fill<'p>(self, paint: impl Into<Paint<'p>>) -> Self {
        self.edit(|shape, tables| shape.fill = tables.add_paint(paint.into()))
    }

    /// Strokes it, over the fill.
    pub fn stroke<'p>(self, paint: impl Into<Paint<'p>>, pen: impl Into<Stroke<'p>>) -> Self {
        self.stroked(paint.into(), pen.into(), false)
    }

    /// In place of a stroke, surrounds it with a border that reaches `width` outside it. The
    /// border lies behind the fill and has round corners, which keeps text legible.
    pub fn outline<'p>(self, paint: impl Into<Paint<'p>>, width: f32) -> Self {
        self.stroked(paint.into(), Stroke::new(width * 2.0).join(Join::Round), true)
    }

    fn stroked(self, paint: Paint<'_>, pen: Stroke<'_>, behind: bool) -> Self {
        self.edit(|shape, tables| shape.stroke = Some(tables.add_stroke(paint, pen, behind)))
    }

    fn edit(self, change: impl FnOnce(&mut Shape, &mut Tables)) -> Self {
        if let Kind::Shape(shape) = &mut self.command.kind {
            change(shape, self.tables);
        }
        self
    }
}
