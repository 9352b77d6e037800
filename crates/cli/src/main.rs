//! The `prebake` command. Each subcommand has a file; [`player`] is what they share.

mod diff;
mod explain;
mod frames;
mod output;
mod player;
mod profile;
mod render;
mod settled;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use crate::player::BackendName;

/// Draws 2D scene files, on the CPU or the GPU.
#[derive(Parser)]
#[command(
    name = "prebake",
    version,
    after_help = "Example:\n  prebake render scene.json -o out.png"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a scene's frames and write them as PNG files
    Render(render::Args),
    /// Say what a frame of a scene bakes or draws directly, why, and at what predicted cost
    Explain(explain::Args),
    /// Time a frame of a scene with each tag left out, and list the tags, dearest first
    Profile(profile::Args),
    /// Measure how two pictures differ
    Diff(diff::Args),
}

impl Command {
    fn backend(&self) -> Option<BackendName> {
        match self {
            Self::Render(args) => Some(args.play.backend),
            Self::Explain(args) => Some(args.settled.play.backend),
            Self::Profile(args) => Some(args.settled.play.backend),
            Self::Diff(_) => None,
        }
    }
}

fn main() -> ExitCode {
    // clap exits with 2 for a mistake in usage.
    let command = Cli::parse().command;
    // This comes before any work, since a scene in a pipe can be read only once.
    if command.backend() == Some(BackendName::Wgpu) {
        #[cfg(target_os = "linux")]
        restart_with_runtime_folder();
    }
    let result = match command {
        Command::Render(args) => render::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Profile(args) => profile::run(&args),
        Command::Diff(args) => diff::run(&args),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    _ = writeln!(std::io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}

/// With no `XDG_RUNTIME_DIR`, Mesa's search for a display prints "error:" though nothing is wrong. Any
/// value quiets it, and a new process is the one safe way to set a variable.
#[cfg(target_os = "linux")]
fn restart_with_runtime_folder() {
    use std::env;
    use std::os::unix::process::CommandExt;
    const NAME: &str = "XDG_RUNTIME_DIR";

    let is_set =
        env::var_os(NAME).is_some_and(|folder| std::path::Path::new(&folder).is_absolute());
    if let (false, Ok(command)) = (is_set, env::current_exe()) {
        // If it fails, this process goes on.
        _ = std::process::Command::new(command)
            .args(env::args_os().skip(1))
            .env(NAME, "/dev/null")
            .exec();
    }
}

fn warn(message: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "warning: {message}");
}

/// Prints a line. Unlike `println!`, it does not panic once a reader such as `head` has left.
fn print(line: impl std::fmt::Display) -> Result<()> {
    print_bytes(format!("{line}\n").as_bytes())
}

fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut stdout = std::io::stdout();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}
