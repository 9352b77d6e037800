//! Runs a plan: every operation becomes one instance of a quad, and instances go in batches.

mod batch;
mod bindings;
mod buffer;
mod instance;
mod overlap;
mod pipelines;
mod textures;
mod uploads;

use batch::Batcher;
pub(crate) use bindings::texture_layout;
use bindings::{Bindings, SLOTS};
use buffer::StreamBuffer;
use instance::Instance;
use pipelines::{PipelineKey, Pipelines};
pub(crate) use pipelines::{pipeline, pipeline_layout};
use prebake_core::backend::{Plan, Target};
use prebake_core::{Color, Error};
use textures::Textures;
use uploads::Uploader;

use crate::device::Gpu;
use crate::texture::Texture;

/// Everything on one device that drawing needs, but for the main target.
#[derive(Debug)]
pub(crate) struct Painter {
    textures: Textures,
    bindings: Bindings,
    pipelines: Pipelines,
    uploader: Uploader,
    batcher: Batcher,
    instances: StreamBuffer,
}

impl Painter {
    /// A painter that is ready to draw to a main target of this format.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Self, Error> {
        gpu.guarded(|| {
            let bindings = Bindings::new(&gpu.device);
            let mut pipelines = Pipelines::new(&gpu.device, &bindings.layout);
            if !gpu.is_software {
                pipelines.make_common(&gpu.device, format);
            }
            Ok(Self {
                textures: Textures::new(gpu)?,
                bindings,
                pipelines,
                uploader: Uploader::new(),
                batcher: Batcher::default(),
                instances: StreamBuffer::new(wgpu::BufferUsages::VERTEX),
            })
        })
    }

    /// Encodes all of `plan` but its frees, and returns the number of draw calls.
    pub fn encode(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        plan: &Plan,
        main: Option<&Texture>,
    ) -> Result<u32, Error> {
        for new in &plan.new_textures {
            self.bindings.forget(new.id);
            self.textures.create(gpu, new)?;
        }
        if self.textures.write_stops(gpu, plan)? {
            self.bindings.clear();
        }
        self.uploader.send(gpu, encoder, &self.textures, plan)?;

        let texture_of = |target| match target {
            Target::Main => main,
            Target::Texture(id) => self.textures.get(id),
        };
        self.batcher.fill(plan, |target| texture_of(target).map(Texture::size));
        let instances = self.instances.write(gpu, bytemuck::cast_slice(&self.batcher.instances))?;

        for planned in &self.batcher.passes {
            let Some(target) = texture_of(planned.target) else { continue };
            let format = target.raw.format();
            let mut pass = begin_pass(encoder, &target.view, planned.clear);
            for batch in &self.batcher.batches[planned.batches.clone()] {
                // A software GPU runs every slot's branch for every pixel, so it gets shorter
                // shaders. A real one skips them, and would only stall to compile more pipelines.
                let slots = if gpu.is_software { batch.textures.reach() } else { SLOTS };
                let key =
                    PipelineKey { format, blending: batch.blending, inked: batch.inked, slots };
                pass.set_pipeline(self.pipelines.get(&gpu.device, key));
                let group =
                    self.bindings.get(&gpu.device, &self.textures, &batch.textures, planned.target);
                pass.set_bind_group(0, group, &[]);
                // WebGL2 has no base instance, so the buffer's offset moves instead.
                let start = u64::from(batch.instances.start) * size_of::<Instance>() as u64;
                pass.set_vertex_buffer(0, instances.slice(start..));
                pass.draw(0..4, 0..batch.instances.len() as u32);
            }
        }
        Ok(self.batcher.batches.len() as u32)
    }

    /// Frees what `plan` frees. Its commands must have been submitted, or given up.
    pub fn end_plan(&mut self, plan: &Plan) {
        for &id in &plan.frees {
            self.bindings.forget(id);
            self.textures.free(id);
        }
        self.bindings.end_plan();
    }

    /// Drops what a failed plan may have left invalid. Core sees to the textures.
    pub fn recover(&mut self) {
        self.bindings.clear();
        self.instances.release();
        self.uploader.buffer.release();
    }
}

/// Begins a render pass that starts from `clear`, or else from the target's pixels.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<Color>,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, |color| {
        let [r, g, b, a] = color.to_premultiplied().map(|byte| f64::from(byte) / 255.0);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: crate::LABEL,
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    })
}
