//! The `prebake` command, run as a user runs it.

use std::path::PathBuf;
use std::process::{Command, Output};

use prebake::{CostProfile, Pixels, Scene};
use serde_json::{Value, json};
use tempfile::TempDir;

const VERSION_1: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/scenes/version-1.json");

/// A folder that holds `scene.json`, and in which the command runs.
struct Folder(TempDir);

impl Folder {
    fn with(frames: Value) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let surfaces = json!({ "ground": { "width": 40, "height": 20 } });
        let scene = json!({ "version": 1, "width": 40, "height": 20, "surfaces": surfaces, "frames": frames });
        folder.write("scene.json", scene.to_string());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    fn pixels(&self, name: &str) -> Pixels {
        Pixels::open(self.path(name)).unwrap()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_prebake"));
        command.current_dir(&self.0).args(words.split_whitespace());
        command
    }

    #[track_caller]
    fn render(&self, flags: &str) -> String {
        succeeded(self.command(&format!("render scene.json {flags}")).output().unwrap())
    }

    /// The statistics of each frame played.
    fn played(&self, flags: &str) -> Vec<Value> {
        let report: Value =
            serde_json::from_str(&self.render(&format!("-o out.png --json {flags}"))).unwrap();
        report["frames"].as_array().unwrap().clone()
    }

    #[track_caller]
    fn fails(&self, mut command: Command, code: i32, cause: &str) {
        self.write("out.png", "precious");
        let files = || self.0.path().read_dir().unwrap().count();
        let (before, output) = (files(), command.output().unwrap());
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{message}");
        assert!(message.contains(cause), "{message}");
        assert_eq!(std::fs::read(self.path("out.png")).unwrap(), b"precious");
        assert_eq!((files(), output.stdout), (before, Vec::new()));
    }
}

#[track_caller]
fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn backends() -> impl Iterator<Item = &'static str> {
    let skipped = std::env::var("PREBAKE_SKIP").unwrap_or_default();
    ["skia", "tiny-skia", "wgpu"]
        .into_iter()
        .filter(move |name| !skipped.split(',').any(|skip| skip == *name))
}

fn square(x: u32, fill: &str) -> Value {
    json!({ "op": "rect", "x": x, "y": 0, "width": 4, "height": 4, "fill": fill })
}

fn plate() -> Value {
    let dots: Vec<_> =
        (0..12).map(|i| json!({ "op": "circle", "x": 6 + 2 * i, "y": 9, "radius": 5 })).collect();
    json!({ "op": "group", "commands": dots })
}

#[test]
fn it_writes_the_frame_asked_for_on_every_backend_and_strategy() {
    let folder =
        Folder::with(json!([[square(0, "red")], [square(0, "blue"), square(900, "blue")]]));
    for backend in backends() {
        for strategy in ["auto", "direct", "bake"] {
            let flags = format!("-o out.png --backend {backend} --strategy {strategy}");
            assert!(folder.render(&flags).starts_with("out.png: frame 1, 40x20\n  1 culled, "));
            let pixels = folder.pixels("out.png");
            assert_eq!(
                [pixels.get(3, 3), pixels.get(4, 3)],
                [Some([0, 0, 255, 255]), Some([0; 4])]
            );
            folder.render(&format!("{flags} --frame 0"));
            assert_eq!(folder.pixels("out.png").get(3, 3), Some([255, 0, 0, 255]));
        }
    }
}

#[test]
fn scale_draws_larger_and_as_sharp() {
    let folder = Folder::with(json!([[square(0, "red")]]));
    folder.render("-o out.png --scale 2.5");
    let pixels = folder.pixels("out.png");
    assert_eq!((pixels.width(), pixels.height()), (100, 50));
    assert_eq!([pixels.get(9, 9), pixels.get(10, 9)], [Some([255, 0, 0, 255]), Some([0; 4])]);
}

