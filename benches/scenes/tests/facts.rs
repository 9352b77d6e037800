//! The scenes stay as hard as they are described.

use std::collections::HashSet;

use prebake_core::DrawList;
use prebake_core::inspect::{Geometry, Kind, Recording, Shape};
use prebake_scenes::arena::{Arena, Cast};
use prebake_scenes::{Art, Frame, Ground, HEIGHT, Scene, WIDTH};

fn fight(cast: Cast, frames: u32) -> impl Iterator<Item = Arena> {
    (0..frames).map(move |number| cast.frame(number))
}

#[test]
fn frames_repeat_exactly_and_differ_from_their_neighbours() {
    for scene in Scene::ALL {
        assert_eq!(scene.name().parse(), Ok(scene));
        assert!(scene.frame(7) == scene.frame(7), "{scene}");
        assert!(scene.frame(7) != scene.frame(8), "{scene}");
    }
}

#[test]
fn effects_has_71_badges_among_about_270_images_and_160_texts() {
    let (arena, mut list) = (Cast::EFFECTS.frame(0), DrawList::new());
    arena.record(&Art::load().unwrap(), &mut list);
    let kinds = || Recording::from(&list).commands.iter().map(|command| command.kind);
    let images = kinds().filter(|kind| matches!(kind, Kind::Sprite(_))).count();
    let is_text =
        |kind: &_| matches!(kind, Kind::Shape(Shape { geometry: Geometry::Text(..), .. }));
    assert_eq!(arena.fighters.iter().map(|fighter| fighter.badges.len()).sum::<usize>(), 71);
    assert!((265..280).contains(&images), "{images}");
    assert!((150..165).contains(&kinds().filter(is_text).count()));
}

#[test]
fn weapons_have_about_195_poses_in_13_500_draws() {
    let fighters = fight(Cast::ROYALE, 450).flat_map(|arena| arena.fighters);
    let poses: HashSet<_> = fighters.map(|each| (each.aim.to_bits(), each.facing > 0.0)).collect();
    assert!((175..215).contains(&poses.len()), "{}", poses.len());
}

#[test]
fn meteors_has_over_1700_circles_of_which_15_percent_are_invisible() {
    let sparks: Vec<_> = fight(Cast::METEORS, 100).flat_map(|arena| arena.sparks).collect();
    let invisible = sparks.iter().filter(|spark| spark.alpha == 0.0).count();
    assert_eq!(sparks.len(), 100 * 1725);
    assert_eq!((invisible as f32 / sparks.len() as f32 * 100.0).round(), 15.0);
    assert!(sparks.iter().all(|spark| (4.0..=17.0).contains(&spark.radius)));
}

#[test]
fn about_a_twentieth_of_the_map_is_in_view() {
    for number in (0..600).step_by(50) {
        let Frame::Scroll(view) = Scene::Scroll.frame(number) else { panic!("not a map") };
        let in_view = (WIDTH * HEIGHT) as f32 / (32.0 * view.zoom).powi(2);
        assert_eq!(view.tiles.len(), 50_000);
        assert!((0.035..0.065).contains(&(in_view / 50_000.0)), "{in_view}");
    }
}

#[test]
fn the_ground_is_painted_once_and_then_only_marked() {
    let (art, mut ground) = (Art::load().unwrap(), Ground::new().unwrap());
    let paints = fight(Cast::METEORS, 51).map(|arena| {
        let mut list = DrawList::new();
        ground.record(&arena, &art, &mut list);
        Recording::from(&list).paints.len()
    });
    let paints: Vec<_> = paints.collect();
    assert_eq!((paints[0], paints[1..].iter().sum()), (1 + 5, 5));
}
