//! The shared properties, on random cases and on the named scenes.

use pollster::block_on;
use prebake_conformance::{Checker, Rig, Script, Way, cases, scenes};
use prebake_core::compare::largest_error;
use prebake_core::{Color, DrawList, Font, Image, Renderer, TextStyle};
use prebake_scenes::{Art, HEIGHT, Scene, WIDTH};
use prebake_skia::SkiaBackend;
use prebake_tiny_skia::TinySkiaBackend;

use crate::{Branches, case_numbers, output};

fn random_cases(backend: &str, mut checker: Checker, usually: u32) {
    let numbers = case_numbers(usually);
    if let Err(found) = block_on(cases::run(&mut checker, numbers.clone())) {
        let folder = output(&format!("test/conformance/{backend}"));
        for (name, text) in found.files().unwrap() {
            std::fs::write(folder.join(name), text).unwrap();
        }
        panic!("{}", found.report(&folder.to_string_lossy()));
    }
    println!("{backend}: {}", checker.tally);
    if numbers.len() >= usually as usize {
        checker.tally.ensure_thorough().unwrap();
    }
}

#[test]
fn random_cases_on_skia() {
    random_cases("skia", crate::skia(), 400);
}

#[test]
fn random_cases_on_tiny_skia() {
    random_cases("tiny-skia", crate::tiny_skia(), 200);
}

#[test]
fn random_cases_on_wgpu() {
    random_cases("wgpu", crate::wgpu(Branches::Software), 100);
}

#[test]
fn random_cases_on_wgpu_as_on_hardware() {
    random_cases("wgpu-hardware", crate::wgpu(Branches::Hardware), 100);
}

fn named_scenes(mut checker: Checker) {
    let check = |scene: scenes::Named| {
        block_on(scene.check(&mut checker)).err().map(|why| format!("{}: {why:#}", scene.name))
    };
    let failures: Vec<_> = scenes::all().into_iter().filter_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn named_scenes_on_skia() {
    named_scenes(crate::skia());
}

#[test]
fn thin_lines_and_dense_paths_are_as_fine_on_tiny_skia_as_on_skia() {
    let art = Art::load().unwrap();
    for scene in [Scene::LineChart, Scene::AreaChart] {
        let script = Script::new((WIDTH, HEIGHT), 1, Color::WHITE, |_, frame| {
            scene.frame(0).record(&art, &mut frame.list);
        });
        let draw = |mut rig: Rig| block_on(rig.play(&script, Way::AUTO)).unwrap().remove(0).pixels;
        let expected = draw(Rig::new(SkiaBackend::new(1, 1).unwrap()));
        let actual = draw(Rig::new(TinySkiaBackend::new(1, 1).unwrap()));
        assert!(largest_error(&actual, &expected) <= 1, "{scene}");
    }
}

#[test]
fn a_sprite_is_brightened_after_it_is_filtered_on_tiny_skia() {
    let ramp = Image::from_rgba(2, 1, vec![0, 0, 0, 255, 200, 200, 200, 255]).unwrap();
    let mut list = DrawList::new();
    list.reset(Color::BLACK);
    list.sprite(&ramp, (3.0, 2.0)).size(10.0, 4.0).brightness(2.0);
    let mut renderer = Renderer::new(TinySkiaBackend::new(16, 8).unwrap());
    renderer.render(&list).unwrap();
    let pixels = renderer.backend().pixels().unwrap();
    let reds = [5, 6, 7, 8, 9].map(|x| pixels.get(x, 3).unwrap()[0]);
    assert_eq!(reds, [0, 80, 160, 240, 255]);
}

#[test]
fn named_scenes_on_tiny_skia() {
    named_scenes(crate::tiny_skia());
}

#[test]
fn named_scenes_on_wgpu() {
    named_scenes(crate::wgpu(Branches::Software));
}

#[test]
fn named_scenes_on_wgpu_as_on_hardware() {
    named_scenes(crate::wgpu(Branches::Hardware));
}

#[test]
fn the_same_frame_returns_on_wgpu_after_the_device_is_destroyed_twice() {
    let script = cases::Case::numbered(0).script();
    for way in Way::USUAL {
        let backend = crate::gpu(Branches::Software);
        let mut renderer = Renderer::with_options(backend, way.options);
        renderer.resize(44, 36).unwrap();
        let mut list = script.frames[0].list.clone();
        list.text("back", (4.0, 20.0), &TextStyle::new(&Font::builtin(), 14.0));
        let pictures = [(); 3].map(|()| {
            renderer.render(&list).unwrap();
            let picture = block_on(renderer.read_pixels()).unwrap();
            renderer.backend().device().unwrap().destroy();
            picture
        });
        assert!(pictures.iter().all(|picture| *picture == pictures[0]), "played as {way}");
    }
}
