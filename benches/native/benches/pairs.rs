//! Frames whose times should stand in a known ratio, and each vector scene's time beside its price.
//! Each figure is the median of ratios that are paired frame by frame, on one thread of the skia backend.

use std::time::Instant;

use prebake_core::backend::Backend;
use prebake_core::{
    Color, DrawList, Image, Options, Picture, Renderer, Strategy, Stroke, Transform,
};
use prebake_scenes::vector::{Drawing, Mark, polyline};
use prebake_scenes::{Art, Frame, HEIGHT, Scene, WIDTH};
use prebake_skia::SkiaBackend;

const FRAMES: u32 = 41;

/// Given a frame's number and whether it is the pair's second, makes what records it.
type Pair<'a> = &'a dyn Fn(u32, bool) -> Box<dyn Fn(&Art, &mut DrawList)>;

/// A renderer, and the list that it drew last.
struct Lane<B: Backend>(Renderer<B>, DrawList, Art);

impl<B: Backend> Lane<B> {
    fn new(backend: B) -> Self {
        let mut art = Art::load().expect("the art decodes");
        // A font keeps its layouts, which each lane must pay for.
        art.font =
            prebake_core::Font::from_bytes(prebake_bench_common::FONT).expect("it is a font");
        Self(Renderer::new(backend), DrawList::new(), art)
    }

    /// In microseconds, with recording.
    fn time(&mut self, record: impl Fn(&Art, &mut DrawList)) -> f64 {
        let (Self(renderer, list, art), start) = (self, Instant::now());
        list.reset(Color::TRANSPARENT);
        record(art, list);
        renderer.render(list).expect("the frame renders");
        start.elapsed().as_secs_f64() * 1e6
    }
}

fn main() {
    let photo = Image::from_rgba(4096, 4096, vec![200; 4096 * 4096 * 4]).expect("it is an image");
    let tenfold = |count: u32, second: bool| if second { count } else { count * 10 };
    let pairs: [(&str, u32, Pair); 12] = [
        ("a changing outlined label, over a plain one", 3, &|frame, plain| {
            drawn(Drawing::counters(frame, 1, (!plain).then_some(2.0)))
        }),
        ("100 of them", 3, &|frame, plain| {
            drawn(Drawing::counters(frame, 100, (!plain).then_some(2.0)))
        }),
        ("a series, over the 5% of it in view", 2, &|frame, it| drawn(Drawing::series(frame, it))),
        ("2,000 hatch lines in one path, over singly", 2, &|frame, singly| {
            drawn(strokes(hatching(frame), singly))
        }),
        ("a scribble of 10,000 points, over its segments", 2, &|frame, singly| {
            drawn(strokes(vec![scribble(frame)], singly))
        }),
        ("100,000 points of a line, over 10,000", 12, &|frame, second| {
            drawn(Drawing::line_chart(frame, tenfold(10_000, second)))
        }),
        ("100,000 points of an area, over 10,000", 12, &|frame, second| {
            drawn(Drawing::area_chart(frame, tenfold(10_000, second)))
        }),
        ("4,000 curved paths, over 400", 12, &|frame, second| {
            drawn(Drawing::curves(frame, tenfold(400, second)))
        }),
        ("500 outlined labels, over 50", 12, &|frame, second| {
            drawn(Drawing::counters(frame, tenfold(50, second), Some(2.0)))
        }),
        ("6,600 outlined letters in a line, over 660", 12, &|frame, second| {
            let text = format!("{frame:04} words ").repeat(tenfold(60, second) as usize);
            drawn(Drawing::of([Mark::Label(text, [4.0, 40.0], 12.0, Some(2.0))]))
        }),
        ("a new blur of 64 px, over one of 4", 1, &|frame, narrow| {
            Box::new(move |_, list| {
                let discs = |list: &mut DrawList| {
                    list.rect([-300.0, -300.0, 2500.0, 1600.0], Color::WHITE);
                    list.circle((frame as f32 * 7.3, 500.0), 400.0, Color::BLACK);
                };
                list.layer(Transform::IDENTITY, 1.0, discs).blur(if narrow { 4.0 } else { 64.0 });
            })
        }),
        ("a photo panned by its source, over one moved", 0, &|frame, moved| {
            let (photo, step) = (photo.clone(), frame as f32 * 7.3);
            Box::new(move |_, list| {
                let (x, from) = if moved { (step, 0.0) } else { (0.0, step) };
                list.sprite(&photo, (x, 0.0))
                    .source([from, 0.0, 3600.0, 3600.0])
                    .size(700.0, 700.0);
            })
        }),
    ];
    println!("{:50} {:>9} {:>9} {:>6} {:>7}", "pair", "first, µs", "second", "ratio", "at most");
    for (name, most, pair) in pairs {
        let mut lanes = [skia(), skia()].map(Lane::new);
        let times = |frame: u32| {
            let mut times = [0.0; 2];
            for lane in [frame, frame + 1].map(|turn| turn as usize % 2) {
                times[lane] = lanes[lane].time(pair(frame, lane == 1));
            }
            times
        };
        let most = if most > 0 { most.to_string() } else { String::new() };
        println!("{name:50} {} {most:>7}", medians((0..FRAMES).map(times).collect()));
    }

    picking();

    println!("\n{:50} {:>9} {:>9} {:>6}", "scene", "auto, µs", "best", "ratio");
    Scene::VECTOR.into_iter().for_each(strategies);

    println!("\n{:50} {:>9} {:>9} {:>6}", "scene on skia", "taken, µs", "explained", "ratio");
    prices(|| Lane::new(skia()), |_| 0.0);
    #[cfg(feature = "gpu")]
    on_wgpu();
}

