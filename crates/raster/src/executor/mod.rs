//! Running a [`Plan`] in memory.

mod bands;
mod ops;
mod pattern;
mod shading;
mod tables;
mod texture;

use ops::Inputs;
use prebake_ops::Error;
use prebake_ops::seam::{Plan, Target};
use tables::Tables;
use texture::{Pixmap, Textures};

use crate::Isa;

/// A target and its textures. It runs plans that were made for
/// [`Abilities::SOFTWARE`](prebake_ops::seam::Abilities::SOFTWARE).
#[derive(Debug)]
pub struct Executor {
    target: Pixmap,
    textures: Textures,
    workers: bands::Workers,
    tables: Tables,
}

impl Executor {
    /// A transparent target of this size in pixels.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        let (target, workers) = (Pixmap::new(width, height)?, bands::Workers::new(Isa::best()));
        Ok(Self { target, textures: Textures::default(), workers, tables: Tables::default() })
    }

    /// Sets how many threads may draw a large pass, if the `threads` feature is on.
    pub fn set_threads(&mut self, threads: usize) {
        self.workers.threads = threads.clamp(1, crate::threads::MOST);
    }

    /// How many may.
    pub fn threads(&self) -> usize {
        self.workers.threads
    }

    /// Draws with this instruction set in place of the best.
    pub fn set_isa(&mut self, isa: Isa) {
        self.workers.isa = isa;
    }

    /// Replaces the target with a transparent one. The textures stay.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        self.target = Pixmap::new(width, height)?;
        Ok(())
    }

    /// The target's width and height.
    pub fn size(&self) -> (u32, u32) {
        self.target.bounds.size()
    }

    /// The target's premultiplied RGBA bytes, in rows from the top.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.target.pixels)
    }

    /// Runs `plan`, and returns how many operations it had.
    pub fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        for texture in &plan.new_textures {
            self.textures.create(texture)?;
        }
        for upload in &plan.uploads {
            self.textures.upload(upload, plan.upload_bytes(upload));
        }
        self.tables.prepare(plan);
        let mut calls = 0;
        for pass in &plan.passes {
            let ops = plan.ops(pass);
            calls += ops.len() as u32;
            let mut draw = |target: &mut Pixmap, textures: &Textures| {
                self.workers.draw(target, ops, &Inputs { plan, tables: &self.tables, textures });
            };
            match pass.target {
                Target::Main => draw(&mut self.target, &self.textures),
                Target::Texture(id) => self.textures.with_taken(id, draw),
            }
        }
        for &id in &plan.frees {
            self.textures.free(id);
        }
        Ok(calls)
    }
}
