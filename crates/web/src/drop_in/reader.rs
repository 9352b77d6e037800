//! From a tape of Canvas calls to core's host draws: what each one's identity and bounds are.

use std::f64::consts::{SQRT_2, TAU};

use kurbo::{Affine, BezPath, Insets, Point, Rect, Size};
use prebake_core::backend::BlendOp;
use prebake_core::host::{
    self, ContentId, HostDraw, HostResolver, HostShape, Placement, Traced, Tracing, Work,
};
use prebake_core::{Cap, Color, FillRule, Join, Stroke};
use prebake_tape::{
    BLENDS, Code, Ellipse, Extent, Filter, Flag, Header, Image, Paint, PathObject, Shadow, Text,
};

use super::{paths, tracing};
use crate::tape::{self, Tape};

/// A shadow's blur is twice its standard deviation, and browsers cut it off at three of those.
const REACH_PER_BLUR: f64 = 1.5;

/// Hands over every draw of `numbers`. It stops early only if they are malformed.
pub fn read(numbers: &[f64], into: &mut HostResolver<'_>) -> Option<()> {
    let mut tape = Tape(numbers);
    loop {
        let token = (numbers.len() - tape.0.len()) as u32;
        let mut length = 1.0;
        match Code::of(*tape.0.first()?)? {
            Code::Skip => {}
            Code::Open => into.open_span(),
            Code::Close => into.close(),
            code => {
                length = { tape }.read::<Header>()?.length;
                Record::read(code, Tape({ tape }.slice(length)?))?.hand_over(token, into)?;
            }
        }
        tape.slice(length)?;
    }
}

/// Adds the path of the plain draw at `token` to `path`, and says how it is painted.
pub fn trace(numbers: &[f64], token: u32, path: &mut BezPath) -> Option<Traced> {
    let mut tape = Tape(numbers.get(token as usize..)?);
    let Header { opcode, length, .. } = { tape }.read()?;
    let record = Record::read(Code::of(opcode)?, Tape(tape.slice(length)?))?;
    let radius = match record.code {
        Code::Rect => {
            let Extent { width, height } = Tape(record.geometry).read()?;
            tracing::rect(path, Point::ZERO, width, height);
            None
        }
        _ => {
            tracing::steps(record.geometry, record.placement.anchor, path)?;
            paths::disc(record.geometry).filter(|_| record.is_circle())
        }
    };
    // Unless it mixes itself, its one colour's alpha is the item's.
    let own = |color: Color| if record.has(Flag::OWN_MIX) { color } else { color.with_alpha(1.0) };
    let rule = if record.has(Flag::EVEN_ODD) { FillRule::EvenOdd } else { FillRule::NonZero };
    let fill = record.fill.map(|color| (own(color), rule));
    Some(Traced { radius, fill, stroke: record.color.map(own).zip(record.pen) })
}

/// One draw or clip, taken apart.
struct Record<'a> {
    code: Code,
    flags: u32,
    placement: Placement,
    alpha: f64,
    blend: f64,
    /// The identity of all but its geometry and, unless it mixes itself, its alpha and blend.
    style: ContentId,
    margin: Insets,
    geometry: &'a [f64],
    /// That of the last paint, if it is a colour.
    color: Option<Color>,
    /// That of the fill.
    fill: Option<Color>,
    shaded: bool,
    dashed: bool,
    pen: Option<Stroke<'static>>,
}

impl<'a> Record<'a> {
    #[inline]
    fn read(code: Code, mut tape: Tape<'a>) -> Option<Self> {
        let Header { opcode, a, b, c, d, e, f, x, y, alpha, blend, flags, .. } = tape.read()?;
        let mut record = Self {
            code,
            flags: flags as u32,
            placement: Placement {
                transform: Affine::new([a, b, c, d, e, f]),
                anchor: Point::new(x, y),
            },
            alpha,
            blend,
            style: ContentId::default().and_pair(opcode, flags),
            margin: Insets::ZERO,
            geometry: &[],
            color: None,
            fill: None,
            shaded: false,
            dashed: false,
            pen: None,
        };
        if record.has(Flag::OWN_MIX) {
            record.style = record.style.and_pair(alpha, blend);
        }
        if record.has(Flag::FILTER) {
            let Filter { id, reach, .. } = tape.read()?;
            (record.style, record.margin) = (record.style.and(id), Insets::uniform(reach));
        }
        if record.has(Flag::SHADOW) {
            record.shadow(tape.read()?);
        }
        let count = tape.number()?;
        record.geometry = tape.slice(count)?;
        if record.has(Flag::FILL) {
            record.paint(&mut tape)?;
            record.fill = record.color;
        }
        if record.has(Flag::STROKE) {
            record.paint(&mut tape)?;
            record.style = tape.0.iter().copied().fold(record.style, ContentId::and);
            let (pen, dashes) = tape.pen()?;
            (record.pen, record.dashed) = (Some(pen), !dashes.is_empty());
        }
        Some(record)
    }

