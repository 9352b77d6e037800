//! A shower that was shown to `prewarm` needs no bake, and the arena fits the default cache.

use prebake_core::backend::NullBackend;
use prebake_core::{Color, CostProfile, DrawList, Reason, Renderer};
use prebake_scenes::{Art, HEIGHT, Scene, WIDTH};

fn play(scene: Scene, frames: u32, mut visit: impl FnMut(&DrawList)) {
    let (art, mut list) = (Art::load().unwrap(), DrawList::new());
    for frame in 0..frames {
        list.reset(Color::TRANSPARENT);
        scene.frame(frame).record(&art, &mut list);
        visit(&list);
    }
}

#[test]
fn the_first_shower_bakes_nothing_after_a_prewarm() {
    let mut shower = Vec::new();
    play(Scene::Meteors, 50, |list| shower.push(list.clone()));
    for (name, profile) in CostProfile::NAMED {
        let bakes = [false, true].map(|prewarm| {
            let mut renderer = Renderer::new(NullBackend::new(WIDTH, HEIGHT, *profile));
            shower.iter().filter(|_| prewarm).for_each(|list| renderer.prewarm(list).unwrap());
            shower.iter().map(|list| renderer.render(list).unwrap().baked).sum::<u32>()
        });
        assert!(bakes[0] > 0 && bakes[1] == 0, "{bakes:?} under the {name} profile");
    }
}

#[test]
fn the_default_budget_never_turns_down_a_bake_of_the_arena() {
    for (name, profile) in CostProfile::NAMED {
        let mut renderer = Renderer::new(NullBackend::new(WIDTH, HEIGHT, *profile));
        play(Scene::Meteors, 720, |list| {
            assert!(renderer.render(list).unwrap().cache_bytes <= 64_000_000);
            let rows = renderer.explain(list).rows;
            assert!(
                rows.iter().all(|row| row.reason != Reason::NoRoom),
                "under the {name} profile"
            );
        });
    }
}
