//! The kernels give the same bytes on every instruction set, and however they are cut up.

use prebake_ops::seam::TexelMap;
use prebake_ops::{BlendOp, PixelPoint, PixelRect, Recolor};
use prebake_raster::{Canvas, Isa, Placement, Sampler, Texels, halve, unpremultiply};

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
    let mut canvas = Canvas::new(&mut pixels, BOUNDS, isa);
    for &area in areas {
        let place = &Placement { area, origin, alpha, blend };
        match seed % 7 {
            0 => canvas.copy(place, texels, origin, recolor),
            1 => canvas.fill(place, color),
            2 => canvas.fill_masked(place, color, mask, origin),
            3 => canvas.copy_masked(place, (texels, origin), (mask, origin)),
            4 => canvas.circle(place, [transform[0], transform[1]], transform[2].abs(), color),
            5 => canvas.quad(place, transform, color),
            _ => canvas.sprite(place, transform, &sampler),
        }
    }
    pixels
}

#[test]
fn every_instruction_set_gives_the_bytes_of_the_scalar_one() {
    let sets = Isa::all();
    assert!(sets.len() > 1 && sets[0].0 == "scalar", "there is no SIMD to compare with");
    for seed in 0..1400 {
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
    for seed in 0..1400 {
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
    for transform in [[20.0, 5.0, -7.0, 12.0, 15.3, 8.6], [-20.0, 2.0, 19.0, -1.5, 24.0, 20.2]] {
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
fn straight_alpha_multiplies_back_to_the_same_bytes() {
    let pixels: Vec<[u8; 4]> =
        (0..=255).flat_map(|a| (0..=a).map(move |v| [v, a - v, a, a])).skip(1).collect();
    let mut straight = pixels.clone();
    unpremultiply(straight.as_flattened_mut());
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
