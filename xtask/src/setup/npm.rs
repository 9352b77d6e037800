//! npm packages.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::Tool;
use crate::process;

const NPM: Tool = Tool { setting: "PREBAKE_NPM", names: &["npm"], package: "npm" };
const INSTALL_NODE: &str = "install Node.js 22.12 or later, or 20.19, with its npm";

/// The `npm` command, once Node is known to be new enough.
pub fn npm() -> Result<Command> {
    let npm = NPM.require().context(INSTALL_NODE)?;
    check_node(&process::read(Command::new("node").arg("--version")).context(INSTALL_NODE)?)?;
    Ok(Command::new(npm))
}

/// The range is that of Vite and oxlint.
fn check_node(version: &str) -> Result<()> {
    let mut numbers =
        version.trim_start_matches('v').split('.').map(|part| part.parse().unwrap_or(0));
    let found: (u32, u32) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
    ensure!(
        matches!(found, (20, 19..) | (22, 12..) | (23.., _)),
        "Node is {version}: {INSTALL_NODE}"
    );
    Ok(())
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
    process::run(npm()?.args(["ci", "--no-audit", "--no-fund"]).current_dir(folder))?;
    fs::create_dir_all(folder.join("node_modules"))?;
    Ok(fs::write(receipt, locked)?)
}

/// Runs a script of `folder`'s `package.json`, with its packages in place.
pub fn npm_script(folder: &Path, script: &str) -> Result<()> {
    npm_packages(folder)?;
    process::run(npm()?.args(["run", "--silent", script]).current_dir(folder))
}

#[test]
fn an_old_node_is_told_what_to_install() {
    for old in ["v18.20.4", "v20.18.0", "v21.7.3", "v22.11.0", ""] {
        assert!(check_node(old).unwrap_err().to_string().contains("22.12"));
    }
    for new in ["v20.19.0", "v22.12.0", "v24.0.1"] {
        check_node(new).unwrap();
    }
}
