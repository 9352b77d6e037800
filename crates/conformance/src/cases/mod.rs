//! Random sequences of frames. A number names the same case on every platform.

mod dice;
mod draws;
mod things;

use std::ops::Range;

use anyhow::{Result, anyhow, ensure};
pub(crate) use dice::Dice;
use prebake_core::{Background, Color, Image, Snap, Surface, Transform};
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use things::Stage;

use crate::{Checker, Failure, Rig, Script, Shot, Way, art, fingerprint};

const FRAMES: usize = 5;
/// A whole number of pixels at each of the pixel ratios.
const SHIFT: f32 = 4.0;
/// How many simpler cases are tried after a failure.
const SHRINK_STEPS: usize = 400;

/// The choices that make one case.
#[derive(Clone, Debug)]
pub struct Case {
    target: Vec<u8>,
    way: Vec<u8>,
    things: Vec<Vec<u8>>,
}

fn tree(number: u32) -> impl ValueTree<Value = Case> {
    let bytes = |count: usize| vec(any::<u8>(), count);
    let cases = (vec(bytes(80), 1..9), bytes(8), bytes(16));
    let seed = number.to_le_bytes().repeat(8);
    let random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
    let mut runner = TestRunner::new_with_rng(Config::default(), random);
    let cases = cases.prop_map(|(things, target, way)| Case { target, way, things });
    cases.new_tree(&mut runner).expect("no case is ever rejected")
}

impl Case {
    /// The case with this number.
    pub fn numbered(number: u32) -> Self {
        tree(number).current()
    }

    /// Its frames.
    pub fn script(&self) -> Script {
        self.moved_by(0.0)
    }

    /// The ways to play it: each strategy, then a random way.
    pub fn ways(&self) -> [Way; 4] {
        // Clearing a full-size page takes a software GPU far longer than drawing a case does.
        let [direct, bake, auto] =
            [Way::DIRECT, Way::BAKE, Way::AUTO].map(|way| Way { atlas_side: Some(256), ..way });
        [direct, bake, auto, Way::random(&mut Dice::new(&self.way))]
    }

    fn moved_by(&self, shift: f32) -> Script {
        let dice = &mut Dice::new(&self.target);
        // A large target has room for shapes whose masks are cut into tiles.
        let (size, zoom) = if dice.one_in(16) { ((150, 120), 4.0) } else { ((44, 36), 1.0) };
        let pixel_ratio = dice.pick(&[1.0, 1.0, 1.0, 2.0, 1.25, 1.5, 3.0]);
        let snap = dice.pick(&[
            Snap::Off,
            Snap::Off,
            Snap::Pixel,
            Snap::Pixel,
            Snap::Quarter,
            Snap::Rigid,
        ]);
        let backgrounds =
            [Color::TRANSPARENT, Color::hex(0x607890), Color::new(0.9, 0.5, 0.2, 0.6)];
        let (background, keeps) = (dice.pick(&backgrounds), dice.one_in(8));
        let (painted, rest) = self.things.split_at(self.things.len() / 2 * dice.below(4) / 3);

        let surface = Surface::new(22, 18).expect("the size is within the limits");
        let (changing, font) = (Image::pending(), art::font_with_emoji());
        let mut images = [art::noise(7, 5, true), art::ball(14), art::noise(33, 17, false)]
            .map(Image::from)
            .to_vec();
        images.push(changing.clone());
        let with_surface =
            [&images[..], &[surface.image().clone(), surface.image().clone()]].concat();

        let pictures = Default::default();
        Script::new(size, FRAMES, background, |number, frame| {
            (frame.pixel_ratio, frame.snap) = (pixel_ratio, snap);
            if keeps && number > 0 {
                frame.list.reset(Background::Keep);
            }
            let versions = [(0, None), (1, Some(art::ball(9))), (3, Some(art::noise(12, 6, true)))];
            let due = versions.into_iter().filter(|(when, _)| *when == number);
            frame.images.extend(due.map(|(_, pixels)| (changing.clone(), pixels)));

            let snaps = snap != Snap::Off;
            let scale = pixel_ratio * zoom;
            let mut stage = Stage {
                frame: number,
                images: &images,
                font: &font,
                snaps,
                scale,
                pictures: &pictures,
            };
            if !painted.is_empty() {
                let first = Background::Clear(Color::new(0.2, 0.6, 0.3, 0.8));
                if let Some(background) = [Some(first), None, Some(Background::Keep)][number % 3] {
                    frame.list.paint(&surface, background, |list| stage.all(list, painted, 20.0));
                }
                stage.images = &with_surface;
            }
            let room = 42.0 / pixel_ratio;
            match (shift, zoom) {
                (0.0, 1.0) => stage.all(&mut frame.list, rest, room),
                _ => {
                    let place = Transform([zoom, 0.0, 0.0, zoom, shift, shift]);
                    frame.list.group(place, |list| stage.all(list, rest, room));
                }
            }
        })
    }

