//! A scene for each part of the drawing model.

use prebake_core::{
    Align, Background, Blend, Cap, Color, DrawList, FillRule, Font, Gradient, Image, Instance,
    Join, Paint, Path, Pattern, Picture, Sampling, Snap, Stroke, Surface, TextStyle, Transform,
};

use super::{Named, flat};
use crate::{Script, art};

const SLATE: Color = Color::hex(0x28323c);
const CORAL: Color = Color::hex(0xf06850);
const GOLD: Color = Color::hex(0xf0c040);
const SKY: Color = Color::hex(0x50a8f0);

pub(super) const SCENES: &[Named] = &[
    Named::new("shapes", || still(shapes)),
    Named::new("shapes-snapped", || still(shapes).snap(Snap::Pixel)),
    Named::new("shapes-rigid", || still(shapes).snap(Snap::Rigid)),
    Named::new("strokes", || still(strokes)),
    Named::new("thin-strokes", || still(thin_strokes)),
    Named::new("outlined-text", || still(outlined_text)),
    Named::new("paints", || still(paints)),
    Named::new("sprites", || still(sprites)),
    Named::new("sprites-snapped-to-quarters", || still(sprites).snap(Snap::Quarter)),
    Named::new("a-panned-photo", panned_photo),
    Named::new("blends", || still(blends)),
    Named::new("clips", || still(clips)),
    Named::new("recolors", || still(recolors)),
    Named::new("text", || still(text)),
    Named::new("particles", || still(particles)),
    Named::new("bulk", || still(bulk)),
    Named::new("a-panned-picture", panned_picture),
    Named::new("surfaces", surfaces),
    Named::new("aligned-copies-and-rectangles-are-exact", || still(aligned)).expect(|shots, _| {
        flat(shots, [60, 10, 90, 40], CORAL.to_premultiplied(), 0)?;
        let image = art::noise(40, 30, true);
        (0..30).flat_map(|y| (0..40).map(move |x| (x, y))).try_for_each(|(x, y)| {
            flat(shots, [x + 10, y + 10, x + 11, y + 11], image.get(x, y).unwrap_or_default(), 0)
        })
    }),
];

/// The same drawing three times, a pixel further on each time, so that `Auto` finds it repeating.
fn still(draw: fn(&mut DrawList)) -> Script {
    let mut list = DrawList::new();
    list.reset(SLATE);
    draw(&mut list);
    Script::new((160, 100), 3, SLATE, |number, frame| {
        frame.list = list.clone();
        // A change in two corners, or the later frames would be left as they are.
        for (x, y) in [(0.0, 0.0), (157.0, 99.0)] {
            frame.list.rect([x + number as f32, y, 1.0, 1.0], Color::WHITE);
        }
    })
}

fn star() -> Path {
    let corner = |index: u8| Transform::rotate(f32::from(index) * 2.513).apply((0.0, -20.0));
    Path::new().polygon((0..5).map(corner)).clone()
}

fn bulk(list: &mut DrawList) {
    let row = |y: f32| -> Vec<_> {
        let one = |index: u8| {
            let (step, color) = (f32::from(index), [Color::WHITE, GOLD, SKY.with_alpha(0.6)]);
            let instance = Instance::at((14.0 + step * 18.5, y)).angle(step * 0.4);
            instance.scale(0.5 + step * 0.1).color(color[usize::from(index % 3)])
        };
        (0..8).map(one).collect()
    };
    list.sprites(&art::ball(20).into(), &row(28.0));
    list.circles(9.0, &row(72.0)).stroke(CORAL, 1.5);
}

/// Lines and discs that cross the borders of tiles, where a seam would show.
fn panned_picture() -> Script {
    let corner = |index: u8| {
        Transform::rotate(f32::from(index) * 0.6283)
            .apply((0.0, [-20.0, -8.0][usize::from(index % 2)]))
    };
    let star = Path::new().polygon((0..10).map(corner)).clone();
    let map = Picture::record(|map| {
        for cell in 0..900u16 {
            let at = Transform::translate(f32::from(cell % 30) * 27.0, f32::from(cell / 30) * 27.0);
            map.circle(at.apply((0.0, 0.0)), 16.0, SKY.with_alpha(0.5));
            map.path(&star, GOLD.with_alpha(0.7)).transform(at);
        }
    })
    .expect("it is within the limits");
    Script::new((160, 100), 6, SLATE, |number, frame| {
        frame.list.picture(&map, Transform::translate(-430.0 - number as f32 * 3.0, -460.0));
    })
}

