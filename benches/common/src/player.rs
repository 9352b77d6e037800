//! A scene, played through a renderer of ours.

use std::collections::VecDeque;

use prebake_core::backend::Backend;
use prebake_core::{Color, DrawList, Error, Font, Options, Renderer, Stats, Strategy};
use prebake_scenes::{Art, Frame, Scene};

/// The file of the built-in font, which every contender draws with.
pub const FONT: &[u8] = include_bytes!("../../../crates/core/fonts/Inter.ttf");

/// The strategy of this name.
pub fn strategy(name: &str) -> Result<Strategy, Error> {
    match name {
        "auto" => Ok(Strategy::Auto),
        "direct" => Ok(Strategy::Direct),
        "bake" => Ok(Strategy::Bake),
        _ => Err(Error::Option(format!("no strategy is called `{name}`"))),
    }
}

/// A renderer with default options, and all that it needs to draw a scene.
pub struct Player<B: Backend> {
    /// The renderer.
    pub renderer: Renderer<B>,
    /// Those of the last frame.
    pub stats: Stats,
    art: Art,
    list: DrawList,
    queue: VecDeque<Frame>,
    /// Freeing a frame is part of simulating, so it waits here until the timed span is over.
    spent: Vec<Frame>,
}

impl<B: Backend> Player<B> {
    /// A player that has cached nothing.
    pub fn new(backend: B, strategy: Strategy) -> Result<Self, Error> {
        let mut art = Art::load()?;
        // A font keeps its layouts, so with a shared one only the first player would pay for them.
        art.font = Font::from_bytes(FONT)?;
        Ok(Self {
            renderer: Renderer::with_options(backend, Options::new().strategy(strategy)),
            stats: Stats::default(),
            art,
            list: DrawList::new(),
            queue: VecDeque::new(),
            spent: Vec::new(),
        })
    }

    /// Simulates a frame and queues it. This is never timed.
    pub fn simulate(&mut self, scene: Scene, frame: u32) {
        self.spent.clear();
        self.queue.push_back(scene.frame(frame));
        self.spent.reserve(self.queue.len());
    }

    /// Records the oldest frame in the queue, and renders it.
    pub fn draw(&mut self) -> Result<(), Error> {
        let frame = self.queue.pop_front().expect("a frame is simulated before it is drawn");
        self.list.reset(Color::TRANSPARENT);
        frame.record(&self.art, &mut self.list);
        self.spent.push(frame);
        self.stats = self.renderer.render(&self.list)?;
        Ok(())
    }

    /// Renders the last frame again with nothing baked, to compare sharpness with.
    pub fn draw_directly(&mut self) -> Result<(), Error> {
        self.renderer.options_mut().strategy = Strategy::Direct;
        self.renderer.render(&self.list).map(drop)
    }
}
