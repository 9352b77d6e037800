//! Notes what reaches the backend, so that the tests can show that they cover all of the seam.

use std::collections::BTreeSet;

use prebake_canvas2d::Canvas2dBackend;
use prebake_core::backend::{
    Abilities, Backend, Brush, Draw, FrameStart, PathStyle, Plan, Remains,
};
use prebake_core::{CostProfile, Error};

pub struct Spy {
    pub backend: Canvas2dBackend,
    pub seen: BTreeSet<String>,
    pub remains: Remains,
}

impl Spy {
    pub fn new(backend: Canvas2dBackend) -> Self {
        Self { backend, seen: BTreeSet::new(), remains: Remains::Nothing }
    }
}

impl Backend for Spy {
    fn abilities(&self) -> Abilities {
        self.backend.abilities()
    }

    fn profile(&self) -> CostProfile {
        self.backend.profile()
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        self.backend.resize(width, height)
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        self.backend.begin_frame().inspect(|start| self.remains = start.remains)
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        for op in plan.passes.iter().flat_map(|pass| plan.ops(pass)) {
            self.seen.extend([kind(&op.draw), format!("{:?}", op.blend)]);
        }
        self.seen.extend(plan.puts.iter().map(|_| "put".to_owned()));
        self.backend.execute(plan)
    }
}

fn kind(draw: &Draw) -> String {
    let filled = |shape: &str, brush: &Brush| match brush {
        Brush::Solid(_) => shape.to_owned(),
        Brush::Gradient(_) => format!("{shape} gradient"),
        Brush::Pattern(_) => format!("{shape} pattern"),
    };
    match draw {
        Draw::Clear(_) => "clear".to_owned(),
        Draw::Copy { .. } => "copy".to_owned(),
        Draw::Sprite(_) => "sprite".to_owned(),
        Draw::Rect(_, brush) => filled("rect", brush),
        Draw::Quad(..) => "quad".to_owned(),
        Draw::Circle { .. } => "circle".to_owned(),
        Draw::Ring { .. } => "ring".to_owned(),
        Draw::Fill { brush, .. } => filled("edges", brush),
        Draw::Mask { brush, .. } => filled("mask", brush),
        Draw::Path { style: PathStyle::Fill(_, brush), .. } => filled("fill", brush),
        Draw::Convolve(_) => "convolve".to_owned(),
        Draw::Host { .. } => "host".to_owned(),
        Draw::Path { .. } => "stroke".to_owned(),
    }
}
