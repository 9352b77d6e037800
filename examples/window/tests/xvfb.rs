//! The example on a virtual display. What the display showed is saved in `target/tmp/window`.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use prebake::Pixels;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, MOTION_NOTIFY_EVENT};
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, ImageFormat, MapState, Window,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

const BORDER: [u8; 4] = [0x10, 0x14, 0x1f, 255];

/// A program that ends with the test, even a failed one.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    program: Running,
    x: RustConnection,
    _server: Running,
}

impl Desktop {
    fn start(program: &str, backend: &str) -> Self {
        let mut xvfb = Command::new(std::env::var("PREBAKE_XVFB").unwrap_or("Xvfb".into()));
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]);
        let mut server = Running(xvfb.stdout(Stdio::piped()).spawn().expect("Xvfb is needed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());
        let (x, _) = RustConnection::connect(Some(&display)).unwrap();

        let mut command = Command::new(program);
        command.args(["--backend", backend]).env("DISPLAY", display).env_remove("WAYLAND_DISPLAY");
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        Self { program: Running(command.spawn().unwrap()), x, _server: server }
    }

    #[track_caller]
    fn until<T>(&mut self, what: &str, mut look: impl FnMut(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = look(self) {
                return found;
            }
            assert_eq!(self.program.0.try_wait().unwrap(), None, "it ended before {what}");
            assert!(start.elapsed() < Duration::from_secs(90), "still waiting for {what}");
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    fn window(&self) -> Option<Window> {
        let tree = self.x.query_tree(self.x.setup().roots[0].root).ok()?.reply().ok()?;
        let state =
            |window| Some(self.x.get_window_attributes(window).ok()?.reply().ok()?.map_state);
        tree.children.into_iter().find(|&window| state(window) == Some(MapState::VIEWABLE))
    }

    fn resize(&self, window: Window, (width, height): (u32, u32)) {
        let place = ConfigureWindowAux::new().x(0).y(0).width(width).height(height);
        self.x.configure_window(window, &place).unwrap().check().unwrap();
    }

    fn screenshot(&self, window: Window, (width, height): (u32, u32)) -> Option<Pixels> {
        let request =
            self.x.get_image(ImageFormat::Z_PIXMAP, window, 0, 0, width as u16, height as u16, !0);
        let bytes = request.ok()?.reply().ok()?.data;
        let rgba = bytes.chunks(4).flat_map(|bgr| [bgr[2], bgr[1], bgr[0], 255]).collect();
        Pixels::from_rgba(width, height, rgba).ok()
    }

    /// Moves the pointer, or presses or releases its first button.
    fn point(&self, event: u8, (x, y): (i16, i16)) {
        let (button, root) = (u8::from(event != MOTION_NOTIFY_EVENT), self.x.setup().roots[0].root);
        self.x.xtest_fake_input(event, button, 0, root, x, y, 0).unwrap().check().unwrap();
    }

    /// As a window manager's close button does.
    fn close(&self, window: Window) {
        let atom =
            |name: &str| self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let data = [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let message = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), data);
        self.x.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }
}

fn is_sea([red, _, blue, _]: [u8; 4]) -> bool {
    blue > 100 && blue > red.saturating_add(40)
}

fn survives_resizes(backend: &str) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("window");
    std::fs::create_dir_all(&folder).unwrap();
    let mut desktop = Desktop::start(env!("CARGO_BIN_EXE_arena"), backend);
    let window = desktop.until("the window", Desktop::window);

    // Each size, with the bottom right corner of the arena once it is fitted in, and a point past it.
    for (size, corner, outside) in [
        ((1280, 800), (1278, 744), (1278, 748)),
        ((641, 701), (639, 521), (639, 526)),
        ((1399, 400), (1067, 398), (1072, 398)),
    ] {
        desktop.resize(window, (1, 1));
        std::thread::sleep(Duration::from_millis(200));
        desktop.resize(window, size);
        let fitted = |desktop: &Desktop| {
            desktop.screenshot(window, size).filter(|shot| {
                shot.get(corner.0, corner.1).is_some_and(is_sea)
                    && shot.get(outside.0, outside.1) == Some(BORDER)
            })
        };
        let lower_half =
            |shot: &Pixels| shot.premultiplied()[shot.premultiplied().len() / 2..].to_vec();
        let first = lower_half(&desktop.until(&format!("the arena at {size:?}"), fitted));
        let moved = |desktop: &Desktop| fitted(desktop).filter(|shot| lower_half(shot) != first);
        let later = desktop.until("the fighters to move", moved);
        later.save_png(folder.join(format!("{backend}-{}x{}.png", size.0, size.1))).unwrap();
    }

    desktop.close(window);
    let ended = (0..600).find_map(|_| {
        std::thread::sleep(Duration::from_millis(100));
        desktop.program.0.try_wait().unwrap()
    });
    assert!(ended.is_some_and(|status| status.success()), "closing it gave {ended:?}");
}

#[test]
fn the_window_animates_follows_resizes_and_closes() {
    let skipped = std::env::var("PREBAKE_SKIP").unwrap_or_default();
    let wanted = |backend: &&str| !skipped.split(',').any(|skip| skip == *backend);
    ["skia", "wgpu"].into_iter().filter(wanted).for_each(survives_resizes);
}

#[test]
fn a_card_of_the_board_is_dragged_and_leaves_nothing_behind() {
    const SIZE: (u32, u32) = (1100, 540);
    const PAPER: [u8; 4] = [0xee, 0xf1, 0xf6, 255];
    let mut desktop = Desktop::start(env!("CARGO_BIN_EXE_board"), "skia");
    let window = desktop.until("the window", Desktop::window);
    desktop.resize(window, SIZE);
    let showing = |card: (u32, u32), paper: (u32, u32)| {
        move |desktop: &Desktop| {
            let shot = desktop.screenshot(window, SIZE)?;
            (shot.get(card.0, card.1)? == [255; 4] && shot.get(paper.0, paper.1)? == PAPER)
                .then_some(shot)
        }
    };
    desktop.until("the board", showing((36, 220), (36, 420)));
    desktop.point(MOTION_NOTIFY_EVENT, (36, 220));
    desktop.point(BUTTON_PRESS_EVENT, (0, 0));
    desktop.point(MOTION_NOTIFY_EVENT, (36, 420));
    desktop.point(BUTTON_RELEASE_EVENT, (0, 0));
    let moved = desktop.until("the card to move", showing((36, 420), (36, 220)));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("window");
    std::fs::create_dir_all(&folder).unwrap();
    moved.save_png(folder.join("board.png")).unwrap();
}