fn aligned(list: &mut DrawList) {
    let image = art::noise(40, 30, true).into();
    list.group(Transform::translate(10.0, 10.0), |list| {
        list.sprite(&image, (0.0, 0.0));
        list.rect([50.0, 0.0, 30.0, 30.0], CORAL);
    });
}

fn shapes(list: &mut DrawList) {
    list.rect([6.3, 6.6, 28.0, 30.0], CORAL).stroke(Color::WHITE, 2.0);
    list.rounded_rect([42.5, 8.0, 36.0, 28.0], 9.0, GOLD);
    list.circle((100.2, 22.7), 15.4, SKY);
    list.ellipse((138.0, 22.0), 18.0, 10.0, CORAL).alpha(0.6);
    list.path(&star(), GOLD).transform(Transform::translate(26.0, 72.0));
    list.path(&star(), SKY)
        .fill_rule(FillRule::EvenOdd)
        .transform(Transform::translate(68.0, 72.0));
    let mut drop = Path::new();
    drop.move_to((108.0, 50.0)).quad_to((110.0, 64.0), (120.0, 76.0));
    list.path(drop.cubic_to((128.0, 98.0), (88.0, 98.0), (96.0, 76.0)), CORAL);
    let turned = Transform::translate(142.0, 70.0) * Transform::rotate(0.5);
    list.rect([-8.0, -16.0, 16.0, 32.0], Color::WHITE).transform(turned);
}

fn strokes(list: &mut DrawList) {
    let mut bend = Path::new();
    bend.move_to((0.0, 30.0)).line_to((15.0, 4.0)).line_to((30.0, 30.0));
    let styles = [(Cap::Butt, Join::Miter), (Cap::Round, Join::Round), (Cap::Square, Join::Bevel)];
    for (x, (cap, join)) in [12.0, 64.0, 116.0].into_iter().zip(styles) {
        let pen = Stroke::new(8.0).cap(cap).join(join);
        list.path(&bend, Paint::NONE).stroke(GOLD, pen).transform(Transform::translate(x, 8.0));
    }
    let dashed = Stroke::new(4.0).dashes(&[9.1, 5.2], 2.0);
    list.circle((28.0, 73.0), 18.0, Paint::NONE).stroke(SKY, dashed);
    list.rounded_rect([60.0, 57.0, 40.0, 32.0], 7.0, CORAL).stroke(Color::WHITE, dashed).alpha(0.7);
    let mut hook = Path::new();
    hook.arc((132.0, 73.0), 16.0, 0.4, 4.6);
    list.path(&hook, Paint::NONE).stroke(CORAL, dashed.cap(Cap::Round).dashes(&[2.0, 8.0], 0.5));
}

/// Translucent, so that a join or a crossing that is covered twice would show.
fn thin_strokes(list: &mut DrawList) {
    let ink = Color::WHITE.with_alpha(0.6);
    for (step, width) in (0_u8..).map(f32::from).zip([0.3, 0.6, 1.0, 1.5, 2.5, 4.0]) {
        let (mut line, mut zigzag) = (Path::new(), Path::new());
        let (x, tip) = (4.3 + step * 9.0, Transform::rotate(step * 0.29 + 0.05).apply((44.0, 0.0)));
        line.move_to((x / 4.0 + 3.0, 4.0 + step)).line_to((tip.x + 8.0, tip.y + 5.0));
        list.path(&line, Paint::NONE).stroke(ink, width);
        list.circle((80.4, 25.7), 2.4 + step * 3.9, Paint::NONE).stroke(ink, width / 1.5);
        for (across, down) in [(0.0, 94.0), (5.0, 58.0), (8.0, 90.0), (19.0, 72.0), (2.0, 76.0)] {
            zigzag.line_to((4.3 + step * 26.0 + across, down));
        }
        let join = [Join::Miter, Join::Round, Join::Bevel][step as usize % 3];
        list.path(&zigzag, Paint::NONE).stroke(ink, Stroke::new(width).join(join));
    }
    list.path(&star(), Paint::NONE).stroke(ink, 1.2).transform(Transform::translate(132.0, 27.0));
}

