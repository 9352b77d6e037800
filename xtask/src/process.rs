//! Running other programs, and ending the ones that we started.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::paths;

/// The active toolchain's cargo, in the root of the checkout.
pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(paths::root());
    command
}

/// A command as a person would type it.
pub fn describe(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

/// Starts a command; the error names it.
pub fn spawn(command: &mut Command) -> Result<Child> {
    command.spawn().with_context(|| format!("cannot start `{}`", describe(command)))
}

/// Runs a command to its end, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = spawn(command)?.wait()?;
    ensure!(status.success(), "`{}` failed ({status})", describe(command));
    Ok(())
}

/// Like [`run`], and returns the standard output, trimmed.
pub fn read(command: &mut Command) -> Result<String> {
    let output = spawn(command.stdout(Stdio::piped()))?.wait_with_output()?;
    ensure!(output.status.success(), "`{}` failed ({})", describe(command), output.status);
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Like [`run`], for a command that may hang.
pub fn run_within(command: &mut Command, limit: Duration) -> Result<()> {
    let mut group = Group::new()?;
    group.spawn(command)?;
    let start = Instant::now();
    while start.elapsed() < limit {
        if let Some(status) = group.ended() {
            ensure!(status.success(), "`{}` failed ({status})", describe(command));
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    bail!("`{}` did not finish in {} s", describe(command), limit.as_secs())
}

/// Programs that end, with all their descendants, when this is dropped or the xtask dies.
pub struct Group {
    /// A shell that leads a process group of its own, and ends the group when its input closes.
    /// That covers Ctrl-C and crashes too, and can reach no process that we did not start.
    leader: Option<Child>,
    members: Vec<Child>,
}

impl Group {
    /// An empty group.
    pub fn new() -> Result<Self> {
        const WATCH: &str = "trap '' TERM; read _; kill -s TERM 0; sleep 0.3; kill -s KILL 0";
        let mut shell = Command::new("sh");
        shell.args(["-c", WATCH]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let leader = cfg!(unix).then(|| spawn(join_group(&mut shell, 0))).transpose()?;
        Ok(Self { leader, members: Vec::new() })
    }

    /// Starts a program in the group.
    pub fn spawn(&mut self, command: &mut Command) -> Result<&mut Child> {
        if let Some(leader) = &self.leader {
            join_group(command, leader.id());
        }
        self.members.push(spawn(command)?);
        Ok(self.members.last_mut().expect("just pushed"))
    }

    /// The status of a member that has ended, if one has.
    pub fn ended(&mut self) -> Option<std::process::ExitStatus> {
        self.members.iter_mut().find_map(|member| member.try_wait().ok().flatten())
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if let Some(leader) = &mut self.leader {
            // Waiting closes the leader's input.
            let _ = leader.wait();
        }
        for member in &mut self.members {
            let _ = member.kill();
            let _ = member.wait();
        }
    }
}

#[cfg(unix)]
fn join_group(command: &mut Command, leader: u32) -> &mut Command {
    std::os::unix::process::CommandExt::process_group(command, leader.cast_signed())
}

#[cfg(not(unix))]
fn join_group(command: &mut Command, _leader: u32) -> &mut Command {
    command
}

/// Whether the xtask runs as root.
pub fn is_root() -> bool {
    read(Command::new("id").arg("-u")).is_ok_and(|id| id == "0")
}
