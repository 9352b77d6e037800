//! Small pictures that between them use every operation, brush and blend. The browser tests draw them too.

use prebake_core::{
    Blend, Color, DrawList, Gradient, Image, Path, Pattern, Pixels, Sampling, Snap, Transform,
};

pub const SIZE: (u32, u32) = (250, 170);

type Scene = fn(&mut DrawList);

pub const SCENES: &[(&str, Scene)] = &[
    ("shapes", shapes),
    ("sprites", sprites),
    ("recolors", recolors),
    ("gradients", gradients),
    ("patterns", patterns),
    ("blends", blends),
    ("layers", layers),
];

pub const RED: Color = Color::hex(0xe04838);
pub const GOLD: Color = Color::hex(0xf0c040);
pub const TEAL: Color = Color::hex(0x20a0a0);
pub const NAVY: Color = Color::hex(0x203050);

pub fn record(background: Color, scene: impl FnOnce(&mut DrawList)) -> DrawList {
    let mut list = DrawList::new();
    list.reset(background);
    scene(&mut list);
    list
}

/// The largest difference in any channel, and the pixel that has it.
pub fn difference(a: &Pixels, b: &Pixels) -> (u8, (u32, u32)) {
    assert_eq!((a.width(), a.height()), (b.width(), b.height()));
    let levels = a.premultiplied().iter().zip(b.premultiplied()).map(|(a, b)| a.abs_diff(*b));
    let places = (0..).map(|byte: u32| (byte / 4 % a.width(), byte / 4 / a.width()));
    levels.zip(places).max().unwrap_or_default()
}

/// Sharp checks with a translucent corner, which look different under every flip.
pub fn checks(side: u32, seed: u8) -> Image {
    let texel = |x: u32, y: u32| {
        let check = if (x / 3 + y / 2).is_multiple_of(2) { 255 } else { seed };
        let alpha = if x + y < side / 2 { 110 } else { 255 };
        [(x * 255 / side) as u8, check, (y * 255 / side) as u8, alpha]
    };
    let bytes = (0..side * side).flat_map(|at| texel(at % side, at / side)).collect();
    Image::from_rgba(side, side, bytes).unwrap()
}

pub fn star() -> Path {
    let mut path = Path::new();
    path.polygon([(20.0, 0.0), (32.0, 38.0), (0.0, 14.0), (40.0, 14.0), (8.0, 38.0)]);
    path
}

/// The corner of one of six by four cells, off the pixel grid.
fn cell(index: usize) -> Transform {
    Transform::translate((index % 6) as f32 * 41.0 + 2.3, (index / 6) as f32 * 41.0 + 2.6)
}

fn unsnapped(list: &mut DrawList, transform: Transform, content: impl FnOnce(&mut DrawList)) {
    list.group(transform, content).snap(Snap::Off);
}

fn shapes(list: &mut DrawList) {
    for index in 0..6 {
        let step = index as f32;
        unsnapped(list, cell(index), |cell| {
            cell.rect([0.0, 0.0, 0.4 + step * 6.3, 30.2], GOLD);
        });
        unsnapped(list, cell(index + 6), |cell| {
            cell.circle((19.0, 19.0), 0.6 + step * 3.6, RED).alpha(1.0 - step / 10.0);
        });
        let turn = Transform::rotate(0.001 + step * 0.31) * Transform::shear(step * 0.1, 0.0);
        unsnapped(list, cell(index + 12) * Transform::translate(19.0, 19.0) * turn, |cell| {
            cell.rect([-14.0, -3.0, 28.0, 0.3 + step * 2.5], TEAL);
        });
        unsnapped(list, cell(index + 18), |cell| {
            cell.path(&star(), Color::WHITE.with_alpha(0.3 + step / 8.0));
        });
    }
    // A long slanted line that leaves the target at both ends.
    unsnapped(list, Transform::rotate(0.5), |line| {
        line.rect([-50.0, 3.0, 500.0, 1.5], Color::WHITE);
    });
}

fn sprites(list: &mut DrawList) {
    let (image, large) = (checks(16, 0), checks(120, 60));
    for (row, sampling) in [Sampling::Linear, Sampling::Nearest].into_iter().enumerate() {
        for index in 0..12 {
            let snap = if index < 6 { Snap::Off } else { Snap::Pixel };
            let draw = |cell: &mut DrawList| {
                let source = if index % 6 == 5 { &large } else { &image };
                let sprite = cell.sprite(source, (4.0, 4.0)).sampling(sampling);
                match index % 6 {
                    0 => sprite,
                    1 => sprite.size(32.0, 24.0).mirror(true),
                    2 => sprite.size(26.0, 26.0).angle(0.6).alpha(0.7),
                    3 => sprite.source([3.0, 5.0, 6.0, 4.5]).size(33.0, 31.0),
                    4 => sprite.size(24.0, 28.0).transform(Transform::shear(0.3, -0.1)),
                    _ => sprite.size(27.0, 27.0).angle(-2.0),
                };
            };
            list.group(cell(row * 12 + index), draw).snap(snap);
        }
    }
    list.sprite(&large, (225.0, 160.0)).angle(0.2);
}