fn outlined_text(list: &mut DrawList) {
    let style = |size: f32| TextStyle::new(&Font::builtin(), size).color(GOLD);
    list.text("A4t", (5.0, 50.0), &style(54.0).weight(800.0)).fill(Paint::NONE).stroke(SKY, 1.5);
    list.text("Score 1089", (6.3, 72.6), &style(14.0)).outline(Color::BLACK, 2.0);
    let turned = Transform::translate(92.0, 92.0) * Transform::rotate(-0.6);
    list.text("Turned", (0.0, 0.0), &style(18.0)).outline(CORAL, 1.0).transform(turned);
}

/// A large part of a shrunk image, which is cut from the whole one's mip.
fn panned_photo() -> Script {
    let photo: Image = art::ball(700).into();
    Script::new((160, 100), 4, SLATE, |number, frame| {
        let source = [21.0 + number as f32 * 37.3, 90.5 - number as f32 * 11.0, 500.0, 310.0];
        frame.list.sprite(&photo, (8.0, 5.0)).source(source).size(144.0, 90.0);
    })
}

fn paints(list: &mut DrawList) {
    let linear = Gradient::linear((6.0, 6.0), (50.0, 44.0)).stop(0.0, CORAL).stop(1.0, SKY);
    list.rect([6.0, 6.0, 44.0, 40.0], &linear);
    let glow = Gradient::radial((80.0, 26.0), 4.0, 21.0).stop(0.0, GOLD);
    list.circle((80.0, 26.0), 22.0, &glow.stop(1.0, CORAL.with_alpha(0.0)));
    let hard = Gradient::linear((110.0, 0.0), (154.0, 0.0)).stop(0.5, GOLD).stop(0.5, SKY);
    list.rounded_rect([112.0, 9.0, 40.0, 34.0], 8.0, Paint::NONE).stroke(&hard, 6.0);
    let tiles = Pattern::new(&art::ball(12).into());
    list.rect([6.0, 54.0, 44.0, 40.0], &tiles);
    list.circle((80.0, 74.0), 21.0, &tiles.clone().transform(Transform::rotate(0.5)));
    let large = tiles.transform(Transform::scale(2.0, 2.0)).sampling(Sampling::Nearest);
    list.rect([110.0, 54.0, 44.0, 40.0], &large);
}

fn sprites(list: &mut DrawList) {
    let (ball, icon): (Image, Image) = (art::ball(28).into(), art::ball(250).into());
    list.sprite(&ball, (6.0, 8.0));
    list.sprite(&ball, (44.4, 8.7)).mirror(true);
    list.sprite(&ball, (84.0, 8.0)).angle(0.6);
    list.sprite(&icon, (128.0, 13.0)).size(18.0, 18.0);
    list.sprite(&ball, (6.0, 52.0)).source([14.0, 0.0, 14.0, 14.0]).size(36.0, 36.0);
    let pixel_art = art::noise(6, 6, true).into();
    list.sprite(&pixel_art, (56.0, 52.0)).size(36.0, 36.0).sampling(Sampling::Nearest);
    list.sprite(&ball, (0.0, 0.0)).transform(Transform([1.0, 0.0, 0.7, -0.8, 104.0, 84.0]));
}

fn blends(list: &mut DrawList) {
    use Blend::*;
    let all = [SourceOver, Lighter, Multiply, Screen, SourceAtop, DestinationIn, DestinationOut];
    for (index, blend) in (0_u8..).zip(all) {
        let place = Transform::translate(f32::from(index % 4) * 39.0, f32::from(index / 4) * 46.0);
        list.layer(place, 1.0, |list| {
            list.rect([5.0, 8.0, 24.0, 24.0], SKY);
            list.circle((27.0, 31.0), 12.0, CORAL).alpha(0.85).blend(blend);
        });
    }
}

