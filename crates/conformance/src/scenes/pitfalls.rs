//! Ways in which filtering, blending, snapping and culling go wrong.

use prebake_core::{
    Blend, Color, DrawList, Image, Paint, Path, Snap, Surface, Transform, isometric_depth,
};

use super::{Named, each, flat, inked};
use crate::{Script, art};

const ALL: [u32; 4] = [0, 0, 64, 48];
const CLEAR: Color = Color::TRANSPARENT;
const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);

pub(super) const SCENES: &[Named] = &[
    Named::new("a-white-disc-has-no-dark-fringe", || still(Color::WHITE, white_discs))
        .expect(|shots, _| flat(shots, ALL, [255; 4], 1)),
    Named::new("a-cell-does-not-bleed-into-its-neighbour", || still(CLEAR, cells)).expect(
        |shots, _| each(shots, ALL, |pixel| pixel[0] == 0).and_then(|()| inked(shots, ALL)),
    ),
    Named::new("tiles-leave-no-gap-and-no-doubled-row", || still(CLEAR, tiles).snap(Snap::Pixel))
        .expect(|shots, _| {
            flat(shots, [0, 0, 21, 4], [255, 0, 0, 255], 0)?;
            // At half opacity, a gap and a doubled row both show.
            flat(shots, [0, 6, 60, 22], [0, 128, 0, 128], 1)?;
            flat(shots, [0, 28, 60, 44], [0, 128, 0, 128], 1)
        }),
    Named::new("cells-erased-as-one-path-leave-no-seam", erased)
        .expect(|shots, _| flat(shots, [22, 19, 42, 29], [0; 4], 3)),
    Named::new("a-layer-fades-as-one-image", || {
        still(CLEAR, |list| _ = list.layer(Transform::IDENTITY, 0.55, |list| pair(list, 1.0)))
    })
    .expect(|shots, _| flat(shots, [10, 18, 50, 28], [140, 0, 0, 140], 1)),
    Named::new("children-of-a-group-fade-one-by-one", || {
        still(CLEAR, |list| _ = list.group(Transform::IDENTITY, |list| pair(list, 0.55)))
    })
    .expect(|shots, _| {
        flat(shots, [10, 18, 20, 28], [140, 0, 0, 140], 1)?;
        flat(shots, [30, 18, 34, 28], [203, 0, 0, 203], 2)
    }),
    Named::new("faded-additive-sprites-add-up-with-no-boxes", || still(CLEAR, glows)).expect(
        |shots, _| {
            flat(shots, [8, 8, 11, 11], [0; 4], 0)?;
            flat(shots, [14, 22, 18, 26], [102, 0, 0, 102], 1)?;
            // The corner of the second sprite's box lies over the first.
            flat(shots, [23, 11, 25, 13], [102, 0, 0, 102], 1)?;
            flat(shots, [29, 22, 33, 26], [204, 0, 0, 204], 2)
        },
    ),
    Named::new("grey-is-128-however-it-is-made", || still(Color::BLACK, greys))
        .expect(|shots, _| flat(shots, ALL, [128, 128, 128, 255], 1)),
    Named::new("a-shape-is-not-culled-by-its-centre", || still(CLEAR, intruders)).expect(
        |shots, _| {
            let sides = [[0, 20, 2, 28], [62, 20, 64, 28], [28, 0, 36, 2], [28, 46, 36, 48]];
            sides.into_iter().try_for_each(|area| inked(shots, area))
        },
    ),
    Named::new("a-small-obstacle-stays-behind-a-large-one", || still(CLEAR, obstacles))
        .expect(|shots, _| flat(shots, [20, 10, 44, 34], [0, 255, 0, 255], 0)),
    Named::new("the-smallest-things-are-still-there", || still(CLEAR, specks).snap(Snap::Pixel))
        .expect(|shots, _| {
            let places = [[8, 6, 12, 14], [18, 22, 23, 27], [38, 22, 43, 27]];
            places.into_iter().try_for_each(|area| inked(shots, area))
        }),
];

fn still(background: Color, draw: fn(&mut DrawList)) -> Script {
    let mut list = DrawList::new();
    list.reset(background);
    draw(&mut list);
    Script::new((64, 48), 3, background, |_, frame| frame.list = list.clone())
}

fn white_discs(list: &mut DrawList) {
    let disc = art::disc(64, |_, _| [255; 3]).into();
    for (x, side) in [(2.3, 35.0), (42.0, 13.0)] {
        list.sprite(&disc, (x, 6.0)).size(side, side).angle(0.7);
    }
}

fn cells(list: &mut DrawList) {
    let sheet = art::paint(32, 16, |x, _| if x < 15 { [0, 255, 0, 255] } else { [255, 0, 0, 255] });
    let sheet: Image = sheet.into();
    for (x, side) in [(2.5, 15.0), (20.5, 24.0), (48.5, 6.0), (58.5, 3.0)] {
        for (y, mirror) in [(0.5, false), (23.5, true)] {
            let cell = list.sprite(&sheet, (x, y)).source([0.0, 0.0, 15.0, 16.0]);
            cell.size(side, side).mirror(mirror);
        }
    }
}

