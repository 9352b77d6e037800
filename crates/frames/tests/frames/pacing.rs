use prebake_frames::Pacer;

use crate::{DISPLAYS, Display, assert_near};

/// The true times of the frames of ten seconds, once two have passed.
fn frames(pacer: &mut Pacer, display: &mut Display, frame_ms: f64) -> Vec<f64> {
    let (start, mut times, mut work_ms) = (display.now, Vec::new(), 0.0);
    while display.now < start + 12e3 {
        let drawn = pacer.refresh(display.refresh_after(work_ms)).is_some();
        work_ms = if drawn { frame_ms } else { 0.0 };
        times
            .extend((drawn && (2e3..12e3).contains(&(display.now - start))).then_some(display.now));
    }
    times
}

/// Every single gap is right, not only their mean.
#[track_caller]
fn assert_steady(times: &[f64], rate: f64) {
    assert_near(times.len() as f64, rate * 10.0, 1.5);
    times.windows(2).for_each(|pair| assert_near(1e3 / (pair[1] - pair[0]), rate, 1e-3));
}

fn capped(cap: f64) -> Pacer {
    let mut pacer = Pacer::new();
    pacer.set_cap(cap).unwrap();
    pacer
}

#[test]
fn each_display_gets_evenly_spaced_frames_despite_jitter() {
    for (display, rate) in DISPLAYS {
        for seed in 0..10 {
            let mut pacer = Pacer::new();
            assert_steady(&frames(&mut pacer, &mut Display::jittery(display, seed), 1.0), rate);
            assert_near(pacer.display_rate().unwrap(), display, display * 0.02);
        }
    }
}

#[test]
fn a_clock_in_whole_milliseconds_is_enough() {
    for (display, rate) in DISPLAYS {
        assert_steady(&frames(&mut Pacer::new(), &mut Display::coarse(display), 1.0), rate);
    }
}

#[test]
fn other_caps_yield_in_the_same_way() {
    for (cap, display, rate) in [
        (70.0, 144.0, 72.0),
        (60.0, 60.5, 60.5),
        (60.0, 120.5, 60.25),
        (60.0, 144.0, 72.0),
        (30.0, 59.94, 29.97),
        (30.0, 75.0, 37.5),
        (120.0, 240.0, 120.0),
        (f64::INFINITY, 240.0, 240.0),
    ] {
        assert_steady(&frames(&mut capped(cap), &mut Display::jittery(display, 1), 1.0), rate);
    }
}

#[test]
fn a_frame_that_overruns_a_refresh_is_not_made_to_wait_again() {
    for (display, frame_ms, rate) in
        [(144.0, 9.0, 72.0), (144.0, 15.0, 48.0), (240.0, 6.0, 80.0), (120.0, 20.0, 40.0)]
    {
        let times = frames(&mut Pacer::new(), &mut Display::jittery(display, 2), frame_ms);
        assert_near(times.len() as f64 / 10.0, rate, rate * 0.01);
    }
}

#[test]
fn it_follows_a_window_to_another_display() {
    let (mut pacer, mut now) = (Pacer::new(), 0.0);
    for (display, rate) in [(60.0, 60.0), (240.0, 80.0), (90.0, 90.0), (144.0, 72.0), (60.0, 60.0)]
    {
        let mut display = Display { now, ..Display::jittery(display, 3) };
        assert_steady(&frames(&mut pacer, &mut display, 1.0), rate);
        now = display.now;
    }
}

#[test]
fn a_pause_stops_the_clock_and_nothing_is_caught_up() {
    let (mut pacer, mut display) = (Pacer::new(), Display::jittery(144.0, 4));
    let mut second = |pacer: &mut Pacer, after_ms| -> Vec<_> {
        display.now += after_ms;
        (0..144).filter_map(|_| pacer.refresh(display.refresh_after(0.0))).collect()
    };
    let before = *second(&mut pacer, 0.0).last().unwrap();
    pacer.pause();
    let after = second(&mut pacer, 60e3);
    assert_eq!((after.len(), after[0].delta_ms, after[0].time_ms), (72, 0.0, before.time_ms));
    assert_near(after[71].time_ms - before.time_ms, 71e3 / 72.0, 2.0);

    // A gap that nobody announced, such as a stop in the debugger.
    let late = second(&mut pacer, 60e3);
    assert_eq!((late.len(), late[0].delta_ms), (72, 250.0));
}

#[test]
fn bad_caps_are_refused_and_bad_times_do_no_lasting_harm() {
    let mut pacer = Pacer::new();
    for cap in [0.0, -60.0, f64::NAN] {
        assert!(pacer.set_cap(cap).unwrap_err().to_string().contains("cap"));
    }
    for now in [5.0, 5.0, f64::NAN, f64::INFINITY, 1e300, -1e300, 0.0] {
        assert!(pacer.refresh(now).is_none_or(|tick| (0.0..=250.0).contains(&tick.delta_ms)));
    }
    assert_steady(&frames(&mut pacer, &mut Display::jittery(144.0, 5), 1.0), 72.0);
}
