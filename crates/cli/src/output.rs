//! Where `render` puts its pictures.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use anyhow::{Context, Result, ensure};
use prebake::Pixels;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::{print, print_bytes, warn};

const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
/// A shell's status for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

pub enum Output {
    Standard,
    File(PathBuf, Interruptions),
}

/// Puts off Ctrl-C and `kill` while a file is written, so that no draft is left behind.
pub struct Interruptions {
    is_idle: Arc<AtomicBool>,
    has_come: Arc<AtomicBool>,
}

impl Interruptions {
    fn catch() -> Result<Self> {
        let (is_idle, has_come) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for signal in [SIGINT, SIGTERM] {
            flag::register(signal, Arc::clone(&has_come))?;
            flag::register_conditional_default(signal, is_idle.clone())?;
        }
        Ok(Self { is_idle, has_come })
    }

    fn put_off_during<T>(&self, job: impl FnOnce() -> T) -> T {
        self.is_idle.store(false, SeqCst);
        let outcome = job();
        self.is_idle.store(true, SeqCst);
        if self.has_come.load(SeqCst) {
            std::process::exit(INTERRUPTED);
        }
        outcome
    }
}

impl Output {
    /// In a folder, the picture takes the name of `scene`.
    pub fn new(path: &Path, scene: &Path) -> Result<Self> {
        if STANDARD_OUTPUT.iter().any(|name| path.as_os_str() == *name) {
            ensure!(
                !std::io::stdout().is_terminal(),
                "a PNG is not written to a terminal: redirect it"
            );
            return Ok(Self::Standard);
        }
        let mut path = path.to_owned();
        if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
            std::fs::create_dir_all(&path)
                .with_context(|| format!("cannot create {}", path.display()))?;
            path.push(Path::new(scene.file_name().unwrap_or_default()).with_extension("png"));
        }
        let is_scene = |output| scene.canonicalize().is_ok_and(|scene| scene == output);
        ensure!(!path.canonicalize().is_ok_and(is_scene), "the output is the scene file itself");
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("png")) {
            warn(format_args!("{} will be a PNG, the only format that is written", path.display()));
        }
        Ok(Self::File(path, Interruptions::catch()?))
    }

    /// Writes a picture, under the name that `name` makes of the path, and says where it went.
    pub fn write(&self, pixels: &Pixels, name: impl FnOnce(&Path) -> PathBuf) -> Result<String> {
        let Self::File(path, interruptions) = self else {
            return print_bytes(&pixels.to_png()?).map(|()| "-".to_owned());
        };
        let path = name(path);
        // A pipe has no draft, and may wait for ever for its reader.
        match path.is_file() || !path.exists() {
            true => interruptions.put_off_during(|| pixels.save_png(&path))?,
            false => pixels.save_png(&path)?,
        }
        Ok(path.display().to_string())
    }

    /// Prints a line, where it cannot end up inside a picture.
    pub fn report(&self, line: impl std::fmt::Display) -> Result<()> {
        match self {
            Self::Standard => _ = writeln!(std::io::stderr(), "{line}"),
            Self::File(..) => print(line)?,
        }
        Ok(())
    }
}
