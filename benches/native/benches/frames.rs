//! What a frame costs before any pixel is touched: recording, then resolving and planning.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use prebake_core::backend::NullBackend;
use prebake_core::{Color, CostProfile, DrawList, Renderer};
use prebake_scenes::{Art, HEIGHT, Scene, WIDTH};

/// Times `work` alone on ever new frames, since a cache makes light of a frame that it has seen.
fn play<T>(
    scene: Scene,
    number: &mut u32,
    count: u64,
    mut work: impl FnMut(&prebake_scenes::Frame, &mut Instant) -> T,
) -> Duration {
    let frame = |_| {
        *number += 1;
        let frame = scene.frame(*number % 10_000);
        let mut start = Instant::now();
        black_box(work(&frame, &mut start));
        start.elapsed()
    };
    (0..count).map(frame).sum()
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let (art, mut list) = (Art::load().expect("the art decodes"), DrawList::new());
    for scene in Scene::ALL {
        let mut number = 0;
        criterion.bench_function(&format!("record/{scene}"), |bencher| {
            bencher.iter_custom(|count| {
                play(scene, &mut number, count, |frame, _| {
                    list.reset(Color::TRANSPARENT);
                    frame.record(&art, &mut list);
                })
            });
        });
        for &(name, profile) in CostProfile::NAMED {
            let mut renderer = Renderer::new(NullBackend::new(WIDTH, HEIGHT, profile));
            criterion.bench_function(&format!("plan/{scene}/{name}"), |bencher| {
                bencher.iter_custom(|count| {
                    play(scene, &mut number, count, |frame, start| {
                        list.reset(Color::TRANSPARENT);
                        frame.record(&art, &mut list);
                        *start = Instant::now();
                        renderer.render(&list).expect("the frame renders")
                    })
                });
            });
        }
    }
    criterion.final_summary();
}