/// Picking among 50,000 things in a picture, beside the same things in a plain list, where each is visited.
fn picking() {
    let things = |list: &mut DrawList| {
        for index in 0..50_000 {
            let center = ((index % 250 * 16) as f32, (index / 250 * 16) as f32);
            list.circle(center, 10.0, Color::BLACK).tag(&index.to_string());
        }
    };
    let mut lists = [DrawList::new(), DrawList::new()];
    lists[0]
        .picture(&Picture::record(things).expect("it is within the limits"), Transform::IDENTITY);
    things(&mut lists[1]);
    let times = |frame: u32| {
        lists.each_ref().map(|list| {
            let (point, start) = ((frame as f32 * 80.0, frame as f32 * 64.0), Instant::now());
            assert!(!list.pick(point, &Options::new()).expect("it is sound").is_empty());
            start.elapsed().as_secs_f64() * 1e6
        })
    };
    println!(
        "{:50} {} {:>7}",
        "a pick in a picture, over visiting all",
        medians((0..FRAMES).map(times).collect()),
        0.1
    );
}

/// `auto`, beside the better of `direct` and `bake`. Once `bake` is far behind, it drops out.
fn strategies(scene: Scene) {
    let mut lanes = [Strategy::Auto, Strategy::Direct, Strategy::Bake].map(|strategy| {
        let mut lane = Lane::new(skia());
        lane.0.options_mut().strategy = strategy;
        (lane, Vec::new())
    });
    let total = |times: &[f64]| times.iter().sum::<f64>();
    for number in 0..FRAMES {
        let frame = scene.frame(number);
        let is_behind = number > 4 && total(&lanes[2].1[..5]) > 1.5 * total(&lanes[1].1[..5]);
        let count = if is_behind { 2 } else { 3 };
        for turn in 0..count {
            let (lane, times) = &mut lanes[(turn + number as usize) % count];
            times.push(lane.time(|art, list| frame.record(art, list)));
        }
    }
    let [auto, direct, bake] = lanes.map(|(_, times)| times);
    let best =
        if bake.len() == direct.len() && total(&bake) < total(&direct) { bake } else { direct };
    println!("{scene:50} {}", medians(auto.into_iter().zip(best).map(Into::into).collect()));
}

