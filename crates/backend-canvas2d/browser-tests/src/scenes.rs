//! One small scene for each kind of operation. A name's first word is the bound that it is held to.

use prebake_core::{
    Background, Blend, Cap, Color, DrawList, Error, FillRule, Gradient, Image, Join, Paint, Path,
    Pattern, Sampling, Snap, Stroke, Surface, Transform,
};

pub const WIDTH: u32 = 200;
pub const HEIGHT: u32 = 140;

type Scene = fn(&mut DrawList, &Art);

pub const SCENES: &[(&str, Scene)] = &[
    ("exact copies", copies),
    ("exact tall image", tall_image),
    ("exact shrunk pixel art", shrunk_pixel_art),
    ("rounded blends", blends),
    ("rounded recolours", recolors),
    ("rounded gradients", gradients),
    ("rounded surface", surface),
    ("edged sprites", sprites),
    ("edged sheet cells", sheet_cells),
    ("edged circles", circles),
    ("edged rectangles", rectangles),
    ("edged paths", paths),
    ("edged patterns", patterns),
    ("edged clips", clips),
    ("edged layers", layers),
    ("edged row", row),
    ("rounded veils", veils),
];

const NAVY: Color = Color::hex(0x204060);
const GOLD: Color = Color::hex(0xffc040);
const ROSE: Color = Color::hex(0xe0406a);
const MINT: Color = Color::hex(0x40d0a0);

pub struct Art {
    /// Opaque, 32 pixels square, with a different colour in each corner.
    pub tile: Image,
    /// Every hue, at every alpha from the centre outwards.
    glow: Image,
    /// A green cell beside a red one.
    sheet: Image,
    /// Too large for one band of an upload.
    tall: Image,
    ground: Surface,
}

impl Art {
    pub fn new() -> Result<Self, Error> {
        let image = |width: u32, height: u32, pixel: fn(u32, u32) -> [u32; 4]| {
            let pixels = (0..width * height).flat_map(|i| pixel(i % width, i / width));
            Image::from_rgba(width, height, pixels.map(|value| value as u8).collect())
        };
        Ok(Self {
            tile: image(32, 32, |x, y| [x * 8, y * 8, (x / 8 + y / 8) % 2 * 160, 255])?,
            glow: image(32, 32, |x, y| {
                let distance = (x as f32 - 15.5).hypot(y as f32 - 15.5);
                [x * 8, 255 - y * 8, 120, ((15.5 - distance) * 32.0).clamp(0.0, 255.0) as u32]
            })?,
            sheet: image(16, 8, |x, _| if x < 8 { [0, 255, 0, 255] } else { [255, 0, 0, 255] })?,
            tall: image(200, 700, |x, y| [x, y % 256, y / 3, 255])?,
            ground: Surface::new(120, 80)?,
        })
    }
}

fn cell(index: usize) -> (f32, f32) {
    ((4 + index % 5 * 39) as f32, (4 + index / 5 * 44) as f32)
}

fn star() -> Path {
    let corner = |i: u8| Transform::rotate(f32::from(i) * 2.513_274).apply((0.0, -26.0));
    Path::new().polygon((0..5).map(corner)).clone()
}

fn copies(list: &mut DrawList, art: &Art) {
    list.reset(NAVY);
    list.sprite(&art.tile, (10.0, 10.0));
    list.sprite(&art.tile, (60.0, 10.0)).source([8.0, 4.0, 16.0, 20.0]);
    list.sprite(&art.tile, (-10.0, 60.0));
    list.sprite(&art.tile, (185.0, 120.0));
    list.rect([60.0, 60.0, 70.0, 30.0], GOLD);
    list.clip_rect([100.0, 70.0, 20.0, 40.0], |clip| {
        clip.sprite(&art.tile, (95.0, 85.0));
        clip.rect([0.0, 72.0, 200.0, 5.0], ROSE);
    });
}

