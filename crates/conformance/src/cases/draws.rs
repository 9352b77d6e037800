//! Every kind of draw, with every option.

use prebake_core::{
    Align, Blend, Cap, Color, DrawList, FillRule, Gradient, Instance, Join, Paint, Paragraph, Path,
    Pattern, Sampling, Stroke, TextStyle, Transform,
};

use super::Dice;
use super::things::Stage;

/// How a thing meets its backdrop in this frame.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub alpha: f32,
    pub blend: Blend,
    /// Whether its colours have been swapped round, with all else as it was.
    pub changed: bool,
}

impl Look {
    pub fn new(dice: &mut Dice<'_>) -> Self {
        use Blend::*;
        let others =
            [Lighter, Lighter, Multiply, Screen, SourceAtop, DestinationOut, DestinationIn];
        let blend = if dice.one_in(4) { dice.pick(&others) } else { SourceOver };
        Self { alpha: dice.pick(&[1.0, 1.0, 1.0, 0.8, 0.55, 0.2]), blend, changed: false }
    }

    pub fn color(self, dice: &mut Dice<'_>) -> Color {
        let rgb: u32 = dice.pick(&[0xffffff, 0xff0000, 0x20c040, 0x3050f0, 0xf0c020, 0x808080, 0]);
        let rgb = if self.changed { rgb ^ 0x80_40_c0 } else { rgb };
        Color::hex(rgb).with_alpha(dice.pick(&[1.0, 1.0, 1.0, 0.7, 0.3]))
    }
}

/// Sprites and layers have these methods in common, but no trait.
macro_rules! recolor {
    ($handle:expr, $dice:expr, $look:expr) => {
        match $dice.below(8) {
            5 => $handle.tint($look.color($dice)),
            6 => $handle.silhouette($look.color($dice)),
            7 => $handle.brightness($dice.between(0.3, 2.0)),
            _ => $handle,
        }
    };
}
pub(super) use recolor;

pub(super) fn draw(
    stage: &Stage<'_>,
    list: &mut DrawList,
    dice: &mut Dice<'_>,
    place: Transform,
    look: Look,
) {
    match dice.below(16) {
        0..=9 => shape(stage, list, dice, place, look),
        10..=13 => sprite(stage, list, dice, place, look),
        14 => bulk(stage, list, dice, place, look),
        _ => particles(list, dice, place, look),
    }
}

fn sprite(stage: &Stage<'_>, list: &mut DrawList, dice: &mut Dice<'_>, at: Transform, look: Look) {
    let mut sprite = list.sprite(&dice.pick(stage.images), (-3.0, -2.0)).transform(at);
    if dice.one_in(3) {
        let ((x, y), (width, height)) = (dice.point(-1.0, 4.0), dice.point(2.0, 14.0));
        sprite = sprite.source([x, y, width, height]);
    }
    if dice.one_in(2) {
        sprite = sprite.size(dice.length(1.0, 26.0), dice.length(1.0, 26.0));
    }
    if dice.one_in(3) {
        sprite = sprite.angle(dice.between(0.0, 6.3));
    }
    let sprite = sprite.mirror(dice.one_in(4)).sampling(sampling(dice));
    recolor!(sprite, dice, look).alpha(look.alpha).blend(look.blend);
}

/// Enough circles in a row for core to rasterise them as one image.
fn particles(list: &mut DrawList, dice: &mut Dice<'_>, place: Transform, look: Look) {
    let color = look.color(dice);
    let blend = if dice.one_in(2) { Blend::Lighter } else { Blend::SourceOver };
    for _ in 0..10 {
        let (center, radius) = (dice.point(-6.0, 10.0), dice.between(0.3, 5.0));
        list.circle(center, radius, color).transform(place).alpha(look.alpha).blend(blend);
    }
}

fn shape(stage: &Stage<'_>, list: &mut DrawList, dice: &mut Dice<'_>, at: Transform, look: Look) {
    let (kind, style) = (dice.below(8), dice.below(8));
    let (width, height) = dice.point(0.3, 22.0);
    let (fill, ink) = (Ink::new(stage, dice, look), Ink::new(stage, dice, look));
    let fill = if style == 5 { Paint::NONE } else { fill.paint() };
    let rect = [-2.0, -1.0, width, height];
    let shape = match kind {
        0 | 1 => list.rect(rect, fill),
        2 => list.circle((0.0, 0.0), width / 2.0, fill),
        3 => list.rounded_rect(rect, dice.length(0.5, 8.0), fill),
        4 => list.ellipse((1.0, 0.5), width / 2.0 + 1.0, height / 2.0 + 1.0, fill),
        6 if style >= 6 => {
            list.path(Path::new().move_to((-3.0, 1.0)).line_to(dice.point(2.0, 24.0)), fill)
        }
        5 | 6 => list.path(&path(dice), fill),
        _ => {
            let style = TextStyle::new(stage.font, 6.0 + height)
                .weight(dice.pick(&[400.0, 800.0]))
                .align(dice.pick(&[Align::default(), Align::Center]));
            match dice.one_in(2) {
                false => list.text(dice.pick(&["l", "Ag", "É7", "f\no"]), (0.0, 6.0), &style),
                true => list.paragraph(&paragraph(style, dice, look), (0.0, 6.0)),
            }
            .fill(fill)
        }
    };
    let shape = shape.fill_rule(dice.pick(&[FillRule::NonZero, FillRule::EvenOdd]));
    let shape = shape.transform(at).alpha(look.alpha).blend(look.blend);
    match style {
        4 if kind == 7 => shape.outline(ink.paint(), dice.length(0.5, 2.0)),
        5..=7 if kind != 7 => shape.stroke(ink.paint(), pen(dice)),
        5 => shape.stroke(ink.paint(), Stroke::new(dice.length(0.3, 1.5)).join(Join::Round)),
        _ => shape,
    };
}

