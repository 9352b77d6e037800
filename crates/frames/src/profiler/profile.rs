//! The profiler's report.

use std::collections::BTreeMap;
use std::fmt;

use prebake_core::{DrawKind, Explanation};

/// Where a frame's time goes, and what it is made of. It prints as two tables.
///
/// See the example on [`Profiler`](crate::Profiler).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Profile {
    /// The time to redraw the whole frame.
    pub frame_ms: f64,
    /// How many times each tag was timed.
    pub rounds: usize,
    /// Dearest first. A tag's share includes the tags inside it.
    pub tags: Vec<TagShare>,
    /// All that is in sight, before any baking.
    pub census: Vec<CensusRow>,
    /// Whether a tag lay inside a baked group, so that baking had to go on. What never repeats in
    /// the running program has then been baked too, and looks cheaper than it is.
    pub rebaked: bool,
}

/// What leaving one tag out saves.
///
/// See the example on [`Profiler`](crate::Profiler).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TagShare {
    /// Its name.
    pub tag: String,
    /// The time saved. Noise can take it below 0.
    pub ms: f64,
    /// That time, as a fraction of the frame's.
    pub share: f64,
    /// Half the width of the share's 95% confidence interval.
    pub uncertainty: f64,
}

/// The things of one kind in a frame.
///
/// See the example on [`Profiler`](crate::Profiler).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct CensusRow {
    /// What they are.
    pub kind: DrawKind,
    /// How many there are.
    pub count: u32,
    /// The pixels in their boxes.
    pub pixels: u64,
}

/// The census of a frame in which nothing was baked.
pub(super) fn census(explanation: &Explanation) -> Vec<CensusRow> {
    let mut rows = BTreeMap::new();
    for decision in &explanation.rows {
        let kind = decision.kind;
        let row = rows.entry(kind).or_insert(CensusRow { kind, count: 0, pixels: 0 });
        row.count += decision.count;
        row.pixels += decision.pixels;
    }
    rows.into_values().collect()
}

impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A tag may hold anything, and must not reach a terminal as control codes.
        let name = |row: &TagShare| row.tag.escape_debug().to_string();
        let longest = self.tags.iter().map(|row| name(row).chars().count()).max();
        let width = longest.unwrap_or(0).clamp(17, 40);
        if self.tags.is_empty() {
            writeln!(formatter, "Nothing in this frame has a tag.")?;
        } else {
            writeln!(formatter, "{:width$} {:>7} {:>8} {:>9}", "tag", "share", "+/-", "ms")?;
        }
        for row in &self.tags {
            let (share, error) = (row.share * 100.0, row.uncertainty * 100.0);
            writeln!(formatter, "{:width$} {share:6.1}% {error:7.1}% {:9.3}", name(row), row.ms)?;
        }
        let Self { frame_ms, rounds, .. } = self;
        writeln!(formatter, "\nThe frame takes {frame_ms:.3} ms, over {rounds} rounds.")?;
        if self.rebaked {
            writeln!(
                formatter,
                "A tag lies inside a bake, so all that repays it was baked first."
            )?;
        }
        write!(formatter, "\n{:width$} {:>7} {:>18}", "kind", "count", "pixels")?;
        for CensusRow { kind, count, pixels } in &self.census {
            write!(formatter, "\n{kind:width$} {count:7} {pixels:18}")?;
        }
        Ok(())
    }
}
