//! Programs from conda-forge, kept in the user's cache.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{paths, process};

/// The `bin` folder of an environment that holds `packages`, such as `["binaryen=121"]`.
pub fn conda_environment(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let _lock = super::lock(name)?;
    let prefix = paths::cache()?.join(name);
    if !is_complete(name, packages) {
        let list = packages.join(" ");
        let micromamba = paths::on_path("micromamba")
            .with_context(|| format!("micromamba is needed to install {list} from conda-forge"))?;
        eprintln!("Installing {list} from conda-forge into {}", prefix.display());
        if prefix.exists() {
            fs::remove_dir_all(&prefix)?;
        }
        let mut create = Command::new(micromamba);
        create.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        process::run(create.arg(&prefix).args(packages))?;
        // Written last, so that an interrupted install is begun again.
        fs::write(prefix.join(RECEIPT), list)?;
    }
    Ok(prefix.join("bin"))
}

const RECEIPT: &str = "installed-packages";

pub(super) fn is_complete(name: &str, packages: &[&str]) -> bool {
    let receipt = paths::cache().map(|cache| fs::read_to_string(cache.join(name).join(RECEIPT)));
    matches!(receipt, Ok(Ok(list)) if list == packages.join(" "))
}
