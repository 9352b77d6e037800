//! The arena on a GPU.

use prebake_core::{Color, DrawKind, DrawList, Renderer};
use prebake_scenes::{Art, HEIGHT, Scene, WIDTH};

#[test]
fn a_steady_royale_frame_on_wgpu_takes_at_most_ten_draw_calls_with_its_shadows_baked() {
    let backend = crate::gpu(crate::Branches::Hardware);
    let (mut renderer, mut list) = (Renderer::new(backend), DrawList::new());
    renderer.resize(WIDTH, HEIGHT).unwrap();
    let art = Art::load().unwrap();
    let mut steady_frames = 0;
    for frame in 0..8 {
        list.reset(Color::TRANSPARENT);
        Scene::Royale.frame(frame).record(&art, &mut list);
        let stats = renderer.render(&list).unwrap();
        let rows = renderer.explain(&list).rows;
        let shadows =
            rows.iter().filter(|row| row.kind == DrawKind::Layer && row.reason.is_baked());
        if stats.baked == 0 && shadows.map(|row| row.count).sum::<u32>() == 30 {
            assert!((1..=10).contains(&stats.calls), "frame {frame}: {stats}");
            steady_frames += 1;
        }
    }
    assert!(steady_frames > 0);
}
