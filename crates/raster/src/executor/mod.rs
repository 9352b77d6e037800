//! Running a [`Plan`] in memory.

mod bands;
mod ops;
mod pattern;
mod rows;
mod shading;
mod tables;
mod texture;

pub use ops::fill_edges;
use ops::{DrawRest, Inputs};
use prebake_ops::seam::{Plan, Target, TextureId};
use prebake_ops::{Error, PixelPoint};
pub use rows::Rows;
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
    draw_rest: Option<DrawRest>,
}

impl Executor {
    /// A transparent target of this size in pixels.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Ok(Self { draw_rest: Some(ops::draw_rest), ..Self::of_flat_draws(width, height)? })
    }

    /// The same for plans with no sprite, mask, gradient or pattern. It links none of their kernels.
    pub fn of_flat_draws(width: u32, height: u32) -> Result<Self, Error> {
        let (target, workers) = (Pixmap::new(width, height)?, bands::Workers::new(Isa::best()));
        let (textures, tables) = Default::default();
        Ok(Self { target, textures, workers, tables, draw_rest: None })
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

    /// Those of an RGBA texture.
    pub fn texture_bytes(&self, id: TextureId) -> Option<&[u8]> {
        let Pixmap { pixels, bounds } = self.textures.rgba(id)?;
        Some(bytemuck::cast_slice(&pixels[..bounds.area() as usize]))
    }

    /// Moves the target's pixels. Those that this uncovers are left with any value.
    pub fn shift(&mut self, by: PixelPoint) {
        let Pixmap { pixels, bounds } = &mut self.target;
        let offset = i64::from(by.y) * i64::from(bounds.width()) + i64::from(by.x);
        let moved = pixels.len().min(offset.unsigned_abs() as usize);
        let (from, to) = if offset > 0 { (0, moved) } else { (moved, 0) };
        let len = pixels.len() - moved;
        pixels.copy_within(from..from + len, to);
    }

    /// Runs `plan`, and returns how many operations it had.
    pub fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        self.execute_on(plan, None)
    }

    /// The same, with `rows` in place of its own target if there are any.
    pub fn execute_on(&mut self, plan: &Plan, mut rows: Option<Rows<'_>>) -> Result<u32, Error> {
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
            let mut draw = |target: Rows<'_>, textures: &Textures| {
                self.workers.draw(
                    target,
                    ops,
                    &Inputs { plan, tables: &self.tables, textures, draw_rest: self.draw_rest },
                );
            };
            match pass.target {
                Target::Main => {
                    draw(rows.take().unwrap_or_else(|| self.target.rows()), &self.textures)
                }
                Target::Texture(id) => self.textures.with_taken(id, draw),
            }
        }
        for &id in &plan.frees {
            self.textures.free(id);
        }
        Ok(calls)
    }
}
