//! Ways in which a cache can show.

use anyhow::ensure;
use prebake_core::{
    Blend, Color, DrawList, Font, Image, Paint, Path, Snap, Stroke, TextStyle, Transform,
};

use super::{Named, baked, bakes_all, each, flat, inked};
use crate::{Script, Shot, Way, art};

const SIZE: (u32, u32) = (64, 48);
const CLEAR: Color = Color::TRANSPARENT;
const RED: Color = Color::hex(0xff0000);
const TINY_BUDGET: usize = 40_000;

pub(super) const SCENES: &[Named] = &[
    Named::new("stripes-stay-sharp-when-the-pixel-ratio-changes", stripes).expect(|shots, _| {
        each(shots, [0, 0, 64, 48], |pixel| pixel == [255; 4] || pixel == [0, 0, 0, 255])?;
        flat(&shots[3..4], [12, 8, 14, 30], [255; 4], 0)
    }),
    Named::new("a-bake-crops-no-ink", overhangs).expect(|shots, _| {
        // The square's last tenth of a pixel, the mitre's tip, the accent and the tail of the f.
        let ends = [[30, 5, 31, 25], [44, 5, 50, 9], [70, 4, 90, 10], [80, 36, 100, 40]];
        ends.into_iter().try_for_each(|area| inked(shots, area))
    }),
    Named::new("a-group-appears-once-its-image-and-font-arrive", loading).expect(|shots, _| {
        flat(&shots[..3], [10, 0, 64, 48], [0; 4], 0)?;
        flat(&shots[3..], [12, 4, 42, 14], [255, 0, 0, 255], 0)?;
        inked(&shots[3..], [40, 20, 64, 44])
    }),
    Named::new("a-layer-fades-in-from-nothing-on-one-bake", fading).expect(|shots, way| {
        for (step, shot) in shots.chunks(1).enumerate() {
            let level = step as u8 * 51;
            flat(shot, [22, 16, 28, 24], [level, 0, 0, level], 1)?;
        }
        ensure!(!bakes_all(way) || baked(&shots[2..]) == 0, "it was baked again");
        ensure!(baked(shots) <= 3, "it was baked {} times", baked(shots));
        Ok(())
    }),
    Named::new("children-of-a-group-blend-with-its-backdrop", blending).expect(|shots, _| {
        flat(shots, [8, 8, 12, 12], [255, 128, 128, 255], 1)?;
        flat(shots, [28, 8, 32, 12], [128, 0, 0, 255], 1)?;
        flat(shots, [48, 8, 52, 12], [0; 4], 0)
    }),
    Named::new("a-group-never-moves-as-it-is-baked-and-evicted", held)
        .adjust(|way| Way { evictions: 0b101_0000, ..way })
        .expect(|shots, way| {
            ensure!(!bakes_all(way) || shots[4].stats.evicted > 0, "nothing was evicted");
            flat(shots, [13, 6, 20, 12], [255, 0, 0, 255], 0)?;
            flat(shots, [12, 6, 13, 12], [0; 4], 0)
        }),
    Named::new("one-bake-serves-a-disc-at-any-angle", spinning).expect(|shots, _| {
        ensure!(baked(shots) <= 1, "it was baked {} times", baked(shots));
        shots.chunks(1).enumerate().try_for_each(|(number, shot)| {
            let center = spin(number).apply((12.0, 0.0));
            let (x, y) = (center.x as u32, center.y as u32);
            flat(shot, [x - 3, y - 3, x + 4, y + 4], [255, 0, 0, 255], 0)
        })
    }),
    Named::new("a-group-larger-than-any-texture-is-drawn-whole", vast)
        .adjust(|way| Way { max_texture_side: Some(128), ..way })
        .expect(|shots, _| flat(shots, [0, 36, 64, 44], [255, 0, 0, 255], 0)),
    Named::new("labels-zoom-within-a-tiny-budget", labels)
        .adjust(|way| Way { options: way.options.cache_budget(TINY_BUDGET), ..way })
        .expect(|shots, _| {
            for Shot { stats, texture_bytes, .. } in shots {
                let held = (*texture_bytes).max(stats.cache_bytes as usize);
                ensure!(held <= TINY_BUDGET, "{texture_bytes} bytes are held; {stats}");
            }
            Ok(())
        }),
    Named::new("the-same-frame-returns-after-two-losses", returning)
        .adjust(|way| Way { losses: 0b110, ..way })
        .expect(|shots, _| {
            ensure!(shots.iter().all(|shot| shot.pixels == shots[0].pixels), "the frame changed");
            inked(shots, [0, 0, 64, 48])
        }),
    Named::new("a-replaced-image-leaves-no-stale-pixels", replaced).expect(|shots, _| {
        shots.chunks(3).zip(TURNS).try_for_each(|(shots, color)| {
            flat(shots, [14, 14, 18, 18], color.unwrap_or_default(), 1)
        })
    }),
];

fn stripes() -> Script {
    let script = Script::new(SIZE, 5, Color::BLACK, |number, frame| {
        frame.pixel_ratio = [1.0, 1.0, 1.0, 2.0, 1.25][number];
        frame.list.group(Transform::translate(2.0, 2.0), |list| {
            for stripe in 0..14_u8 {
                list.rect([f32::from(stripe) * 2.0, 0.0, 1.0, 20.0], Color::WHITE);
            }
        });
    });
    script.snap(Snap::Pixel)
}

