//! The arena in a window: `cargo run --release -p prebake-window`.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Parser;
use prebake::frames::{Pacer, Tick};
use prebake::{Color, DrawList, Options, Transform};
use prebake_scenes::{Art, Frame, Ground, HEIGHT, Scene, WIDTH};
use prebake_window::frame_loop::FrameLoop;
use prebake_window::screen::{BackendName, Screen};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

/// Shows a scene in a window.
#[derive(Parser)]
#[command(after_help = "Keys: Space for the next scene, O for the bake overlay, Escape to leave.")]
struct Args {
    /// What draws it
    #[arg(long, value_enum, default_value_t = BackendName::Wgpu)]
    backend: BackendName,
    /// duel, effects, royale, meteors, scroll, swarm, swarm-100k or chaos
    #[arg(long, default_value_t = Scene::Royale)]
    scene: Scene,
    /// Frames a second; `inf` does not wait for the display, and so shows the headroom
    #[arg(long, default_value_t = Pacer::DEFAULT_CAP)]
    cap: f64,
}

/// All that exists once there is a window.
struct Show {
    window: Arc<Window>,
    screen: Screen,
    frames: FrameLoop,
    options: Options,
    scene: Scene,
    frame: u32,
    art: Art,
    ground: Ground,
    list: DrawList,
}

impl Show {
    fn open(args: &Args, event_loop: &ActiveEventLoop) -> Result<Self> {
        let mut pacer = Pacer::new();
        pacer.set_cap(args.cap)?;
        let attributes = Window::default_attributes().with_inner_size(LogicalSize::new(1280, 692));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let screen = Screen::open(window.clone(), args.backend, args.cap.is_finite())?;
        window.set_title(&format!("prebake ({})", screen.name()));
        Ok(Self {
            frames: FrameLoop::new(pacer, &window),
            window,
            screen,
            options: Options::new(),
            scene: args.scene,
            frame: 0,
            art: Art::load()?,
            ground: Ground::new()?,
            list: DrawList::new(),
        })
    }

    fn draw(&mut self, tick: Tick) -> Result<()> {
        let (size, ratio) = (self.window.inner_size(), self.window.scale_factor());
        if self.screen.needs_paint(self.ground.surface()) {
            self.ground.repaint();
        }
        // Scenes have 60 frames to the second. None is shown twice, which would cost nothing.
        self.frame += (tick.delta_ms * 0.06).round().max(1.0) as u32;
        let frame = self.scene.frame(self.frame);

        self.list.reset(Color::hex(0x10141f));
        self.list.group(centered(size.to_logical(ratio)), |list| {
            list.clip_rect([0.0, 0.0, WIDTH as f32, HEIGHT as f32], |list| {
                if let Frame::Arena(arena) = &frame {
                    self.ground.record(arena, &self.art, list);
                }
                frame.record(&self.art, list);
            });
        });
        self.frames.meter.draw(&mut self.list, (8.0, 8.0));
        self.screen.show(&self.list, self.options.pixel_ratio(ratio as f32))
    }

    fn press(&mut self, key: &KeyEvent, event_loop: &ActiveEventLoop) {
        match key.logical_key.as_ref() {
            Key::Named(NamedKey::Escape) => event_loop.exit(),
            Key::Named(NamedKey::Space) => {
                let mut later = Scene::ALL.into_iter().skip_while(|&scene| scene != self.scene);
                self.scene = later.nth(1).unwrap_or(Scene::ALL[0]);
            }
            Key::Character("o" | "O") => self.options.overlay ^= true,
            _ => {}
        }
    }
}

/// Fits a scene into the middle of a window.
fn centered(LogicalSize { width, height }: LogicalSize<f32>) -> Transform {
    let scale = (width / WIDTH as f32).min(height / HEIGHT as f32);
    let margin = |side: f32, filled: u32| (side - filled as f32 * scale) / 2.0;
    Transform::translate(margin(width, WIDTH), margin(height, HEIGHT))
        * Transform::scale(scale, scale)
}

struct App {
    args: Args,
    show: Option<Show>,
    outcome: Result<()>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome = Show::open(&self.args, event_loop).map(|show| self.show = Some(show));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(show) = self.show.as_mut().filter(|_| self.outcome.is_ok()) else { return };
        if let Some(tick) = show.frames.handle(&event, &show.window) {
            self.outcome = show.draw(tick);
        } else if event == WindowEvent::RedrawRequested {
            show.screen.uncover();
        }
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::KeyboardInput { event: key, .. } if key.state.is_pressed() => {
                show.press(&key, event_loop);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_err() {
            event_loop.exit();
        } else if let Some(show) = &mut self.show {
            event_loop.set_control_flow(show.frames.wait(&show.window));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A GPU's surface must go while the display is still open.
        self.show = None;
    }
}

fn run(args: Args) -> Result<()> {
    let mut app = App { args, show: None, outcome: Ok(()) };
    EventLoop::new().context("cannot open a window")?.run_app(&mut app)?;
    app.outcome
}

fn main() -> ExitCode {
    let Err(error) = run(Args::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
