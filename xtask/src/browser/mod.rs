//! Opens a page in a real browser and waits for the result that it posts. No driver is needed.

mod devtools;
mod mode;
mod session;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;

pub use devtools::DevTools;
pub use mode::Mode;
pub use session::Session;

use crate::paths;
use crate::server::Site;

/// Opens `page`, such as `"index.html?scene=duel"`, and returns what it passes to `finish`.
pub fn run(mode: Mode, site: &Site, page: &str) -> Result<Value> {
    Launch::new(mode).run(site, page)
}

/// How to start a browser, when [`run`] will not do.
#[derive(Clone, Copy, Debug)]
pub struct Launch {
    mode: Mode,
    patience: Duration,
    slowdown: f64,
    devtools: bool,
}

impl Launch {
    /// The settings of [`run`].
    pub fn new(mode: Mode) -> Self {
        Self { mode, patience: Duration::from_secs(120), slowdown: 1.0, devtools: false }
    }

    /// How long the page may go without loading a file or reporting.
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Slows the page's main thread by a factor. Only Chromium can.
    pub fn slowdown(self, slowdown: f64) -> Self {
        Self { slowdown, devtools: self.devtools || slowdown != 1.0, ..self }
    }

    /// Connects [`Session::devtools`]. Only Chromium can.
    pub fn devtools(self) -> Self {
        Self { devtools: true, ..self }
    }

    /// Opens the page, and leaves it running.
    pub fn open(self, site: &Site, page: &str) -> Result<Session> {
        Session::open(self, site, page)
    }

    /// Opens the page, waits for its result, and ends the browser.
    pub fn run(self, site: &Site, page: &str) -> Result<Value> {
        self.open(site, page)?.result()
    }
}

/// The arguments of `cargo xtask page`.
#[derive(clap::Args)]
pub struct PageOptions {
    /// An HTML file. Its folder is served, and the files that it saves go to target/page
    file: PathBuf,
    /// The browsers to open it in, one after another
    #[arg(long, value_delimiter = ',', default_value = "firefox,chromium")]
    browser: Vec<Mode>,
    /// What follows the `?` of its address
    #[arg(long, default_value = "")]
    query: String,
    /// Slow Chromium's CPU by this factor
    #[arg(long, default_value_t = 1.0)]
    slowdown: f64,
}

/// `cargo xtask page`.
pub fn run_page(options: &PageOptions) -> Result<()> {
    let missing = || format!("cannot open {}", options.file.display());
    let file = options.file.canonicalize().with_context(missing)?;
    let (folder, name) = file.parent().zip(file.file_name()).with_context(missing)?;
    let name = name.to_string_lossy();
    let name = percent_encoding::utf8_percent_encode(&name, percent_encoding::NON_ALPHANUMERIC);
    for &mode in &options.browser {
        let output = paths::target("page").join(mode.to_string());
        let site = Site::new().mount("/", folder).isolated().output(output);
        let launch = Launch::new(mode).slowdown(options.slowdown);
        println!("{mode}: {:#}", launch.run(&site, &format!("{name}?{}", options.query))?);
    }
    Ok(())
}
