//! `cargo xtask package`: prebake installs like any other library.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{paths, process, setup};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");
const PROGRAM: &str = include_str!("program.rs");
const DRAWN: &str = "ff8000";
/// Runs the program's wasm. Only the CPU backend is called, which imports nothing.
const IN_NODE: &str = "
    const module = new WebAssembly.Module(require('fs').readFileSync(process.argv[1]));
    const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => {} }) });
    console.log(new WebAssembly.Instance(module, imports).exports.circle_color().toString(16));";

/// Packages every published crate, then uses the packages and the last commit from outside.
pub fn run() -> Result<()> {
    let outside = tempfile::tempdir()?;
    let names = package()?;
    check_oldest_rust(&names)?;
    let patches = unpack(&names, outside.path())?;
    let repository = format!("file://{}", paths::root().display());
    for (name, source, patches) in [
        ("from-packages", format!("version = \"{VERSION}\""), patches.as_str()),
        ("from-git", format!("git = {repository:?}"), ""),
    ] {
        eprintln!("Building a program {name}");
        let folder = outside.path().join(name);
        write_program(&folder, &source, patches)?;
        run_program(&folder).with_context(|| format!("the program {name} failed"))?;
    }
    install(&repository, outside.path())?;
    println!("The packages, the git repository and the installed command all draw.");
    Ok(())
}

/// One folder for all the builds, so that other people's crates are compiled once.
fn built() -> PathBuf {
    paths::target("outside")
}

/// Returns the names of the crates that it packaged.
fn package() -> Result<Vec<String>> {
    let metadata =
        process::read(process::cargo().args(["metadata", "--no-deps", "--format-version=1"]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let all = metadata["packages"].as_array().context("cargo listed no packages")?;
    let published = all.iter().filter(|package| package["publish"].is_null());
    let names: Vec<_> = published.filter_map(|it| it["name"].as_str()).map(String::from).collect();
    let mut cargo = process::cargo();
    cargo.args(["package", "--allow-dirty", "--target-dir"]).arg(built());
    process::run(cargo.args(names.iter().flat_map(|name| ["--package", name])))?;
    Ok(names)
}

/// Compiles the packages, with every feature, on the oldest Rust that they claim.
fn check_oldest_rust(names: &[String]) -> Result<()> {
    eprintln!("Checking with Rust {OLDEST_RUST}");
    let mut cargo = setup::cargo_of_version(OLDEST_RUST)?;
    cargo.args(["check", "--locked", "--all-features", "--target-dir"]).arg(built().join("oldest"));
    process::run(cargo.args(names.iter().flat_map(|name| ["--package", name])))
}

/// Returns the part of a manifest that puts the unpacked crates in the registry's place.
fn unpack(names: &[String], folder: &Path) -> Result<String> {
    let mut patches = String::from("[patch.crates-io]\n");
    for name in names {
        let package = format!("{name}-{VERSION}");
        let archive = built().join(format!("package/{package}.crate"));
        process::run(Command::new("tar").arg("-xzf").arg(archive).current_dir(folder))?;
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            ensure!(folder.join(&package).join(file).is_file(), "{name} has no {file}");
        }
        let fonts = folder.join(&package).join("fonts");
        ensure!(
            !fonts.exists() || fonts.join("LICENSE-Inter.txt").is_file(),
            "{name}'s font has no licence"
        );
        patches += &format!("{name} = {{ path = \"../{package}\" }}\n");
    }
    Ok(patches)
}

fn write_program(folder: &Path, source: &str, patches: &str) -> Result<()> {
    let manifest = format!(
        "[package]\nname = \"newcomer\"\nedition = \"2024\"\n\
         [dependencies]\nprebake = {{ {source}, features = [\"canvas2d\"] }}\n{patches}"
    );
    fs::create_dir_all(folder.join("src"))?;
    fs::write(folder.join("Cargo.toml"), manifest)?;
    Ok(fs::write(folder.join("src/main.rs"), PROGRAM)?)
}

fn run_program(folder: &Path) -> Result<()> {
    let mut cargo = process::cargo();
    cargo.args(["run", "--target-dir"]).arg(built()).current_dir(folder);
    let natively = process::read(&mut cargo)?;

    let for_wasm = built().join("wasm");
    let mut cargo = setup::wasm_cargo("build")?;
    process::run(cargo.env("CARGO_TARGET_DIR", &for_wasm).current_dir(folder))?;
    let module = for_wasm.join(setup::WASM_TARGET).join("debug/newcomer.wasm");
    let as_wasm = process::read(Command::new("node").args(["-e", IN_NODE]).arg(module))?;
    ensure!([&natively, &as_wasm] == [DRAWN; 2], "it drew {natively}, and {as_wasm} as wasm");
    Ok(())
}

fn install(repository: &str, folder: &Path) -> Result<()> {
    let mut cargo = process::cargo();
    cargo.args(["install", "--git", repository, "prebake-cli", "--debug", "--root", "."]);
    process::run(cargo.arg("--target-dir").arg(built()).current_dir(folder))?;
    let mut command = Command::new(folder.join("bin/prebake"));
    command.arg("render").arg(paths::root().join("examples/arena.json"));
    process::run(command.args(["-o", "arena.png"]).current_dir(folder))?;
    let picture = fs::read(folder.join("arena.png"))?;
    ensure!(picture.starts_with(b"\x89PNG"), "the installed command wrote no PNG");
    Ok(())
}
