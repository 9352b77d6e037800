//! A Rust toolchain that can build for wasm.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use super::conda;
use crate::{paths, process};

/// The target triple of browsers.
pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Enough for the download; with no network, rustup hangs rather than fails.
const RUSTUP_LIMIT: Duration = Duration::from_secs(20);
const SPARE_NAME: &str = "rust-wasm";
const SPARE_PACKAGES: &[&str] = &["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

/// `cargo SUBCOMMAND --target wasm32-unknown-unknown`, from a toolchain that has that target.
pub fn wasm_cargo(subcommand: &str) -> Result<Command> {
    let mut cargo = match spare_toolchain()? {
        None => process::cargo(),
        Some(bin) => cargo_in(&bin)?,
    };
    // Two compilers that share a target folder rebuild each other's macros and build scripts.
    cargo.env("CARGO_TARGET_DIR", paths::target("wasm"));
    cargo.args([subcommand, "--target", WASM_TARGET]);
    Ok(cargo)
}

/// The `cargo` of a release such as 1.89: rustup's, or else conda-forge's.
pub fn cargo_of_version(version: &str) -> Result<Command> {
    let mut install = Command::new("rustup");
    install.args(["toolchain", "install", version, "--profile=minimal", "--no-self-update"]);
    let (name, package) = (format!("rust-{version}"), format!("rust={version}"));
    if !conda::is_complete(&name, &[&package])
        && process::run_within(&mut install, RUSTUP_LIMIT).is_ok()
    {
        let cargo =
            process::read(Command::new("rustup").args(["which", "cargo", "--toolchain", version]))?;
        return cargo_in(&Path::new(&cargo).with_file_name(""));
    }
    let bin = conda::conda_environment(&name, &[&package]);
    cargo_in(&bin.with_context(|| format!("run `rustup toolchain install {version}`"))?)
}

/// The `cargo` in `bin`, with the compiler that is beside it.
fn cargo_in(bin: &Path) -> Result<Command> {
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([bin.to_owned()].into_iter().chain(env::split_paths(&path)))?;
    let mut cargo = Command::new(bin.join("cargo"));
    cargo.current_dir(paths::root()).env("PATH", path).env_remove("CARGO").env_remove("RUSTC");
    Ok(cargo)
}

/// The `bin` folder of a second toolchain, when the active one cannot be given the target.
fn spare_toolchain() -> Result<Option<PathBuf>> {
    if has_target()? {
        return Ok(None);
    }
    // A spare that is already there means that rustup failed before.
    if !conda::is_complete(SPARE_NAME, SPARE_PACKAGES) && paths::on_path("rustup").is_some() {
        eprintln!("Installing the {WASM_TARGET} target with rustup");
        let mut rustup = Command::new("rustup");
        match process::run_within(rustup.args(["target", "add", WASM_TARGET]), RUSTUP_LIMIT) {
            Ok(()) if has_target()? => return Ok(None),
            Ok(()) => eprintln!("The active toolchain is not rustup's"),
            Err(error) => eprintln!("{error:#}"),
        }
    }
    conda::conda_environment(SPARE_NAME, SPARE_PACKAGES).map(Some).with_context(|| {
        format!("no toolchain builds for wasm. Run:\n\n    rustup target add {WASM_TARGET}\n\n")
    })
}

fn has_target() -> Result<bool> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    let folder = process::read(rustc.args(["--print", "target-libdir", "--target", WASM_TARGET]))?;
    Ok(Path::new(&folder).is_dir())
}