    #[inline]
    fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// A shadow is cast by what the filter leaves, and ignores the transform.
    fn shadow(&mut self, Shadow { id, blur, x, y, .. }: Shadow) {
        self.style = self.style.and(id).and(blur).and_pair(x, y);
        let reach = |offset: f64| (blur * REACH_PER_BLUR + 1.0 + offset).max(0.0);
        let Insets { x0, y0, x1, y1 } = self.margin;
        self.margin = Insets::new(x0 + reach(-x), y0 + reach(-y), x1 + reach(x), y1 + reach(y));
    }

    #[inline]
    fn paint(&mut self, tape: &mut Tape<'_>) -> Option<()> {
        let Paint { value, alpha, identity_length } = tape.read()?;
        let identity = tape.slice(identity_length)?;
        if value < 0.0 {
            self.style = identity.iter().copied().fold(self.style, ContentId::and);
            (self.color, self.shaded) = (None, true);
        } else {
            let own_alpha = if self.has(Flag::OWN_MIX) { alpha } else { 1.0 };
            self.style = self.style.and_pair(value, own_alpha);
            self.color = Some(tape::color(value).with_alpha((alpha * self.alpha) as f32));
        }
        Some(())
    }

    /// Its colour and blend, if it is one plain fill that core could draw itself.
    #[inline]
    fn solid(&self) -> Option<(Color, BlendOp)> {
        let plain = self.flags & !Flag::EVEN_ODD == Flag::FILL;
        self.color.filter(|_| plain).zip(self.blend())
    }

    #[inline]
    fn blend(&self) -> Option<BlendOp> {
        tape::word(BLENDS, self.blend)?.as_op().filter(|_| !self.has(Flag::FOREIGN_BLEND))
    }

    #[inline]
    fn hand_over(&self, token: u32, into: &mut HostResolver<'_>) -> Option<()> {
        if let Some((color, blend)) = self.solid() {
            let taken = match (self.code, self.geometry) {
                (Code::Rect, numbers) => {
                    let Extent { width, height } = Tape(numbers).read()?;
                    into.fill_rect(self.placement, Size::new(width, height), color, blend)
                }
                (Code::Path, steps) => paths::disc(steps)
                    .is_some_and(|radius| into.fill_disc(self.placement, radius, color, blend)),
                _ => false,
            };
            if taken {
                return Some(());
            }
        }
        let draw = self.host_draw(token)?;
        match () {
            _ if self.has(Flag::CLIP) => into.open_clip(&draw),
            _ if self.has(Flag::CLEAR) && draw.blend.is_some() => {
                into.clear(&HostDraw { blend: None, ..draw });
            }
            _ => into.draw(&draw),
        }
        Some(())
    }

    #[inline]
    fn host_draw(&self, token: u32) -> Option<HostDraw> {
        let Outline { shape, content, bounds, segments, length } = self.outline()?;
        let passes = if self.flags & (Flag::FILL | Flag::STROKE) == Flag::FILL | Flag::STROKE {
            2.0
        } else {
            1.0
        };
        let stroked = self.pen.map_or(0.0, |pen| {
            let extent = (bounds.width() + bounds.height()) as f32;
            let share =
                host::stroked_pixels(extent, segments, length, pen.width) / bounds.area() as f32;
            if share < 1.0 { share } else { 1.0 }
        });
        let filled = if self.pen.is_none() || self.has(Flag::FILL) { 1.0 } else { 0.0 };
        let alpha = match self.has(Flag::OWN_MIX) {
            true => 1.0,
            false => self.color.map_or(self.alpha as f32, |color| color.a),
        };
        let is_thin =
            |pen: Stroke<'_>| host::is_hairline(pen.width.into(), self.placement.transform);
        let hairline = !self.has(Flag::FILL) && self.pen.is_some_and(is_thin);
        Some(HostDraw {
            token,
            placement: self.placement,
            shape,
            content: (!self.has(Flag::UNKEYED)).then_some(content),
            bounds: (!self.has(Flag::UNBOUNDED)).then_some(bounds),
            margin: self.margin,
            work: Work {
                copies: match (self.code, self.pen) {
                    (Code::Text, None) => Some(Tape(self.geometry).read::<Text>()?.copies as f32),
                    _ => None,
                },
                segments: segments * passes,
                share: filled + stroked,
                traced: length.filter(|_| self.is_plain()).map(|length| Tracing {
                    length,
                    sides: u8::from(self.has(Flag::FILL)) + 2 * u8::from(self.has(Flag::STROKE)),
                    kernels: if shape == HostShape::Circle { 1 } else { self.lines(hairline) },
                }),
                hairline,
                shaded: self.shaded,
                shadow: self.has(Flag::SHADOW),
                filter: self.has(Flag::FILTER),
            },
            alpha,
            blend: self.blend(),
        })
    }

