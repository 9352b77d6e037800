//! Pictures, and draws in bulk.

use prebake::limits::MAX_NESTING;
use prebake::{
    Blend, Color, CostProfile, DrawList, Font, Gradient, Image, Instance, Options, Paint, Path,
    Picture, Renderer, SkiaBackend, Stats, Strategy, Surface, TextStyle, Transform,
};

use crate::{image, play};

fn skia(options: Options) -> Renderer<SkiaBackend> {
    Renderer::with_options(SkiaBackend::new(400, 300).unwrap(), options)
}

fn drawn(draw: impl Fn(&mut DrawList)) -> (Stats, Vec<u8>) {
    let mut renderer = skia(Options::new().strategy(Strategy::Direct));
    (play(&mut renderer, 1, |list, _| draw(list))[0], renderer.backend().bytes().to_vec())
}

fn town(list: &mut DrawList, house: &Image) {
    let fade =
        Gradient::linear((0.0, 0.0), (900.0, 0.0)).stop(0.0, Color::WHITE).stop(1.0, Color::BLACK);
    list.group(Transform::translate(3.0, 2.0), |list| {
        for cell in 0..2500 {
            let (x, y) = ((cell % 50) as f32 * 31.3, (cell / 50) as f32 * 29.7);
            list.sprite(house, (x, y)).angle(cell as f32);
            list.circle((x, y), 9.0, Color::hex(cell * 6007)).alpha(0.7);
        }
    });
    list.path(&Path::from_svg("M0 0 Q900 100 700 800").unwrap(), Paint::NONE).stroke(&fade, 5.0);
    list.text("Old Town", (300.0, 250.0), &TextStyle::new(&Font::builtin(), 40.0));
}

#[test]
fn a_picture_is_a_group_of_its_draws_under_any_transform() {
    let house = image(20);
    let picture = Picture::record(|list| town(list, &house)).unwrap();
    let far = Transform::translate(-700.3, -500.0);
    for place in [far, far * Transform::rotate(0.4), Transform::scale(-0.3, 0.2) * far] {
        let (kept, recorded) = (
            drawn(|it| _ = it.picture(&picture, place)),
            drawn(|it| _ = it.group(place, |it| town(it, &house))),
        );
        assert!(kept == recorded && kept.0.direct > 100, "{} and {}", kept.0, recorded.0);
    }
}

#[test]
fn a_panned_picture_is_copied_from_tiles_with_no_seams() {
    let picture = Picture::record(|list| town(list, &image(20))).unwrap();
    let pan = |list: &mut DrawList, frame: f32| {
        _ = list.picture(&picture, Transform::translate(-200.0 - frame * 1.7, -99.0 - frame))
    };
    let mut renderer = skia(Options::new());
    let [tiled, untiled] = [&mut renderer, &mut skia(Options::new().reuse(false))]
        .map(|it| play(it, 40, pan)[20..].iter().map(|it| it.direct + it.copied).sum::<u32>());
    assert!(tiled * 4 < untiled, "{tiled} draws and copies, and {untiled} with no tiles");
    let direct = drawn(|list| pan(list, 39.0)).1;
    assert!(direct.iter().zip(renderer.backend().bytes()).all(|(a, b)| a.abs_diff(*b) <= 3));
}

#[test]
fn a_picture_follows_an_image_that_arrives_later() {
    let house = Image::pending();
    let inner = Picture::record(|list| town(list, &house)).unwrap();
    let outer = Picture::record(|list| _ = list.picture(&inner, Transform::IDENTITY)).unwrap();
    let place = Transform::translate(-600.0, -600.0);
    assert!(drawn(|list| _ = list.picture(&outer, place)).0.skipped.pending > 0);
    house.replace(&image(90));
    assert!(
        drawn(|list| _ = list.picture(&outer, place)).1
            == drawn(|list| _ = list.group(place, |it| town(it, &house))).1
    );
}

#[test]
fn pictures_count_towards_the_limits() {
    let dot = Picture::record(|list| _ = list.circle((0.0, 0.0), 1.0, Color::WHITE));
    let nest = |times: u32, copies: u32| {
        let around = |inner: Picture, _| {
            Picture::record(|list| {
                (0..copies).for_each(|_| _ = list.picture(&inner, Transform::IDENTITY))
            })
        };
        (0..times).try_fold(dot.clone().unwrap(), around)
    };
    assert!(nest(MAX_NESTING, 1).is_ok());
    assert!(nest(MAX_NESTING + 1, 1).unwrap_err().to_string().contains("nesting"));
    assert!(nest(30, 2).unwrap_err().to_string().contains("number of commands"));
    let surface = Surface::new(1, 1).unwrap();
    let painted = Picture::record(|list| list.paint(&surface, Color::WHITE, |_| {}));
    assert!(painted.unwrap_err().to_string().contains("surface"));
}

