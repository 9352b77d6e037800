//! Installs what is missing, and says so. Each function does nothing when all is in place.

mod apt;
mod conda;
mod npm;
mod toolchain;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

pub use conda::conda_environment;
pub use npm::{npm, npm_packages, npm_script};
pub use toolchain::{WASM_TARGET, cargo_of_version, wasm_cargo};

use crate::{paths, process};

/// The virtual X display.
pub const XVFB: Tool = Tool { setting: "PREBAKE_XVFB", names: &["Xvfb"], package: "xvfb" };

/// A program that the system's package manager provides.
pub struct Tool {
    /// The environment variable that gives its place, for one that is not on `PATH`.
    pub setting: &'static str,
    /// Its names on `PATH`, or usual places, best first.
    pub names: &'static [&'static str],
    /// Its Debian package.
    pub package: &'static str,
}

impl Tool {
    /// Where the program is, if it is installed.
    pub fn find(&self) -> Option<PathBuf> {
        let setting = std::env::var_os(self.setting).filter(|place| !place.is_empty());
        setting.map(PathBuf::from).or_else(|| self.names.iter().find_map(|n| paths::on_path(n)))
    }

    /// Where the program is, after installing it if need be.
    pub fn require(&self) -> Result<PathBuf> {
        let hint = || format!("{} is needed (or give its place in {})", self.package, self.setting);
        if self.find().is_none() {
            apt::install(&[self.package]).with_context(hint)?;
        }
        self.find().with_context(hint)
    }
}

/// Gives wgpu an adapter on a Linux machine with no GPU, by way of Mesa's lavapipe.
pub fn vulkan_driver() -> Result<()> {
    let has_driver = ["/usr/share", "/usr/local/share", "/etc"].iter().any(|base| {
        Path::new(base).join("vulkan/icd.d").read_dir().is_ok_and(|mut list| list.next().is_some())
    });
    let chosen = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(std::env::var_os);
    if !cfg!(target_os = "linux") || has_driver || chosen.iter().any(Option::is_some) {
        return Ok(());
    }
    apt::install(&["mesa-vulkan-drivers", "libvulkan1"]).context("wgpu needs a Vulkan driver")
}

/// Gives a Linux machine a virtual display, and the libraries that winit loads to use one.
pub fn window_system() -> Result<()> {
    const LIBRARIES: [(&str, &str); 4] = [
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];
    XVFB.require()?;
    let known = process::read(Command::new("/sbin/ldconfig").arg("-p"))?;
    let missing = LIBRARIES.iter().filter(|(file, _)| !known.contains(file));
    let packages: Vec<_> = missing.map(|(_, package)| *package).collect();
    if packages.is_empty() { Ok(()) } else { apt::install(&packages) }
}

/// Keeps other checkouts from installing the same thing at once, until the file is dropped.
fn lock(name: &str) -> Result<File> {
    let file = File::create(paths::cache()?.join(format!("{name}.lock")))?;
    file.lock()?;
    Ok(file)
}
