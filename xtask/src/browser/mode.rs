//! The browsers, and how each is started.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;

use crate::process;
use crate::setup::{Tool, XVFB};

const FIREFOX: Tool = Tool {
    setting: "PREBAKE_FIREFOX",
    names: &["firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"],
    package: "firefox-esr",
};
const CHROMIUM: Tool = Tool {
    setting: "PREBAKE_CHROMIUM",
    names: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ],
    package: "chromium",
};
const WEBKIT: Tool = Tool {
    setting: "PREBAKE_WEBKIT",
    names: &[
        "MiniBrowser",
        "/usr/lib/x86_64-linux-gnu/webkit2gtk-4.1/MiniBrowser",
        "/usr/lib/x86_64-linux-gnu/webkit2gtk-4.0/MiniBrowser",
        "/usr/lib/aarch64-linux-gnu/webkit2gtk-4.1/MiniBrowser",
        "/usr/lib/aarch64-linux-gnu/webkit2gtk-4.0/MiniBrowser",
    ],
    package: "webkit2gtk-driver",
};

const CHROMIUM_FLAGS: &[&str] = &[
    "--headless",
    "--window-size=1920,1200",
    "--no-first-run",
    "--password-store=basic",
    "--disable-crash-reporter",
    // Nothing but the page's own server is reached.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    // A page that nobody looks at must keep its pace.
    "--disable-background-timer-throttling",
    "--disable-renderer-backgrounding",
    // This lets a test run the collector.
    "--js-flags=--expose-gc",
];
const CHROMIUM_GPU_FLAGS: &[&str] = &[
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    // Without these, WebGPU loses its device on the first frame that it draws to a canvas.
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
];
/// A canvas that the GPU process draws, on SwiftShader.
const CHROMIUM_CANVAS_FLAGS: &[&str] = &[
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--ignore-gpu-blocklist",
    "--enable-gpu-rasterization",
    // This lets a test end the GPU process.
    "--enable-gpu-benchmarking",
];
const CHROMIUM_NO_DRAWING_FLAGS: &[&str] = &["--disable-gl-drawing-for-tests"];

const FIREFOX_PREFS: &[(&str, &str)] = &[
    // Nothing but the page's own server is reached.
    ("network.dns.disabled", "true"),
    ("network.proxy.type", "0"),
    ("network.captive-portal-service.enabled", "false"),
    ("network.connectivity-service.enabled", "false"),
    ("app.normandy.enabled", "false"),
    ("datareporting.policy.dataSubmissionEnabled", "false"),
    // No first-run page or dialog covers ours.
    ("browser.shell.checkDefaultBrowser", "false"),
    ("browser.aboutwelcome.enabled", "false"),
    ("browser.preonboarding.enabled", "false"),
    ("browser.startup.homepage_override.mstone", "\"ignore\""),
    ("termsofuse.bypassNotification", "true"),
    ("browser.newtab.preload", "false"),
    ("dom.max_script_run_time", "0"),
    // This lets a test run the collector.
    ("dom.testing.testutils.enabled", "true"),
];
const FIREFOX_GPU_PREFS: &[(&str, &str)] = &[
    ("webgl.force-enabled", "true"),
    ("dom.webgpu.enabled", "true"),
    ("gfx.webgpu.ignore-blocklist", "true"),
];
const FIREFOX_CANVAS_PREFS: &[(&str, &str)] = &[
    ("gfx.canvas.accelerated.force-enabled", "true"),
    ("gfx.webrender.all", "true"),
    ("webgl.force-enabled", "true"),
];

/// A browser and the graphics that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Mode {
    /// Firefox with a software canvas
    Firefox,
    /// Chromium with a software canvas
    Chromium,
    /// Firefox with WebGL2 and WebGPU, on a virtual display
    FirefoxGpu,
    /// Chromium with WebGL2 and WebGPU on SwiftShader, where canvas timings mean nothing
    ChromiumGpu,
    /// Firefox with an accelerated canvas and no GPU work: timings hold all else, and pixels mean nothing
    FirefoxAccelerated,
    /// The same in Chromium
    ChromiumAccelerated,
    /// Chromium with an accelerated canvas that SwiftShader draws, for its pixels
    ChromiumAcceleratedPixels,
    /// WebKit's MiniBrowser, on a virtual display
    Webkit,
}

impl Mode {
    /// The browser alone: `firefox`, `chromium` or `webkit`.
    pub fn browser(self) -> &'static str {
        match self {
            Self::Firefox | Self::FirefoxGpu | Self::FirefoxAccelerated => "firefox",
            Self::Chromium
            | Self::ChromiumGpu
            | Self::ChromiumAccelerated
            | Self::ChromiumAcceleratedPixels => "chromium",
            Self::Webkit => "webkit",
        }
    }

    /// Whether the GPU's own work is switched off, so that canvases stay blank.
    pub fn skips_drawing(self) -> bool {
        matches!(self, Self::FirefoxAccelerated | Self::ChromiumAccelerated)
    }

    /// Whether the browser is there already.
    pub fn is_installed(self) -> bool {
        self.tool().find().is_some()
    }

    /// Installs what this mode lacks, and returns the browser's place.
    pub fn set_up(self) -> Result<PathBuf> {
        if self.needs_display() {
            XVFB.require()?;
        }
        if self == Self::FirefoxGpu {
            crate::setup::vulkan_driver()?;
        }
        self.tool().require()
    }

    pub(super) fn needs_display(self) -> bool {
        cfg!(target_os = "linux")
            && matches!(self, Self::FirefoxGpu | Self::FirefoxAccelerated | Self::Webkit)
    }

    /// The browser's command less the address to open, with all its files kept in `profile`.
    pub(super) fn command(self, profile: &Path) -> Result<Command> {
        let mut command = Command::new(self.set_up()?);
        match self.browser() {
            "firefox" => {
                let prefs = FIREFOX_PREFS.iter().chain(self.prefs());
                let lines = prefs.map(|(name, value)| format!("user_pref({name:?}, {value});\n"));
                fs::write(profile.join("user.js"), lines.collect::<String>())?;
                command.args((self == Self::Firefox).then_some("--headless"));
                command.args(["--no-remote", "--profile"]).arg(profile);
                // Mesa's software GPU then takes every command, and fills no pixel.
                command.envs(self.skips_drawing().then_some(("LP_NO_RAST", "1")));
            }
            "chromium" => {
                command.args(CHROMIUM_FLAGS).args(self.flags().concat());
                // Chromium's sandbox refuses to run as root.
                command.args(process::is_root().then_some("--no-sandbox"));
                command.arg(format!("--user-data-dir={}", profile.display()));
            }
            _ => {}
        }
        Ok(command)
    }

    fn prefs(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::FirefoxGpu => FIREFOX_GPU_PREFS,
            Self::FirefoxAccelerated => FIREFOX_CANVAS_PREFS,
            _ => &[],
        }
    }

    fn flags(self) -> &'static [&'static [&'static str]] {
        match self {
            Self::ChromiumGpu => &[CHROMIUM_GPU_FLAGS],
            Self::ChromiumAccelerated => &[CHROMIUM_CANVAS_FLAGS, CHROMIUM_NO_DRAWING_FLAGS],
            Self::ChromiumAcceleratedPixels => &[CHROMIUM_CANVAS_FLAGS],
            _ => &[&["--disable-gpu"]],
        }
    }

    fn tool(self) -> &'static Tool {
        match self.browser() {
            "firefox" => &FIREFOX,
            "chromium" => &CHROMIUM,
            _ => &WEBKIT,
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
