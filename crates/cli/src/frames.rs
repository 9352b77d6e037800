//! Which frames are written, which must be played for them, and what their files are called.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, ensure};

use prebake::{Background, SceneFrame};
use prebake_core::inspect::Recording;

/// Frames from the first to the last, both included. Either may be left open.
#[derive(Clone, Copy)]
pub struct Range {
    first: usize,
    last: Option<usize>,
}

impl Range {
    /// The frame `index` alone.
    pub fn only(index: usize) -> Self {
        Self { first: index, last: Some(index) }
    }

    /// The indices, in a scene of `count` frames.
    pub fn within(self, count: usize) -> Result<RangeInclusive<usize>> {
        let last = self.last.unwrap_or(count - 1);
        let highest = last.max(self.first);
        ensure!(highest < count, "there is no frame {highest}: the scene has 0 to {}", count - 1);
        Ok(self.first..=last)
    }
}

impl FromStr for Range {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "expected a range such as 0..99, 100.. or ..";
        let (first, last) = text.split_once("..=").or(text.split_once("..")).ok_or(FORM)?;
        let index = |end: &str| (!end.is_empty()).then(|| end.parse().or(Err(FORM))).transpose();
        let range = Self { first: index(first)?.unwrap_or(0), last: index(last)? };
        match range.last {
            Some(last) if last < range.first => Err("the range ends before it starts"),
            _ => Ok(range),
        }
    }
}

/// The frames before `first` whose pixels can show in it: those that paint a surface, and those
/// since the target was last cleared.
pub fn leading_to(frames: &[SceneFrame], first: usize) -> impl Iterator<Item = usize> {
    let list = |index: usize| Recording::from(&frames[index].list);
    let cleared = (0..=first).rfind(|&index| list(index).background != Background::Keep);
    (0..first).filter(move |&index| index >= cleared.unwrap_or(0) || !list(index).paints.is_empty())
}

/// `out/shot.png` becomes `out/shot-0007.png`, padded so that all `count` names sort in order.
pub fn numbered(path: &Path, index: usize, count: usize) -> PathBuf {
    let digits = (count - 1).to_string().len().max(4);
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{index:0digits$}."));
    name.push(path.extension().unwrap_or("png".as_ref()));
    path.with_file_name(name)
}