#[test]
fn the_strategy_profile_and_budget_decide_what_is_baked() {
    // A frame like the last would not be drawn at all.
    let frame = |level| json!({ "background": format!("rgb({level} 0 0)"), "commands": [plate()] });
    let folder = Folder::with((0..40).map(frame).collect());
    let mut dear = CostProfile::PIXEL_BOUND;
    dear.bake.per_call = 1e15;
    folder.write("dear.json", serde_json::to_string(&dear).unwrap());
    let last = |flags: &str, name: &str| folder.played(flags).pop().unwrap()[name].clone();
    assert_eq!(last("--strategy bake --frame 0", "copied"), 1);
    assert_eq!(last("--strategy direct", "direct"), 12);
    assert_eq!(last("--profile pixel-bound --budget 16MB", "copied"), 1);
    assert_eq!(last("--profile dear.json", "direct"), 12);
    assert_eq!(last("--profile pixel-bound --budget 0", "cache_bytes"), 0);
}

#[test]
fn a_profile_with_only_the_first_prices_opens_whole() {
    let saved = include_str!("../../../testdata/profiles/version-1.json");
    assert_eq!(serde_json::from_str::<CostProfile>(saved).unwrap(), CostProfile::PIXEL_BOUND);
}

#[test]
fn a_frame_is_the_same_whichever_range_it_is_rendered_in() {
    let ground = json!({ "op": "sprite", "image": "ground" });
    let mark = |x| json!({ "op": "paint", "surface": "ground", "commands": [square(x, "green")] });
    let kept = |x| json!({ "background": "keep", "commands": [square(x, "#f008")] });
    let folder = Folder::with(json!([
        [mark(0), plate()],
        [plate()],
        [mark(8)],
        [plate()],
        [ground, plate()],
        kept(16),
        kept(18),
        [ground],
    ]));
    for strategy in ["auto", "direct", "bake"] {
        folder.render(&format!("-o whole.png --frames .. --strategy {strategy}"));
        for range in ["..2", "3..3", "6..", "4..=5"] {
            folder.render(&format!("-o part --frames {range} --strategy {strategy}"));
        }
        for frame in 0..8 {
            let [whole, part] =
                ["whole", "part"].map(|name| folder.pixels(&format!("{name}-000{frame}.png")));
            assert_eq!(whole, part, "{strategy}, frame {frame}");
        }
    }
    assert_eq!(folder.pixels("part-0006.png").get(9, 0), Some([0, 128, 0, 255]));
    let played = folder.played("--frames 6..6 --strategy direct");
    assert_eq!(played.iter().map(|frame| &frame["frame"]).collect::<Vec<_>>(), [0, 2, 4, 5, 6]);
    assert_eq!(
        (&played[3]["output"], &played[4]["output"]),
        (&Value::Null, &json!("out-0006.png"))
    );
}

#[test]
fn a_scene_saved_elsewhere_gives_the_same_picture() {
    let folder = Folder::with(json!([]));
    Scene::open(VERSION_1).unwrap().save(folder.path("scene.json")).unwrap();
    for (frame, size) in [(1, (480, 320)), (2, (125, 63))] {
        folder.render(&format!("-o copy.png --frame {frame}"));
        let mut original = folder.command(&format!("render -o original.png --frame {frame}"));
        succeeded(original.arg(VERSION_1).output().unwrap());
        let copy = folder.pixels("copy.png");
        assert_eq!((copy.width(), copy.height()), size);
        assert_eq!(copy, folder.pixels("original.png"));
    }
}

