//! A paced frame loop on winit.

use std::time::{Duration, Instant};

use prebake::frames::{Meter, Pacer, Tick};
use winit::event::WindowEvent;
use winit::event_loop::ControlFlow;
use winit::window::Window;

/// winit has no callback for the display's refreshes, so this wakes at the rate that it reports.
pub struct FrameLoop {
    pub meter: Meter,
    pacer: Pacer,
    start: Instant,
    period_ms: f64,
    next_refresh_ms: f64,
    occluded: bool,
    due: Option<Tick>,
}

impl FrameLoop {
    pub fn new(pacer: Pacer, window: &Window) -> Self {
        Self {
            meter: Meter::new(),
            pacer,
            start: Instant::now(),
            period_ms: period_ms(window),
            next_refresh_ms: 0.0,
            occluded: false,
            due: None,
        }
    }

    /// Call this from `about_to_wait`. It asks for a redraw if one is due, and says when to wake.
    pub fn wait(&mut self, window: &Window) -> ControlFlow {
        let size = window.inner_size();
        if self.occluded || size.width == 0 || size.height == 0 {
            self.pacer.pause();
            self.meter.pause();
            return ControlFlow::Wait;
        }
        let (now, uncapped) = (self.now_ms(), self.pacer.cap().is_infinite());
        if self.due.is_none() && (uncapped || now >= self.next_refresh_ms) {
            // Refreshes that were missed are passed over, not made up for.
            let refresh = if uncapped { now } else { now - now % self.period_ms };
            self.next_refresh_ms = refresh + self.period_ms;
            self.due = self.pacer.refresh(refresh);
        }
        if self.due.is_some() {
            window.request_redraw();
            return ControlFlow::Wait;
        }
        ControlFlow::WaitUntil(self.start + Duration::from_secs_f64(self.next_refresh_ms / 1e3))
    }

    /// Call this with each of the window's events. It returns a tick when it is time to draw.
    pub fn handle(&mut self, event: &WindowEvent, window: &Window) -> Option<Tick> {
        match event {
            WindowEvent::Occluded(occluded) => self.occluded = *occluded,
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.period_ms = period_ms(window);
            }
            WindowEvent::RedrawRequested if self.due.is_some() => {
                self.meter.frame(self.now_ms());
                return self.due.take();
            }
            _ => {}
        }
        None
    }

    fn now_ms(&self) -> f64 {
        self.start.elapsed().as_secs_f64() * 1e3
    }
}

fn period_ms(window: &Window) -> f64 {
    let reported = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    1e6 / f64::from(reported.filter(|&millihertz| millihertz > 0).unwrap_or(60_000))
}
