//! The suite that shows that every backend draws the same picture, and `cargo xtask golden`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::suites::test_site;
use super::{Options, Outcome, run_tests};
use crate::browser::Mode;
use crate::server::Site;
use crate::{paths, process, setup};

pub(super) const NAME: &str = "conformance";
pub(super) const MODES: &[Mode] = &[Mode::Firefox, Mode::Chromium, Mode::ChromiumGpu, Mode::Webkit];

/// How much of the suite runs.
#[derive(clap::Args)]
pub struct Extent {
    /// Run 10,000 random cases natively, and 500 on each backend in each browser
    #[arg(long)]
    long: bool,
    /// Check only this scene file, with its images embedded, on each backend in each browser
    #[arg(long, value_name = "SCENE", conflicts_with_all = ["long", "only"])]
    pub(super) replay: Option<PathBuf>,
    /// Also replay it with these costs: the name of a built-in profile, or a JSON file
    #[arg(long, requires = "replay", value_name = "NAME|FILE")]
    profile: Option<String>,
    /// Also replay it with a cache of this many bytes
    #[arg(long, requires = "replay", value_name = "BYTES")]
    budget: Option<u32>,
}

impl Extent {
    /// What the native tests are to find in their environment.
    pub(super) fn settings(&self) -> Option<(&'static str, &'static str)> {
        self.long.then_some(("PREBAKE_CASES", "10000"))
    }
}

/// The arguments of `cargo xtask golden`.
#[derive(clap::Args)]
pub struct GoldenOptions {
    /// Replace the golden images that fail, and no others. Look at them before you commit
    #[arg(long)]
    bless: bool,
}

/// `cargo xtask golden`.
pub fn golden(options: &GoldenOptions) -> Result<()> {
    setup::vulkan_driver()?;
    let mut cargo = native_test("golden::");
    let result = process::run(cargo.envs(options.bless.then_some(("PREBAKE_BLESS", "1"))));
    println!("{}", paths::target("golden/index.html").display());
    result
}

/// Names the packages as the native run does, so that nothing is compiled a second time.
fn native_test(filter: &str) -> Command {
    let mut cargo = process::cargo();
    cargo.args(["test", "--workspace", "--test", NAME]);
    cargo.args(["--", filter, "--nocapture"]);
    cargo
}

pub(super) fn build(options: &Options) -> Result<Site> {
    let (given, extent) = (paths::target("test").join(NAME), &options.extent);
    fs::create_dir_all(&given)?;
    if let Some(file) = &extent.replay {
        let scene =
            fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        let profile = extent.profile.clone().map(|name| fs::read_to_string(&name).unwrap_or(name));
        let replay =
            serde_json::json!({ "scene": scene, "profile": profile, "budget": extent.budget });
        fs::write(given.join("replay.json"), replay.to_string())?;
    } else {
        // This leaves the fingerprints that skia on wasm must match.
        let mut cargo = native_test("a_second_run_draws_the_same_bytes");
        process::read(cargo.env("PREBAKE_CASES", cases(extent).to_string()))?;
    }
    let site = test_site("prebake-conformance-tests", "crates/conformance/browser-tests/pages")?;
    Ok(site.mount("/given", given))
}

fn cases(extent: &Extent) -> u32 {
    if extent.long { 500 } else { 40 }
}

/// One browser is enough for those that antialias as core does.
pub(super) fn backends(mode: Mode, options: &Options) -> Vec<&'static str> {
    let backends: &[&str] = match mode {
        Mode::Firefox => &["canvas2d", "skia"],
        Mode::ChromiumGpu => &["wgpu-webgl2", "wgpu-webgpu"],
        _ => &["canvas2d"],
    };
    let mut backends = backends.to_vec();
    backends.retain(|backend| !options.skip.iter().any(|skipped| backend.starts_with(skipped)));
    backends
}

pub(super) fn run(mode: Mode, site: &Site, options: &Options) -> Result<Vec<Outcome>> {
    let folder = paths::target("test").join(NAME).join(mode.to_string());
    let page = format!(
        "index.html?backends={}&cases={}&folder={}{}",
        backends(mode, options).join(","),
        std::env::var("PREBAKE_CASES").unwrap_or_else(|_| cases(&options.extent).to_string()),
        utf8_percent_encode(&folder.to_string_lossy(), NON_ALPHANUMERIC),
        if options.extent.replay.is_some() { "&replay" } else { "" },
    );
    run_tests(mode, site, &page)
}
