//! Blurs and shadows, as recorded.

use super::{Kind, LayerRef, Scope, ScopeKind};
use crate::limits::MAX_BLUR;
use crate::{Color, Point};

/// What is done to a layer's image. Lengths are in the layer's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effects {
    /// A Gaussian's standard deviation.
    pub blur: f32,
    /// Cast by the blurred image.
    pub shadow: Option<Shadow>,
}

/// A layer's shape in one colour, blurred and moved, behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// Clamped.
    pub color: Color,
    /// A Gaussian's standard deviation.
    pub blur: f32,
    /// How far it lies from the layer.
    pub offset: Point,
}

impl Effects {
    /// No blur reaches further than this many deviations, and [`Self::MARGIN`] pixels more. That is 3√2 for
    /// two passes at a slant, and 1 for the reduced image that they make.
    const REACH: f32 = 5.25;
    pub(crate) const MARGIN: f64 = 6.0;

    /// The deviation of both blurs together, as the shadow has them.
    pub fn shadow_blur(&self) -> f32 {
        self.shadow.map_or(0.0, |it| (it.blur * it.blur + self.blur * self.blur).sqrt())
    }

    /// The left, top, right and bottom of all that they make of content within these.
    pub(crate) fn around(&self, [x0, y0, x1, y1]: [f32; 4]) -> [f32; 4] {
        let Point { x, y } = self.shadow.map_or(Point::ZERO, |shadow| shadow.offset);
        let reach = self.blur.max(self.shadow_blur()) * Self::REACH;
        [
            x0 + x.min(0.0) - reach,
            y0 + y.min(0.0) - reach,
            x1 + x.max(0.0) + reach,
            y1 + y.max(0.0) + reach,
        ]
    }
}

impl LayerRef<'_> {
    /// Blurs it by a Gaussian with this standard deviation, in the layer's units, as CSS's `blur()` does.
    ///
    /// The list is refused if that is past [`MAX_BLUR`].
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList, Transform};
    /// # let mut list = DrawList::new();
    /// list.layer(Transform::IDENTITY, 1.0, |haze| {
    ///     haze.circle((60.0, 60.0), 30.0, Color::WHITE);
    /// })
    /// .blur(6.0);
    /// ```
    pub fn blur(self, deviation: f32) -> Self {
        self.effect(deviation, |effects| effects.blur = deviation)
    }

    /// Puts a shadow of its shape behind it, in place of any other or a glow. `blur` is as for
    /// [`blur`](Self::blur): half of a canvas's `shadowBlur`. `offset` is in the layer's units too.
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList, Transform};
    /// # let mut list = DrawList::new();
    /// list.layer(Transform::translate(40.0, 30.0), 1.0, |card| {
    ///     card.rounded_rect([0.0, 0.0, 160.0, 90.0], 8.0, Color::WHITE);
    /// })
    /// .shadow(Color::BLACK.with_alpha(0.3), 5.0, (0.0, 4.0));
    /// ```
    pub fn shadow(self, color: Color, blur: f32, offset: impl Into<Point>) -> Self {
        let shadow = Shadow { color: color.clamped(), blur, offset: offset.into() };
        self.effect(blur, |effects| effects.shadow = Some(shadow))
    }

    /// Surrounds it with light, which is a [`shadow`](Self::shadow) with no offset.
    pub fn glow(self, color: Color, blur: f32) -> Self {
        self.shadow(color, blur, Point::ZERO)
    }

    fn effect(self, deviation: f32, change: impl FnOnce(&mut Effects)) -> Self {
        if deviation.is_finite() {
            self.tables.within(
                "the standard deviation of a blur",
                deviation.ceil() as usize,
                MAX_BLUR,
            );
        }
        if let Kind::Scope(Scope { kind: ScopeKind::Layer(_, index), .. }) = &mut self.command.kind
        {
            let all = &mut self.tables.effects;
            let index = *index.get_or_insert_with(|| {
                all.push(Effects::default());
                all.len() as u32 - 1
            });
            change(&mut all[index as usize]);
        }
        self
    }
}