#[test]
fn errors_exit_with_1_name_the_cause_and_leave_the_output() {
    let folder = Folder::with(json!([[]]));
    let head = r#""version": 1, "width": 4, "height": 4"#;
    folder.write("cut.json", format!("{{ {head},\n\"frames\": [["));
    folder.write("none.json", format!(r#"{{ {head}, "frames": [] }}"#));
    folder.write(
        "lost.json",
        format!(r#"{{ {head}, "images": {{ "a": "art/gone.png" }}, "frames": [[]] }}"#),
    );
    folder.write(
        "junk.json",
        format!(r#"{{ {head}, "fonts": {{ "a": "cut.json" }}, "frames": [[]] }}"#),
    );
    for (words, cause) in [
        ("absent.json -o out.png", "absent.json"),
        ("cut.json -o out.png", "cut.json: line 2, column 12: malformed JSON"),
        ("none.json -o out.png", "no frames"),
        ("lost.json -o out.png", "art/gone.png"),
        ("junk.json -o out.png", "bad font"),
        ("scene.json -o out.png --frame 1", "there is no frame 1"),
        ("scene.json -o out.png --frames 0..1", "there is no frame 1"),
        ("scene.json -o out.png --scale 1000", "the limit is"),
        (
            "scene.json -o out.png --scale 0.001",
            "cannot be 0x0 pixels: check the scene's \"width\"",
        ),
        ("scene.json -o out.png --profile quick", "pixel-bound"),
        ("scene.json -o out.png --profile none.json", "not a cost profile"),
        ("scene.json -o nowhere/out.png", "nowhere/out.png"),
        ("scene.json -o ./scene.json", "the scene file itself"),
    ] {
        folder.fails(folder.command(&format!("render {words}")), 1, cause);
    }
}

/// The command, which is ended if it takes so many `megabytes` of memory or 20 s of processor time.
#[cfg(target_os = "linux")]
fn capped(folder: &Folder, scene: &str, megabytes: u32) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!(r#"ulimit -d {megabytes}000 && ulimit -t 20 && exec "$0" "$@""#)]);
    shell.args([env!("CARGO_BIN_EXE_prebake"), "render", scene, "-o", "out.png"]);
    shell.current_dir(&folder.0).env("RAYON_NUM_THREADS", "2");
    shell
}

#[test]
#[cfg(target_os = "linux")]
fn what_is_past_a_limit_is_refused_before_the_memory_is_taken() {
    let folder = Folder::with(json!([[]]));
    let scene = |rest: &str| format!(r#"{{ "version": 1, "width": 40, "height": 20, {rest} }}"#);
    let frame = |commands: &str| scene(&format!(r#""frames": [[{commands}]]"#));
    let nested = r#"{ "op": "group", "commands": ["#.repeat(5000) + &"]}".repeat(5000);
    let text = json!({ "op": "text", "size": 9, "text": "a".repeat(1 << 20) });
    folder
        .write("vast.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="9e6" height="9e6"/>"#);
    for (content, cause) in [
        (frame("").replace("40", "4000000"), "the width in pixels"),
        (scene(r#""images": { "a": "vast.svg" }, "frames": [[]]"#), "a side of an SVG"),
        (frame(&nested), "nest"),
        (frame(&text.to_string()), "the length of a text"),
        (scene(&format!(r#""frames": [{}[]]"#, "[],".repeat(1 << 18))), "the number of frames"),
    ] {
        folder.write("past.json", content);
        folder.fails(capped(&folder, "past.json", 200), 1, cause);
    }
    std::fs::File::create(folder.path("past.json")).unwrap().set_len(1 << 30).unwrap();
    folder.fails(capped(&folder, "past.json", 200), 1, "the limit is");
}

#[test]
#[cfg(target_os = "linux")]
fn long_walks_and_long_outlined_texts_take_little_memory() {
    let step = |index: u32| format!("{} {} ", index * 7 % 41, index * 13 % 23);
    let walk: String = (0..1_000_000).map(step).collect();
    let letters = "eleven long".repeat(600);
    let folder = Folder::with(json!([[
        { "op": "text", "size": 12, "y": 9, "text": letters, "stroke": "red", "line_width": 2 },
        { "op": "path", "d": format!("M{walk}"), "fill": null, "stroke": "lime" },
    ]]));
    succeeded(capped(&folder, "scene.json", 400).output().unwrap());
    assert_eq!(folder.pixels("out.png").get(20, 10), Some([0, 255, 0, 255]));
}

#[test]
#[cfg(target_os = "linux")]
fn vast_shapes_and_long_replays_of_text_take_little_memory() {
    let words = |frame: u32| format!("{frame} {}", "mighty jagged glyphs ".repeat(50));
    let mut frames: Vec<_> = (0..600)
        .map(|frame| json!([{ "op": "text", "size": 9, "y": -99, "text": words(frame) }]))
        .collect();
    frames.push(json!([
        { "op": "circle", "x": 1e9, "y": 10, "radius": 1e9, "fill": "lime" },
        { "op": "path", "d": "M-1e9 1 H1e9", "stroke": "red", "line_width": 2, "line_dash": [4, 4] },
    ]));
    let folder = Folder::with(frames.into());
    succeeded(capped(&folder, "scene.json", 200).output().unwrap());
    let picture = folder.pixels("out.png");
    assert_eq!(picture.get(20, 10), Some([0, 255, 0, 255]));
    assert_eq!((0..40).filter(|&x| picture.get(x, 0) == Some([255, 0, 0, 255])).count(), 20);
}

#[test]
#[cfg(target_os = "linux")]
fn an_absent_adapter_is_an_error() {
    let folder = Folder::with(json!([[]]));
    let mut command = folder.command("render scene.json -o out.png --backend wgpu");
    let no_driver = folder.path("no-driver.json");
    command.env("VK_DRIVER_FILES", &no_driver).env("VK_ICD_FILENAMES", &no_driver);
    folder.fails(command, 1, "adapter");
}

#[test]
fn a_picture_on_standard_output_has_nothing_else_in_it() {
    let folder = Folder::with(json!([[square(0, "red")]]));
    folder.render("-o out.png");
    for name in ["-", "/dev/stdout"] {
        let output = folder.command(&format!("render scene.json -o {name}")).output().unwrap();
        assert_eq!(output.stdout, std::fs::read(folder.path("out.png")).unwrap());
        assert!(String::from_utf8(output.stderr).unwrap().contains("frame 0, 40x20"));
    }
    assert!(!folder.path("-").exists());
}

#[test]
fn a_folder_gets_pictures_with_the_name_of_the_scene() {
    let folder = Folder::with(json!([[], []]));
    folder.render("-o shots/ --frames 0..");
    folder.render("-o shots");
    for name in ["scene-0000.png", "scene-0001.png", "scene.png"] {
        assert_eq!(folder.pixels(&format!("shots/{name}")).width(), 40);
    }
}

#[test]
fn what_is_not_drawn_as_asked_is_a_warning() {
    let folder = Folder::with(json!([]));
    folder.write("a.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 21000 21000"><foreignObject/></svg>"#);
    let frame =
        json!([{ "op": "text", "text": "Tea 茶", "size": 9 }, { "op": "sprite", "image": "art" }]);
    let scene = json!({ "version": 1, "width": 4, "height": 4, "images": { "art": "a.svg" }, "frames": [frame] });
    folder.write("scene.json", scene.to_string());
    let output = folder.command("render scene.json -o out.jpg").output().unwrap();
    let warnings = String::from_utf8(output.stderr.clone()).unwrap();
    assert!(succeeded(output).contains("out.jpg"));
    for part in [
        "in the image \"art\": the SVG's <foreignObject>",
        "no font has \"茶\"",
        "out.jpg will be a PNG",
    ] {
        assert!(warnings.contains(&format!("warning: {part}")), "{warnings}");
    }
}

#[test]
fn a_run_that_succeeds_says_nothing_on_standard_error() {
    let folder = Folder::with(json!([[square(0, "red")]]));
    let profile = serde_json::to_string(&CostProfile::NAMED[0].1).unwrap();
    assert!(profile.contains(r#""version":1,"#));
    folder.write("costs.json", profile.replace(r#""version":1,"#, r#""version":1.0,"#));
    for backend in backends() {
        let mut command = folder.command(&format!(
            "render scene.json -o out.png --profile costs.json --backend {backend}"
        ));
        let output = command.env_remove("XDG_RUNTIME_DIR").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert!(succeeded(output).contains("out.png"));
    }
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_leaves_only_whole_pictures() {
    let folder = Folder::with(vec![json!([square(0, "red")]); 100_000].into());
    for round in 0..5 {
        let mut running =
            folder.command(&format!("render scene.json -o {round}/ --frames 0..")).spawn().unwrap();
        while !folder.path(&format!("{round}/scene-00003.png")).exists() {
            assert_eq!(running.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        Command::new("sh").arg("-c").arg(format!("kill {}", running.id())).status().unwrap();
        assert!(!running.wait().unwrap().success());
        for file in
            folder.path(&round.to_string()).read_dir().unwrap().map(|file| file.unwrap().path())
        {
            assert!(file.extension().is_some() && Pixels::open(&file).is_ok(), "{file:?}");
        }
    }
}

#[test]
fn mistakes_in_usage_exit_with_2() {
    let folder = Folder::with(json!([[]]));
    folder.fails(folder.command(""), 2, "Usage");
    folder.fails(folder.command("render scene.json"), 2, "--output");
    for (flags, cause) in [
        ("--backend metal", "skia, wgpu"),
        ("--strategy fast", "auto, direct, bake"),
        ("--frame last", "--frame"),
        ("--frames 5..2", "ends before it starts"),
        ("--frames 5", "such as"),
        ("--frames .. --frame 0", "cannot be used with"),
        ("--scale 0", "above 0"),
        ("--budget 5pints", "unit"),
    ] {
        folder.fails(folder.command(&format!("render scene.json -o out.png {flags}")), 2, cause);
    }
    assert!(succeeded(folder.command("render --help").output().unwrap()).contains("Examples:"));
}

#[test]
fn explain_gives_each_tag_its_reason_under_the_profile_asked_for() {
    let disc = json!({ "op": "circle", "x": 10, "y": 10, "radius": 8, "tag": "spark" });
    let folder = Folder::with(json!([[disc]]));
    let explain = |flags: &str| {
        succeeded(folder.command(&format!("explain scene.json {flags}")).output().unwrap())
    };
    assert!(explain("--profile pixel-bound").contains("not seen before"));
    for (profile, reason) in [("pixel-bound", "cached"), ("call-bound", "cheap")] {
        let report: Value =
            serde_json::from_str(&explain(&format!("--profile {profile} --hold 200 --json")))
                .unwrap();
        assert_eq!(
            (&report["rows"][0]["tag"], &report["rows"][0]["reason"]),
            (&json!("spark"), &json!(reason))
        );
    }
}

#[test]
fn profile_lists_tags_dearest_first() {
    // The gaps are so wide that no load on the machine can change the order.
    let discs = |tag: &'static str, count: u32| {
        (0..count).map(move |index| {
            let (x, radius) = (index % 40, 9.0 + f64::from(index % 7));
            json!({ "op": "circle", "x": x, "y": 10, "radius": radius, "alpha": 0.5, "tag": tag })
        })
    };
    let frame: Vec<_> =
        discs("some", 150).chain(discs("one\u{1b}[2J", 1)).chain(discs("most", 450)).collect();
    let folder = Folder::with(json!([frame]));
    let profile = |flags: &str| {
        succeeded(folder.command(&format!("profile scene.json {flags}")).output().unwrap())
    };
    let text = profile("--scale 4");
    let names: Vec<_> =
        text.lines().skip(1).take(3).flat_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, ["most", "some", r"one\u{1b}[2J"], "{text}");

    for backend in backends() {
        let flags = format!("--backend {backend} --seconds 0 --json");
        let report: Value = serde_json::from_str(&profile(&flags)).unwrap();
        assert_eq!((&report["rounds"], report["tags"].as_array().unwrap().len()), (&json!(7), 3));
        assert_eq!(
            (&report["census"][0]["kind"], &report["census"][0]["count"]),
            (&json!("circle"), &json!(601))
        );
    }
    folder.fails(folder.command("profile scene.json --frame 1"), 1, "there is no frame 1");
    folder.fails(folder.command("profile scene.json --seconds nan"), 2, "expected a number");
}
