//! `cargo xtask test`.

mod conformance;
mod harness;
mod native;
mod suites;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValuesParser;
use serde::Deserialize;

pub use conformance::{GoldenOptions, golden};
use suites::SUITES;
pub use suites::{Suite, run_tests, test_site};

use crate::browser::Mode;
use crate::server::Site;
use crate::{paths, setup};

const NATIVE: &str = "native";

/// The arguments of `cargo xtask test`.
#[derive(clap::Args)]
pub struct Options {
    /// Leave out these backends, browsers or suites
    #[arg(long, value_delimiter = ',', value_parser = skippable(), value_name = "NAMES")]
    skip: Vec<String>,
    /// Run only these suites
    #[arg(long, value_delimiter = ',', value_name = "SUITES")]
    #[arg(value_parser = PossibleValuesParser::new(suite_names()))]
    only: Vec<String>,
    #[command(flatten)]
    extent: conformance::Extent,
}

fn suite_names() -> impl Iterator<Item = &'static str> {
    [NATIVE].into_iter().chain(SUITES.iter().map(|suite| suite.name))
}

fn skippable() -> PossibleValuesParser {
    let names = ["wgpu", "window"].into_iter().chain(suite_names()).map(Into::into);
    let modes = Mode::value_variants().iter().filter_map(Mode::to_possible_value);
    PossibleValuesParser::new(names.chain(modes))
}

impl Options {
    fn skips(&self, name: &str) -> bool {
        self.skip.iter().any(|skipped| skipped == name)
    }

    fn runs(&self, suite: &str) -> bool {
        if self.extent.replay.is_some() {
            return suite == conformance::NAME;
        }
        !self.skips(suite) && (self.only.is_empty() || self.only.iter().any(|only| only == suite))
    }
}

/// How one test ended.
#[derive(Debug, Deserialize)]
pub struct Outcome {
    /// What the test shows.
    pub name: String,
    /// Why it failed, if it did.
    pub error: Option<String>,
}

impl Outcome {
    /// The outcome of a check made on this side.
    pub fn new(name: impl Into<String>, result: Result<()>) -> Self {
        Self { name: name.into(), error: result.err().map(|error| format!("{error:#}")) }
    }
}

#[derive(Default)]
struct Tally {
    passed: usize,
    /// Native tests that were filtered out or ignored.
    not_run: usize,
    failed: Vec<String>,
    left_out: Vec<String>,
}

impl Tally {
    fn record(&mut self, place: &str, Outcome { name, error }: Outcome) {
        match error {
            None => {
                println!("test {place}: {name} ... ok");
                self.passed += 1;
            }
            Some(error) => {
                println!("test {place}: {name} ... FAILED\n    {}", error.replace('\n', "\n    "));
                self.failed.push(format!("{place}: {name}"));
            }
        }
    }

    /// Tests that could not run count as a failure.
    fn attempt<T>(&mut self, place: &str, step: &str, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.record(place, Outcome::new(step, Err(error)))).ok()
    }
}

/// Runs everything that `options` does not leave out, and prints the totals last.
pub fn run(options: &Options) -> ExitCode {
    let mut tally = Tally::default();
    if options.runs(NATIVE) {
        run_native(options, &mut tally);
    }
    for suite in SUITES.iter().filter(|suite| options.runs(suite.name)) {
        run_suite(suite, options, &mut tally);
    }

    println!();
    for left_out in options.skip.iter().chain(&tally.left_out) {
        println!("left out: {left_out}");
    }
    if tally.not_run > 0 {
        println!("left out: {} native tests", tally.not_run);
    }
    for failed in &tally.failed {
        println!("failed: {failed}");
    }
    println!("{} passed, {} failed", tally.passed, tally.failed.len());
    if tally.failed.is_empty() && tally.passed > 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run_native(options: &Options, tally: &mut Tally) {
    if !options.skips("wgpu") {
        tally.attempt("wgpu", "set-up (or pass --skip wgpu)", setup::vulkan_driver());
    }
    let mut workspace = vec!["--workspace", "--features", crate::lint::CONVERSIONS];
    if cfg!(target_os = "linux") && !options.skips("window") {
        tally.attempt("window", "set-up (or pass --skip window)", setup::window_system());
        workspace.extend(["--features", "prebake-window/xvfb"]);
    }
    let result = native::run(&workspace, options, tally);
    tally.attempt(NATIVE, "run", result);
}

fn run_suite(suite: &Suite, options: &Options, tally: &mut Tally) {
    if suite.backend.is_some_and(|backend| options.skips(backend)) {
        return;
    }
    let mut modes = suite.modes.to_vec();
    modes.retain(|mode| !options.skips(mode.browser()) && !options.skips(&mode.to_string()));
    if suite.name == conformance::NAME {
        modes.retain(|&mode| !conformance::backends(mode, options).is_empty());
    }
    if modes.contains(&Mode::Webkit) && !Mode::Webkit.is_installed() {
        tally.left_out.push(format!("{} in webkit, which is not installed", suite.name));
        modes.retain(|&mode| mode != Mode::Webkit);
    }
    if modes.is_empty() {
        return;
    }
    let Some(site) = tally.attempt(suite.name, "build", (suite.build)(options)) else { return };
    for mode in modes {
        let place = format!("{} in {mode}", suite.name);
        let step = format!("run (or pass --skip {mode})");
        let outcomes = tally.attempt(&place, &step, run_in(mode, suite, &site, options));
        for outcome in outcomes.into_iter().flatten() {
            tally.record(&place, outcome);
        }
    }
}

fn run_in(mode: Mode, suite: &Suite, site: &Site, options: &Options) -> Result<Vec<Outcome>> {
    let output = paths::target("test").join(suite.name).join(mode.to_string());
    if output.exists() {
        std::fs::remove_dir_all(&output)?;
    }
    mode.set_up()?;
    let outcomes = (suite.run)(mode, &site.clone().output(output), options)?;
    ensure!(!outcomes.is_empty(), "no test ran");
    Ok(outcomes)
}
