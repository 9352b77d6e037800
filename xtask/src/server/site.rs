//! Which files a page may load, and where its own files go.

use std::path::{Component, Path, PathBuf};

/// The folders that a [`Server`](super::Server) serves. It serves nothing else.
#[derive(Clone, Debug, Default)]
pub struct Site {
    mounts: Vec<(String, PathBuf)>,
    pub(super) isolated: bool,
    pub(super) output: Option<PathBuf>,
}

impl Site {
    /// A site with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Serves `folder` under the address `at`, such as `"/"` or `"/art"`. Several folders can share
    /// an address; the first that has a file serves it.
    pub fn mount(mut self, at: &str, folder: impl Into<PathBuf>) -> Self {
        self.mounts.push((at.trim_matches('/').to_owned(), folder.into()));
        self
    }

    /// Sends the headers of cross-origin isolation, which give a page its finest timers.
    pub fn isolated(mut self) -> Self {
        self.isolated = true;
        self
    }

    /// Lets the page `save` files, into `folder`.
    pub fn output(mut self, folder: impl Into<PathBuf>) -> Self {
        self.output = Some(folder.into());
        self
    }

    /// The file at a decoded address, which has no leading slash.
    pub(super) fn find(&self, address: &str) -> Option<PathBuf> {
        let address = descending(address)?;
        self.mounts.iter().find_map(|(at, folder)| {
            let mut file = folder.join(address.strip_prefix(at).ok()?);
            if file.is_dir() {
                file.push("index.html");
            }
            // A link may lead out of the folder.
            let file = file.canonicalize().ok()?;
            (file.starts_with(folder.canonicalize().ok()?) && file.is_file()).then_some(file)
        })
    }
}

/// The path, if it only ever goes down from where it starts.
pub(super) fn descending(path: &str) -> Option<&Path> {
    let path = Path::new(path);
    path.components().all(|part| matches!(part, Component::Normal(_))).then_some(path)
}
