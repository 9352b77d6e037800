//! One page, open in a browser of its own.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, IsTerminal};
use std::process::{Command, Stdio};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{DevTools, Launch, Mode};
use crate::process::Group;
use crate::server::{Event, Server, Site};
use crate::setup::XVFB;

const BROWSER_LOG: &str = "browser.log";

/// A running browser. Dropping it ends the browser and deletes its profile.
pub struct Session {
    // Fields drop in order: the browser must be gone before its server and its profile are.
    processes: Group,
    devtools: Option<DevTools>,
    _server: Server,
    profile: TempDir,
    events: Receiver<Event>,
    launch: Launch,
    console_errors: Vec<String>,
}

impl Session {
    pub(super) fn open(launch: Launch, site: &Site, page: &str) -> Result<Self> {
        let mode = launch.mode;
        let (server, events) = Server::watch(site)?;
        let url = server.url(page);
        let profile = TempDir::with_prefix("prebake-")?;
        let log = File::create(profile.path().join(BROWSER_LOG))?;
        let mut processes = Group::new()?;

        let mut command = mode.command(profile.path())?;
        if launch.devtools {
            ensure!(mode.browser() == "chromium", "{mode} cannot be slowed or inspected");
            command = DevTools::wrap(&command);
            command.arg("about:blank");
        } else {
            command.arg(&url).stdin(Stdio::null()).stdout(log.try_clone()?);
        }
        for variable in ["TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env(variable, profile.path());
        }
        command.env("MOZ_CRASHREPORTER_DISABLE", "1").stderr(log);
        if mode.needs_display() {
            command.env("DISPLAY", start_display(&mut processes)?).env_remove("WAYLAND_DISPLAY");
        }
        let browser = processes.spawn(&mut command)?;

        let mut devtools = launch.devtools.then(|| DevTools::attach(browser)).transpose()?;
        if let Some(devtools) = &mut devtools {
            devtools.call("Emulation.setCPUThrottlingRate", json!({ "rate": launch.slowdown }))?;
            devtools.call("Page.navigate", json!({ "url": url }))?;
        }
        let console_errors = Vec::new();
        Ok(Self { processes, devtools, _server: server, profile, events, launch, console_errors })
    }

    /// The connection that [`Launch::devtools`] asked for.
    pub fn devtools(&mut self) -> Result<&mut DevTools> {
        self.devtools.as_mut().context("the browser was started without DevTools")
    }

    /// What the page has passed to `console.error`, and the files that it asked for in vain.
    pub fn console_errors(&self) -> &[String] {
        &self.console_errors
    }

    /// Prints what the page reports, until it posts a result, fails or falls silent.
    pub fn result(&mut self) -> Result<Value> {
        let mut status = StatusLine::new(self.launch.mode);
        let mut last_sign = Instant::now();
        loop {
            let Ok(event) = self.events.recv_timeout(Duration::from_millis(250)) else {
                if let Some(exit) = self.processes.ended() {
                    return Err(self.failure(&format!("ended early ({exit})")));
                }
                if last_sign.elapsed() > self.launch.patience {
                    let (seconds, last) = (self.launch.patience.as_secs(), &status.last);
                    return Err(self.failure(&format!("was silent for {seconds} s after: {last}")));
                }
                continue;
            };
            last_sign = Instant::now();
            if let Event::Missing(line) | Event::Log(line) = &event
                && (matches!(event, Event::Missing(_)) || line.starts_with("console.error"))
            {
                self.console_errors.push(line.clone());
            }
            match event {
                Event::Activity => {}
                Event::Missing(address) => status.print(&format!("no such file: /{address}")),
                Event::Log(line) => status.print(&line),
                Event::Progress(line) => status.show(line),
                Event::Error(error) => bail!("the page failed in {}: {error}", self.launch.mode),
                Event::Result(result) => return Ok(result),
            }
        }
    }

    fn failure(&self, what: &str) -> anyhow::Error {
        let log = fs::read(self.profile.path().join(BROWSER_LOG)).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<&str> = log.lines().collect();
        let tail = lines[lines.len().saturating_sub(10)..].join("\n");
        anyhow!("{} {what}\nIts last output:\n{tail}", self.launch.mode)
    }
}

/// Starts a virtual X display on a free number, and returns its name.
fn start_display(processes: &mut Group) -> Result<String> {
    let mut xvfb = Command::new(XVFB.require()?);
    xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1200x24"]);
    let xvfb = processes.spawn(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()))?;
    let mut number = String::new();
    BufReader::new(xvfb.stdout.as_mut().context("no pipe to Xvfb")?).read_line(&mut number)?;
    ensure!(!number.trim().is_empty(), "Xvfb did not start");
    Ok(format!(":{}", number.trim()))
}

/// Progress: one changing line on a terminal, and a line now and then in a log.
struct StatusLine {
    mode: Mode,
    last: String,
    logged: Instant,
    terminal: bool,
}

impl StatusLine {
    const ERASE: &str = "\r\x1b[2K";

    fn new(mode: Mode) -> Self {
        let terminal = std::io::stderr().is_terminal();
        Self { mode, last: "starting".to_owned(), logged: Instant::now(), terminal }
    }

    fn print(&mut self, line: &str) {
        eprintln!("{}[{}] {line}", if self.terminal { Self::ERASE } else { "" }, self.mode);
        self.logged = Instant::now();
    }

    fn show(&mut self, line: String) {
        if self.terminal {
            eprint!("{}[{}] {line:.60}", Self::ERASE, self.mode);
        } else if self.logged.elapsed() > Duration::from_secs(5) {
            self.print(&line);
        }
        self.last = line;
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.terminal {
            eprint!("{}", Self::ERASE);
        }
    }
}