/// A software adapter's time says nothing of the `batched` profile, so there only the main thread counts.
#[cfg(feature = "gpu")]
fn on_wgpu() {
    let open = || prebake_wgpu::WgpuBackend::new(WIDTH, HEIGHT).expect("there is an adapter");
    let (name, is_software) = (open().adapter_info().name.clone(), open().is_software());
    println!(
        "\nscene on {name}{}",
        if is_software { " (software): the main thread alone" } else { "" }
    );
    prices(
        || Lane::new(open()),
        |backend| {
            let start = Instant::now();
            pollster::block_on(backend.finish()).expect("the frame ends");
            if is_software { 0.0 } else { start.elapsed().as_secs_f64() * 1e6 }
        },
    );
}

/// What a frame of one dot takes is no draw's price, and is taken off. `wait` gives the microseconds that
/// a frame takes after it is sent.
fn prices<B: Backend>(open: impl Fn() -> Lane<B>, wait: impl Fn(&B) -> f64) {
    for scene in Scene::VECTOR {
        let (mut lane, mut idle) = (open(), open());
        let times = (0..FRAMES).map(|number| {
            let frame = scene.frame(number);
            let taken = lane.time(|art, list| frame.record(art, list)) + wait(lane.0.backend());
            let dot = |_: &Art, list: &mut DrawList| {
                _ = list.circle((number as f32, 9.0), 4.0, Color::BLACK)
            };
            let taken = taken - idle.time(dot) - wait(idle.0.backend());
            [taken, lane.0.explain(&lane.1).rows.iter().map(|row| f64::from(row.cost_us)).sum()]
        });
        println!("{scene:50} {}", medians(times.collect()));
    }
}

fn skia() -> SkiaBackend {
    SkiaBackend::new(WIDTH, HEIGHT).expect("the size is allowed").threads(1)
}

/// Those of the firsts, of the seconds, and of their ratios.
fn medians(pairs: Vec<[f64; 2]>) -> String {
    let median = |of: fn(&[f64; 2]) -> f64| {
        let mut values: Vec<_> = pairs.iter().map(of).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    format!(
        "{:9.0} {:9.0} {:6.3}",
        median(|it| it[0]),
        median(|it| it[1]),
        median(|it| it[0] / it[1])
    )
}

type Record = Box<dyn Fn(&Art, &mut DrawList)>;

fn drawn(drawing: Drawing) -> Record {
    let frame = Frame::Vector(drawing);
    Box::new(move |art, list| frame.record(art, list))
}

/// Lines through some points, as one path or a draw for each segment.
fn strokes(lines: Vec<Vec<(f32, f32)>>, singly: bool) -> Drawing {
    let mark = |path| Mark::Path(path, None, Some((Color::BLACK, Stroke::new(1.0))));
    if singly {
        let segments = lines.iter().flat_map(|line| line.windows(2));
        return Drawing::of(segments.map(|ends| mark(polyline(ends.to_vec()))));
    }
    let lines: Vec<_> = lines.into_iter().map(polyline).collect();
    Drawing::of([mark(lines.iter().flat_map(|line| line.segments()).copied().collect())])
}

fn hatching(frame: u32) -> Vec<Vec<(f32, f32)>> {
    let line = |index: u32| {
        let (x, lean) =
            (index as f32 * 0.96 + frame as f32 * 0.037, [600.0, -600.0][index as usize % 2]);
        vec![(x - lean, 0.0), (x + lean, HEIGHT as f32)]
    };
    (0..2000).map(line).collect()
}

fn scribble(frame: u32) -> Vec<(f32, f32)> {
    let mut random = fastrand::Rng::with_seed(frame.into());
    (0..10_000).map(|_| (random.f32() * WIDTH as f32, random.f32() * HEIGHT as f32)).collect()
}