fn tiles(list: &mut DrawList) {
    list.rect([0.0, 0.0, 10.5, 4.0], RED);
    list.rect([10.5, 0.0, 10.5, 4.0], RED);
    let tile = art::paint(4, 4, |_, _| [0, 255, 0, 255]).into();
    for (top, grouped) in [(6.0, false), (28.0, true)] {
        list.group(Transform::translate(-0.3, top) * Transform::scale(1.37, 1.37), |list| {
            for index in 0..36_u8 {
                let (x, y) = (f32::from(index % 12) * 4.0, f32::from(index / 12) * 4.0);
                if grouped {
                    list.group(Transform::translate(x, y), |list| {
                        list.sprite(&tile, (0.0, 0.0)).alpha(0.5);
                    });
                } else {
                    list.sprite(&tile, (x, y)).alpha(0.5);
                }
            }
        });
    }
}

fn erased() -> Script {
    let ground = Surface::new(64, 48).expect("the size is within the limits");
    let mut diamonds = Path::new();
    for (x, y) in [(32.3, 17.2), (19.3, 24.2), (45.3, 24.2), (32.3, 31.2)] {
        diamonds.polygon([(x, y - 7.0), (x + 13.0, y), (x, y + 7.0), (x - 13.0, y)]);
    }
    Script::new((64, 48), 3, CLEAR, |_, frame| {
        frame.list.paint(&ground, GREEN, |list| {
            list.path(&diamonds, Color::BLACK).blend(Blend::DestinationOut);
        });
        frame.list.sprite(ground.image(), (0.0, 0.0));
    })
}

fn pair(list: &mut DrawList, alpha: f32) {
    list.rect([8.0, 12.0, 28.0, 22.0], RED).alpha(alpha);
    list.circle((41.0, 23.0), 15.0, RED).alpha(alpha);
}

fn glows(list: &mut DrawList) {
    let glow = art::disc(32, |_, _| [255, 0, 0]).into();
    list.group(Transform::translate(8.0, 8.0), |list| {
        for x in [0.0, 15.0] {
            list.sprite(&glow, (x, 0.0)).alpha(0.4).blend(Blend::Lighter);
        }
    });
}

fn greys(list: &mut DrawList) {
    let image = |color: [u8; 4]| Image::from(art::paint(16, 48, |_, _| color));
    list.group(Transform::IDENTITY, |list| {
        list.rect([0.0, 0.0, 16.0, 48.0], Color::hex(0x808080));
        list.rect([16.0, 0.0, 16.0, 48.0], Color::WHITE).alpha(0.5);
        list.sprite(&image([128, 128, 128, 255]), (32.0, 0.0));
        list.sprite(&image([255, 255, 255, 128]), (48.0, 0.0));
    });
}

fn intruders(list: &mut DrawList) {
    list.circle((-12.0, 24.0), 10.0, Paint::NONE).stroke(RED, 12.0);
    list.sprite(&art::noise(20, 20, true).into(), (65.0, 14.0)).angle(0.785);
    let mut spike = Path::new();
    spike.move_to((26.0, -30.0)).line_to((32.0, -6.0)).line_to((38.0, -30.0));
    list.group(Transform::IDENTITY, |list| {
        list.path(&spike, Paint::NONE).stroke(RED, 7.0);
        list.rect([0.0, -40.0, 4.0, 4.0], RED);
    });
    let turned = Transform::translate(32.0, 59.0) * Transform::rotate(0.785);
    list.rect([-10.0, -10.0, 20.0, 20.0], RED).transform(turned);
}

fn obstacles(list: &mut DrawList) {
    list.sorted(|order| {
        order.at(isometric_depth(4.0, 4.0, 2.0), |list| {
            list.rounded_rect([16.0, 6.0, 32.0, 32.0], 4.0, GREEN);
        });
        // Recorded later, and behind it: at its far corner, and along each of its far sides.
        for (column, row) in [(3.0, 3.0), (3.0, 4.0), (3.0, 5.0), (4.0, 3.0), (5.0, 3.0)] {
            let center = (32.0 + (column - row) * 9.0, (column + row) * 7.0 - 34.0);
            order.at(isometric_depth(column, row, 1.0), |list| _ = list.circle(center, 8.0, RED));
        }
    });
}

fn specks(list: &mut DrawList) {
    list.group(Transform::IDENTITY, |list| {
        let mut line = Path::new();
        list.path(line.move_to((4.0, 10.0)).line_to((60.0, 10.0)), Paint::NONE).stroke(RED, 0.3);
        list.circle((20.3, 24.4), 0.2, RED);
        list.rect([40.05, 24.05, 0.4, 0.4], RED);
    });
}
