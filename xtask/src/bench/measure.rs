//! Builds the measuring programs, and runs a heat in one.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::heats::{Heat, WRAPPED};
use super::results::Sample;
use super::{Options, output};
use crate::browser::{Launch, Mode};
use crate::server::Site;
use crate::{paths, process, setup, wasm};

/// Type-checks and lints the benchmark's page.
pub fn lint_page() -> Result<()> {
    setup::npm_script(&page(), "lint")
}

fn page() -> PathBuf {
    paths::root().join("benches/web/page")
}

/// All is built before anything is measured, so that a compile error shows at once.
pub struct Programs {
    native: Option<PathBuf>,
}

impl Programs {
    pub fn build(heats: &[Heat], profile: &str) -> Result<Self> {
        let (browser, native): (Vec<_>, Vec<_>) =
            heats.iter().partition(|heat| heat.browser.is_some());
        let features =
            |heats: &[&Heat]| if heats.iter().any(|heat| heat.needs_wgpu()) { "gpu" } else { "" };
        if browser.iter().any(|heat| heat.is_simulated()) {
            let build = wasm::Build::new("prebake-bench-web").name("bench").profile(profile);
            build
                .no_default_features()
                .features(&[features(&browser)])
                .write_to(&output("site"))?;
        }
        if !browser.is_empty() {
            setup::npm_script(&page(), "build")?;
        }
        if heats.iter().any(|heat| heat.renderers.iter().any(|name| name == WRAPPED)) {
            crate::npm::build_wrap()?;
        }
        let native = (!native.is_empty()).then(|| build_native(profile, features(&native)));
        Ok(Self { native: native.transpose()? })
    }

    pub fn run(&self, heat: &Heat, options: &Options) -> Result<Vec<Sample>> {
        let pictures = output("pictures").join(heat.platform);
        fs::create_dir_all(&pictures)?;
        if let Some(mode) = heat.browser {
            return Ok(serde_json::from_value(in_browser(mode, heat, options, pictures)?)?);
        }
        let mut program = Command::new(self.native.as_ref().context("nothing native was built")?);
        program.args([
            "--scenes",
            &heat.scenes.join(","),
            "--renderers",
            &heat.renderers.join(","),
        ]);
        program.args(["--frames", &options.frames(heat).to_string()]);
        program.args(options.threads.map(|threads| format!("--threads={threads}")));
        program.args(["--budget-ms", &options.budget_ms(heat).to_string()]);
        Ok(serde_json::from_str(&process::read(program.arg("--pictures").arg(pictures))?)?)
    }
}

fn build_native(profile: &str, features: &str) -> Result<PathBuf> {
    let mut cargo = process::cargo();
    cargo.args(["build", "--package", "prebake-bench", "--profile", profile]);
    cargo.args(["--no-default-features", "--features", features]);
    let messages = process::read(cargo.arg("--message-format=json-render-diagnostics"))?;
    let program = messages.lines().rev().find_map(|line| {
        serde_json::from_str::<Value>(line).ok()?["executable"].as_str().map(PathBuf::from)
    });
    program.context("cargo built no program")
}

fn in_browser(mode: Mode, heat: &Heat, options: &Options, pictures: PathBuf) -> Result<Value> {
    let site = Site::new()
        .mount("/", page())
        .mount("/", output("site"))
        .mount("/prebake", paths::target("site/wrap"))
        .mount("/art", paths::root().join("examples/art"))
        .mount("/fonts", paths::root().join("crates/vector/fonts"))
        .isolated()
        .output(pictures);
    let address = format!(
        "index.html?scenes={}&renderers={}&frames={}&budget={}&slowdown={}&blank={}",
        heat.scenes.join(","),
        heat.renderers.join(","),
        options.frames(heat),
        options.budget_ms(heat),
        heat.slowdown,
        mode.skips_drawing(),
    );
    let launch = if heat.slowdown > 1 { Launch::new(mode).devtools() } else { Launch::new(mode) };
    let mut session = launch.open(&site, &address)?;
    loop {
        // The page is slowed only while it measures, and asks for each change.
        let result = session.result()?;
        let Some(rate) = result.get("slowdown") else { return Ok(result) };
        let devtools = session.devtools()?;
        devtools.call("Emulation.setCPUThrottlingRate", json!({ "rate": rate }))?;
        devtools.call("Runtime.evaluate", json!({ "expression": "setTimeout(resume)" }))?;
    }
}
