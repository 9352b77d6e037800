//! `cargo test`, counted.

use std::env;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use super::{Options, Tally};
use crate::process;

/// Every test that needs a graphics adapter throughout has this in its name.
const NEEDS_ADAPTER: &str = "on_wgpu";

/// Runs `cargo test` on some packages. Those that try several backends learn from `PREBAKE_SKIP`
/// which to leave out.
pub(super) fn run(packages: &[&str], options: &Options, tally: &mut Tally) -> Result<()> {
    let mut cargo = process::cargo();
    cargo.args(["test", "--no-fail-fast"]).args(packages);
    if options.skips("wgpu") {
        cargo.args(["--", "--skip", NEEDS_ADAPTER]);
    }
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
    } else if line.starts_with("result: ") {
        let number_of = |what: &str| {
            let counted = line.split("; ").find_map(|part| part.strip_suffix(what));
            counted.and_then(|it| it.rsplit(' ').next()?.parse().ok()).unwrap_or(0)
        };
        tally.passed += number_of(" passed");
        tally.not_run += number_of(" ignored") + number_of(" filtered out");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_what_passed_or_was_left_out_and_names_failures() {
        let mut tally = Tally::default();
        for line in [
            "test snaps ... ok",
            "test culls::corner ... FAILED",
            "test result: FAILED. 12 passed; 1 failed; 0 ignored; finished in 0.1s",
            "test result: ok. 3 passed; 0 failed; 1 ignored; 0 measured; 20 filtered out; finished in 0.1s",
        ] {
            count(line, &mut tally);
        }
        assert_eq!(tally.not_run, 21);
        assert_eq!((tally.passed, tally.failed), (15, vec!["culls::corner".to_owned()]));
    }
}
