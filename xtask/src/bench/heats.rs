//! Which renderers are measured side by side, where, and on what.

use anyhow::{Result, ensure};

use super::Options;
use super::scenes::{self, BAKED_HABITS, BLURRED, LEGACY, PROGRAMS, SIMULATED, VECTOR};
use crate::browser::Mode;

pub const PLAIN: &str = "plain-canvas";
/// A second lane of the same work, which shows the noise.
pub const TWIN: &str = "plain-canvas-twin";
pub const WRAPPED: &str = "wrapped-canvas";
const HAND_TUNED: &str = "hand-tuned-canvas";

pub const PLATFORMS: [&str; 8] = [
    "native",
    "firefox",
    "chromium",
    "firefox-accelerated",
    "chromium-accelerated",
    "chromium-x4",
    "chromium-x6",
    "chromium-x12",
];

/// Under a slowed CPU, the other scenes take seconds a frame. They run there only when named.
const SLOWED_SCENES: [&str; 3] = ["effects", "royale", "meteors"];
/// So does this one on a browser's software GPU.
const LARGEST_SCENE: &str = "swarm-100k";

// A name that ends in `/` stands for each strategy of that backend.
const NATIVE: &[&str] = &[
    "skia/",
    "skia/retained",
    "tiny-skia/auto",
    "wgpu/",
    "wgpu/retained",
    "null/auto",
    "plain-tiny-skia",
    "vello_cpu",
];
const CANVAS: &[&str] = &[
    "canvas2d/",
    "canvas2d/prewarmed",
    "canvas2d/retained",
    "skia/",
    WRAPPED,
    PLAIN,
    TWIN,
    HAND_TUNED,
];
const NATIVE_BLURS: &[&str] = &["skia/auto", "skia/direct", "wgpu/auto", "vello_cpu"];
const ACCELERATED: &[&str] = &["canvas2d/auto", WRAPPED, PLAIN, TWIN];
const PROGRAM: &[&str] = &[WRAPPED, PLAIN, TWIN];
const PROGRAM_AND_RIVAL: &[&str] = &[WRAPPED, PLAIN, TWIN, HAND_TUNED];
const SLOWED: &[&str] = &["canvas2d/auto", WRAPPED, PLAIN, HAND_TUNED];
const WEBGL: &[&str] = &["wgpu-webgl2/", "wgpu-webgl2/retained", "pixi"];
const WEBGL_AND_WEBGPU: &[&str] = &["wgpu-webgl2/", "wgpu-webgl2/retained", "wgpu-webgpu/", "pixi"];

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
    /// Whether `benches/scenes` simulates its scenes. No heat mixes those with programs.
    pub fn is_simulated(&self) -> bool {
        self.scenes
            .iter()
            .all(|scene| [SIMULATED, VECTOR, BLURRED].iter().any(|it| it.contains(scene)))
    }

    /// Whether its renderers draw each frame one after another, so that their times are pairs.
    pub fn is_paired(&self) -> bool {
        self.browser.is_some() && self.slowdown == 1
    }

    /// The frames and the budget in milliseconds, unless options say otherwise.
    pub fn usual_effort(&self) -> (u32, u32) {
        match self.browser {
            Some(mode) if has_software_gpu(mode) => (480, 400),
            _ if !self.is_paired() => (480, 2000),
            _ if self.is_simulated() => (480, 4000),
            // A cache that its poses overflow is not full until about frame 200.
            _ if self.scenes == LEGACY => (300, 20_000),
            _ => (120, 6000),
        }
    }

    pub fn needs_wgpu(&self) -> bool {
        self.renderers.iter().any(|name| name.starts_with("wgpu"))
    }
}

fn has_software_gpu(mode: Mode) -> bool {
    matches!(mode, Mode::FirefoxGpu | Mode::ChromiumGpu)
}

/// The heats that the filters leave.
pub fn select(options: &Options) -> Result<Vec<Heat>> {
    let mut all = vec![("native", None, 1, SIMULATED, NATIVE), ("native", None, 1, VECTOR, NATIVE)];
    all.push(("native", None, 1, BLURRED, NATIVE_BLURS));
    for (platform, mode, gpu_mode, on_gpu) in [
        ("firefox", Mode::Firefox, Mode::FirefoxGpu, WEBGL),
        ("chromium", Mode::Chromium, Mode::ChromiumGpu, WEBGL_AND_WEBGPU),
    ] {
        all.push((platform, Some(mode), 1, SIMULATED, CANVAS));
        all.push((platform, Some(mode), 1, BLURRED, ACCELERATED));
        all.extend(PROGRAMS.map(|scenes| {
            let has_rival = scenes == BAKED_HABITS || scenes == LEGACY;
            (platform, Some(mode), 1, scenes, if has_rival { PROGRAM_AND_RIVAL } else { PROGRAM })
        }));
        // A browser that has a software GPU draws its canvases on it, so GPU renderers get another.
        all.push((platform, Some(gpu_mode), 1, SIMULATED, on_gpu));
    }
    for (platform, mode) in [
        ("firefox-accelerated", Mode::FirefoxAccelerated),
        ("chromium-accelerated", Mode::ChromiumAccelerated),
    ] {
        all.push((platform, Some(mode), 1, SIMULATED, ACCELERATED));
        all.extend(PROGRAMS.map(|scenes| (platform, Some(mode), 1, scenes, PROGRAM)));
    }
    for (platform, slowdown) in [("chromium-x4", 4), ("chromium-x6", 6), ("chromium-x12", 12)] {
        all.push((platform, Some(Mode::Chromium), slowdown, SIMULATED, SLOWED));
    }
    let mut heats = Vec::new();
    for (platform, browser, slowdown, scenes, lineup) in all {
        let mut scenes = scenes.to_vec();
        let software_gpu = browser.is_some_and(has_software_gpu);
        scenes.retain(|scene| match options.scene.is_empty() {
            true if slowdown > 1 => SLOWED_SCENES.contains(scene),
            true => !software_gpu || *scene != LARGEST_SCENE,
            false => options.scene.iter().any(|name| scenes::is_called(scene, name)),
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
            for scene in &heat.scenes {
                assert!(heat.renderers.iter().all(|name| seen.insert((
                    heat.platform,
                    scene,
                    name
                ))));
            }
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
                "canvas2d/retained",
                "plain-canvas"
            ]
        );
    }

    #[test]
    fn a_group_stands_for_its_scenes_which_only_browsers_draw() {
        let heats = heats("--scene habits,p5 --platform native,firefox").unwrap();
        let scenes: Vec<_> = heats.iter().flat_map(|heat| heat.scenes.clone()).collect();
        assert_eq!(scenes, [BAKED_HABITS, scenes::OTHER_HABITS, &["p5"]].concat());
        assert!(heats.iter().all(|heat| heat.is_paired() && !heat.is_simulated()));
    }

    #[test]
    fn programs_that_may_lose_are_drawn_on_software_and_accelerated_canvases() {
        for group in ["heavy", "calls", "awkward"] {
            let heats = heats(&format!("--scene {group}")).unwrap();
            let platforms: Vec<_> = heats.iter().map(|heat| heat.platform).collect();
            assert_eq!(
                platforms,
                ["firefox", "chromium", "firefox-accelerated", "chromium-accelerated"]
            );
            assert!(heats.iter().all(|heat| heat.renderers == PROGRAM));
        }
    }

    #[test]
    fn a_filter_that_matches_nothing_is_an_error() {
        let error = heats("--platform native --renderer skia,pixi").err().unwrap();
        assert!(error.to_string().contains("`pixi`"));
    }
}
