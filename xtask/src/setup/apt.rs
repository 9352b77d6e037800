//! Debian packages.

use std::process::{Command, Stdio};

use anyhow::{Result, bail};

use crate::{paths, process};

pub(super) fn install(packages: &[&str]) -> Result<()> {
    let list = packages.join(" ");
    if paths::on_path("apt-get").is_none() {
        bail!("this system has no apt: install what Debian calls {list}");
    }
    let prefix: &[&str] = if process::is_root() {
        &[]
    } else if process::run(Command::new("sudo").args(["-n", "true"]).stderr(Stdio::null())).is_ok()
    {
        &["sudo", "-n"]
    } else {
        bail!(
            "no right to install packages. Run:\n\n    \
             sudo apt-get update && sudo apt-get install -y --no-install-recommends {list}\n"
        );
    };
    let apt_get = || {
        let mut words = prefix.iter().chain(&["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]);
        let mut command = Command::new(words.next().expect("there is a first word"));
        command.args(words).args(["-qq", "-o", "DPkg::Lock::Timeout=300"]).stdout(Stdio::null());
        command
    };

    eprintln!("Installing {list} with apt");
    let _lock = super::lock("apt")?;
    // One unreachable source fails the update, though the others may hold all that we need.
    if let Err(error) = process::run(apt_get().arg("update")) {
        eprintln!("warning: {error:#}");
    }
    process::run(apt_get().args(["install", "-y", "--no-install-recommends"]).args(packages))
}
