//! Where `render` puts its pictures.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use prebake::Pixels;

use crate::{print, print_bytes, warn};

const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
/// A shell's status for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Held while a file is written, so that an interruption waits for it and leaves no draft behind.
static SAVING: Mutex<()> = Mutex::new(());

pub enum Output {
    Standard,
    File(PathBuf),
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
        // It fails only where signals cannot be caught, and the pictures are right all the same.
        _ = ctrlc::try_set_handler(|| {
            let _saved = SAVING.lock();
            std::process::exit(INTERRUPTED);
        });
        Ok(Self::File(path))
    }

    /// Writes a picture, under the name that `name` makes of the path, and says where it went.
    pub fn write(&self, pixels: &Pixels, name: impl FnOnce(&Path) -> PathBuf) -> Result<String> {
        let Self::File(path) = self else {
            return print_bytes(&pixels.to_png()?).map(|()| "-".to_owned());
        };
        let path = name(path);
        // A pipe has no draft, and may wait for ever for its reader.
        let _saving = (path.is_file() || !path.exists()).then(|| SAVING.lock());
        pixels.save_png(&path)?;
        Ok(path.display().to_string())
    }

    /// Prints a line, where it cannot end up inside a picture.
    pub fn report(&self, line: impl std::fmt::Display) -> Result<()> {
        match self {
            Self::Standard => _ = writeln!(std::io::stderr(), "{line}"),
            Self::File(_) => print(line)?,
        }
        Ok(())
    }
}
