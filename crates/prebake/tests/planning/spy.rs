use std::collections::HashMap;

use prebake::{Backend, CostProfile, Error, Renderer};
use prebake_core::backend::{Abilities, Draw, FrameStart, NullBackend, Plan, TextureId};

/// A backend that draws nothing, and notes what it was asked for.
pub struct Spy {
    pub null: NullBackend,
    textures: HashMap<TextureId, usize>,
    /// The most that its textures have taken at once.
    pub peak_bytes: usize,
    /// In the last frame.
    pub uploaded_bytes: usize,
    pub draws: Vec<Draw>,
}

pub fn spied(width: u32, height: u32) -> Renderer<Spy> {
    let null = NullBackend::new(width, height, CostProfile::SOFTWARE);
    let (textures, draws) = Default::default();
    Renderer::new(Spy { null, textures, peak_bytes: 0, uploaded_bytes: 0, draws })
}

impl Backend for Spy {
    fn abilities(&self) -> Abilities {
        self.null.abilities()
    }

    fn profile(&self) -> CostProfile {
        self.null.profile()
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        self.null.resize(width, height)
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        self.uploaded_bytes = 0;
        self.draws.clear();
        self.null.begin_frame()
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        for new in &plan.new_textures {
            self.textures.insert(new.id, (new.width * new.height) as usize * new.format.bytes());
        }
        self.peak_bytes = self.peak_bytes.max(self.textures.values().sum());
        self.uploaded_bytes +=
            plan.uploads.iter().map(|it| plan.upload_bytes(it).len()).sum::<usize>();
        self.draws.extend(plan.ops.iter().map(|op| op.draw));
        self.textures.retain(|id, _| !plan.frees.contains(id));
        self.null.execute(plan)
    }
}
