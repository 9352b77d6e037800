//! `cargo xtask npm`: the npm package.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::browser::Mode;
use crate::process::Group;
use crate::server::Site;
use crate::test::{Outcome, run_tests};
use crate::{licences, paths, process, setup, wasm};

fn source() -> PathBuf {
    paths::root().join("crates/web/js")
}

/// Leaves one tarball in `target/npm`, and prints its path.
pub fn run() -> Result<()> {
    println!("{}", pack()?.display());
    Ok(())
}

/// Builds the drop-in alone, in a fraction of the time, and returns the folder of its `index.js`.
pub fn build_wrap() -> Result<PathBuf> {
    const ENGINES: [(&str, &str); 2] = [("drop-in", "drop_in"), ("runs", "drop_in_runs")];
    for (feature, name) in ENGINES {
        download(feature).profile("download").name(name).write_to(&bindings())?;
    }
    fs::write(bindings().join("layout.ts"), prebake_tape::typescript())?;
    setup::npm_script(&source(), "build:wrap")?;
    let folder = paths::target("site/wrap");
    for file in ENGINES.map(|(_, name)| format!("{name}_bg.wasm")) {
        fs::copy(bindings().join(&file), folder.join(file))?;
    }
    Ok(folder)
}

/// Builds the package, checking its types, and returns the folder that it is laid out in.
fn build() -> Result<PathBuf> {
    emptied(bindings())?;
    build_wrap()?;
    for backend in ["canvas2d", "cpu"] {
        let build = download(backend).profile("download");
        build.clone().name(&format!("{backend}_no_text")).write_to(&bindings())?;
        build.features(&["text"]).name(backend).write_to(&bindings())?;
    }
    // Optimising wgpu whole would take minutes more.
    download("gpu").features(&["text"]).profile("release").name("gpu").write_to(&bindings())?;
    let frames = wasm::Build::new("prebake-frames-web").profile("download").published();
    frames.name("wasm").write_to(&bindings().join("frames"))?;
    let package = emptied(paths::target("npm-package"))?;
    setup::npm_script(&source(), "build")?;
    licences::write_to(&package, &["prebake-web", "prebake-frames-web"])?;
    Ok(package)
}

fn download(feature: &str) -> wasm::Build {
    wasm::Build::new("prebake-web").no_default_features().features(&[feature]).published()
}

fn bindings() -> PathBuf {
    source().join("src/wasm")
}

fn pack() -> Result<PathBuf> {
    let (package, out) = (build()?, emptied(paths::target("npm"))?);
    let mut npm = setup::npm()?;
    npm.args(["pack", "--silent", "--pack-destination"]).arg(&out).current_dir(package);
    Ok(out.join(process::read(&mut npm)?.trim()))
}

fn emptied(folder: PathBuf) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder)
            .with_context(|| format!("cannot empty {}", folder.display()))?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Runs the linter. The types are checked by every build.
pub fn lint() -> Result<()> {
    setup::npm_script(&source(), "lint")
}

/// Installs the tarball outside the checkout, checks it there in Node, and serves what that leaves:
/// the installed package, and the programs that each bundler built from it.
pub fn test_site() -> Result<Site> {
    pack()?;
    let installed = emptied(paths::target("site/npm"))?;
    setup::npm_script(&source(), "test")?;
    Ok(Site::new()
        .mount("/", source().join("test/pages"))
        .mount("/", installed)
        .mount("/art", paths::root().join("examples/art"))
        .mount("/fonts", paths::root().join("testdata/fonts"))
        .mount("/scenes", paths::root().join("testdata/scenes"))
        .mount("/konva", source().join("node_modules/konva"))
        .mount("/vue", source().join("node_modules/vue/dist")))
}

/// Runs the package's pages in one browser.
pub fn test(mode: Mode, site: &Site) -> Result<Vec<Outcome>> {
    let query = match (mode, std::env::var("PREBAKE_SEEDS")) {
        (Mode::ChromiumGpu, _) => "gpu".to_owned(),
        _ if mode.skips_drawing() => "canvas=accelerated".to_owned(),
        (Mode::ChromiumAcceleratedPixels, Ok(seeds)) => format!("seeds={seeds}"),
        (_, Ok(seeds)) => format!("canvas=software&seeds={seeds}"),
        (Mode::ChromiumAcceleratedPixels, _) => "canvas=accelerated-pixels".to_owned(),
        _ => {
            let vite = DevServer::start()?;
            return run_tests(
                mode,
                site,
                &format!("index.html?canvas=software&vite={}", vite.port),
            );
        }
    };
    run_tests(mode, site, &format!("index.html?{query}"))
}

/// Vite's dev server, on a fresh install of the tarball. Dropping it ends the server.
struct DevServer {
    // Fields drop in order: the server must be gone before its folder is.
    _processes: Group,
    _folder: TempDir,
    port: u16,
}

impl DevServer {
    fn start() -> Result<Self> {
        let (mut processes, folder) = (Group::new()?, TempDir::with_prefix("prebake-app-")?);
        let mut npm = setup::npm()?;
        npm.args(["run", "--silent", "test:serve", "--"]).arg(folder.path()).current_dir(source());
        // Vite stops when its input ends.
        let server = processes.spawn(npm.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let mut line = String::new();
        BufReader::new(server.stdout.as_mut().context("no pipe to Vite")?).read_line(&mut line)?;
        let port = line.trim().parse().context("Vite's dev server did not start")?;
        Ok(Self { _processes: processes, _folder: folder, port })
    }
}
