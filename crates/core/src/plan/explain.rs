//! The planner's decisions, for people to read.

use std::fmt;

use super::{Choice, Reason};
use crate::digest::Map;
use crate::record::Tables;
use crate::resolve::{Body, Fit, Form, HostForm, Item, Resolved, SpriteItem};

/// How a frame was drawn, and why. It prints as a table.
///
/// See the example on [`Renderer`](crate::Renderer).
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explanation {
    /// One for each tag, kind and reason, dearest first.
    pub rows: Vec<Decision>,
}

/// What became of the things of one kind and tag that shared a reason.
///
/// A group or layer that is not baked has a row, and so do its children: their costs overlap.
///
/// See the example on [`Renderer`](crate::Renderer).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Decision {
    /// Their own tag, or that of the nearest scope around them.
    pub tag: Option<String>,
    /// What they are.
    pub kind: DrawKind,
    /// Why they were baked or not.
    pub reason: Reason,
    /// How many there were.
    pub count: u32,
    /// The pixels in their boxes.
    pub pixels: u64,
    /// Their predicted cost as drawn, in microseconds.
    pub cost_us: f32,
    /// Their predicted cost if they were not baked themselves, in microseconds.
    pub direct_us: f32,
    /// The size of their bakes.
    pub bytes: u64,
}

/// What something is once it is in device space.
///
/// See the example on [`Renderer`](crate::Renderer).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum DrawKind {
    /// An image at its own size, on the pixel grid.
    AlignedSprite,
    /// An image at its own size, off the grid.
    FractionalSprite,
    /// An upright image at another size.
    ScaledSprite,
    /// An upright image, mirrored.
    MirroredSprite,
    /// An image that is turned or sheared.
    RotatedSprite,
    /// A rectangle of one colour.
    Rect,
    /// A circle of one colour.
    Circle,
    /// Any other fill or stroke.
    Path,
    /// A text's fill or stroke.
    Text,
    /// A group.
    Group,
    /// A layer, or what a clip or `destination-in` needs one for.
    Layer,
    /// A layer that is blurred or casts a shadow, or the shadow of a rounded rectangle.
    Effect,
}

impl DrawKind {
    fn of_sprite(sprite: &SpriteItem) -> Self {
        match (sprite.fit, sprite.transform.0) {
            (Fit::Aligned, _) if sprite.mip.size == sprite.mip.texels.size() => Self::AlignedSprite,
            (Fit::Scaled, [width, _, _, height, ..])
                if (width as u32, height as u32) == sprite.mip.texels.size() =>
            {
                Self::FractionalSprite
            }
            (Fit::Aligned | Fit::Scaled, _) => Self::ScaledSprite,
            (Fit::Mirrored, _) => Self::MirroredSprite,
            (Fit::Rotated, _) => Self::RotatedSprite,
        }
    }

    fn of(item: &Item, resolved: &Resolved) -> Self {
        match &item.body {
            Body::Sprite(sprite) => Self::of_sprite(sprite),
            Body::Batch(batch) => {
                Self::of_sprite(&batch.single(&resolved.batched[batch.sprites.range().start]))
            }
            Body::Rect(..) | Body::Quad(..) => Self::Rect,
            Body::Circle { .. } => Self::Circle,
            Body::Outline(index)
                if matches!(resolved.outlines[*index as usize].form, Form::Text(_)) =>
            {
                Self::Text
            }
            Body::Outline(_) => Self::Path,
            Body::Host(host) => match host.form {
                HostForm::Path => Self::Path,
                HostForm::Text => Self::Text,
                HostForm::Image { fit: Fit::Aligned, .. } => Self::AlignedSprite,
                HostForm::Image { fit: Fit::Scaled, .. } => Self::ScaledSprite,
                HostForm::Image { fit: Fit::Mirrored, .. } => Self::MirroredSprite,
                HostForm::Image { fit: Fit::Rotated, .. } => Self::RotatedSprite,
            },
            Body::Group { .. } => Self::Group,
            Body::Layer { .. } => Self::Layer,
            Body::Filtered { .. } | Body::BoxShadow(..) => Self::Effect,
        }
    }
}

impl fmt::Display for DrawKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::AlignedSprite => "aligned sprite",
            Self::FractionalSprite => "fractional sprite",
            Self::ScaledSprite => "scaled sprite",
            Self::MirroredSprite => "mirrored sprite",
            Self::RotatedSprite => "rotated sprite",
            Self::Rect => "rect",
            Self::Circle => "circle",
            Self::Path => "path",
            Self::Text => "text",
            Self::Group => "group",
            Self::Layer => "layer",
            Self::Effect => "effect",
        })
    }
}

impl Explanation {
    pub(super) fn new(resolved: &Resolved, choices: &[Choice], tables: &Tables) -> Self {
        let (mut rows, mut counted) = (Vec::new(), Map::default());
        let mut decided = resolved.items.iter().zip(choices);
        while let Some((item, choice)) = decided.next() {
            let (kind, reason) = (DrawKind::of(item, resolved), choice.reason);
            let key = (item.tag, kind, reason);
            let new_row = || Decision {
                tag: item.tag.and_then(|tag| tables.tags().nth(tag as usize)).map(str::to_owned),
                kind,
                reason,
                count: 0,
                pixels: 0,
                cost_us: 0.0,
                direct_us: 0.0,
                bytes: 0,
            };
            let at = rows.binary_search_by_key(&key, |(key, _)| *key).unwrap_or_else(|at| {
                rows.insert(at, (key, new_row()));
                at
            });
            let row = &mut rows[at].1;
            let (count, pixels) = match item.body {
                Body::Batch(batch) => (batch.sprites.range().len() as u32, batch.pixels as u64),
                _ => (1, item.area.area()),
            };
            row.count += count;
            row.pixels += pixels;
            row.cost_us += choice.price() / 1e3;
            row.direct_us += (choice.direct + choice.coverage) / 1e3;
            let is_copied = reason.is_baked() || reason == Reason::Stamped;
            if is_copied && counted.insert(choice.key(item), ()).is_none() {
                row.bytes += choice.region.area() * 4;
            }
            if is_copied || reason.is_in_run() {
                decided.by_ref().take(item.descendants()).for_each(drop);
            }
        }
        // There are few, and a sort of their own would add 3 KB to the drop-in's download.
        let mut dearest_first: Vec<Decision> = Vec::new();
        for (_, row) in rows {
            let at = dearest_first.partition_point(|it| it.cost_us >= row.cost_us);
            dearest_first.insert(at, row);
        }
        Self { rows: dearest_first }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A tag may hold anything, and must not reach a terminal as control codes.
        let tag = |row: &Decision| row.tag.as_deref().unwrap_or("-").escape_debug().to_string();
        let width =
            self.rows.iter().map(|row| tag(row).chars().count()).max().unwrap_or(0).clamp(3, 40);
        write!(
            formatter,
            "{:width$}  {:17}  count    cost us  direct us     bytes  why",
            "tag", "kind"
        )?;
        for row in &self.rows {
            let Decision { kind, reason, count, cost_us, direct_us, bytes, .. } = row;
            write!(
                formatter,
                "\n{:width$}  {kind:17} {count:6} {cost_us:10.1} {direct_us:10.1} {bytes:9}  {reason}",
                tag(row)
            )?;
        }
        Ok(())
    }
}