    #[inline]
    fn outline(&self) -> Option<Outline> {
        let (mut numbers, style) = (Tape(self.geometry), self.style);
        Some(match self.code {
            Code::Image => {
                let image: Image = numbers.read()?;
                let Image { id, width, height, form, sampling, cropped, segments, .. } = image;
                let Image {
                    source_x: x,
                    source_y: y,
                    source_width: across,
                    source_height: down,
                    ..
                } = image;
                let source = Rect::new(x, y, x + across, y + down);
                let size = Size::new(width, height);
                let content = style.and(id).and_pair(x, y).and_pair(across, down);
                Outline {
                    shape: HostShape::Image { size, source, cropped: cropped != 0.0 },
                    content: content.and_pair(form, sampling),
                    bounds: Rect::new(image.left, image.top, image.right, image.bottom),
                    segments: segments as f32,
                    length: None,
                }
            }
            Code::Rect => {
                let Extent { width, height } = numbers.read()?;
                let size = Size::new(width, height);
                let bounds = self.inked(size.to_rect().abs(), 1.0);
                let content = style.and_pair(width, height);
                let length =
                    (width * height != 0.0).then(|| 2.0 * (width.abs() + height.abs()) as f32);
                Outline { shape: HostShape::Rect(size), content, bounds, segments: 4.0, length }
            }
            Code::Path => {
                // The commonest mark of all needs no measuring.
                if let Some(Ellipse { radius_x: radius, start_angle, backwards, .. }) = self.ring()
                {
                    return Some(Outline {
                        shape: HostShape::Circle,
                        content: style
                            .and_pair(radius, start_angle)
                            .and_pair(backwards, self.geometry.len() as f64),
                        bounds: self.inked(Rect::new(-radius, -radius, radius, radius), 1.0),
                        segments: 5.0,
                        length: (radius > 0.0).then_some((radius * TAU) as f32),
                    });
                }
                let path = paths::measure(self.geometry, self.placement, style)?;
                let bounds = self.inked(path.hull, path.sharpest);
                let shape = if self.is_circle() { HostShape::Circle } else { path.shape };
                Outline {
                    shape,
                    content: path.content,
                    bounds,
                    segments: path.segments,
                    // Under even-odd, signed area would draw a line where two subpaths run side by side.
                    length: path.length.filter(|_| path.subpaths < 2 || !self.has(Flag::EVEN_ODD)),
                }
            }
            Code::PathObject => {
                let PathObject { id, left, top, right, bottom, .. } = numbers.read()?;
                let bounds = Rect::new(left, top, right, bottom);
                let content = style.and(id);
                Outline { shape: HostShape::Path, content, bounds, segments: 12.0, length: None }
            }
            Code::Text => {
                let Text { id, left, top, right, bottom, letters, max_width, .. } =
                    numbers.read()?;
                // A browser copies glyphs from a cache of its own, but strokes their outlines.
                let segments = if self.pen.is_some() { 8.0 + letters as f32 * 20.0 } else { 0.0 };
                let bounds = self.inked(Rect::new(left, top, right, bottom), f64::INFINITY);
                Outline {
                    shape: HostShape::Text,
                    content: style.and(id).and(max_width),
                    bounds,
                    segments,
                    length: None,
                }
            }
            _ => return None,
        })
    }

    /// Whether it is painted in a way that core can match: in flat colours, with no dashes or effects.
    #[inline]
    fn is_plain(&self) -> bool {
        const PLAIN: u32 = Flag::FILL | Flag::STROKE | Flag::EVEN_ODD | Flag::OWN_MIX;
        self.flags & !PLAIN == 0 && !self.shaded && !self.dashed
    }

    /// How many lines with flat ends it strokes, if it does nothing else and each is blended alone.
    #[inline]
    fn lines(&self, hairline: bool) -> u16 {
        let is_flat = self.code == Code::Path && self.pen.is_some_and(|pen| pen.cap != Cap::Round);
        let count = if is_flat { paths::lone_lines(self.geometry) } else { None };
        count.filter(|&count| count == 1 || hairline).map_or(0, |count| count.min(0xffff) as u16)
    }

    /// Its arc, if it is a circle with no line leading to it.
    #[inline]
    fn ring(&self) -> Option<Ellipse> {
        let is_even =
            !self.shaded && !self.dashed && self.pen.is_none_or(|pen| pen.cap != Cap::Square);
        paths::whole_turn(self.geometry).filter(|_| is_even && paths::is_ring(self.geometry))
    }

    /// Whether it is a whole circle that would look the same turned.
    fn is_circle(&self) -> bool {
        let even =
            self.pen.is_none_or(|pen| pen.cap != Cap::Square && paths::is_ring(self.geometry));
        even && !self.shaded && !self.dashed && paths::disc(self.geometry).is_some()
    }

    /// `hull`, and as far around it as the pen reaches, if its longest mitre is `sharpest` half widths.
    #[inline]
    fn inked(&self, hull: Rect, sharpest: f64) -> Rect {
        let reach = self.pen.map_or(0.0, |pen| {
            let join =
                if pen.join == Join::Miter { sharpest.min(pen.miter_limit.into()) } else { 1.0 };
            let cap = if pen.cap == Cap::Square { SQRT_2 } else { 1.0 };
            f64::from(pen.width) / 2.0 * join.max(cap)
        });
        hull.inflate(reach, reach)
    }
}

/// A record's geometry, relative to its anchor.
struct Outline {
    shape: HostShape,
    content: ContentId,
    bounds: Rect,
    segments: f32,
    /// That of its path, if [`tracing`] knows what the browser would make of it.
    length: Option<f32>,
}
