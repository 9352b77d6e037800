//! Gathers the demo's files in one folder.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::source;
use crate::server::Site;
use crate::{licences, npm, paths, setup, wasm};

/// The packages that the pages load, each with the file or folder of its scripts.
const LIBRARIES: [(&str, &str); 6] = [
    ("@kurkle/color", "dist/color.esm.js"),
    ("chart.js", "dist"),
    ("fabric", "dist/index.min.mjs"),
    ("konva", "lib"),
    ("matter-js", "build/matter.min.js"),
    ("pixi.js", "dist/pixi.min.mjs"),
];

/// The whole demo.
pub fn demo(folder: &Path, profile: &str) -> Result<()> {
    pages(folder, profile)?;
    wasm::Build::new("prebake-demo").name("demo").profile(profile).published().write_to(folder)?;
    copy(&npm::build_wrap()?, &folder.join("prebake"), &["js", "wasm"])?;
    licences::write_to(folder, &["prebake-demo", "prebake-bench-web", "prebake-web"])?;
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
    for (name, scripts) in LIBRARIES {
        let (from, to) =
            (page.join("node_modules").join(name), folder.join("libraries").join(name));
        copy(&from.join(scripts), &to.join(scripts), &["js", "mjs"])?;
        let licence = ["LICENSE", "LICENSE.md"]
            .map(|file| from.join(file))
            .into_iter()
            .find(|it| it.exists());
        fs::copy(licence.with_context(|| format!("{name} has no licence"))?, to.join("LICENSE"))?;
    }

    for name in ["index.html", "lane.html"] {
        fs::copy(page.join(name), folder.join(name))?;
    }
    for (name, old, new) in [
        ("index.html", "/harness/page.js", "../js/stand-in.js"),
        ("lane.html", "/pixi.mjs", "/pixi.min.mjs"),
        ("lane.html", "./node_modules/", "./libraries/"),
        ("lane.html", "/prebake/index.js", "../prebake/index.js"),
    ] {
        let html = fs::read_to_string(folder.join(name))?;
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
    if from.is_dir() {
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            copy(&entry.path(), &to.join(entry.file_name()), extensions)?;
        }
    } else if from.extension().is_some_and(|found| extensions.iter().any(|each| found == *each)) {
        fs::create_dir_all(to.with_file_name(""))?;
        fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
    } else {
        ensure!(from.exists(), "{} is missing", from.display());
    }
    Ok(())
}
