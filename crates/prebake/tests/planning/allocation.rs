use prebake::{Color, CostProfile, DrawList, Gradient, Path, Transform};
use prebake_core::backend::Remains;

use crate::{image, plate, renderer};

#[test]
fn a_steady_frame_allocates_nothing() {
    let (image, diamond) = (image(150), Path::from_svg("M0 -20 L40 0 L0 20 L-40 0 Z").unwrap());
    let glow = Gradient::radial((0.0, 0.0), 0.0, 30.0)
        .stop(0.0, Color::WHITE)
        .stop(1.0, Color::TRANSPARENT);
    let record = |list: &mut DrawList, frame: u32| {
        let turn = (frame % 20) as f32;
        list.reset(Color::TRANSPARENT);
        list.sorted(|order| {
            for fighter in 0..10 {
                let x = 100.0 * fighter as f32 + turn * 1.3;
                order.at(-x, |list| {
                    list.layer(
                        Transform::translate(x, 400.0) * Transform::scale(1.0, -0.5),
                        0.55,
                        |shadow| {
                            shadow.sprite(&image, (0.0, 0.0)).tint(Color::BLACK);
                            shadow.sprite(&image, (0.0, -40.0)).size(50.0, 50.0).tint(Color::BLACK);
                        },
                    );
                    list.path(&diamond, &glow)
                        .stroke(Color::WHITE, 3.5)
                        .transform(Transform::translate(x, 400.0));
                    list.sprite(&image, (x, 200.0)).size(130.0, 150.0 + turn / 4.0).tag("body");
                    plate(list, x, "950");
                    list.push_layer(Transform::translate(x, 600.0), 1.0).glow(Color::WHITE, 3.0);
                    list.path(&diamond, Color::BLACK);
                    list.pop();
                });
            }
        });
        // These never repeat.
        for spark in 0..300 {
            let color = Color::new(1.0, (frame * 300 + spark) as f32 / 1e6, 0.0, 0.7);
            list.circle(
                (600.0 + (spark % 20) as f32 * 5.0, 500.0 + (spark / 20) as f32 * 5.0),
                6.0 + turn / 4.0,
                color,
            );
        }
    };
    for (name, profile) in CostProfile::NAMED {
        let (mut renderer, mut list) = (renderer(*profile), DrawList::new());
        renderer.backend_mut().remains = Remains::Everything;
        renderer.backend_mut().abilities.atlas_side = (*name == "batched").then_some(2048);
        let mut play = |frames: std::ops::Range<u32>| {
            allocation_counter::measure(|| {
                for frame in frames {
                    record(&mut list, frame);
                    renderer.render(&list).unwrap();
                }
            })
        };
        assert!(play(0..600).count_total > 0);
        assert_eq!(play(600..640).count_total, 0, "under the {name} profile");
    }
}