#[test]
fn draws_in_bulk_are_the_single_draws_bad_ones_included() {
    let sprite = image(20);
    let instance = |index: u32| {
        let at = ((index * 37 % 450) as f32 + 0.25, (index * 91 % 300) as f32);
        let color = Color::hex(index * 70_001).with_alpha([1.0, 0.5][index as usize % 2]);
        Instance::at(at)
            .angle((index % 7) as f32)
            .scale(0.5 + (index % 4) as f32 / 2.0)
            .color(color)
    };
    let mut instances: Vec<_> = (0..300).map(instance).collect();
    (instances[5].at.x, instances[9].scale, instances[11].scale) = (f32::NAN, 0.0, f32::INFINITY);
    let place = Transform::translate(4.0, 9.0);
    let bulk = drawn(|list| {
        list.group(place, |list| {
            list.sprites(&sprite, &instances).alpha(0.75);
            list.circles(4.0, &instances).stroke(Color::BLACK, 1.0);
        });
    });
    let singly = drawn(|list| {
        list.group(place, |list| {
            for &Instance { at, angle, scale, color } in &instances {
                let (side, tint) = (20.0 * scale, color.with_alpha(1.0));
                let one = list.sprite(&sprite, (at.x - side / 2.0, at.y - side / 2.0));
                one.size(side, side).angle(angle).tint(tint).alpha(0.75 * color.a);
            }
            for it in &instances {
                list.circle(it.at, 4.0 * it.scale, it.color).stroke(Color::BLACK, 1.0);
            }
        });
    });
    assert!(bulk == singly, "{} and {}", bulk.0, singly.0);
    assert_eq!((bulk.0.skipped.not_finite, bulk.0.skipped.degenerate), (6, 3));
}

fn bees(count: u32) -> Vec<Instance> {
    let bee = |index: u32| {
        let at = ((index * 37 % 520) as f32 - 59.75, (index * 91 % 400) as f32 - 50.0);
        let color = Color::hex(index * 70_001).with_alpha([1.0, 0.5, 0.0][index as usize % 3]);
        // The scales reach two mips, in stretches.
        let scale = [1.0, 1.5, 0.3][index as usize / 40 % 3];
        let bee = Instance::at(at).angle((index % 5) as f32).scale(scale);
        if index % 7 < 3 { bee } else { bee.color(color) }
    };
    (0..count).map(bee).collect()
}

#[test]
fn sprites_that_are_planned_together_are_the_single_draws() {
    let (sprite, mut bees) = (image(20), bees(400));
    (bees[5].at.x, bees[9].scale, bees[11].color.a) = (f32::NAN, 0.0, f32::NAN);
    for blend in [Blend::SourceOver, Blend::Lighter, Blend::Multiply, Blend::DestinationIn] {
        for clip in [[-20.0, 30.0, 300.0, 400.0], [10.5, 10.5, 300.0, 200.0]] {
            let draw = |list: &mut DrawList| {
                list.rect([0.0, 0.0, 400.0, 200.0], Color::hex(0x806040));
                list.clip_rect(clip, |list| {
                    let all =
                        list.sprites(&sprite, &bees).transform(Transform::translate(4.0, 9.0));
                    all.alpha(0.75).blend(blend);
                });
            };
            let mut renderer =
                skia(Options::new().profile(CostProfile::BATCHED).bake_budget_ms(0.0));
            let (stats, singly) = (play(&mut renderer, 1, |list, _| draw(list))[0], drawn(draw));
            assert!(renderer.backend().bytes() == singly.1, "{blend:?} in {clip:?}");
            assert_eq!((stats.skipped, stats.culled), (singly.0.skipped, singly.0.culled));
            assert_eq!(stats.direct, singly.0.direct);
        }
    }
}

#[test]
fn a_change_to_any_one_of_many_sprites_is_drawn_and_all_are_explained() {
    let (sprite, mut bees) = (image(20), bees(40));
    let mut renderer = skia(Options::new().profile(CostProfile::BATCHED));
    let changes: [fn(&mut Instance); 5] = [
        |bee| bee.at.x += 1.0,
        |bee| bee.angle += 0.3,
        |bee| bee.scale = 1.2,
        |bee| bee.color.g = 0.2,
        |bee| bee.color.a = 0.6,
    ];
    for change in changes {
        change(&mut bees[7]);
        let mut list = DrawList::new();
        list.sprites(&sprite, &bees);
        let [changed, same] = [(); 2].map(|()| renderer.render(&list).unwrap());
        assert!(changed.direct > 10 && same.direct == 0, "{changed} and then {same}");
        assert!(renderer.backend().bytes() == drawn(|list| _ = list.sprites(&sprite, &bees)).1);
        let rows = renderer.explain(&list).rows;
        assert_eq!(rows.iter().map(|row| row.count).collect::<Vec<_>>(), [changed.direct]);
    }
}

#[test]
fn a_picture_that_blends_is_cut_by_the_clip_of_the_list_that_draws_it() {
    let [wedge, own] = ["M10 10 L300 40 L90 250 Z", "M0 0 L400 200 L0 300 Z"]
        .map(|it| Path::from_svg(it).unwrap());
    for has_path in [false, true] {
        let content = |list: &mut DrawList| {
            list.circle((99.0, 99.0), 80.0, Color::hex(0x3050f0)).blend(Blend::Lighter);
            list.circle((150.0, 80.0), 60.0, Color::hex(0xf05030));
            if has_path {
                list.path(&own, Color::hex(0x30f050)).blend(Blend::Screen);
            }
        };
        let picture = Picture::record(content).unwrap();
        let kept = drawn(|it| {
            _ = it.clip_path(&wedge, |it| _ = it.picture(&picture, Transform::IDENTITY))
        });
        let recorded =
            drawn(|it| _ = it.clip_path(&wedge, |it| _ = it.group(Transform::IDENTITY, content)));
        assert!(kept == recorded, "{} and {}", kept.0, recorded.0);
    }
}
