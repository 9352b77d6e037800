//! `cargo xtask lint`.

use anyhow::{Result, ensure};

use crate::{process, setup};

/// Packages that never run in a browser.
const NATIVE_ONLY: &[&str] = &["xtask", "prebake-bench", "prebake-cli", "prebake-window"];

/// The features that no package of the workspace turns on.
pub const CONVERSIONS: &str = "prebake/glam,prebake/image,prebake/kurbo";

/// Checks formatting, then runs clippy natively and for wasm, with warnings denied.
pub fn run() -> Result<()> {
    const DENY: [&str; 3] = ["--", "--deny", "warnings"];

    eprintln!("Checking formatting");
    process::run(process::cargo().args(["fmt", "--all", "--check"]))?;

    eprintln!("Checking the benchmark's TypeScript");
    crate::bench::lint_page()?;
    eprintln!("Checking the demo's TypeScript");
    crate::demo::lint()?;

    eprintln!("Checking what a Canvas-only build depends on");
    check_canvas_only_build()?;
    eprintln!("Linting the npm package");
    crate::npm::lint()?;

    eprintln!("Running clippy natively");
    process::run(
        process::cargo()
            .args(["clippy", "--workspace", "--all-targets", "--features", CONVERSIONS])
            .args(DENY),
    )?;

    // Only libraries are ever built for wasm: the browser tests are libraries too.
    eprintln!("Running clippy for wasm");
    let mut clippy = setup::wasm_cargo("clippy")?;
    clippy.args(["--workspace", "--lib"]);
    clippy.args(NATIVE_ONLY.iter().flat_map(|package| ["--exclude", package]));
    process::run(clippy.args(DENY))
}

/// A web build that asks for Canvas 2D alone must stay small.
fn check_canvas_only_build() -> Result<()> {
    const HEAVY: &[&str] = &["wgpu", "tiny-skia", "image", "resvg", "harfrust", "serde_json"];

    let mut tree = process::cargo();
    tree.args(["tree", "--package", "prebake", "--target", "wasm32-unknown-unknown"]);
    tree.args(["--no-default-features", "--features", "canvas2d"]);
    let tree = process::read(tree.args(["--edges", "normal", "--prefix", "none"]))?;
    let has = |name: &str| tree.lines().any(|line| line.split(' ').next() == Some(name));
    ensure!(has("prebake-canvas2d"), "the Canvas backend is missing from:\n{tree}");
    let heavy: Vec<_> = HEAVY.iter().filter(|name| has(name)).collect();
    ensure!(heavy.is_empty(), "a Canvas-only build depends on {heavy:?}");
    Ok(())
}
