//! The kernels give the same bytes on every instruction set, and however they are cut up.

use prebake_ops::seam::{GradientBrush, TexelMap};
use prebake_ops::{
    BlendOp, Color, GradientShape, PixelPoint, PixelRect, Recolor, Span, Stop, Transform,
};
use prebake_raster::{
    Canvas, Gradient, Isa, Placement, Ramp, Sampler, Texels, halve, unpremultiply,
};

const BOUNDS: PixelRect = PixelRect::sized(45, 37);
const BLENDS: [BlendOp; 6] = [
    BlendOp::SourceOver,
    BlendOp::Lighter,
    BlendOp::Multiply,
    BlendOp::Screen,
    BlendOp::SourceAtop,
    BlendOp::DestinationOut,
];

fn color(random: &mut fastrand::Rng) -> [u8; 4] {
    let alpha = [0, 255, random.u8(..), random.u8(..)][random.usize(..4)];
    [random.u8(..=alpha), random.u8(..=alpha), random.u8(..=alpha), alpha]
}

fn noise(random: &mut fastrand::Rng) -> Vec<u32> {
    (0..BOUNDS.area()).map(|_| u32::from_le_bytes(color(random))).collect()
}

fn whole(blend: BlendOp) -> Placement {
    Placement { area: BOUNDS, origin: PixelPoint::ZERO, alpha: 1.0, blend }
}

fn table(stops: &[Stop]) -> Vec<Ramp> {
    let mut table = Vec::new();
    Ramp::extend_table(&mut table, stops);
    table
}

fn gradient(shape: GradientShape, table: &[Ramp]) -> Gradient<'_> {
    let brush = GradientBrush { shape, stops: Span::new(0..0), transform: Transform::IDENTITY };
    Gradient::new(&brush, table).unwrap()
}

/// One random draw of each kind in turn, within each of `areas`.
fn draw(seed: u64, isa: Isa, areas: &[PixelRect]) -> Vec<u32> {
    let random = &mut fastrand::Rng::with_seed(seed);
    let (mut pixels, texture, color) = (noise(random), noise(random), color(random));
    let mask: Vec<u8> = (0..BOUNDS.area()).map(|_| random.u8(..)).collect();
    let (texels, mask) =
        (Texels { values: &texture, width: 45 }, Texels { values: &mask, width: 45 });
    let transform: [f32; 6] = std::array::from_fn(|_| random.f32() * 60.0 - 30.0);
    let recolor = [Recolor::None, Recolor::Flat([0.2, 1.0, 0.5]), Recolor::Scale([0.3, 1.0, 2.5])]
        [random.usize(..3)];
    let (alpha, blend, nearest) =
        ([1.0, random.f32()][random.usize(..2)], BLENDS[random.usize(..6)], random.bool());
    let map = TexelMap::new(transform, [0.0, 0.0, 20.0, 17.0], nearest);
    let sampler = Sampler { texels, cell: PixelRect::new(24, 20, 44, 37), map, nearest, recolor };
    let origin = PixelPoint::new(20, 18);
    let [a, b, c, d, e, f] = transform;
    let shape = match random.bool() {
        true => GradientShape::Linear { from: (a, b).into(), to: (c, d).into() },
        false => GradientShape::Radial { center: (a, b).into(), inner_radius: 1.0, radius: 40.0 },
    };
    let stops = [0.1, 0.4, 0.4, 0.45, 0.9].map(|offset| {
        let color = Color::hex(random.u32(..1 << 24)).with_alpha([1.0, alpha][random.usize(..2)]);
        Stop { offset, color }
    });
    let table = table(&stops);
    let gradient = gradient(shape, &table);
    let mut canvas = Canvas::new(&mut pixels, BOUNDS, isa);
    for &area in areas {
        let place = &Placement { area, origin, alpha, blend };
        match seed % 10 {
            0 => canvas.copy(place, texels, origin, recolor),
            1 => canvas.fill(place, color),
            2 => canvas.fill_masked(place, color, mask, origin),
            3 => canvas.copy_masked(place, (texels, origin), (mask, origin)),
            4 => canvas.circle(place, [transform[0], transform[1]], transform[2].abs(), color),
            5 => canvas.quad(place, transform, color),
            6 => canvas.ring(place, [e, f], [2.0 + a.abs(), 2.1 + a.abs() + b.abs() / 4.0], color),
            7 => canvas.quad(place, [a, b, -b / 20.0, a / 20.0, e / 4.0, f / 4.0], color),
            8 => {
                let mut shaded = vec![0; 48 * area.height() as usize];
                gradient.shade(isa, area - origin, &mut shaded, 48);
                let texels = Texels { values: &shaded, width: 48 };
                canvas.copy(place, texels, origin - area.corner(), Recolor::None);
            }
            _ => canvas.sprite(place, transform, &sampler),
        }
    }
    pixels
}

#[test]
fn every_instruction_set_gives_the_bytes_of_the_scalar_one() {
    let sets = Isa::all();
    assert!(sets.len() > 1 && sets[0].0 == "scalar", "there is no SIMD to compare with");
    for seed in 0..2000 {
        let expected = draw(seed, sets[0].1, &[BOUNDS]);
        for &(name, isa) in &sets[1..] {
            assert!(draw(seed, isa, &[BOUNDS]) == expected, "{name} differs at seed {seed}");
        }
    }
}