fn shrunk_pixel_art(list: &mut DrawList, art: &Art) {
    for (x, mirror) in [(10.0, false), (40.0, true)] {
        let sprite = list.sprite(&art.tile, (x, 10.0)).source([1.0, 1.0, 30.0, 30.0]);
        sprite.size(12.0, 12.0).mirror(mirror).sampling(Sampling::Nearest);
    }
}

fn tall_image(list: &mut DrawList, art: &Art) {
    list.sprite(&art.tall, (0.0, -560.0));
}

fn blends(list: &mut DrawList, art: &Art) {
    use Blend::{DestinationIn, DestinationOut, Lighter, Multiply, Screen, SourceAtop, SourceOver};
    list.reset(NAVY.with_alpha(0.25));
    let all = [SourceOver, Lighter, Multiply, Screen, SourceAtop, DestinationOut, DestinationIn];
    for (index, blend) in all.into_iter().enumerate() {
        for (place, is_image) in [(cell(index), true), (cell(index + 8), false)] {
            list.clip_rect([place.0, place.1, 36.0, 40.0], |cell| {
                cell.rect([place.0, place.1, 18.0, 40.0], GOLD);
                if is_image {
                    cell.sprite(&art.glow, place).alpha(0.8).blend(blend);
                } else {
                    let bar = [place.0 + 6.0, place.1 + 8.0, 24.0, 20.0];
                    cell.rect(bar, MINT.with_alpha(0.8)).alpha(0.8).blend(blend);
                }
            });
        }
    }
}

fn recolors(list: &mut DrawList, art: &Art) {
    for (first, image) in [(0, &art.glow), (8, &art.tile)] {
        list.sprite(image, cell(first)).silhouette(ROSE);
        list.sprite(image, cell(first + 1)).brightness(0.4);
        list.sprite(image, cell(first + 2)).tint(GOLD).alpha(0.7);
        list.sprite(image, cell(first + 3)).brightness(1.3);
        list.sprite(image, cell(first + 4)).brightness(2.7);
        list.sprite(image, cell(first + 5)).tint(MINT).brightness(2.0);
        list.sprite(image, cell(first + 6)).source([4.0, 8.0, 20.0, 16.0]).tint(Color::BLACK);
    }
}

fn gradients(list: &mut DrawList, _: &Art) {
    let stops = |gradient: Gradient| {
        gradient.stop(0.0, GOLD).stop(0.5, ROSE).stop(1.0, MINT.with_alpha(0.2))
    };
    list.rect([4.0, 4.0, 192.0, 40.0], &stops(Gradient::linear((20.0, 0.0), (180.0, 30.0))));
    list.rect([4.0, 50.0, 90.0, 86.0], &stops(Gradient::radial((49.0, 93.0), 8.0, 50.0)));
    let inwards = stops(Gradient::radial((24.0, 43.0), 40.0, 4.0));
    let stretch = Transform::translate(100.0, 50.0) * Transform::scale(2.0, 1.0);
    list.rect([0.0, 0.0, 48.0, 86.0], &inwards).transform(stretch).alpha(0.8);
}

fn surface(list: &mut DrawList, art: &Art) {
    list.paint(&art.ground, MINT, |ground| {
        ground.sprite(&art.tile, (4.0, 4.0));
    });
    list.paint(&art.ground, Background::Keep, |ground| {
        ground.rect([20.0, 20.0, 80.0, 30.0], ROSE).alpha(0.5);
    });
    list.sprite(art.ground.image(), (10.0, 10.0));
    list.sprite(art.ground.image(), (100.0, 70.0)).alpha(0.5);
}

fn sprites(list: &mut DrawList, art: &Art) {
    list.reset(NAVY);
    for (first, image) in [(0, &art.glow), (5, &art.tile)] {
        list.sprite(image, cell(first)).size(36.0, 40.0);
        list.sprite(image, cell(first + 1)).mirror(true);
        list.sprite(image, cell(first + 2)).angle(0.5).alpha(0.7);
        list.sprite(image, cell(first + 3)).size(20.0, 24.0).tint(GOLD).angle(-1.0);
        list.sprite(image, cell(first + 4)).size(9.0, 9.0);
    }
    let blocky = list.sprite(&art.tile, cell(10)).source([4.0, 4.0, 8.0, 8.0]).size(40.0, 40.0);
    blocky.sampling(Sampling::Nearest);
    list.sprite(&art.tile, (60.0, 95.0)).source([4.0, 4.0, 8.0, 8.0]).size(40.0, 40.0);
    list.sprite(&art.tile, (20.0, 95.0)).transform(Transform::shear(0.9, 0.0));
    list.sprite(&art.tile, (180.0, 120.0)).angle(2.0);
}