fn recolors(list: &mut DrawList) {
    let image = checks(28, 30);
    for index in 0..24 {
        let angle = (index / 6) as f32 * 0.4;
        list.group(cell(index), |cell| {
            let sprite = cell.sprite(&image, (5.0, 5.0)).angle(angle);
            match index % 6 {
                0 => sprite.tint(GOLD),
                1 => sprite.silhouette(RED),
                2 => sprite.silhouette(Color::BLACK).alpha(0.55),
                3 => sprite.brightness(0.4),
                4 => sprite.brightness(1.6),
                _ => sprite.tint(TEAL).brightness(2.0).alpha(0.8),
            };
        });
    }
}

fn gradients(list: &mut DrawList) {
    let hues = [RED, GOLD, TEAL.with_alpha(0.3)];
    let stripes = (0..300).fold(Gradient::linear((0.0, 0.0), (250.0, 9.0)), |gradient, stop| {
        gradient.stop(stop as f32 / 299.0, hues[stop % 3])
    });
    list.rect([0.0, 130.0, 250.0, 40.0], &stripes);
    let fade = |gradient: Gradient| gradient.stop(0.1, RED).stop(0.9, TEAL.with_alpha(0.0));
    let edge = Gradient::linear((0.0, 0.0), (37.0, 0.0)).stop(0.0, RED).stop(0.4, GOLD);
    let brushes = [
        fade(Gradient::linear((0.0, 0.0), (30.0, 20.0))),
        edge.stop(0.4, TEAL).stop(1.0, Color::WHITE),
        Gradient::linear((0.0, 0.0), (1.0, 0.0)).stop(0.5, GOLD),
        fade(Gradient::radial((19.0, 19.0), 0.0, 20.0)),
        fade(Gradient::radial((15.0, 19.0), 8.0, 22.0)),
        fade(Gradient::radial((19.0, 19.0), 20.0, 4.0)),
    ];
    for (index, brush) in brushes.iter().enumerate() {
        list.rect([0.0, 0.0, 38.0, 38.0], brush).transform(cell(index));
        list.path(&star(), brush).transform(cell(index + 6)).alpha(0.8);
        list.circle((19.0, 19.0), 15.0, brush)
            .transform(cell(index + 12) * Transform::shear(0.2, 0.0));
    }
}

fn patterns(list: &mut DrawList) {
    // The first two share an atlas page with the tile, and must not leak into it.
    let images = [checks(9, 200), checks(11, 90), checks(7, 0)];
    list.sprite(&images[0], (0.0, 164.0));
    list.sprite(&images[1], (20.0, 164.0));
    let placings = [
        Transform::IDENTITY,
        Transform::translate(-100.4, 3.3),
        Transform::scale(2.0, 2.0),
        Transform::scale(-3.1, 1.3),
        Transform::rotate(0.7) * Transform::scale(2.2, 2.2),
        Transform::scale(0.7, 0.7),
    ];
    for (row, sampling) in [Sampling::Linear, Sampling::Nearest].into_iter().enumerate() {
        for (index, placing) in placings.into_iter().enumerate() {
            let brush = Pattern::new(&images[2]).transform(placing).sampling(sampling);
            list.rect([0.0, 0.0, 38.0, 38.0], &brush).transform(cell(row * 12 + index));
            list.path(&star(), &brush).transform(cell(row * 12 + index + 6)).alpha(0.9);
        }
    }
}

fn blends(list: &mut DrawList) {
    use Blend::{DestinationOut, Lighter, Multiply, Screen, SourceAtop, SourceOver};
    let image = checks(24, 20);
    list.rect([0.0, 0.0, 250.0, 20.0], TEAL);
    list.rect([0.0, 50.0, 250.0, 50.0], GOLD.with_alpha(0.6));
    list.rect([0.0, 140.0, 250.0, 30.0], Color::hex(0x808080));
    let blends = [SourceOver, Lighter, Multiply, Screen, SourceAtop, DestinationOut];
    for (index, blend) in blends.into_iter().enumerate() {
        list.circle((19.0, 19.0), 16.0, RED).transform(cell(index)).blend(blend);
        // Two that overlap, so that their order and their steps matter.
        list.rect([0.0, 0.0, 26.0, 26.0], RED.with_alpha(0.7))
            .transform(cell(index + 6))
            .blend(blend);
        list.rect([10.0, 10.0, 26.0, 26.0], TEAL)
            .transform(cell(index + 6))
            .blend(blend)
            .alpha(0.5);
        list.sprite(&image, (7.0, 7.0)).angle(0.5).transform(cell(index + 12)).blend(blend);
        list.path(&star(), GOLD).transform(cell(index + 18)).blend(blend);
    }
}

fn layers(list: &mut DrawList) {
    let image = checks(30, 0);
    let pair = |list: &mut DrawList| {
        list.circle((14.0, 14.0), 12.0, RED);
        list.sprite(&image, (8.0, 8.0)).angle(0.3);
    };
    for index in 0..6 {
        list.layer(cell(index), 0.3 + index as f32 / 8.0, pair);
        list.layer(cell(index + 6), 0.55, pair).silhouette(GOLD);
        list.group(cell(index + 12), |cell| {
            match index % 2 {
                0 => cell.clip_rect([6.0, 9.0, 21.0, 20.0], pair),
                _ => cell.clip_path(&star(), pair),
            };
        });
        list.layer(cell(index + 18), 1.0, |layer| {
            pair(layer);
            layer.circle((18.0, 18.0), 6.0 + index as f32 * 2.0, GOLD).blend(Blend::DestinationIn);
        });
    }
}
