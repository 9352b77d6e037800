//! A scene, played through a renderer of ours.

use std::collections::VecDeque;

use prebake_core::backend::Backend;
use prebake_core::{
    Color, DrawList, Error, Font, Instance, Options, Picture, Renderer, Stats, Strategy,
};
use prebake_scenes::arena::Spark;
use prebake_scenes::{Art, Frame, Scene};

/// The file of the built-in font, which every contender draws with.
pub const FONT: &[u8] = include_bytes!("../../../crates/vector/fonts/Inter.ttf");

/// How many looks a spark is rounded to under `prewarmed`: as many as `hand-tuned-canvas` has.
const SPARK_LOOKS: f32 = 50.0;
/// What `prewarmed` is shown beforehand: another part of the scene than the one that is timed.
const SAMPLE_FRAMES: std::ops::Range<u32> = 1000..1060;

/// A renderer with default options, and all that it needs to draw a scene.
pub struct Player<B: Backend> {
    /// The renderer.
    pub renderer: Renderer<B>,
    /// Those of the last frame.
    pub stats: Stats,
    prewarms: bool,
    retains: bool,
    /// What `retained` keeps from frame to frame.
    map: Option<Picture>,
    instances: Vec<Instance>,
    art: Art,
    list: DrawList,
    queue: VecDeque<Frame>,
    /// Freeing a frame is part of simulating, so it waits here until the timed span is over.
    spent: Vec<Frame>,
}

impl<B: Backend> Player<B> {
    /// A player that has cached nothing. `way` is a strategy, or `prewarmed`: `auto` with sparks
    /// rounded and particles baked before the first frame, as `hand-tuned-canvas` has them.
    /// Or it is `retained`: `auto` with the map as a picture and the swarm in bulk.
    pub fn new(backend: B, way: &str) -> Result<Self, Error> {
        let strategy = match way {
            "auto" | "prewarmed" | "retained" => Strategy::Auto,
            "direct" => Strategy::Direct,
            "bake" => Strategy::Bake,
            _ => return Err(Error::Option(format!("no strategy is called `{way}`"))),
        };
        let mut art = Art::load()?;
        // A font keeps its layouts, so with a shared one only the first player would pay for them.
        art.font = Font::from_bytes(FONT)?;
        Ok(Self {
            renderer: Renderer::with_options(backend, Options::new().strategy(strategy)),
            stats: Stats::default(),
            prewarms: way == "prewarmed",
            retains: way == "retained",
            map: None,
            instances: Vec::new(),
            art,
            list: DrawList::new(),
            queue: VecDeque::new(),
            spent: Vec::new(),
        })
    }

    /// Simulates a frame and queues it. This is never timed.
    pub fn simulate(&mut self, scene: Scene, frame: u32) -> Result<(), Error> {
        if self.prewarms && frame == 0 {
            for sample in SAMPLE_FRAMES {
                let Frame::Arena(mut arena) = self.frame(scene, sample) else { break };
                arena.fighters.clear();
                self.list.reset(Color::TRANSPARENT);
                arena.record(&self.art, &mut self.list);
                self.renderer.prewarm(&self.list)?;
            }
        }
        self.spent.clear();
        self.queue.push_back(self.frame(scene, frame));
        self.spent.reserve(self.queue.len());
        Ok(())
    }

    fn frame(&self, scene: Scene, number: u32) -> Frame {
        let mut frame = scene.frame(number);
        if let (Frame::Arena(arena), true) = (&mut frame, self.prewarms) {
            for spark in &mut arena.sparks {
                *spark =
                    Spark::aged(spark.at, ((spark.age * SPARK_LOOKS).floor() + 0.5) / SPARK_LOOKS);
            }
        }
        frame
    }

    /// Records the oldest frame in the queue, and renders it.
    pub fn draw(&mut self) -> Result<(), Error> {
        let frame = self.queue.pop_front().expect("a frame is simulated before it is drawn");
        self.list.reset(Color::TRANSPARENT);
        let Self { art, list, map, instances, .. } = self;
        match &frame {
            Frame::Scroll(scroll) if self.retains => {
                let kept = map
                    .take()
                    .map_or_else(|| Picture::record(|it| scroll.record_tiles(art, it)), Ok)?;
                list.picture(map.insert(kept), scroll.camera()).tag("map");
            }
            Frame::Swarm(swarm) if self.retains => swarm.record_in_bulk(art, instances, list),
            _ => frame.record(art, list),
        }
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
