use prebake_core::{Color, DrawList, Renderer};
use prebake_frames::{Meter, Reading};
use prebake_skia::SkiaBackend;

use crate::{DISPLAYS, Display, assert_near};

fn meter_of(frame_times: impl IntoIterator<Item = f64>) -> Meter {
    let (mut meter, mut now) = (Meter::new(), 0.0);
    for frame_ms in [0.0].into_iter().chain(frame_times) {
        now += frame_ms;
        meter.frame(now);
    }
    meter
}

#[test]
fn it_reads_the_rate_of_each_display() {
    for (rate, _) in DISPLAYS {
        let (mut meter, mut display) = (Meter::new(), Display::jittery(rate, 1));
        while display.now < 40e3 {
            meter.frame(display.refresh_after(0.0));
        }
        let Reading { current, min, mean, max, p99_ms, .. } = meter.reading();
        [current, min, max].into_iter().for_each(|each| assert_near(each, rate, rate * 0.006));
        assert_near(mean, rate, 0.02);
        assert_near(p99_ms, 1e3 / rate + display.jitter * 1.7, display.jitter * 0.3);
        assert_eq!(meter.history().len(), 60);
    }
}

#[test]
fn frames_of_10_and_50_ms_make_33_a_second() {
    let reading = meter_of([10.0, 50.0].repeat(300)).reading();
    assert_near(reading.mean, 33.33, 0.05);
    assert!(reading.min > 32.0 && reading.max < 35.0, "{reading:?}");
    assert_eq!(reading.p99_ms, 50.0);
}

#[test]
fn a_freeze_shows_for_its_whole_length_and_is_forgotten_after_30_s() {
    let frozen = |later| [vec![20.0; 50], vec![2000.0], vec![20.0; later]].concat();
    let meter = meter_of(frozen(50));
    assert_eq!(meter.history().collect::<Vec<_>>(), [50.0, 50.0, 0.5, 0.5, 0.5, 0.5, 50.0, 50.0]);
    assert_eq!((meter.reading().min, meter.reading().mean), (0.5, 101.0 / 4.0));
    assert_eq!(meter_of(frozen(1475)).reading().min, 0.5);
    assert_eq!(meter_of(frozen(1500)).reading().min, 50.0);
}

#[test]
fn p99_passes_over_one_frame_in_a_hundred_but_not_two() {
    let p99 = |slow| meter_of([vec![60.0; slow], vec![10.0; 100 - slow]].concat().repeat(10));
    assert_eq!((p99(1).reading().p99_ms, p99(2).reading().p99_ms), (10.0, 60.0));
}

#[test]
fn a_pause_is_not_a_slow_frame() {
    let mut meter = meter_of([20.0; 100]);
    meter.pause();
    (0..100).for_each(|frame| _ = meter.frame(60e3 + f64::from(frame) * 20.0));
    assert_eq!((meter.reading().min, meter.reading().p99_ms), (50.0, 20.0));
}

#[test]
fn a_mad_clock_neither_hangs_it_nor_breaks_the_panel() {
    let mut meter = Meter::new();
    for now in [0.0, 0.0, 1e-9, f64::NAN, 5.0, 1e300, f64::INFINITY, -3.0, 4.0] {
        meter.frame(now);
        assert!(meter.reading().mean.is_finite());
        assert_eq!(meter.panel().len() as u32, Meter::SIZE.0 * Meter::SIZE.1 * 4);
    }
}

#[test]
fn the_overlay_is_one_draw_that_changes_with_the_reading() {
    let mut renderer = Renderer::new(SkiaBackend::new(200, 90).unwrap());
    let (mut meter, mut list) = (meter_of([10.0; 100]), DrawList::new());
    let mut last_bar = |meter: &Meter| {
        list.reset(Color::WHITE);
        meter.draw(&mut list, (0.0, 0.0));
        let stats = renderer.render(&list).unwrap();
        assert_eq!(stats.direct + stats.copied + stats.unchanged, 1);
        renderer.backend().pixels().unwrap().get(183, 69).unwrap()
    };
    let [red, green, ..] = last_bar(&meter);
    assert!(green > 200 && red < 150);
    meter.frame(1500.0);
    let [red, green, ..] = last_bar(&meter);
    assert!(red > 200 && green < 150);
}
