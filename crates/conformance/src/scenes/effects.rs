//! Blurs, shadows and glows.

use prebake_core::{Blend, Color, DrawList, Font, Image, Path, TextStyle, Transform};

use super::{Named, baked, bakes_all, inked};
use crate::{Script, art};

const PAPER: Color = Color::hex(0xe8ecf0);
const SHADE: Color = Color::new(0.0, 0.05, 0.2, 0.6);

pub(super) const SCENES: &[Named] = &[
    Named::new("blurs", blurs),
    Named::new("shadows-and-glows", shadows_and_glows),
    Named::new("a-moving-card-is-blurred-once", moving_card).expect(|shots, way| {
        anyhow::ensure!(!bakes_all(way) || baked(&shots[1..]) == 0, "it was baked again");
        Ok(())
    }),
    Named::new("what-is-out-of-sight-casts-into-it", casts_into_sight).expect(|shots, _| {
        [[0, 4, 6, 20], [40, 0, 56, 3], [20, 30, 26, 44]]
            .iter()
            .try_for_each(|&it| inked(shots, it))
    }),
];

fn mark(list: &mut DrawList) {
    list.rect([-9.0, -9.0, 18.0, 18.0], Color::hex(0xe04030));
    list.circle((5.0, 5.0), 6.0, Color::hex(0x2050e0));
}

fn blurs() -> Script {
    let ball = Image::from(art::ball(20));
    Script::new((144, 96), 2, PAPER, |_, frame| {
        let (list, at) = (&mut frame.list, Transform::translate);
        for (x, deviation) in [(18.0, 0.6), (52.0, 2.0), (100.0, 9.0)] {
            list.layer(at(x, 24.0), 1.0, mark).blur(deviation);
        }
        list.layer(at(22.0, 70.0) * Transform::scale(1.6, 0.5), 1.0, mark).blur(3.0);
        list.layer(at(70.0, 70.0) * Transform::rotate(0.6) * Transform::scale(1.6, 0.4), 1.0, mark)
            .blur(4.0);
        list.layer(at(110.0, 60.0), 0.8, |it| _ = it.sprite(&ball, (0.0, 0.0)))
            .blur(1.5)
            .blend(Blend::Multiply);
    })
}

fn shadows_and_glows() -> Script {
    let style = TextStyle::new(&Font::builtin(), 22.0).weight(800.0).color(Color::WHITE);
    Script::new((144, 96), 2, PAPER, |_, frame| {
        let (list, at) = (&mut frame.list, Transform::translate);
        list.layer(at(18.0, 18.0), 1.0, mark).shadow(SHADE, 0.0, (4.0, 5.0));
        list.layer(at(56.0, 18.0), 1.0, mark)
            .shadow(SHADE, 2.5, (4.5, 5.25))
            .tint(Color::hex(0x80ff80));
        list.layer(at(104.0, 20.0) * Transform::rotate(0.5), 0.6, mark).blur(1.0).shadow(
            SHADE,
            4.5,
            (9.0, 0.0),
        );
        list.rect([0.0, 48.0, 80.0, 48.0], Color::hex(0x101828));
        list.layer(at(10.0, 80.0), 1.0, |it| _ = it.text("Glow", (0.0, 0.0), &style))
            .glow(Color::hex(0x00e0ff), 3.0);
        list.clip_path(Path::new().ellipse((112.0, 72.0), 20.0, 18.0), |list| {
            list.layer(at(106.0, 66.0), 1.0, mark).shadow(Color::BLACK, 5.0, (12.0, 10.0));
        });
    })
}

fn moving_card() -> Script {
    let style = TextStyle::new(&Font::builtin(), 11.0).max_width(50.0);
    Script::new((144, 72), 4, PAPER, |number, frame| {
        for (x, radius) in [(-12.0, 7.0), (70.0, 0.0)] {
            let card = frame.list.layer(
                Transform::translate(x + number as f32 * 5.0, 10.0),
                1.0,
                |card| {
                    card.rounded_rect([0.0, 0.0, 60.0, 44.0], radius, Color::WHITE);
                    card.text("Water the plants", (6.0, 18.0), &style);
                },
            );
            card.shadow(SHADE, 4.0, (0.0, 4.0));
        }
    })
}

/// Off the target, above it among too many draws to resolve whole, and outside a clip.
fn casts_into_sight() -> Script {
    Script::new((64, 48), 2, Color::TRANSPARENT, |_, frame| {
        let (list, at) = (&mut frame.list, Transform::translate);
        list.layer(at(-40.0, 12.0), 1.0, mark).shadow(Color::BLACK, 2.0, (38.0, 0.0));
        list.layer(at(0.0, -8.0), 1.0, |row| {
            (0..300).for_each(|index| {
                _ = row.rect([36.0 + index as f32 * 3.0, 0.0, 3.0, 7.0], Color::hex(0x008040))
            });
        })
        .blur(4.0);
        list.clip_rect([20.0, 28.0, 30.0, 18.0], |list| {
            _ = list.layer(at(8.0, 37.0), 1.0, mark).blur(5.0)
        });
    })
}