fn sheet_cells(list: &mut DrawList, art: &Art) {
    list.group(Transform::IDENTITY, |all| {
        let green = [0.0, 0.0, 8.0, 8.0];
        all.sprite(&art.sheet, (10.5, 10.5)).source(green);
        all.sprite(&art.sheet, (40.5, 10.5)).source(green).size(60.0, 60.0).mirror(true);
        all.sprite(&art.sheet, (120.0, 50.0)).source(green).size(50.0, 50.0).angle(0.4);
    })
    .snap(Snap::Off);
}

fn circles(list: &mut DrawList, _: &Art) {
    list.reset(NAVY);
    list.group(Transform::IDENTITY, |all| {
        let radii = [0.2, 0.4, 0.7, 0.99, 1.0, 1.5, 2.3, 4.0, 9.5, 17.0];
        for (index, radius) in radii.into_iter().enumerate() {
            let (x, y) = cell(index);
            all.circle((x + 18.3, y + 20.5), radius, if index % 2 == 0 { GOLD } else { MINT });
        }
        all.circle((60.0, 130.0), 30.0, ROSE).alpha(0.6);
        all.circle((90.0, 120.0), 24.0, MINT.with_alpha(0.5)).blend(Blend::Lighter);
    })
    .snap(Snap::Off);
}

fn rectangles(list: &mut DrawList, _: &Art) {
    list.group(Transform::IDENTITY, |all| {
        all.rect([10.25, 10.5, 40.5, 30.25], GOLD);
        all.rect([60.3, 10.0, 0.4, 30.0], ROSE);
        all.rect([80.0, 10.0, 50.0, 30.0], MINT).stroke(NAVY, 3.0);
        all.rect([80.0, 30.0, 60.0, 30.0], ROSE).transform(Transform::rotate(0.5)).alpha(0.7);
        all.rect([90.0, 70.0, 60.0, 30.0], GOLD).transform(Transform::shear(0.8, 0.0));
    })
    .snap(Snap::Off);
}

fn paths(list: &mut DrawList, _: &Art) {
    list.reset(NAVY);
    let at = Transform::translate;
    let fade = Gradient::linear((-20.0, 0.0), (20.0, 0.0)).stop(0.0, GOLD).stop(1.0, ROSE);
    list.path(&star(), GOLD).transform(at(32.0, 32.0));
    list.path(&star(), MINT).fill_rule(FillRule::EvenOdd).transform(at(90.0, 32.0));
    list.path(&star(), &fade).transform(at(155.0, 32.0) * Transform::rotate(0.3));

    let mut wave = Path::new();
    wave.move_to((0.0, 0.0)).quad_to((15.0, -25.0), (30.0, 0.0));
    wave.cubic_to((36.0, 14.0), (46.0, 14.0), (52.0, 0.0));
    let dashed = Stroke::new(4.0).cap(Cap::Round).dashes(&[8.0, 7.0], 3.0);
    list.path(&wave, Paint::NONE).stroke(GOLD, dashed).transform(at(8.0, 80.0));
    list.path(&wave, Paint::NONE).stroke(ROSE, 5.0).transform(at(72.0, 80.0));
    let squashed = at(136.0, 80.0) * Transform::scale(1.0, 0.5);
    list.path(&wave, Paint::NONE)
        .stroke(MINT, Stroke::new(8.0).cap(Cap::Square))
        .transform(squashed);

    let mut hairline = Path::new();
    hairline.move_to((10.0, 97.5)).line_to((190.0, 97.5));
    list.path(&hairline, Paint::NONE).stroke(Color::WHITE, 0.3);

    let mut peak = Path::new();
    peak.move_to((0.0, 22.0)).line_to((14.0, 0.0)).line_to((28.0, 22.0));
    let pen = Stroke::new(9.0);
    let pens = [pen, pen.join(Join::Round), pen.join(Join::Bevel), pen.miter_limit(1.2)];
    for (x, pen) in [10.0, 60.0, 110.0, 160.0].into_iter().zip(pens) {
        list.path(&peak, Paint::NONE).stroke(Color::WHITE, pen).alpha(0.8).transform(at(x, 110.0));
    }
}

