//! `cargo xtask bench`: the scenes on every renderer and platform, side by side.
//!
//! [`heats`] says who meets whom, [`measure`] runs them, and [`results`], [`table`] and [`report`]
//! tell the outcome.

mod governor;
mod heats;
mod measure;
mod report;
mod results;
mod scenes;
mod table;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::paths;
pub use measure::lint_page;

/// The arguments of `cargo xtask bench`.
#[derive(clap::Args)]
pub struct Options {
    /// Only these scenes; `vector`, `habits`, `libraries`, `heavy`, `calls` and `awkward` are groups of them,
    /// and `governor` is the interface governor's contest
    #[arg(long, value_delimiter = ',', value_parser = [&scenes::names()[..], &[governor::SCENE]].concat())]
    scene: Vec<String>,
    /// Only these platforms
    #[arg(long, value_delimiter = ',', value_parser = heats::PLATFORMS)]
    platform: Vec<String>,
    /// Only these renderers: whole names such as skia/auto or pixi, backends, or strategies
    #[arg(long, value_delimiter = ',')]
    renderer: Vec<String>,
    /// The frames that each renderer draws of each scene [default: 480; 300 of legacy; 120 of any
    /// other program; all within the budget]
    #[arg(long, value_parser = clap::value_parser!(u32).range(2..))]
    frames: Option<u32>,
    /// The time that one renderer may spend on a scene before it ends sooner [default: 400 to 20000,
    /// by scene and platform; no limit with --frames]
    #[arg(long, value_name = "MS")]
    budget: Option<u32>,
    /// The threads of the native skia backend and of vello_cpu [default: one for each core]
    #[arg(long)]
    threads: Option<std::num::NonZero<u16>>,
    /// The cargo profile to build with
    #[arg(long, default_value = "release")]
    profile: String,
}

impl Options {
    fn frames(&self, heat: &heats::Heat) -> u32 {
        self.frames.unwrap_or(heat.usual_effort().0)
    }

    fn budget_ms(&self, heat: &heats::Heat) -> u32 {
        let usual = heat.usual_effort().1;
        self.budget.unwrap_or(if self.frames.is_some() { u32::MAX } else { usual })
    }
}

/// Measures, prints a table for each platform, and writes the results and the report.
pub fn run(options: &Options) -> Result<()> {
    let heats = heats::select(options)?;
    let programs = measure::Programs::build(&heats, &options.profile)?;
    let contest = governor::is_chosen(options).then(|| crate::demo::frames_site(&options.profile));
    let contest = contest.transpose()?;
    ensure!(!heats.is_empty() || contest.is_some(), "the filters leave nothing to measure");
    if !heats.is_empty() {
        let _ = fs::remove_dir_all(output("pictures"));
    }

    let (mut rows, mut failures) = (Vec::new(), Vec::new());
    for heat in &heats {
        // One platform that cannot start must not lose the others' figures.
        match programs.run(heat, options) {
            Ok(samples) => {
                let new = results::rows(heat, samples)?;
                println!("\n{}", table::format(&new));
                rows.extend(new);
            }
            Err(error) => failures.push(format!("{}: {error:#}", heat.platform)),
        }
    }

    let mut files = Vec::new();
    if !heats.is_empty() {
        files.push(("results.json", serde_json::to_string_pretty(&rows)?));
        files.push(("report.html", report::html(&rows)));
    }
    match contest.map(governor::run) {
        Some(Ok(rows)) => {
            println!("\n{}", governor::table(&rows));
            files.push(("governor.json", serde_json::to_string_pretty(&rows)?));
        }
        Some(Err(error)) => failures.push(format!("{}: {error:#}", governor::SCENE)),
        None => {}
    }

    fs::create_dir_all(output(""))?;
    for (name, text) in files {
        fs::write(output(name), text).with_context(|| format!("cannot write {name}"))?;
        println!("Wrote {}", output(name).display());
    }
    failures.extend(rows.iter().filter_map(results::Row::complaint));
    ensure!(failures.is_empty(), "the benchmark failed:\n{}", failures.join("\n"));
    Ok(())
}

fn output(name: &str) -> PathBuf {
    paths::target("bench").join(name)
}
