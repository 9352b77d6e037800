//! `cargo xtask lint`.

use anyhow::Result;

use crate::{process, setup};

/// Packages that never run in a browser.
const NATIVE_ONLY: &[&str] = &["xtask", "prebake-bench", "prebake-cli"];

/// Checks formatting, then runs clippy natively and for wasm, with warnings denied.
pub fn run() -> Result<()> {
    const DENY: [&str; 3] = ["--", "--deny", "warnings"];

    eprintln!("Checking formatting");
    process::run(process::cargo().args(["fmt", "--all", "--check"]))?;

    eprintln!("Checking the benchmark's TypeScript");
    crate::bench::lint_page()?;

    eprintln!("Running clippy natively");
    process::run(process::cargo().args(["clippy", "--workspace", "--all-targets"]).args(DENY))?;

    // Only libraries are ever built for wasm: the browser tests are libraries too.
    eprintln!("Running clippy for wasm");
    let mut clippy = setup::wasm_cargo("clippy")?;
    clippy.args(["--workspace", "--lib"]);
    clippy.args(NATIVE_ONLY.iter().flat_map(|package| ["--exclude", package]));
    process::run(clippy.args(DENY))
}
