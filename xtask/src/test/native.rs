//! `cargo test`, counted.

use std::env;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use super::{Options, Tally};
use crate::process;

/// Runs `cargo test` on some packages. Tests learn what to leave out from `PREBAKE_SKIP`.
pub(super) fn run(packages: &[&str], options: &Options, tally: &mut Tally) -> Result<()> {
    let mut cargo = process::cargo();
    cargo.args(["test", "--no-fail-fast"]).args(packages);
    cargo.env("PREBAKE_SKIP", options.skip.join(",")).envs(options.extent.settings());
    if env::var_os("XDG_RUNTIME_DIR").is_none() {
        // Without one, Mesa prints an error for each device that it opens.
        cargo.env("XDG_RUNTIME_DIR", env::temp_dir());
    }
    let mut child = process::spawn(cargo.stdout(Stdio::piped()))?;
    let failed_before = tally.failed.len();
    for line in BufReader::new(child.stdout.take().context("no pipe to cargo")?).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        println!("{line}");
        count(&line, tally);
    }
    // A crash or a compile error fails the run without failing any one test.
    let status = child.wait()?;
    ensure!(status.success() || tally.failed.len() > failed_before, "cargo test failed ({status})");
    Ok(())
}

fn count(line: &str, tally: &mut Tally) {
    let Some(line) = line.strip_prefix("test ") else { return };
    if let Some(name) = line.strip_suffix(" ... FAILED") {
        tally.failed.push(name.to_owned());
    } else if let Some((before, _)) = line.split_once(" passed;") {
        tally.passed += before.rsplit(' ').next().and_then(|n| n.parse().ok()).unwrap_or(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_passes_and_names_failures() {
        let mut tally = Tally::default();
        for line in [
            "test snaps ... ok",
            "test culls::corner ... FAILED",
            "test result: FAILED. 12 passed; 1 failed; 0 ignored; finished in 0.1s",
            "test result: ok. 3 passed; 0 failed; 0 ignored; finished in 0.1s",
        ] {
            count(line, &mut tally);
        }
        assert_eq!((tally.passed, tally.failed), (15, vec!["culls::corner".to_owned()]));
    }
}
