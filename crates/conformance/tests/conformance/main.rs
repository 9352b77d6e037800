//! The suite on the native backends. `PREBAKE_CASES` sets how many random cases run, as a count or
//! as `FROM..TO`. With no adapter, the tests with `on_wgpu` in their names fail.

#![cfg(not(target_family = "wasm"))]

mod batching;
mod exactness;
mod gaussian;
mod golden;
mod mutants;
mod picking;
mod properties;
mod snapping;

use std::ops::Range;
use std::path::{Path, PathBuf};

use prebake_conformance::{Checker, Rig};
use prebake_skia::SkiaBackend;
use prebake_tiny_skia::TinySkiaBackend;
use prebake_wgpu::WgpuBackend;

fn skia() -> Checker {
    Checker::new(Rig::new(SkiaBackend::new(1, 1).unwrap())).unwrap()
}

fn tiny_skia() -> Checker {
    Checker::new(Rig::new(TinySkiaBackend::new(1, 1).unwrap())).unwrap()
}

/// The backend has branches of its own for a software adapter. Any adapter can run either set.
#[derive(Clone, Copy, PartialEq)]
enum Branches {
    Software,
    Hardware,
}

fn gpu(branches: Branches) -> WgpuBackend {
    let builder = WgpuBackend::builder().as_software(branches == Branches::Software);
    pollster::block_on(builder.offscreen(1, 1)).expect("wgpu needs an adapter; or skip on_wgpu")
}

fn wgpu(branches: Branches) -> Checker {
    Checker::new(Rig::new(gpu(branches))).unwrap()
}

fn case_numbers(usually: u32) -> Range<u32> {
    let Ok(cases) = std::env::var("PREBAKE_CASES") else { return 0..usually };
    let (from, to) = cases.split_once("..").unwrap_or(("0", &cases));
    let number = |text: &str| text.parse().expect("PREBAKE_CASES is a count, or FROM..TO");
    number(from)..number(to)
}

/// A folder under `target`.
fn output(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name(name);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}