#[test]
fn drawing_in_parts_gives_the_bytes_of_drawing_whole() {
    let parts = [[0, 0, 13, 37], [13, 0, 45, 11], [13, 11, 44, 37], [44, 11, 45, 37]];
    let parts = parts.map(|[x0, y0, x1, y1]| PixelRect::new(x0, y0, x1, y1));
    for seed in 0..2000 {
        assert!(
            draw(seed, Isa::best(), &parts) == draw(seed, Isa::best(), &[BOUNDS]),
            "seed {seed}"
        );
    }
}

#[test]
fn blends_round_their_formulas_to_the_nearest_level() {
    let random = &mut fastrand::Rng::with_seed(7);
    let (sources, targets) = (noise(random), noise(random));
    for blend in BLENDS {
        let mut pixels = targets.clone();
        let texels = Texels { values: &sources, width: 45 };
        Canvas::new(&mut pixels, BOUNDS, Isa::best()).copy(
            &whole(blend),
            texels,
            PixelPoint::ZERO,
            Recolor::None,
        );
        for ((source, target), got) in sources.iter().zip(&targets).zip(&pixels) {
            let [s, d, got] = [source, target, got]
                .map(|pixel| pixel.to_le_bytes().map(|v| f64::from(v) / 255.0));
            for channel in 0..4 {
                let (s, sa, d, da) = (s[channel], s[3], d[channel], d[3]);
                let expected = match blend {
                    BlendOp::SourceOver => s + d * (1.0 - sa),
                    BlendOp::Lighter => (s + d).min(1.0),
                    BlendOp::Multiply => s * d + s * (1.0 - da) + d * (1.0 - sa),
                    BlendOp::Screen => s + d - s * d,
                    BlendOp::SourceAtop => s * da + d * (1.0 - sa),
                    BlendOp::DestinationOut => d * (1.0 - sa),
                };
                assert!((got[channel] - expected).abs() * 255.0 <= 0.5, "{blend:?}");
            }
        }
    }
}

#[test]
fn a_parallelogram_has_its_area() {
    let thin = [[9.0, 30.0, -0.6, 0.18, 15.3, 2.6], [38.0, -7.0, 0.2, 1.1, 2.4, 20.2]];
    let thick = [[20.0, 5.0, -7.0, 12.0, 15.3, 8.6], [-20.0, 2.0, 19.0, -1.5, 24.0, 20.2]];
    for transform in [thin, thick].concat() {
        let mut pixels = vec![0; BOUNDS.area() as usize];
        Canvas::new(&mut pixels, BOUNDS, Isa::best()).quad(
            &whole(BlendOp::SourceOver),
            transform,
            [255; 4],
        );
        let area: f32 = pixels.iter().map(|pixel| (pixel >> 24) as f32 / 255.0).sum();
        let [a, b, c, d, ..] = transform;
        assert!((area - (a * d - b * c).abs()).abs() < 0.05, "{area}");
    }
}

#[test]
fn a_ring_has_its_area() {
    for [inner, outer] in [[2.0, 2.3], [4.25, 5.75], [3.0, 17.0], [16.0, 16.5]] {
        let mut pixels = vec![0; BOUNDS.area() as usize];
        let mut canvas = Canvas::new(&mut pixels, BOUNDS, Isa::best());
        canvas.ring(&whole(BlendOp::SourceOver), [22.3, 18.6], [inner, outer], [255; 4]);
        let area: f32 = pixels.iter().map(|pixel| (pixel >> 24) as f32 / 255.0).sum();
        let expected = std::f32::consts::PI * (outer * outer - inner * inner);
        assert!((area - expected).abs() < 0.15, "{area}, not {expected}");
    }
}

#[test]
fn a_hard_stop_is_sharp_in_a_gradient_of_any_length() {
    for length in [32.0, 4096.0, 1e6] {
        let table = table(&[Color::BLACK, Color::WHITE].map(|color| Stop { offset: 0.5, color }));
        let [from, to] = [-0.5, 0.5].map(|side| (7.0 + side * length, 0.0).into());
        let mut row = [0; 16];
        gradient(GradientShape::Linear { from, to }, &table).shade(
            Isa::best(),
            PixelRect::sized(16, 1),
            &mut row,
            16,
        );
        assert_eq!((&row[..7], &row[7..]), (&[0xff00_0000; 7][..], &[u32::MAX; 9][..]));
    }
}

#[test]
fn straight_alpha_multiplies_back_to_the_same_bytes() {
    let pixels: Vec<[u8; 4]> =
        (0..=255).flat_map(|a| (0..=a).map(move |v| [v, a - v, a, a])).skip(1).collect();
    let mut straight = pixels.clone();
    unpremultiply(pixels.as_flattened(), straight.as_flattened_mut());
    for (before, [r, g, b, a]) in pixels.into_iter().zip(straight) {
        let back =
            [r, g, b, 255].map(|value| ((u32::from(value) * u32::from(a) + 127) / 255) as u8);
        assert_eq!(back, before);
    }
}

#[test]
fn halving_keeps_an_odd_last_column_and_row() {
    let grey = |levels: &[u8]| levels.iter().flat_map(|&level| [level; 4]).collect::<Vec<_>>();
    let image = grey(&[0, 20, 90, 40, 60, 110, 200, 100, 255]);
    assert_eq!(halve(&image, 3, [true, true]), grey(&[30, 100, 150, 255]));
    assert_eq!(halve(&image, 3, [false, true]), grey(&[20, 40, 100, 200, 100, 255]));
}