fn clips(list: &mut DrawList) {
    let content = |list: &mut DrawList| {
        list.rect([-24.0, -24.0, 48.0, 24.0], SKY);
        list.circle((0.0, 6.0), 17.0, GOLD);
        list.rect([-5.0, -24.0, 10.0, 48.0], CORAL).blend(Blend::Multiply);
    };
    let at = |x: f32| Transform::translate(x, 50.0) * Transform::scale(1.0, 1.5);
    list.group(at(26.0), |list| _ = list.clip_rect([-14.0, -14.0, 28.0, 28.0], content));
    list.group(at(78.0), |list| _ = list.clip_path(&star(), content));
    list.group(at(130.0) * Transform::rotate(0.4), |list| {
        list.clip_rect([-13.0, -18.0, 26.0, 36.0], |list| {
            list.clip_path(Path::new().ellipse((0.0, 0.0), 17.0, 17.0), content);
        });
    });
}

fn recolors(list: &mut DrawList) {
    let ball = art::ball(30).into();
    list.sprite(&ball, (6.0, 8.0)).tint(SKY);
    list.sprite(&ball, (45.0, 8.0)).silhouette(GOLD);
    list.sprite(&ball, (84.0, 8.0)).brightness(0.5);
    list.sprite(&ball, (123.0, 8.0)).brightness(1.8);
    let pair = |list: &mut DrawList| {
        list.sprite(&ball, (0.0, 8.0));
        list.sprite(&ball, (14.0, 0.0));
    };
    list.layer(Transform::translate(6.0, 52.0), 0.55, pair).silhouette(Color::BLACK);
    list.layer(Transform::translate(58.0, 52.0), 1.0, pair).tint(CORAL);
    list.layer(Transform::translate(110.0, 52.0), 0.7, pair).brightness(1.5);
}

fn text(list: &mut DrawList) {
    let style = |size: f32| TextStyle::new(&Font::builtin(), size).color(Color::WHITE);
    list.text("AVATAR office", (6.0, 20.0), &style(16.0));
    list.text("two\nlines", (30.0, 46.0), &style(13.0).align(Align::Center).color(SKY));
    list.text("-120", (72.0, 58.0), &style(28.0).weight(800.0).color(GOLD)).outline(CORAL, 2.0);
    let turned = Transform::translate(40.0, 92.0) * Transform::rotate(-0.15);
    list.text("Éf, turned", (0.0, 0.0), &style(17.0)).transform(turned);
}

fn particles(list: &mut DrawList) {
    for index in 0..90_u8 {
        let (step, blend) = (f32::from(index), [Blend::SourceOver, Blend::Lighter]);
        let place = Transform::translate(42.0 + f32::from(index / 45) * 76.0, 50.0);
        let center = (place * Transform::rotate(step * 2.4)).apply((step % 45.0 * 0.7, 0.0));
        let spark = list.circle(center, 7.0 - step % 45.0 * 0.14, CORAL).alpha(0.6);
        spark.blend(blend[usize::from(index / 45)]);
    }
}

fn surfaces() -> Script {
    let ground = Surface::new(60, 60).expect("the size is within the limits");
    Script::new((160, 100), 4, SLATE, |number, frame| {
        let start = if number == 0 { Color::hex(0x4a7a3a).into() } else { Background::Keep };
        frame.list.paint(&ground, start, |list| {
            let at = 12.0 + number as f32 * 12.0;
            let blend = if number == 2 { Blend::DestinationOut } else { Blend::SourceOver };
            list.circle((at, at), 10.0, Color::BLACK).alpha(0.6).blend(blend);
        });
        frame.list.sprite(ground.image(), (8.0, 20.0));
        frame.list.sprite(ground.image(), (90.0, 25.0)).size(50.0, 50.0).angle(0.4);
    })
}
