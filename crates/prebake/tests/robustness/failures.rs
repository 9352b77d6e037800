//! A backend that fails or forgets.

use prebake::{
    Backend, Color, CostProfile, DrawList, Error, Options, Renderer, SkiaBackend, Strategy, Surface,
};
use prebake_core::backend::{Abilities, FrameStart, Plan, Usage};

use crate::image;

struct Frail {
    inner: SkiaBackend,
    has_room_for_bakes: bool,
}

impl Backend for Frail {
    fn abilities(&self) -> Abilities {
        self.inner.abilities()
    }

    fn profile(&self) -> CostProfile {
        self.inner.profile()
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        self.inner.resize(width, height)
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        self.inner.begin_frame()
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        match plan.new_textures.iter().find(|new| matches!(new.usage, Usage::Rendered)) {
            Some(new) if !self.has_room_for_bakes => {
                Err(Error::OutOfMemory { width: new.width, height: new.height })
            }
            _ => self.inner.execute(plan),
        }
    }
}

fn frail(strategy: Strategy) -> Renderer<Frail> {
    let backend = Frail { inner: SkiaBackend::new(64, 48).unwrap(), has_room_for_bakes: true };
    Renderer::with_options(backend, Options::new().strategy(strategy))
}

#[test]
fn with_no_memory_for_a_bake_the_frame_is_drawn_directly_and_surfaces_stay() {
    let (image, ground, mut list) = (image(16, 16), Surface::new(20, 20).unwrap(), DrawList::new());
    let pictures = [Strategy::Direct, Strategy::Bake].map(|strategy| {
        let mut renderer = frail(strategy);
        list.reset(Color::BLACK);
        list.paint(&ground, Color::WHITE, |_| {});
        renderer.render(&list).unwrap();

        renderer.backend_mut().has_room_for_bakes = false;
        list.reset(Color::BLACK);
        list.sprite(ground.image(), (0.0, 0.0));
        list.sprite(&image, (10.0, 10.0)).angle(0.5);
        let stats = renderer.render(&list).unwrap();
        assert_eq!((stats.baked, stats.direct), (0, 2));
        renderer.backend().inner.pixels().unwrap()
    });
    assert!(pictures[0] == pictures[1]);
}

#[test]
fn after_a_loss_bakes_come_back_and_surfaces_ask_for_paint() {
    let (image, ground, mut list) = (image(16, 16), Surface::new(20, 20).unwrap(), DrawList::new());
    let mut renderer = frail(Strategy::Bake);
    list.paint(&ground, Color::WHITE, |_| {});
    renderer.render(&list).unwrap();
    list.reset(Color::BLACK);
    list.sprite(&image, (10.0, 10.0)).angle(0.5);
    renderer.render(&list).unwrap();
    let before = renderer.backend().inner.pixels().unwrap();
    assert!(!renderer.needs_paint(&ground));

    renderer.backend_mut().inner = SkiaBackend::new(64, 48).unwrap();
    assert_eq!(renderer.render(&list).unwrap().baked, 1);
    assert!(renderer.backend().inner.pixels().unwrap() == before);
    assert!(renderer.needs_paint(&ground));
}
