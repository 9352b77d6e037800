//! Turns operations into canvas calls.

mod blur;
mod images;
mod lists;
mod paths;
mod recolor;
mod shapes;

use prebake_core::backend::{
    BlendOp, Brush, Draw, HostAction, Op, Pass, PixelRect, Plan, Recolor, SpriteOp,
};
use prebake_core::{Color, Error, Point, Transform};

pub use lists::ListOps;
pub use recolor::Scratch;

use crate::canvas::{Keyword, Matrix, Painter, SheetPool};
use crate::page::HostPainter;
use crate::prior::Prior;
use crate::textures::Textures;

/// The reach of a draw that only a clip can bound.
const EVERYWHERE: PixelRect = PixelRect::new(i32::MIN, i32::MIN, i32::MAX, i32::MAX);

/// What drawing needs, besides a canvas to draw on.
pub struct Drawing<'a> {
    pub plan: &'a Plan,
    pub textures: &'a Textures,
    pub pool: &'a mut SheetPool,
    pub scratch: &'a mut Scratch,
    pub outcome: &'a mut Outcome,
    pub host: Option<&'a HostPainter>,
    pub list_ops: Option<ListOps>,
    pub prior: &'a Prior,
    /// Whether the CPU draws the canvas, which makes a clip cheap.
    pub in_software: bool,
}

/// How a plan has gone so far.
#[derive(Default)]
pub struct Outcome {
    /// The calls that changed pixels.
    pub calls: u32,
    /// Why the first operation that failed did so. One closed bitmap should not blank the frame,
    /// so the rest are drawn all the same.
    pub failure: Option<Error>,
}

impl Drawing<'_> {
    pub fn run(&mut self, pass: &Pass, painter: &mut Painter) {
        for op in self.plan.ops(pass) {
            // Most of a frame that is well baked goes this way.
            if let Draw::Copy { texture, from, recolor: Recolor::None } = op.draw
                && let Ok(texture) = self.textures.get(texture)
                && images::copy_whole(painter, op, texture, from)
            {
                self.outcome.calls += 1;
                continue;
            }
            let drawn =
                match self.better_clipped(op, painter).or_else(|| (self.list_ops?.widen)(op)) {
                    None if matches!(op.draw, Draw::Host { action: HostAction::Unclip, .. }) => {
                        self.draw(op, painter)
                    }
                    Some(whole) => {
                        painter.confine(op.area, whole.area);
                        self.draw(&whole, painter)
                    }
                    None => {
                        painter.confine(op.area, if op.cut { reach(op) } else { op.area });
                        self.draw(op, painter)
                    }
                };
            match drawn {
                Ok(calls) => self.outcome.calls += calls,
                Err(error) => drop(self.outcome.failure.get_or_insert(error)),
            }
        }
        painter.lift_clip();
    }

    /// The copy of a whole texture, if under a clip that is quicker than `op`, which copies part of
    /// it. Firefox copies such a part out before it draws it, at three times the cost in all.
    fn better_clipped(&self, op: &Op, painter: &Painter) -> Option<Op> {
        const LEAST_PIXELS: u64 = 600;
        let Draw::Copy { texture, from, recolor: Recolor::None } = op.draw else { return None };
        let texture =
            self.textures.get(texture).ok().filter(|it| images::may_draw_whole(painter, it))?;
        let area = texture.ink + op.origin - from;
        (self.in_software && !op.area.contains(area) && op.area.area() >= LEAST_PIXELS)
            .then_some(Op { area, ..*op })
    }

    /// Returns how many drawing calls it took.
    fn draw(&mut self, op: &Op, painter: &mut Painter) -> Result<u32, Error> {
        match op.draw {
            Draw::Clear(color) => return Ok(shapes::clear(painter, op.area, color)),
            Draw::Copy { texture, from, recolor: Recolor::None } => {
                images::copy(painter, op, self.textures.get(texture)?, from)?;
            }
            // Calibration times sprites, in a page too.
            Draw::Sprite(ref sprite) if self.list_ops.is_none() => {
                images::sprite(painter, op, self.textures.get(sprite.texture)?, sprite)?;
            }
            Draw::Rect(rect, Brush::Solid(color)) => shapes::rect(painter, op, rect, color),
            Draw::Quad(transform, color) => shapes::quad(painter, op, transform, color),
            Draw::Circle { center, radius, color } => {
                shapes::circle(painter, op, center, radius, color);
            }
            Draw::Host { action, token, transform } => {
                let host =
                    self.host.ok_or_else(|| Error::Backend("nothing makes host draws".into()))?;
                return Ok(host.run(painter, op, action, token, on_canvas(op, transform)));
            }
            _ => {
                let ops =
                    self.list_ops.ok_or_else(|| Error::Backend("it draws no lists".into()))?;
                return (ops.draw)(self, op, painter);
            }
        }
        Ok(1)
    }
}