    /// A hash of every byte that `rig` draws of it, played in each way.
    pub async fn fingerprint(&self, rig: &mut Rig) -> Result<String> {
        let (script, mut shots) = (self.script(), Vec::new());
        for way in self.ways() {
            shots.extend(rig.play(&script, way).await?);
        }
        Ok(fingerprint(&shots))
    }

    /// Holds the case to every property.
    pub async fn check(&self, checker: &mut Checker) -> Result<(), Failure> {
        let (script, ways) = (self.script(), self.ways());
        let plays = checker.check(&script, &ways).await?;
        let failed = |why| Failure::new(ways[0], why);

        let reloaded = script.to_json().and_then(|json| Script::from_json(&json));
        let reloaded = reloaded.map_err(|why| failed(why.into()))?;
        let shots = checker.play(&reloaded, ways[0]).await?;
        shifted(&plays[0], &shots, 0).map_err(|why| failed(why.context("saved and reloaded")))?;

        // A browser's antialiasing depends on where the canvas's edge cuts a shape.
        if !checker.rig.is_canvas() {
            let shots = checker.play(&self.moved_by(SHIFT), ways[0]).await?;
            let pixels = (SHIFT * script.frames[0].pixel_ratio) as u32;
            shifted(&plays[0], &shots, pixels).map_err(|why| failed(why.context("shifted")))?;
        }
        Ok(())
    }
}

/// Checks that `actual` is `expected`, so many pixels to the right and down.
fn shifted(expected: &[Shot], actual: &[Shot], by: u32) -> Result<()> {
    for (number, (Shot { pixels, .. }, actual)) in expected.iter().zip(actual).enumerate() {
        for (x, y) in (by..pixels.height()).flat_map(|y| (by..pixels.width()).map(move |x| (x, y)))
        {
            let (expected, actual) = (pixels.get(x - by, y - by), actual.pixels.get(x, y));
            ensure!(
                expected == actual,
                "frame {number}: ({x}, {y}) is {actual:?}, not {expected:?}"
            );
        }
    }
    Ok(())
}

/// A failing case, made as small as it would go.
#[derive(Debug)]
pub struct Counterexample {
    /// The number of the case that it came from.
    pub number: u32,
    /// How it fails.
    pub failure: Failure,
    /// Its frames.
    pub script: Script,
}

impl Counterexample {
    /// The files to save for a replay, by name: the scene, and the cost profile if it had one.
    pub fn files(&self) -> Result<Vec<(String, String)>> {
        let mut files = vec![(format!("case-{}.json", self.number), self.script.to_json()?)];
        if let Some(profile) = &self.failure.way.options.profile {
            files.push((
                format!("case-{}-profile.json", self.number),
                serde_json::to_string(profile)?,
            ));
        }
        Ok(files)
    }

    /// Says what failed, and how to replay it once the [files](Self::files) are in `folder`.
    pub fn report(&self, folder: &str) -> anyhow::Error {
        let Self { number, failure, .. } = self;
        let (options, name) = (failure.way.options, format!("{folder}/case-{number}"));
        let mut flags = format!("--budget {}", options.cache_budget);
        if options.profile.is_some() {
            flags += &format!(" --profile {name}-profile.json");
        }
        let strategy = format!("{:?}", options.strategy).to_lowercase();
        anyhow!(
            "case {number}, {failure}\n\
             prebake render {name}.json -o out.png --strategy {strategy} {flags}\n\
             cargo xtask test --replay {name}.json {flags}"
        )
    }
}

/// Checks the cases with these numbers, and shrinks the first that fails.
pub async fn run(checker: &mut Checker, numbers: Range<u32>) -> Result<(), Box<Counterexample>> {
    for number in numbers {
        let mut tree = tree(number);
        let mut smallest = tree.current();
        let Err(mut failure) = smallest.check(checker).await else { continue };
        let mut more = tree.simplify();
        for _ in 0..SHRINK_STEPS {
            if !more {
                break;
            }
            let case = tree.current();
            more = match case.check(checker).await {
                Ok(()) => tree.complicate() || tree.simplify(),
                Err(simpler) => {
                    (smallest, failure) = (case, simpler);
                    tree.simplify()
                }
            };
        }
        return Err(Box::new(Counterexample { number, failure, script: smallest.script() }));
    }
    Ok(())
}