fn patterns(list: &mut DrawList, art: &Art) {
    list.rect([4.0, 4.0, 90.0, 60.0], &Pattern::new(&art.tile));
    let turned = Pattern::new(&art.glow).transform(Transform::rotate(0.4));
    list.rect([100.0, 4.0, 96.0, 60.0], &turned).alpha(0.8);
    let large = Pattern::new(&art.sheet).transform(Transform::scale(3.0, 3.0));
    list.rect([4.0, 70.0, 90.0, 30.0], &large.clone().sampling(Sampling::Nearest));
    list.rect([4.0, 105.0, 90.0, 30.0], &large);
    list.path(&star(), &Pattern::new(&art.tile)).transform(Transform::translate(150.0, 104.0));
}

fn clips(list: &mut DrawList, art: &Art) {
    list.reset(NAVY);
    list.clip_rect([10.0, 10.0, 80.0, 60.0], |clip| {
        clip.circle((15.0, 15.0), 20.0, GOLD);
        clip.circle((50.0, 40.0), 8.0, ROSE);
        clip.circle((85.0, 15.0), 14.0, GOLD);
        clip.sprite(&art.tile, (70.0, 50.0)).angle(0.5);
        clip.path(&star(), MINT).stroke(ROSE, 3.0).transform(Transform::translate(20.0, 65.0));
    });
    // The colour and the pen must be right after a clip is lifted.
    list.circle((110.0, 20.0), 12.0, MINT).stroke(ROSE, 3.0);
    list.clip_path(Path::new().ellipse((130.0, 95.0), 55.0, 35.0), |clip| {
        clip.sprite(&art.tile, (70.0, 55.0)).size(96.0, 80.0);
    });
}

fn layers(list: &mut DrawList, art: &Art) {
    list.reset(GOLD);
    for x in [10.0, 105.0] {
        list.layer(Transform::translate(x, 10.0), 0.55, |outer| {
            outer.rect([0.0, 0.0, 50.0, 40.0], NAVY);
            outer.layer(Transform::translate(30.0, 20.0), 0.8, |inner| {
                inner.circle((20.0, 20.0), 20.0, ROSE);
                inner.sprite(&art.glow, (14.0, 14.0));
            });
        });
        let lying =
            Transform::translate(x + 30.0, 130.0) * Transform([1.0, 0.0, 0.5, -0.5, 0.0, 0.0]);
        list.layer(lying, 0.55, |shadow| {
            shadow.sprite(&art.tile, (0.0, 0.0));
            shadow.sprite(&art.glow, (0.0, 20.0)).size(32.0, 48.0);
        })
        .silhouette(Color::BLACK);
    }
}

/// Many draws that need the same state.
fn row(list: &mut DrawList, art: &Art) {
    for index in 0..15 {
        let (x, y) = cell(index);
        list.sprite(&art.tile, (x, y)).alpha(0.5);
        list.circle((x + 16.0, y + 16.0), 12.0, GOLD).stroke(NAVY, 2.0).alpha(0.5);
        list.rect([x, y + 34.0, 32.0, 4.0], GOLD).alpha(0.5);
    }
}

/// Translucent all over, so that whatever lies beneath the frame would show.
fn veils(list: &mut DrawList, _: &Art) {
    list.reset(Color::TRANSPARENT);
    for step in 0..3 {
        let at = step as f32 * 40.0;
        list.rect([at, at / 2.0, 110.0, 90.0], [ROSE, MINT][step % 2].with_alpha(0.3));
    }
}
