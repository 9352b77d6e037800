//! The board in a window: `cargo run --release -p prebake-window --bin board`. It draws only after an event.

use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Parser;
use prebake::{Options, Point};
use prebake_board::Board;
use prebake_window::screen::{BackendName, Screen};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

/// What one notch of the wheel zooms by, and the pixels of a touchpad that count as one.
const NOTCH: (f32, f32) = (1.15, 50.0);

/// Shows a board of cards. Drag a card or the paper, and turn the wheel to zoom.
#[derive(Parser)]
struct Args {
    /// What draws it
    #[arg(long, value_enum, default_value_t = BackendName::Skia)]
    backend: BackendName,
}

struct Show {
    window: Arc<Window>,
    screen: Screen,
    board: Board,
    pointer: Point,
    has_changed: bool,
}

impl Show {
    fn open(args: &Args, event_loop: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes().with_inner_size(LogicalSize::new(1100, 540));
        let window = Arc::new(event_loop.create_window(attributes.with_title("prebake: a board"))?);
        let screen = Screen::open(window.clone(), args.backend, true)?;
        Ok(Self {
            window,
            screen,
            board: Board::default(),
            pointer: Point::ZERO,
            has_changed: false,
        })
    }

    fn handle(&mut self, event: WindowEvent) -> Result<()> {
        let ratio = self.window.scale_factor();
        let options = Options::new().pixel_ratio(ratio as f32);
        match event {
            WindowEvent::RedrawRequested => {
                if !std::mem::take(&mut self.has_changed) {
                    self.screen.uncover();
                }
                return self.screen.show(self.board.record(), options);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = <(f32, f32)>::from(position.to_logical::<f32>(ratio)).into();
                if !self.board.drag(self.pointer) {
                    return Ok(());
                }
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                match state.is_pressed() {
                    true => self.board.press(self.pointer, &options)?,
                    false => self.board.release(),
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / NOTCH.1,
                };
                self.board.zoom_by(NOTCH.0.powf(notches), self.pointer);
            }
            WindowEvent::Resized(_) => {}
            _ => return Ok(()),
        }
        self.has_changed = true;
        self.window.request_redraw();
        Ok(())
    }
}

struct App(Args, Result<Option<Show>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.1 = Show::open(&self.0, event_loop).map(Some).inspect_err(|_| event_loop.exit());
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::CloseRequested {
            // A GPU's surface must go while the display is still open.
            self.1 = Ok(None);
        } else if let Ok(Some(show)) = &mut self.1 {
            let Err(error) = show.handle(event) else { return };
            self.1 = Err(error);
        }
        event_loop.exit();
    }
}

fn main() -> Result<()> {
    let mut app = App(Args::parse(), Ok(None));
    EventLoop::new().context("cannot open a window")?.run_app(&mut app)?;
    app.1.map(drop)
}
