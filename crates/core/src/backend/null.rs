use super::{Abilities, Backend, CostProfile, FrameStart, Plan, Remains};
use crate::Error;

/// A backend that draws nothing, for timing and testing the planner alone.
#[derive(Clone, Debug)]
pub struct NullBackend {
    /// What it claims it can do.
    pub abilities: Abilities,
    /// What it claims that costs.
    pub profile: CostProfile,
    /// What it claims, every frame, to have kept.
    pub remains: Remains,
    size: (u32, u32),
}

impl NullBackend {
    /// A target of this size, whose every frame must be drawn whole.
    pub fn new(width: u32, height: u32, profile: CostProfile) -> Self {
        let (abilities, remains) = (Abilities::SOFTWARE, Remains::Textures);
        Self { abilities, profile, remains, size: (width, height) }
    }
}

impl Backend for NullBackend {
    fn abilities(&self) -> Abilities {
        self.abilities
    }

    fn profile(&self) -> CostProfile {
        self.profile
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        self.size = (width, height);
        Ok(())
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        Ok(FrameStart { width: self.size.0, height: self.size.1, remains: self.remains })
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        Ok(plan.passes.iter().map(|pass| plan.ops(pass).len() as u32).sum())
    }
}
