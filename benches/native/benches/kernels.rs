//! Each SIMD kernel on a 64 px square of a full-size target, on each instruction set here.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use prebake_core::backend::{BlendOp, PixelPoint, PixelRect, Recolor, TexelMap};
use prebake_raster::{Canvas, Isa, Placement, Sampler, Texels, halve, unpremultiply};
use prebake_scenes::{HEIGHT, WIDTH};

const SIDE: usize = 64;
const SQUARE: PixelRect = PixelRect::sized(SIDE as u32, SIDE as u32);
const ORANGE: [u8; 4] = [180, 90, 0, 180];
const SCALED: [f32; 6] = [63.0, 0.0, 0.0, 61.0, 0.4, 1.3];
const ROTATED: [f32; 6] = [40.0, 23.0, -23.0, 40.0, 23.5, 0.5];

/// The next place to draw at. They cover 1 MB of the target, at every alignment.
fn next_place(count: &mut i32) -> Placement {
    *count = (*count + 1) % 64;
    let origin = PixelPoint::new(*count % 16 * 67, *count / 16 * 64);
    Placement { area: SQUARE + origin, origin, alpha: 1.0, blend: BlendOp::SourceOver }
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let mut group = criterion.benchmark_group("kernel");
    group.throughput(Throughput::Elements((SIDE * SIDE) as u64));

    // No pixel is opaque or clear, so no kernel can skip its blending.
    let levels: Vec<u8> = (0..SIDE * SIDE).map(|at| 40 + (at * 7 % 200) as u8).collect();
    let pixel = |&alpha: &u8| u32::from_le_bytes([alpha / 2, alpha / 3, 9, alpha]);
    // The sampler reads one past the last.
    let values: Vec<u32> = levels.iter().map(pixel).chain([0]).collect();
    let (texels, mask) =
        (Texels { values: &values, width: SIDE }, Texels { values: &levels, width: SIDE });
    let (mut target, mut count) = (vec![0x8040_2010_u32; (WIDTH * HEIGHT) as usize], 0);

    group.bench_function("aligned-blend/memcpy", |bencher| {
        bencher.iter(|| {
            let PixelPoint { x, y } = next_place(&mut count).origin;
            let rows =
                target[y as usize * WIDTH as usize + x as usize..].chunks_mut(WIDTH as usize);
            for (row, source) in rows.zip(black_box(&values).chunks_exact(SIDE)) {
                row[..SIDE].copy_from_slice(source);
            }
            black_box(&mut target);
        });
    });

    let corner = PixelPoint::ZERO;
    let sprite = |canvas: &mut Canvas, place: &Placement, transform, nearest| {
        let map = TexelMap::new(transform, [0.0, 0.0, SIDE as f32, SIDE as f32], nearest);
        let sampler = Sampler { texels, cell: SQUARE, map, nearest, recolor: Recolor::None };
        canvas.sprite(place, transform, &sampler);
    };
    let copy =
        |canvas: &mut Canvas, place: &Placement| canvas.copy(place, texels, corner, Recolor::None);
    type Kernel<'a> = &'a dyn Fn(&mut Canvas, &Placement);
    let kernels: [(&str, Kernel); 16] = [
        ("aligned-blend", &copy),
        ("aligned-faded", &|canvas, place| copy(canvas, &Placement { alpha: 0.55, ..*place })),
        ("aligned-additive", &|canvas, place| {
            copy(canvas, &Placement { blend: BlendOp::Lighter, ..*place })
        }),
        ("aligned-tinted", &|canvas, place| {
            canvas.copy(place, texels, corner, Recolor::Scale([0.9, 0.5, 0.2]))
        }),
        ("aligned-masked", &|canvas, place| {
            canvas.copy_masked(place, (texels, corner), (mask, corner))
        }),
        ("clear", &|canvas, place| canvas.clear(place.area, ORANGE)),
        ("fill", &|canvas, place| canvas.fill(place, ORANGE)),
        ("fill-masked", &|canvas, place| canvas.fill_masked(place, ORANGE, mask, corner)),
        ("quad", &|canvas, place| canvas.quad(place, ROTATED, ORANGE)),
        ("circle", &|canvas, place| canvas.circle(place, [32.2, 31.7], 31.0, ORANGE)),
        ("line", &|canvas, place| canvas.quad(place, [40.0, 60.0, -1.2, 0.8, 9.3, 1.6], ORANGE)),
        ("ring", &|canvas, place| canvas.ring(place, [32.2, 31.7], [29.5, 31.0], ORANGE)),
        ("circle-radius-8", &|canvas, place| {
            let area = PixelRect::sized(18, 18) + place.origin;
            canvas.circle(&Placement { area, ..*place }, [9.2, 8.7], 8.0, ORANGE);
        }),
        ("sprite-scaled", &|canvas, place| sprite(canvas, place, SCALED, false)),
        ("sprite-rotated", &|canvas, place| sprite(canvas, place, ROTATED, false)),
        ("sprite-nearest", &|canvas, place| sprite(canvas, place, ROTATED, true)),
    ];
    for (name, kernel) in kernels {
        for (set, isa) in Isa::all() {
            let mut canvas = Canvas::new(&mut target, PixelRect::sized(WIDTH, HEIGHT), isa);
            group.bench_function(format!("{name}/{set}"), |bencher| {
                bencher.iter(|| kernel(black_box(&mut canvas), &next_place(&mut count)));
            });
        }
    }

    let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
    let mut straight = bytes.clone();
    group.bench_function("halve", |bencher| {
        bencher.iter(|| halve(black_box(&bytes), SIDE, [true; 2]))
    });
    group.bench_function("unpremultiply", |bencher| {
        bencher.iter(|| {
            unpremultiply(black_box(&bytes), &mut straight);
        });
    });
    group.finish();
    criterion.final_summary();
}
