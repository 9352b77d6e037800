//! npm packages.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::Tool;
use crate::process;

const NPM: Tool = Tool { setting: "PREBAKE_NPM", names: &["npm"], package: "npm" };

/// The `npm` command.
pub fn npm() -> Result<Command> {
    Ok(Command::new(NPM.require()?))
}

/// Installs the locked packages of `folder`, if it has a `package.json` and they are not in place.
pub fn npm_packages(folder: &Path) -> Result<()> {
    if !folder.join("package.json").exists() {
        return Ok(());
    }
    let locked = fs::read(folder.join("package-lock.json"))
        .with_context(|| format!("{} has no package-lock.json", folder.display()))?;
    let receipt = folder.join("node_modules/.installed-lock.json");
    if fs::read(&receipt).is_ok_and(|installed| installed == locked) {
        return Ok(());
    }
    eprintln!("Installing the npm packages of {}", folder.display());
    let mut npm = Command::new(NPM.require()?);
    process::run(npm.args(["ci", "--no-audit", "--no-fund"]).current_dir(folder))?;
    fs::create_dir_all(folder.join("node_modules"))?;
    Ok(fs::write(receipt, locked)?)
}

/// Runs a script of `folder`'s `package.json`, with its packages in place.
pub fn npm_script(folder: &Path, script: &str) -> Result<()> {
    npm_packages(folder)?;
    process::run(Command::new(NPM.require()?).args(["run", "--silent", script]).current_dir(folder))
}
