//! Tests on whatever adapter the machine has. With none they fail, unless `--skip on_wgpu` leaves them out.

#![cfg(not(target_family = "wasm"))]

mod on_wgpu {
    mod batching;
    mod pictures;
    mod targets;
}
mod scenes;

use prebake_core::backend::{Backend, Readback};
use prebake_core::{DrawList, Options, Pixels, Renderer};
use prebake_skia::SkiaBackend;
use prebake_wgpu::WgpuBackend;

fn gpu((width, height): (u32, u32), options: Options) -> Renderer<WgpuBackend> {
    let backend = WgpuBackend::new(width, height).expect("wgpu needs an adapter; or skip on_wgpu");
    Renderer::with_options(backend, options)
}

fn cpu((width, height): (u32, u32), options: Options) -> Renderer<SkiaBackend> {
    Renderer::with_options(SkiaBackend::new(width, height).unwrap(), options)
}

fn picture<B: Backend + Readback>(renderer: &mut Renderer<B>, list: &DrawList) -> Pixels {
    assert_eq!(renderer.render(list).unwrap().skipped.total(), 0);
    pollster::block_on(renderer.read_pixels()).unwrap()
}

/// Compares two pictures, and leaves both in `target/tmp/wgpu` to look at.
#[track_caller]
fn assert_within(bound: u8, name: &str, actual: &Pixels, expected: &Pixels) {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("wgpu");
    std::fs::create_dir_all(&folder).unwrap();
    for (side, pixels) in [("actual", actual), ("expected", expected)] {
        let file = std::fs::File::create(folder.join(format!("{name}.{side}.png"))).unwrap();
        let mut encoder = png::Encoder::new(file, pixels.width(), pixels.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&pixels.to_rgba()).unwrap();
    }
    let (levels, (x, y)) = scenes::difference(actual, expected);
    println!("{name}: {levels} levels");
    let (actual, expected) = (actual.get(x, y), expected.get(x, y));
    assert!(levels <= bound, "{name} at {x}, {y}: {actual:?}, not {expected:?}; see {folder:?}");
}