/// How far the calls for an operation that is cut would reach with no clip.
fn reach(op: &Op) -> PixelRect {
    // The shape's own box shows when only the canvas's edge cuts it, which needs no clip.
    let around = |(x, y): (f64, f64), half_width: f64, half_height: f64| {
        let (x0, y0) = ((x - half_width).floor() as i32, (y - half_height).floor() as i32);
        let (x1, y1) = ((x + half_width).ceil() as i32, (y + half_height).ceil() as i32);
        PixelRect::new(x0, y0, x1, y1).union(op.area)
    };
    match op.draw {
        Draw::Sprite(SpriteOp { transform, recolor: Recolor::None, .. })
        | Draw::Quad(transform, _) => {
            let matrix @ [a, b, c, d, ..] = on_canvas(op, transform);
            let center = apply(matrix, Point::new(0.5, 0.5));
            around(center, (a.abs() + c.abs()) / 2.0, (b.abs() + d.abs()) / 2.0)
        }
        Draw::Circle { center, radius, .. } => around(at(op, center), radius.into(), radius.into()),
        Draw::Path { .. } | Draw::Host { .. } => EVERYWHERE,
        Draw::Mask { .. } | Draw::Fill { .. } | Draw::Ring { .. } => EVERYWHERE,
        // These are cut by arithmetic.
        Draw::Clear(_) | Draw::Copy { .. } | Draw::Sprite(_) | Draw::Rect(..) => op.area,
        // It has its texture to itself.
        Draw::Convolve(_) => op.area,
    }
}

/// Where one of an operation's points is on the canvas.
#[inline]
fn at(op: &Op, point: Point) -> (f64, f64) {
    (f64::from(op.origin.x) + f64::from(point.x), f64::from(op.origin.y) + f64::from(point.y))
}

/// One of an operation's transforms, followed by the move to its origin.
#[inline]
fn on_canvas(op: &Op, Transform([a, b, c, d, e, f]): Transform) -> Matrix {
    let (x, y) = at(op, Point::new(e, f));
    [a.into(), b.into(), c.into(), d.into(), x, y]
}

#[inline]
fn apply([a, b, c, d, e, f]: Matrix, point: Point) -> (f64, f64) {
    let (x, y) = (f64::from(point.x), f64::from(point.y));
    (a * x + c * y + e, b * x + d * y + f)
}

#[inline]
pub fn operation(blend: BlendOp) -> Keyword {
    match blend {
        BlendOp::SourceOver => Keyword::SourceOver,
        BlendOp::Lighter => Keyword::Lighter,
        BlendOp::Multiply => Keyword::Multiply,
        BlendOp::Screen => Keyword::Screen,
        BlendOp::SourceAtop => Keyword::SourceAtop,
        BlendOp::DestinationOut => Keyword::DestinationOut,
    }
}

#[inline]
fn level(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

#[inline]
fn rgb(color: Color) -> [u8; 3] {
    [level(color.r), level(color.g), level(color.b)]
}
