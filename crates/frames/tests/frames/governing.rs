use prebake_frames::Governor;

use crate::{DISPLAYS, Display, assert_near};

/// The share of a minute that refreshes take, when every frame changes the interface.
fn share_taken(governor: &mut Governor, rate: f64, mut cost_ms: impl FnMut() -> f64) -> f64 {
    let (mut display, mut work_ms, mut spent_ms) = (Display::jittery(rate, 1), 0.0, 0.0);
    while display.now < 61e3 {
        let presented = display.refresh_after(work_ms) + 2.0;
        governor.mark_changed();
        work_ms = 2.0;
        if governor.begin(presented) {
            let cost_ms = cost_ms();
            governor.end(presented + cost_ms);
            (work_ms, spent_ms) = (work_ms + cost_ms, spent_ms + cost_ms);
        }
    }
    spent_ms / 60e3
}

#[test]
fn refreshes_keep_within_the_share_and_use_most_of_it() {
    for (rate, _) in DISPLAYS {
        for cost_ms in [20.0, 60.0, 150.0] {
            let share = share_taken(&mut Governor::new(), rate, || cost_ms);
            assert!((0.115..0.153).contains(&share), "{share} at {rate} Hz and {cost_ms} ms");
        }
        let mut uneven = [1.0, 1.0, 90.0].into_iter().cycle();
        assert!(share_taken(&mut Governor::new(), rate, || uneven.next().unwrap()) < 0.153);
    }
}

#[test]
fn a_cheap_interface_is_refreshed_after_every_frame() {
    assert_near(share_taken(&mut Governor::new(), 60.0, || 1.0), 0.06, 1e-3);
}

#[test]
fn the_share_can_be_set_but_not_to_nonsense() {
    let mut governor = Governor::new();
    governor.set_share(0.4).unwrap();
    for share in [0.0, 15.0, -1.0, f64::NAN] {
        assert!(governor.set_share(share).unwrap_err().to_string().contains("share"));
    }
    assert_near(share_taken(&mut governor, 240.0, || 40.0), 0.39, 0.012);
}

#[test]
fn a_change_made_during_a_refresh_is_delivered_after_it_and_only_once() {
    let mut governor = Governor::new();
    assert!(!governor.begin(0.0));
    governor.mark_changed();
    assert!(governor.begin(0.0));
    governor.mark_changed();
    assert!(!governor.begin(1e4), "two refreshes overlap");
    governor.end(30.0);

    let due = 30.0 + governor.wait_ms(30.0).unwrap();
    assert_near(due, 200.0, 1e-9);
    assert!(!governor.begin(due - 1.0) && governor.begin(due + 1e-9));
    governor.end(due + 30.0);
    assert_eq!(governor.wait_ms(1e4), None);
}

#[test]
fn one_freak_refresh_is_forgiven_and_two_are_believed() {
    let mut governor = Governor::new();
    governor.mark_changed();
    let waits = [(0.0, 60e3), (1e5, 900.0), (2e5, 3.0)].map(|(start, cost_ms)| {
        assert!(governor.begin(start));
        governor.end(start + cost_ms);
        governor.mark_changed();
        governor.wait_ms(start + cost_ms).unwrap().round()
    });
    assert_eq!(waits, [2000.0, 5100.0, 17.0]);
}
