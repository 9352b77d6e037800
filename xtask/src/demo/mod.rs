//! `cargo xtask demo`: builds the demo into static files, and serves them.

mod build;
mod suites;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::browser::{Launch, Mode, Session};
use crate::server::{Server, Site};
use crate::{paths, setup};
pub use build::frames_site;
pub use suites::{DEMO_SUITE, FRAMES_SUITE};

/// The arguments of `cargo xtask demo`.
#[derive(clap::Args)]
pub struct Options {
    /// The port to serve on; 0 picks a free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Only write the files, to target/demo
    #[arg(long)]
    build: bool,
    /// Save a picture of the demo in Chromium, rather than serve it
    #[arg(long, value_name = "OUT.png", conflicts_with = "build")]
    screenshot: Option<PathBuf>,
    /// The cargo profile to build with
    #[arg(long, default_value = "release")]
    profile: String,
}

/// Builds the demo, and serves it until the command is interrupted.
pub fn run(options: &Options) -> Result<()> {
    let folder = paths::target("demo");
    build::demo(&folder, &options.profile)?;
    println!("Wrote {}, which any static host can serve", folder.display());
    if let Some(file) = &options.screenshot {
        let launch = Launch::new(Mode::Chromium).devtools();
        let mut session = launch.open(&tested(&folder).isolated(), "tests/pose.html")?;
        session.result()?;
        return screenshot(&mut session, (1600, 1000), file);
    }
    if options.build {
        return Ok(());
    }
    let server = Server::start(&Site::new().mount("/", folder).isolated(), options.port)
        .context("choose another with --port")?;
    println!("Serving {} until Ctrl-C", server.url(""));
    loop {
        std::thread::park();
    }
}

/// Type-checks and lints the demo's TypeScript, and that of `prebake/frames`.
pub fn lint() -> Result<()> {
    setup::npm_script(&source(""), "lint")
}

fn source(path: &str) -> PathBuf {
    paths::root().join("demo").join(path)
}

/// The demo in a folder of its host, and the pages that drive it.
fn tested(folder: &Path) -> Site {
    Site::new().mount("/some/folder", folder).mount("/tests", source("tests"))
}

fn screenshot(session: &mut Session, (width, height): (u32, u32), file: &Path) -> Result<()> {
    let clip = json!({ "x": 0, "y": 0, "width": width, "height": height, "scale": 1 });
    let shot = session.devtools()?.call("Page.captureScreenshot", json!({ "clip": clip }))?;
    let png = BASE64_STANDARD.decode(shot["data"].as_str().context("Chromium took no picture")?)?;
    fs::write(file, png).with_context(|| format!("cannot write {}", file.display()))
}