fn paragraph(style: TextStyle, dice: &mut Dice<'_>, look: Look) -> Paragraph {
    let style = style.max_width(dice.between(8.0, 50.0)).max_lines(dice.below(3) as u32);
    let mut paragraph = Paragraph::new(&style.letter_spacing(dice.pick(&[0.0, 1.5])));
    paragraph.push(dice.pick(&["to be", "🍋", "a🐝"]));
    paragraph.push(dice.pick(&["1 7", "茶"])).color(look.color(dice)).feature(*b"tnum", 1);
    paragraph.push("k").size(dice.between(5.0, 20.0));
    paragraph
}

fn pen(dice: &mut Dice<'_>) -> Stroke<'static> {
    let pen = Stroke::new(dice.length(0.2, 5.0))
        .cap(dice.pick(&[Cap::Butt, Cap::Round, Cap::Square]))
        .join(dice.pick(&[Join::Miter, Join::Miter, Join::Round, Join::Bevel]))
        .miter_limit(dice.pick(&[10.0, 10.0, 1.9, 1.1]));
    // No dash ends just on a corner, where a hair decides whether there is a join.
    let dashes: [&[f32]; 3] = [&[5.0313, 3.1171], &[2.7137], &[0.001, 0.002]];
    if dice.one_in(4) { pen.dashes(dice.pick(&dashes), dice.between(0.0131, 4.0)) } else { pen }
}

pub(super) fn path(dice: &mut Dice<'_>) -> Path {
    let mut path = Path::new();
    path.move_to((-4.0, -3.0)).line_to((dice.length(6.0, 20.0), dice.length(-5.0, 3.0)));
    let mut side = 1.0;
    for _ in 0..=dice.below(3) {
        // Ends alternate between left and right, so that no segment is without length.
        let (x, y) = dice.point(4.0, 16.0);
        let to = (if side > 0.0 { x - 13.0 } else { x + 3.0 }, y);
        side = -side;
        match dice.below(6) {
            0..=2 => path.line_to(to),
            3 => path.quad_to(dice.point(17.0, 26.0), to),
            4 => path.cubic_to(dice.point(17.0, 26.0), (to.0, to.1 + 9.0), to),
            _ => {
                path.arc(to, dice.between(3.0, 8.0), dice.between(0.1, 6.0), dice.between(0.5, 5.0))
            }
        };
    }
    if dice.one_in(2) {
        path.close();
    }
    if dice.one_in(4) {
        path.ellipse((5.0, 4.0), 6.0, 4.5);
    }
    path
}

fn sampling(dice: &mut Dice<'_>) -> Sampling {
    dice.pick(&[Sampling::Linear, Sampling::Linear, Sampling::Nearest])
}

enum Ink {
    Solid(Color),
    Gradient(Gradient),
    Pattern(Pattern),
}

impl Ink {
    fn new(stage: &Stage<'_>, dice: &mut Dice<'_>, look: Look) -> Self {
        let gradient = match dice.below(10) {
            0..=6 => return Self::Solid(look.color(dice)),
            7 => Gradient::linear((-2.0, 0.0), dice.point(4.0, 18.0)),
            8 => Gradient::radial((2.0, 1.0), dice.pick(&[0.0, 2.0]), dice.length(6.0, 14.0)),
            _ => {
                let scale = dice.pick(&[1.0, 1.0, 2.0, 0.7, 0.3]);
                let turn = Transform::rotate(dice.pick(&[0.0, 0.0, 0.6]));
                let pattern = Pattern::new(&dice.pick(stage.images)).sampling(sampling(dice));
                return Self::Pattern(pattern.transform(turn * Transform::scale(scale, scale)));
            }
        };
        let offsets: [&[f32]; 3] = [&[0.0, 1.0], &[0.1, 0.5, 0.9], &[0.0, 0.5, 0.5, 1.0]];
        let stops = dice.pick(&offsets).iter();
        Self::Gradient(stops.fold(gradient, |gradient, &at| gradient.stop(at, look.color(dice))))
    }

    fn paint(&self) -> Paint<'_> {
        match self {
            Self::Solid(color) => (*color).into(),
            Self::Gradient(gradient) => gradient.into(),
            Self::Pattern(pattern) => pattern.into(),
        }
    }
}

fn bulk(stage: &Stage<'_>, list: &mut DrawList, dice: &mut Dice<'_>, place: Transform, look: Look) {
    let (count, image, is_sprite) = (dice.below(4), dice.below(stage.images.len()), dice.one_in(2));
    let instance = |_| {
        let instance = Instance::at(dice.point(0.0, 20.0)).angle(dice.pick(&[0.0, 0.7]));
        instance.scale(dice.pick(&[1.0, 0.6, 1.5])).color(look.color(dice))
    };
    let instances: Vec<_> = (0..count).map(instance).collect();
    if is_sprite {
        list.sprites(&stage.images[image], &instances)
            .transform(place)
            .alpha(look.alpha)
            .blend(look.blend);
    } else {
        list.circles(4.0, &instances).transform(place).alpha(look.alpha).blend(look.blend);
    }
}
