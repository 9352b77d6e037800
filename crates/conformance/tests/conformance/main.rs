//! The suite on the native backends. `PREBAKE_CASES` sets how many random cases run, as a count or
//! as `FROM..TO`. With no adapter the wgpu tests fail, unless `PREBAKE_SKIP` names `wgpu`.

#![cfg(not(target_family = "wasm"))]

mod batching;
mod exactness;
mod golden;
mod mutants;
mod properties;
mod snapping;

use std::ops::Range;
use std::path::{Path, PathBuf};

use prebake_conformance::{Checker, Rig};
use prebake_skia::SkiaBackend;
use prebake_wgpu::WgpuBackend;

fn skia() -> Checker {
    Checker::new(Rig::new(SkiaBackend::new(1, 1).unwrap())).unwrap()
}

fn gpu() -> Option<WgpuBackend> {
    if std::env::var("PREBAKE_SKIP").is_ok_and(|skipped| skipped.contains("wgpu")) {
        eprintln!("not run: PREBAKE_SKIP names wgpu");
        return None;
    }
    Some(WgpuBackend::new(1, 1).expect("wgpu needs an adapter; or set PREBAKE_SKIP=wgpu"))
}

fn wgpu() -> Option<Checker> {
    Some(Checker::new(Rig::new(gpu()?)).unwrap())
}

fn backends() -> Vec<(&'static str, Checker)> {
    [("skia", skia())].into_iter().chain(wgpu().map(|wgpu| ("wgpu", wgpu))).collect()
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
