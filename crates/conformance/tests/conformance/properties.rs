//! The shared properties, on random cases and on the named scenes.

use pollster::block_on;
use prebake_conformance::{Checker, Way, cases, scenes};
use prebake_core::{Font, Renderer, TextStyle};

use crate::{case_numbers, output};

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
fn random_cases_on_wgpu() {
    if let Some(checker) = crate::wgpu() {
        random_cases("wgpu", checker, 100);
    }
}

#[test]
fn named_scenes_show_what_they_should() {
    let mut failures = Vec::new();
    for (backend, mut checker) in crate::backends() {
        for scene in scenes::all() {
            if let Err(why) = block_on(scene.check(&mut checker)) {
                failures.push(format!("{} on {backend}: {why:#}", scene.name));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_same_frame_returns_after_the_gpu_is_destroyed_twice() {
    let script = cases::Case::numbered(0).script();
    for way in Way::USUAL {
        let Some(backend) = crate::gpu() else { return };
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
