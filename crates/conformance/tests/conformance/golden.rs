//! One PNG for each scene, which every backend and strategy must match. A run writes
//! `target/golden/index.html`; with `PREBAKE_BLESS` set, it replaces the goldens that skia fails.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pollster::block_on;
use prebake_conformance::scenes::{self, SHARPNESS};
use prebake_conformance::{Bound, Checker, Margin, Script, Way, reference};
use prebake_core::compare::{Comparison, difference_picture, mean_error, reduce, sharpness};
use prebake_core::{Color, Pixels, Snap};
use prebake_scenes::{Art, Frame, Ground, HEIGHT, Scene, WIDTH};

/// The largest mean error over a benchmark frame.
const MEAN: f64 = 0.5;
/// Benchmark frames are drawn this many times smaller, which spares a software GPU minutes, and
/// reduced as much again to be kept, which spares the repository megabytes.
const REDUCTION: u32 = 2;

const HEAD: &str = "<!doctype html><meta charset=utf-8><title>Golden images</title><style>
body { font: 15px system-ui; margin: 2em } th { text-align: left } td { vertical-align: top }
img { width: 320px; image-rendering: pixelated;
  background: repeating-conic-gradient(#ccc 0 25%, #fff 0 50%) 0 0 / 16px 16px }
.failed { color: #c00 }</style><h1>Golden images</h1>
<table><tr><th>expected<th>actual<th>difference<th>";

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("goldens")
}

/// skia is first, as the goldens are its pictures. `PREBAKE_SKIP` can leave out wgpu.
fn backends() -> Vec<(&'static str, Checker)> {
    let mut backends = vec![("skia", crate::skia()), ("tiny-skia", crate::tiny_skia())];
    if !std::env::var("PREBAKE_SKIP").is_ok_and(|skipped| skipped.contains("wgpu")) {
        backends.push(("wgpu", crate::wgpu(crate::Branches::Software)));
    }
    backends
}

/// The last frame of one backend in one way.
struct Take {
    name: String,
    pixels: Pixels,
    /// How far it may be from skia's.
    bound: Bound,
}

/// skia's direct one is first.
struct Takes(Vec<Take>);

impl Takes {
    fn of(script: &Script, ways: &[Way], backends: &mut [(&str, Checker)]) -> Self {
        let mut takes = Vec::new();
        for (backend, checker) in backends {
            for &way in ways {
                let last = block_on(checker.rig.play(script, way)).unwrap().pop().unwrap();
                let (name, bound) = (format!("{backend}, {way}"), checker.peer_bound());
                takes.push(Take { name, pixels: last.pixels, bound });
            }
        }
        Self(takes)
    }
}

#[derive(Default)]
struct Report {
    names: Vec<String>,
    failures: Vec<String>,
    /// The rows that failed, and those that passed.
    rows: [String; 2],
}

impl Report {
    fn add(
        &mut self,
        name: &str,
        Takes(takes): &Takes,
        hold: impl Fn(&Pixels, &Take) -> Result<()>,
    ) {
        let file = folder().join(format!("{name}.png"));
        let judge = |take: &Take| hold(&Pixels::open(&file)?, take);
        if std::env::var_os("PREBAKE_BLESS").is_some() && judge(&takes[0]).is_err() {
            takes[0].pixels.save_png(&file).unwrap();
            println!("blessed {name}");
        }
        let failure = takes.iter().find_map(|take| Some((take, judge(take).err()?)));
        let Take { name: take, pixels: actual, .. } =
            failure.as_ref().map_or(&takes[takes.len() - 1], |(take, _)| take);
        let expected =
            Pixels::open(&file).unwrap_or_else(|_| Pixels::from_rgba(1, 1, vec![0; 4]).unwrap());

        let row = &mut self.rows[usize::from(failure.is_none())];
        let class = if failure.is_some() { "failed" } else { "passed" };
        write!(row, "<tr><th colspan=4 class={class}>{name}: {class}<tr>").unwrap();
        let difference = difference_picture(&expected, actual);
        for (kind, picture) in
            [("expected", &expected), ("actual", actual), ("difference", &difference)]
        {
            picture.save_png(crate::output("golden").join(format!("{name}.{kind}.png"))).unwrap();
            write!(row, "<td><img src={name}.{kind}.png alt={kind}>").unwrap();
        }
        writeln!(row, "<td>{take}<br>{}", Comparison::of(&expected, actual)).unwrap();
        self.failures.extend(failure.map(|(_, why)| format!("{name} on {take}: {why:#}")));
        self.names.push(format!("{name}.png"));
    }

    fn finish(mut self) {
        for entry in std::fs::read_dir(folder()).unwrap() {
            let name = entry.unwrap().file_name().to_string_lossy().into_owned();
            if name.ends_with(".png") && !self.names.contains(&name) {
                self.failures.push(format!("no scene uses the golden {name}"));
            }
        }
        let page = crate::output("golden").join("index.html");
        std::fs::write(&page, [HEAD, &self.rows.concat(), "</table>"].concat()).unwrap();
        assert!(self.failures.is_empty(), "{}\nsee {}", self.failures.join("\n"), page.display());
    }
}

fn benchmark_script(scene: Scene, art: &Art) -> Script {
    let mut ground = Ground::new().unwrap();
    let script = Script::new(
        (WIDTH / REDUCTION, HEIGHT / REDUCTION),
        3,
        Color::hex(0x506878),
        |number, frame| {
            frame.pixel_ratio = 1.0 / REDUCTION as f32;
            let state = scene.frame(120 + number as u32);
            // The ground is the same in every fight, and slow to paint.
            if let (Scene::Meteors, Frame::Arena(arena)) = (scene, &state) {
                ground.record(arena, art, &mut frame.list);
            }
            state.record(art, &mut frame.list);
        },
    );
    script.snap(Snap::Pixel)
}

fn agree(Takes(takes): &Takes) -> Result<()> {
    let direct = &takes.first().context("nothing was drawn")?.pixels;
    for Take { name: take, pixels: actual, .. } in takes.iter().skip(1) {
        let (mean, sharpness) = (mean_error(direct, actual), sharpness(direct, actual));
        println!("  {take}: mean {mean:.3}, sharpness {sharpness:.4}");
        ensure!(
            mean <= MEAN && sharpness >= SHARPNESS,
            "{take}: mean {mean}, sharpness {sharpness}"
        );
    }
    Ok(())
}

#[test]
fn every_scene_matches_its_golden() {
    let (mut backends, mut report) = (backends(), Report::default());
    for scene in scenes::all() {
        let script = (scene.script)();
        let sheet = reference::play(&script).unwrap().pop().unwrap();
        report.add(
            scene.name,
            &Takes::of(&script, &scene.ways(), &mut backends),
            |golden, take| {
                take.bound.hold(
                    [golden, &take.pixels],
                    &sheet,
                    script.snaps(),
                    &mut Margin::default(),
                )
            },
        );
    }

    let art = Art::load().unwrap();
    // The larger swarm is the smaller one ten times over, and takes a software GPU a minute.
    for scene in
        Scene::ALL.into_iter().chain(Scene::BLURRED).filter(|&scene| scene != Scene::Swarm100k)
    {
        println!("{scene}");
        let mut takes = Takes::of(&benchmark_script(scene, &art), &Way::USUAL[..3], &mut backends);
        report.failures.extend(agree(&takes).err().map(|why| format!("{scene} on {why}")));
        takes.0.iter_mut().for_each(|take| take.pixels = reduce(&take.pixels, REDUCTION));
        report.add(&format!("benchmark-{scene}"), &takes, |golden, take| {
            let comparison = Comparison::of(golden, &take.pixels);
            // No reference counts the draws on a pixel here, so allow what one edge would be.
            ensure!(comparison.mean <= MEAN && comparison.largest <= 19, "{comparison}");
            Ok(())
        });
    }
    report.finish();
}
