//! Which renderers are measured side by side, where, and on what.

use anyhow::{Result, ensure};

use super::Options;
use crate::browser::Mode;

pub const SCENES: [&str; 8] =
    ["duel", "effects", "royale", "meteors", "scroll", "swarm", "swarm-100k", "chaos"];
pub const PLATFORMS: [&str; 6] =
    ["native", "firefox", "chromium", "chromium-x4", "chromium-x6", "chromium-x12"];

/// Under a slowed CPU, the other scenes take seconds a frame. They run there only when named.
const SLOWED_SCENES: [&str; 3] = ["effects", "royale", "meteors"];
/// So does this one on a browser's software GPU.
const LARGEST_SCENE: &str = "swarm-100k";

// A name that ends in `/` stands for each strategy of that backend.
const NATIVE: &[&str] = &["skia/", "wgpu/", "null/auto", "plain-tiny-skia", "vello_cpu"];
const CANVAS: &[&str] = &[
    "canvas2d/",
    "canvas2d/prewarmed",
    "skia/",
    "wrapped-canvas",
    "plain-canvas",
    "hand-tuned-canvas",
];
const SLOWED: &[&str] = &["canvas2d/auto", "wrapped-canvas", "plain-canvas", "hand-tuned-canvas"];
const WEBGL: &[&str] = &["wgpu-webgl2/", "pixi"];
const WEBGL_AND_WEBGPU: &[&str] = &["wgpu-webgl2/", "wgpu-webgpu/", "pixi"];

/// Renderers that take turns in one process.
pub struct Heat {
    pub platform: &'static str,
    /// Absent for a native heat.
    pub browser: Option<Mode>,
    /// Above 1, frames are timed under the browser's frame loop.
    pub slowdown: u32,
    pub scenes: Vec<&'static str>,
    pub renderers: Vec<String>,
}

impl Heat {
    pub fn needs_wgpu(&self) -> bool {
        self.renderers.iter().any(|name| name.starts_with("wgpu"))
    }
}

pub fn has_software_gpu(mode: Mode) -> bool {
    matches!(mode, Mode::FirefoxGpu | Mode::ChromiumGpu)
}

/// The heats that the filters leave.
pub fn select(options: &Options) -> Result<Vec<Heat>> {
    // A browser that has a software GPU draws its canvases on it, so GPU renderers get another.
    let all = [
        ("native", None, 1, NATIVE),
        ("firefox", Some(Mode::Firefox), 1, CANVAS),
        ("firefox", Some(Mode::FirefoxGpu), 1, WEBGL),
        ("chromium", Some(Mode::Chromium), 1, CANVAS),
        ("chromium", Some(Mode::ChromiumGpu), 1, WEBGL_AND_WEBGPU),
        ("chromium-x4", Some(Mode::Chromium), 4, SLOWED),
        ("chromium-x6", Some(Mode::Chromium), 6, SLOWED),
        ("chromium-x12", Some(Mode::Chromium), 12, SLOWED),
    ];
    let mut heats = Vec::new();
    for (platform, browser, slowdown, lineup) in all {
        let mut scenes = SCENES.to_vec();
        let software_gpu = browser.is_some_and(has_software_gpu);
        scenes.retain(|scene| match options.scene.is_empty() {
            true if slowdown > 1 => SLOWED_SCENES.contains(scene),
            true => !software_gpu || *scene != LARGEST_SCENE,
            false => passes(&options.scene, scene),
        });
        let mut renderers: Vec<_> = lineup.iter().flat_map(|name| with_strategies(name)).collect();
        renderers.retain(|name| passes(&options.renderer, name));
        if passes(&options.platform, platform) && !renderers.is_empty() && !scenes.is_empty() {
            heats.push(Heat { platform, browser, slowdown, scenes, renderers });
        }
    }
    for filter in &options.renderer {
        let mut renderers = heats.iter().flat_map(|heat| &heat.renderers);
        let known = renderers.any(|name| names(filter, name));
        ensure!(known, "no renderer on the chosen platforms is called `{filter}`");
    }
    Ok(heats)
}

fn with_strategies(name: &str) -> Vec<String> {
    let endings: &[&str] = if name.ends_with('/') { &["auto", "direct", "bake"] } else { &[""] };
    endings.iter().map(|ending| format!("{name}{ending}")).collect()
}

fn passes(filters: &[String], name: &str) -> bool {
    filters.is_empty() || filters.iter().any(|filter| names(filter, name))
}

fn names(filter: &str, name: &str) -> bool {
    filter == name || name.split('/').any(|part| part == filter)
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    fn heats(arguments: &str) -> Result<Vec<Heat>> {
        let command = Options::augment_args(Command::new("bench").no_binary_name(true));
        let matches = command.try_get_matches_from(arguments.split_whitespace())?;
        select(&Options::from_arg_matches(&matches)?)
    }

    #[test]
    fn no_renderer_is_measured_twice_on_a_platform() {
        let (heats, mut seen) = (heats("").unwrap(), std::collections::HashSet::new());
        for heat in &heats {
            assert!(heat.renderers.iter().all(|name| seen.insert((heat.platform, name))));
        }
        assert!(PLATFORMS.iter().all(|&name| heats.iter().any(|heat| heat.platform == name)));
    }

    #[test]
    fn filters_take_whole_names_backends_and_strategies() {
        let heats = heats("--scene duel --platform firefox --renderer canvas2d,plain-canvas");
        let [heat] = &heats.unwrap()[..] else { panic!("not one heat") };
        assert_eq!(heat.scenes, ["duel"]);
        assert_eq!(
            heat.renderers,
            [
                "canvas2d/auto",
                "canvas2d/direct",
                "canvas2d/bake",
                "canvas2d/prewarmed",
                "plain-canvas"
            ]
        );
    }

    #[test]
    fn a_filter_that_matches_nothing_is_an_error() {
        let error = heats("--platform native --renderer skia,pixi").err().unwrap();
        assert!(error.to_string().contains("`pixi`"));
    }
}
