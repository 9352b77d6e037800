//! The browser suites. To add one, add a line to [`SUITES`].

use anyhow::{Context, Result};

use super::{Options, Outcome, conformance};
use crate::browser::{self, Mode};
use crate::server::Site;
use crate::{paths, wasm};

/// Tests that run in browsers.
pub struct Suite {
    /// Its name in reports, and for `--only` and `--skip`.
    pub name: &'static str,
    /// The backend that it cannot do without, so that skipping the backend skips the suite.
    pub backend: Option<&'static str>,
    /// Where it runs. WebKit is used only if it is installed.
    pub modes: &'static [Mode],
    /// Builds what the pages load, once for all modes.
    pub build: fn(&Options) -> Result<Site>,
    /// Runs the tests in one mode. Saved files go to `target/test/NAME/MODE`.
    pub run: fn(Mode, &Site, &Options) -> Result<Vec<Outcome>>,
}

pub(super) const SUITES: &[Suite] = &[
    Suite {
        name: "harness",
        backend: None,
        modes: &[Mode::Chromium],
        build: |_| Ok(Site::new().mount("/", paths::root().join("xtask/tests/pages")).isolated()),
        run: |mode, site, _| super::harness::run(mode, site),
    },
    Suite {
        name: "canvas2d",
        backend: Some("canvas2d"),
        modes: &[Mode::Firefox, Mode::Chromium, Mode::ChromiumGpu, Mode::Webkit],
        build: |_| {
            test_site("prebake-canvas2d-tests", "crates/backend-canvas2d/browser-tests/pages")
        },
        run: |mode, site, _| match mode {
            Mode::Firefox | Mode::Chromium => run_tests(mode, site, "index.html?software"),
            _ => run_tests(mode, site, "index.html"),
        },
    },
    Suite {
        name: "wgpu",
        backend: Some("wgpu"),
        modes: &[Mode::ChromiumGpu],
        build: |_| test_site("prebake-wgpu-tests", "crates/backend-wgpu/browser-tests/pages"),
        run: |mode, site, _| run_tests(mode, site, "index.html"),
    },
    Suite {
        name: conformance::NAME,
        backend: None,
        modes: conformance::MODES,
        build: conformance::build,
        run: conformance::run,
    },
    crate::demo::FRAMES_SUITE,
    crate::demo::DEMO_SUITE,
    Suite {
        name: "npm",
        backend: Some("canvas2d"),
        modes: &[
            Mode::Firefox,
            Mode::Chromium,
            Mode::ChromiumGpu,
            Mode::FirefoxAccelerated,
            Mode::ChromiumAccelerated,
            Mode::ChromiumAcceleratedPixels,
        ],
        build: |_| crate::npm::test_site(),
        run: |mode, site, _| crate::npm::test(mode, site),
    },
];

/// Serves a folder of pages, and a package built for wasm as `/pkg/tests.js`.
pub fn test_site(package: &str, pages: &str) -> Result<Site> {
    let built = paths::target("site").join(package);
    wasm::Build::new(package).name("tests").write_to(&built)?;
    Ok(Site::new().mount("/", paths::root().join(pages)).mount("/pkg", built))
}

/// Opens a page that calls the harness's `runTests`.
pub fn run_tests(mode: Mode, site: &Site, page: &str) -> Result<Vec<Outcome>> {
    serde_json::from_value(browser::run(mode, site, page)?)
        .with_context(|| format!("{page} did not post a list of outcomes"))
}
