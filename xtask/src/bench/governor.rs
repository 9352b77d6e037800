//! The interface governor against refreshing on every frame, and at a fixed rate.

use std::fmt::Write;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Options;
use crate::browser::{Launch, Mode};
use crate::server::Site;

/// Its name for `--scene`.
pub const SCENE: &str = "governor";
const PLATFORM: &str = "chromium-x6";
const SLOWDOWN: f64 = 6.0;

/// One way of refreshing one panel.
#[derive(Deserialize, Serialize)]
pub struct Row {
    panel: String,
    policy: String,
    fps: f64,
    p99_ms: f64,
    refreshes_per_s: f64,
    /// The median cost of a refresh, which only the governor measures.
    #[serde(skip_serializing_if = "Option::is_none")]
    refresh_ms: Option<f64>,
}

/// Whether the filters leave it. It has no renderer to be chosen by.
pub fn is_chosen(options: &Options) -> bool {
    let passes = |filters: &[String], name| filters.is_empty() || filters.iter().any(|f| f == name);
    passes(&options.scene, SCENE)
        && passes(&options.platform, PLATFORM)
        && options.renderer.is_empty()
}

pub fn run(site: Site) -> Result<Vec<Row>> {
    let launch = Launch::new(Mode::Chromium).slowdown(SLOWDOWN);
    Ok(serde_json::from_value(launch.run(&site.isolated(), "tests/contest.html")?)?)
}

pub fn table(rows: &[Row]) -> String {
    let mut text = format!(
        "{SCENE}, {PLATFORM}\npanel     refreshed by     fps  p99 ms  refreshes/s  ms a refresh"
    );
    for Row { panel, policy, fps, p99_ms, refreshes_per_s, refresh_ms } in rows {
        _ = write!(text, "\n{panel:9} {policy:12} {fps:7.1} {p99_ms:7.1} {refreshes_per_s:12.1}");
        text.extend(refresh_ms.map(|cost| format!(" {cost:13.1}")));
    }
    text
}
