//! The browser tests of `prebake/frames` and of the demo.

use anyhow::{Result, ensure};

use super::{build, screenshot, tested};
use crate::browser::{Launch, Mode, Session};
use crate::paths;
use crate::server::Site;
use crate::test::{Outcome, Suite};

/// The frame loop, the governor, the meter and the profiler, and the Vue example.
pub const FRAMES_SUITE: Suite = Suite {
    name: "frames",
    backend: None,
    modes: &[Mode::Firefox, Mode::Chromium],
    build: |_| build::frames_site("dev"),
    run: |mode, site, _| run(mode, site, "frames", "tests/frames.html", (1420, 720)),
};

/// The demo's controls.
pub const DEMO_SUITE: Suite = Suite {
    name: "demo",
    backend: Some("wgpu"),
    modes: &[Mode::Firefox, Mode::Chromium, Mode::ChromiumGpu],
    build: |_| {
        let folder = paths::target("site/demo");
        build::demo(&folder, "dev").map(|()| tested(&folder))
    },
    run: |mode, site, _| {
        let query = if mode == Mode::ChromiumGpu { "?gpu" } else { "" };
        run(mode, site, "demo", &format!("tests/demo.html{query}"), (1200, 800))
    },
};

/// Runs a page's tests. Chromium also saves a picture of how they leave it.
fn run(mode: Mode, site: &Site, suite: &str, page: &str, size: (u32, u32)) -> Result<Vec<Outcome>> {
    let (launch, can_picture) = (Launch::new(mode), mode.browser() == "chromium");
    let mut session = if can_picture { launch.devtools() } else { launch }.open(site, page)?;
    let mut outcomes: Vec<Outcome> = serde_json::from_value(session.result()?)?;
    outcomes.push(Outcome::new("the console has no error", has_clean_console(&session)));
    if can_picture {
        let folder = paths::target("test").join(suite).join(mode.to_string());
        std::fs::create_dir_all(&folder)?;
        screenshot(&mut session, size, &folder.join("page.png"))?;
    }
    Ok(outcomes)
}

fn has_clean_console(session: &Session) -> Result<()> {
    ensure!(session.console_errors().is_empty(), "{}", session.console_errors().join("\n"));
    Ok(())
}
