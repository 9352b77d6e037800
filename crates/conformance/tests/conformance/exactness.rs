//! What must not change a single byte on skia.

use pollster::block_on;
use prebake_conformance::cases::Case;
use prebake_conformance::{Rig, Script, Way, fingerprint};
use prebake_core::Snap;
use prebake_raster::Isa;
use prebake_scenes::{Art, HEIGHT, Scene, WIDTH};
use prebake_skia::SkiaBackend;

use crate::{case_numbers, output};

fn fingerprints(backend: SkiaBackend, usually: u32) -> Vec<String> {
    let mut rig = Rig::new(backend);
    case_numbers(usually)
        .map(|n| block_on(Case::numbered(n).fingerprint(&mut rig)).unwrap())
        .collect()
}

#[test]
fn every_instruction_set_draws_the_same_bytes() {
    let mut sets = Isa::all().into_iter();
    let on = |isa| fingerprints(SkiaBackend::new(1, 1).unwrap().isa(isa), 150);
    let (name, scalar) = sets.next().unwrap();
    assert_eq!(name, "scalar");
    let expected = on(scalar);
    for (name, isa) in sets {
        let differing = on(isa).iter().zip(&expected).position(|(a, b)| a != b);
        assert_eq!(differing, None, "a case differs between scalar and {name}");
    }
}

#[test]
fn threads_and_damage_change_no_byte_of_a_large_frame() {
    let art = Art::load().unwrap();
    for scene in [Scene::Duel, Scene::Meteors, Scene::LineChart, Scene::Curves, Scene::ShortLinks] {
        let script =
            Script::new((WIDTH, HEIGHT), 4, prebake_core::Color::BLACK, |number, frame| {
                scene.frame(number as u32).record(&art, &mut frame.list);
            });
        let script = script.snap(Snap::Pixel);
        let play = |threads: usize, damage: bool| {
            let mut rig = Rig::new(SkiaBackend::new(1, 1).unwrap().threads(threads));
            let way = Way { options: Way::AUTO.options.damage(damage), ..Way::AUTO };
            fingerprint(&block_on(rig.play(&script, way)).unwrap())
        };
        let expected = play(1, true);
        assert_eq!(play(4, true), expected, "{scene}, on four threads");
        assert_eq!(play(1, false), expected, "{scene}, with damage off");
    }
}

/// The browser suite holds skia on wasm to the file that this writes.
#[test]
fn a_second_run_draws_the_same_bytes() {
    let [first, second] = [(); 2].map(|()| fingerprints(SkiaBackend::new(1, 1).unwrap(), 100));
    assert_eq!(first, second);
    std::fs::write(output("test/conformance").join("fingerprints.txt"), first.join("\n")).unwrap();
}