fn overhangs() -> Script {
    let italic = include_bytes!("../../../../testdata/fonts/TestSerif-Italic.otf");
    let italic = Font::from_bytes(&italic[..]).expect("the test font is sound");
    let mut spike = Path::new();
    spike.move_to((40.0, 44.0)).line_to((47.0, 18.0)).line_to((54.0, 44.0));
    Script::new((112, 48), 3, CLEAR, |_, frame| {
        frame.list.group(Transform::IDENTITY, |list| {
            list.rect([0.5, 0.5, 29.6, 29.6], RED);
            list.path(&spike, Paint::NONE).stroke(RED, Stroke::new(7.0));
            list.text("Éf", (68.0, 33.0), &TextStyle::new(&italic, 32.0).color(RED));
        });
    })
}

fn loading() -> Script {
    let (image, font) = (Image::pending(), Font::pending());
    // Recorded once, while both are pending, so its bounds were measured without them.
    let mut list = DrawList::new();
    list.group(Transform::translate(2.0, 4.0), |list| {
        list.circle((3.0, 3.0), 3.0, RED);
        list.rect([0.0, 8.0, 6.0, 6.0], RED);
        list.sprite(&image, (10.0, 0.0));
        list.text("Wow", (10.0, 36.0), &TextStyle::new(&font, 20.0).color(RED));
    });
    let red = art::paint(30, 10, |_, _| [255, 0, 0, 255]);
    Script::new(SIZE, 5, CLEAR, |number, frame| {
        frame.list = list.clone();
        if number % 3 == 0 {
            frame.images.push((image.clone(), (number > 0).then(|| red.clone())));
            let with = if number > 0 { Font::builtin() } else { Font::pending() };
            frame.fonts.push((font.clone(), with));
        }
    })
}

fn badge(list: &mut DrawList) {
    list.rounded_rect([0.0, 0.0, 24.0, 20.0], 4.0, RED);
    list.circle((22.0, 16.0), 10.0, RED);
}

fn fading() -> Script {
    Script::new(SIZE, 6, CLEAR, |number, frame| {
        frame.list.layer(Transform::translate(8.0, 6.0), number as f32 / 5.0, badge);
    })
}

fn blending() -> Script {
    Script::new(SIZE, 4, Color::hex(0x808080), |_, frame| {
        let blends = [Blend::Lighter, Blend::Multiply, Blend::DestinationOut];
        for (x, blend) in [10.0, 30.0, 50.0].into_iter().zip(blends) {
            frame.list.group(Transform::translate(x, 10.0), |list| {
                list.circle((0.0, 0.0), 8.0, RED).blend(blend);
                list.circle((0.0, 24.0), 8.0, Color::WHITE);
            });
        }
    })
}

fn held() -> Script {
    let script = Script::new(SIZE, 7, CLEAR, |number, frame| {
        frame.pixel_ratio = 1.25;
        frame.list.group(Transform::translate(10.4, 0.4), badge);
        // Keeps the frame from being left as it is.
        frame.list.rect([0.0, 30.0, 64.0, 1.0], Color::BLACK).alpha(number as f32 / 7.0);
    });
    script.snap(Snap::Pixel)
}

fn spin(number: usize) -> Transform {
    let turn = Transform::rotate(number as f32 * 0.9);
    Transform::translate(32.0, 24.0) * Transform::scale(-1.0, 1.0) * turn
}

fn spinning() -> Script {
    let script = Script::new(SIZE, 6, CLEAR, |number, frame| {
        frame.list.circle((12.0, 0.0), 8.0, RED).transform(spin(number));
    });
    script.snap(Snap::Pixel)
}

fn vast() -> Script {
    Script::new(SIZE, 4, CLEAR, |number, frame| {
        frame.list.group(Transform::translate(number as f32 * -110.0, 0.0), |list| {
            list.rect([0.0, 36.0, 400.0, 300.0], RED);
            for step in 0..20_u8 {
                list.circle((f32::from(step) * 20.0, 18.0), 3.0 + f32::from(step) / 2.0, RED);
            }
        });
    })
}

fn labels() -> Script {
    let style = TextStyle::new(&Font::builtin(), 6.0).color(Color::BLACK);
    Script::new((120, 90), 3, Color::WHITE, |number, frame| {
        let zoom = 1.0 + number as f32 * 0.31;
        for label in 0..300_u16 {
            let at = (f32::from(label % 15) * 13.0, f32::from(label / 15) * 7.0 + 6.0);
            frame.list.text(&label.to_string(), at, &style).transform(Transform::scale(zoom, zoom));
        }
    })
}

fn returning() -> Script {
    let ball = art::ball(20).into();
    Script::new(SIZE, 3, CLEAR, |_, frame| {
        frame.list.layer(Transform::translate(4.0, 4.0), 0.7, badge);
        frame.list.sprite(&ball, (40.0, 4.0)).angle(0.4);
        frame.list.text("back", (20.0, 44.0), &TextStyle::new(&Font::builtin(), 14.0).color(RED));
    })
}

/// What the image holds in turn. Freeing one lets its texture's id be used for the next.
const TURNS: [Option<[u8; 4]>; 4] =
    [Some([255, 0, 0, 255]), Some([0, 255, 0, 255]), None, Some([0, 0, 255, 255])];

fn replaced() -> Script {
    let image = Image::pending();
    Script::new(SIZE, 12, CLEAR, |number, frame| {
        if number % 3 == 0 {
            let pixels = TURNS[number / 3].map(|color| art::paint(16, 16, |_, _| color));
            frame.images.push((image.clone(), pixels));
        }
        frame.list.group(Transform::translate(8.0, 8.0), |list| {
            list.sprite(&image, (0.0, 0.0)).size(16.0, 16.0).angle(0.3);
            list.circle((36.0, 20.0), 8.0, RED);
        });
    })
}
