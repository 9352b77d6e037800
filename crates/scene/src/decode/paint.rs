//! Fills and strokes.

use prebake_core::{Color, Gradient, Paint, Pattern, ShapeRef, Stroke, Transform};

use super::Assets;
use crate::fault::{Checked, Fault, Within};
use crate::schema::{self, Number, Shading, Style};

/// Gives `shape`, which has no fill yet, the fill and the stroke of `style`.
#[inline]
pub fn apply<'l>(style: &Style, assets: &Assets, shape: ShapeRef<'l>) -> Checked<ShapeRef<'l>> {
    let fill = match (&style.fill, &style.stroke) {
        (Some(fill), _) => Owned::new(fill, assets).within("fill")?,
        (None, Some(_)) => Owned::None,
        (None, None) => Owned::Solid(Color::BLACK),
    };
    let shape = shape.fill(&fill).fill_rule(style.fill_rule.unwrap_or_default());
    let or = |number: Option<Number>, default: f32| number.map_or(default, |number| number.0);
    match (&style.stroke, &style.outline) {
        (None, None) => Ok(shape),
        (Some(paint), None) => {
            let dashes: Vec<_> = style.line_dash.iter().flatten().map(|length| length.0).collect();
            let pen = Stroke::new(or(style.line_width, 1.0));
            let pen = pen
                .cap(style.line_cap.unwrap_or_default())
                .join(style.line_join.unwrap_or_default())
                .miter_limit(or(style.miter_limit, pen.miter_limit))
                .dashes(&dashes, or(style.line_dash_offset, 0.0));
            Ok(shape.stroke(&Owned::new(paint, assets).within("stroke")?, pen))
        }
        (None, Some(paint)) => {
            let paint = Owned::new(paint, assets).within("outline")?;
            Ok(shape.outline(&paint, or(style.outline_width, 1.0)))
        }
        (Some(_), Some(_)) => Err(Fault::new("give \"stroke\" or \"outline\", not both")),
    }
}

/// What a [`Paint`] borrows.
enum Owned {
    None,
    Solid(Color),
    Gradient(Gradient),
    Pattern(Pattern),
}

impl Owned {
    #[inline]
    fn new(paint: &schema::Paint, assets: &Assets) -> Checked<Self> {
        match paint {
            schema::Paint::None => Ok(Self::None),
            schema::Paint::Solid(color) => Ok(Self::Solid((*color).into())),
            schema::Paint::Shaded(shading) => Self::shaded(shading, assets),
        }
    }

    fn shaded(shading: &Shading, assets: &Assets) -> Checked<Self> {
        let (gradient, mut stops) = match shading {
            Shading::Linear(it) => (Gradient::linear(it.from.0, it.to.0), it.stops.clone()),
            Shading::Radial(it) => {
                let inner_radius = it.inner_radius.unwrap_or_default().0;
                (Gradient::radial(it.center.0, inner_radius, it.radius.0), it.stops.clone())
            }
            Shading::Pattern(it) => {
                let pattern = Pattern::new(assets.image(&it.image)?)
                    .transform(it.transform.map_or(Transform::IDENTITY, |it| Transform(it.0)))
                    .sampling(it.sampling.unwrap_or_default());
                return Ok(Self::Pattern(pattern));
            }
        };
        // Each then goes on the end.
        stops.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
        let add = |all: Gradient, (offset, color): schema::Stop| all.stop(offset.0, color.into());
        Ok(Self::Gradient(stops.into_iter().fold(gradient, add)))
    }
}

impl<'a> From<&'a Owned> for Paint<'a> {
    #[inline]
    fn from(paint: &'a Owned) -> Self {
        match paint {
            Owned::None => Self::NONE,
            Owned::Solid(color) => (*color).into(),
            Owned::Gradient(gradient) => gradient.into(),
            Owned::Pattern(pattern) => pattern.into(),
        }
    }
}
