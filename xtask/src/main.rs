//! `cargo xtask`: the command line.

use std::process::ExitCode;

use clap::Parser;

/// Checks, tests and measures prebake, installing the tools that are missing.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check formatting, and run clippy natively and for wasm
    Lint,
    /// Run the native tests, then the browser tests
    Test(xtask::test::Options),
    /// Compare the golden images, and write a page of expected, actual and difference
    Golden(xtask::test::GoldenOptions),
    /// Measure every backend and strategy beside the rivals, natively and in browsers
    Bench(xtask::bench::Options),
    /// Build the demo into static files, and serve them on loopback
    Demo(xtask::demo::Options),
    /// Build the npm package, and leave its tarball in target/npm
    Npm,
    /// Package the crates, and use them and the git repository from outside the checkout
    Package,
    /// Open one page in a browser and print the result that it posts
    Page(xtask::browser::PageOptions),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Lint => xtask::lint::run(),
        Task::Test(options) => return xtask::test::run(&options),
        Task::Golden(options) => xtask::test::golden(&options),
        Task::Bench(options) => xtask::bench::run(&options),
        Task::Demo(options) => xtask::demo::run(&options),
        Task::Npm => xtask::npm::run(),
        Task::Package => xtask::package::run(),
        Task::Page(options) => xtask::browser::run_page(&options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
