//! Gathers the demo's files in one folder.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::source;
use crate::server::Site;
use crate::{paths, setup, wasm};

/// The whole demo.
pub fn demo(folder: &Path, profile: &str) -> Result<()> {
    pages(folder, profile)?;
    wasm::Build::new("prebake-demo").name("demo").profile(profile).published().write_to(folder)?;
    benchmark(&folder.join("bench"), profile)
}

/// `prebake/frames` and the Vue example, with the pages that test and measure them.
pub fn frames_site(profile: &str) -> Result<Site> {
    let folder = paths::target("site/frames");
    pages(&folder, profile)?;
    Ok(Site::new().mount("/", folder).mount("/tests", source("tests")))
}

/// All that needs no renderer.
fn pages(folder: &Path, profile: &str) -> Result<()> {
    let scripts = paths::target("site/demo-js");
    for stale in [folder, &scripts].into_iter().filter(|stale| stale.exists()) {
        fs::remove_dir_all(stale)?;
    }
    setup::npm_script(&source(""), "build")?;
    copy(&source("site"), folder, &["html", "css"])?;
    copy(&scripts.join("demo/src"), &folder.join("js"), &["js"])?;
    copy(&scripts.join("crates/frames/web/js"), &folder.join("frames"), &["js"])?;
    fs::copy(source("node_modules/vue/dist/vue.esm-browser.prod.js"), folder.join("vue/vue.js"))?;
    let build = wasm::Build::new("prebake-frames-web").name("wasm").profile(profile);
    build.published().write_to(&folder.join("frames"))
}

/// The benchmark's own page, made to report to the demo in place of the xtask.
fn benchmark(folder: &Path, profile: &str) -> Result<()> {
    let (root, page) = (paths::root(), paths::root().join("benches/web/page"));
    setup::npm_script(&page, "build")?;
    copy(&paths::target("bench/site"), folder, &["js"])?;
    copy(&root.join("examples/art"), &folder.join("art"), &["png"])?;
    copy(&root.join("crates/vector/fonts"), &folder.join("fonts"), &["ttf", "txt"])?;
    fs::copy(page.join("node_modules/pixi.js/dist/pixi.min.mjs"), folder.join("pixi.js"))?;

    for (name, old, new) in [
        ("index.html", "/harness/page.js", "../js/stand-in.js"),
        ("lane.html", "./node_modules/pixi.js/dist/pixi.mjs", "./pixi.js"),
    ] {
        let html = fs::read_to_string(page.join(name))?;
        ensure!(html.contains(old), "the benchmark's {name} no longer loads {old}");
        fs::write(folder.join(name), html.replace(old, new))?;
    }
    wasm::Build::new("prebake-bench-web")
        .name("bench")
        .profile(profile)
        .published()
        .write_to(folder)
}

/// Copies the files that have these extensions, at any depth.
fn copy(from: &Path, to: &Path, extensions: &[&str]) -> Result<()> {
    for entry in fs::read_dir(from).with_context(|| format!("cannot read {}", from.display()))? {
        let entry = entry?;
        let (path, place) = (entry.path(), to.join(entry.file_name()));
        if path.is_dir() {
            copy(&path, &place, extensions)?;
        } else if path.extension().is_some_and(|found| extensions.iter().any(|each| found == *each))
        {
            fs::create_dir_all(to)?;
            fs::copy(&path, &place).with_context(|| format!("cannot write {}", place.display()))?;
        }
    }
    Ok(())
}
