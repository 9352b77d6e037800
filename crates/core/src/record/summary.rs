//! What is known of a scope as it closes, so that resolving can drop it without looking inside.

use super::{Bulk, Command, Effects, Geometry, Kind, Scope, ScopeKind, Siblings, Sprite, Tables};
use crate::Blend;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    /// Around all unsnapped ink, in the scope's coordinates: left, top, right, bottom.
    bounds: [f32; 4],
    /// The sprites and shapes at any depth.
    pub draws: u32,
    /// The levels of scope inside, each of which snapping may move by half a step.
    pub height: u8,
    /// How many of those levels have effects.
    blurs: u8,
    /// Whether all that reaches the backdrop does so by source-over.
    pub plain: bool,
    /// Whether something erases outside its own shape, so that bounds say nothing.
    pub unbounded: bool,
}

impl Summary {
    pub const EMPTY: Self = Self {
        bounds: [f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY],
        draws: 0,
        height: 0,
        blurs: 0,
        plain: true,
        unbounded: false,
    };

    pub fn of(descendants: &[Command], tables: &Tables) -> Self {
        let mut summary = Self::EMPTY;
        for (command, _) in Siblings(descendants) {
            summary.draws += command.draws();
            summary.plain &= command.is_plain();
            summary.unbounded |= command.is_unbounded();
            if let Kind::Scope(scope) = &command.kind {
                summary.height = summary.height.max(scope.summary.height + 1);
                summary.blurs = summary.blurs.max(scope.with_effects(tables).blurs);
            }
            if command.bulk == Bulk::SINGLE {
                summary.include(local_bounds(command, tables), command.transform.0);
            } else {
                tables
                    .singles(command)
                    .for_each(|it| summary.include(local_bounds(&it, tables), it.transform.0));
            }
        }
        summary
    }

    /// `None` if they are empty or too large to be trusted.
    pub fn bounds(&self) -> Option<kurbo::Rect> {
        let [x0, y0, x1, y1] = self.bounds.map(f64::from);
        // Covers the rounding of the single-precision sums that made them.
        let slack = (x0.abs() + y0.abs() + x1.abs() + y1.abs()) * 1e-6;
        Some(kurbo::Rect::new(x0, y0, x1, y1).inflate(slack, slack)).filter(|rect| rect.is_finite())
    }

    /// How many pixels snapping and antialiasing may put ink outside the bounds: half a step for each
    /// level, a step for the draw, one more, and a margin for each blur.
    pub fn slack(&self) -> f64 {
        f64::from(self.height + 1) / 2.0 + 2.0 + f64::from(self.blurs) * Effects::MARGIN
    }

    /// Invalid bounds are NaN, which the comparisons pass over, as resolving will their draw.
    #[inline]
    fn include(&mut self, [x0, y0, x1, y1]: [f32; 4], [a, b, c, d, e, f]: [f32; 6]) {
        let (x, y) = ((x0 + x1) / 2.0, (y0 + y1) / 2.0);
        let (half_width, half_height) = ((x1 - x0).abs() / 2.0, (y1 - y0).abs() / 2.0);
        let center = [a * x + c * y + e, b * x + d * y + f];
        let reach = [[a, c], [b, d]].map(|[p, q]| p.abs() * half_width + q.abs() * half_height);
        for axis in 0..2 {
            let (low, high) = (center[axis] - reach[axis], center[axis] + reach[axis]);
            if low < self.bounds[axis] {
                self.bounds[axis] = low;
            }
            if high > self.bounds[axis + 2] {
                self.bounds[axis + 2] = high;
            }
        }
    }
}

impl Scope {
    /// Its summary, with what its own effects add.
    #[inline]
    pub(crate) fn with_effects(&self, tables: &Tables) -> Summary {
        let (ScopeKind::Layer(_, Some(index)), inner) = (self.kind, self.summary) else {
            return self.summary;
        };
        Summary {
            bounds: tables.effects(index).around(inner.bounds),
            blurs: inner.blurs + 1,
            ..inner
        }
    }
}

impl Command {
    /// The sprites and shapes that this command stands for.
    #[inline]
    pub(crate) fn draws(&self) -> u32 {
        match &self.kind {
            Kind::Scope(scope) => scope.summary.draws,
            _ => self.bulk.count,
        }
    }

    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.see_through().map_or(self.blend == Blend::SourceOver, |summary| summary.plain)
    }

    #[inline]
    pub(crate) fn is_unbounded(&self) -> bool {
        self.see_through().map_or(self.blend == Blend::DestinationIn, |summary| summary.unbounded)
    }

    /// The summary of a scope whose children blend with what lies behind it.
    #[inline]
    pub(crate) fn see_through(&self) -> Option<&Summary> {
        match &self.kind {
            Kind::Scope(scope) if !matches!(scope.kind, ScopeKind::Layer(..)) => {
                Some(&scope.summary)
            }
            _ => None,
        }
    }
}

const NOTHING: [f32; 4] = [f32::NAN; 4];

#[inline]
fn local_bounds(command: &Command, tables: &Tables) -> [f32; 4] {
    match &command.kind {
        Kind::Scope(scope) => scope.with_effects(tables).bounds,
        Kind::Sprite(sprite) => sprite_bounds(sprite, tables).unwrap_or(NOTHING),
        Kind::Shape(shape) => {
            let reach = shape.stroke.map_or(0.0, |index| tables.stroke(index).undashed.reach());
            let [x0, y0, x1, y1] = geometry_bounds(shape.geometry, tables).unwrap_or(NOTHING);
            // An invalid stroke is skipped alone, and leaves the fill.
            let reach = if reach.is_finite() { reach.max(0.0) } else { 0.0 };
            [x0 - reach, y0 - reach, x1 + reach, y1 + reach]
        }
    }
}

#[inline]
fn sprite_bounds(sprite: &Sprite, tables: &Tables) -> Option<[f32; 4]> {
    let natural =
        || tables.images.values[sprite.image as usize].1.map(|(w, h)| [w as f32, h as f32]);
    let source = sprite.source.map(|source| [source.width, source.height]);
    let [width, height] = sprite.size.or(source).or_else(natural)?;
    // Turned, it stays within a circle of this radius, found without a sine or a root.
    let radius = width.max(height) * 0.71;
    let [x, y] = if sprite.angle == 0.0 { [width / 2.0, height / 2.0] } else { [radius; 2] };
    let center = [sprite.at.x + width / 2.0, sprite.at.y + height / 2.0];
    Some([center[0] - x, center[1] - y, center[0] + x, center[1] + y])
}

#[inline]
fn geometry_bounds(geometry: Geometry, tables: &Tables) -> Option<[f32; 4]> {
    let corners =
        |rect: kurbo::Rect| [rect.x0, rect.y0, rect.x1, rect.y1].map(|value| value as f32);
    Some(match geometry {
        Geometry::Rect(rect, _) => [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height],
        Geometry::Ellipse(at, [x, y]) => [at.x - x, at.y - y, at.x + x, at.y + y],
        Geometry::Path(index) => corners(tables.paths[index as usize].hull),
        Geometry::Text(at, index) => {
            let text = &tables.texts[index as usize];
            let hull = text.layout.as_ref()?.hull;
            corners(hull.scale_from_origin(text.size.into()) + at.wide().to_vec2())
        }
    })
}
