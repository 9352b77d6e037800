//! The shader, and a pipeline for each way of blending it.

use prebake_core::backend::{BlendOp, Draw, Op};
use wgpu::{BlendComponent, BlendFactor, BlendState, TextureFormat};

use super::bindings::SLOTS;
use super::instance::{Instance, SHADER_CONSTANTS};
use super::textures::STOPS_WIDTH;

/// One setting of the GPU's blender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blending {
    Replace,
    SourceOver,
    Lighter,
    Screen,
    SourceAtop,
    DestinationOut,
    /// The first step of multiplying: `s d + d (1 - sa)`, with the target's alpha left as it is.
    Darken,
    /// The second step: `s (1 - da) + d`.
    DestinationOver,
}

impl Blending {
    /// The draws that `op` takes, in order.
    #[inline]
    pub fn steps(op: &Op) -> &'static [Self] {
        match op.blend {
            _ if matches!(op.draw, Draw::Clear(_)) => &[Self::Replace],
            BlendOp::SourceOver => &[Self::SourceOver],
            BlendOp::Lighter => &[Self::Lighter],
            BlendOp::Multiply => &[Self::Darken, Self::DestinationOver],
            BlendOp::Screen => &[Self::Screen],
            BlendOp::SourceAtop => &[Self::SourceAtop],
            BlendOp::DestinationOut => &[Self::DestinationOut],
        }
    }

    fn state(self) -> Option<BlendState> {
        use BlendFactor::{
            Dst, DstAlpha, One, OneMinusDstAlpha, OneMinusSrc, OneMinusSrcAlpha, Zero,
        };
        let sum = |src_factor, dst_factor| BlendComponent {
            src_factor,
            dst_factor,
            operation: wgpu::BlendOperation::Add,
        };
        let color = match self {
            Self::Replace => return None,
            Self::SourceOver => sum(One, OneMinusSrcAlpha),
            Self::Lighter => sum(One, One),
            Self::Screen => sum(One, OneMinusSrc),
            Self::SourceAtop => sum(DstAlpha, OneMinusSrcAlpha),
            Self::DestinationOut => sum(Zero, OneMinusSrcAlpha),
            Self::Darken => sum(Dst, OneMinusSrcAlpha),
            Self::DestinationOver => sum(OneMinusDstAlpha, One),
        };
        let keeps_alpha = matches!(self, Self::Darken | Self::SourceAtop);
        Some(BlendState { color, alpha: if keeps_alpha { sum(Zero, One) } else { color } })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PipelineKey {
    pub format: TextureFormat,
    pub blending: Blending,
    pub inked: bool,
    /// How many slots, from the first, its shader can read.
    pub slots: usize,
}

#[derive(Debug)]
pub(super) struct Pipelines {
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    made: Vec<(PipelineKey, wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, textures: &wgpu::BindGroupLayout) -> Self {
        let shader = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: crate::LABEL,
            source: wgpu::ShaderSource::Wgsl(shader_source().into()),
        });
        Self { shader, layout: pipeline_layout(device, textures), made: Vec::new() }
    }

    /// Makes the pipelines that most programs need, so that no frame waits for them.
    pub fn make_common(&mut self, device: &wgpu::Device, format: TextureFormat) {
        for blending in [Blending::SourceOver, Blending::Replace, Blending::Lighter] {
            self.get(device, PipelineKey { format, blending, inked: false, slots: SLOTS });
        }
    }

    pub fn get(&mut self, device: &wgpu::Device, key: PipelineKey) -> &wgpu::RenderPipeline {
        let index = self.made.iter().position(|(made, _)| *made == key).unwrap_or_else(|| {
            let fragment = if key.inked { "inked" } else { "plain" };
            let target =
                wgpu::ColorTargetState { blend: key.blending.state(), ..key.format.into() };
            let constants = [("SLOTS", key.slots as f64)];
            let buffers = [Some(Instance::LAYOUT)];
            let made = pipeline(
                device,
                &self.layout,
                &self.shader,
                &buffers,
                (fragment, &constants),
                target,
            );
            self.made.push((key, made));
            self.made.len() - 1
        });
        &self.made[index].1
    }
}

pub(crate) fn pipeline_layout(
    device: &wgpu::Device,
    textures: &wgpu::BindGroupLayout,
) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: crate::LABEL,
        bind_group_layouts: &[Some(textures)],
        immediate_size: 0,
    })
}

/// A pipeline that draws triangle strips from the shader's `vertex` function.
pub(crate) fn pipeline(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
    (fragment, constants): (&str, &[(&str, f64)]),
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: crate::LABEL,
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers,
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                ..Default::default()
            },
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}

fn shader_source() -> String {
    // WebGL2 cannot index textures, so each slot has its own variable and its own branch.
    let bindings: String = (0..SLOTS)
        .map(|slot| format!("@group(0) @binding({}) var page{slot}: texture_2d<f32>;\n", slot + 1))
        .collect();
    let load_one = branches(0, SLOTS, &|slot| format!("textureLoad(page{slot}, texel, 0)"));
    let load_four = branches(0, SLOTS, &|slot| format!("mix_four(page{slot}, corners, weight)"));
    [
        SHADER_CONSTANTS,
        &format!("const STOPS_WIDTH = {STOPS_WIDTH};"),
        &format!("override SLOTS = {SLOTS}u;"),
        &bindings,
        &format!("fn load_one(slot: u32, texel: vec2i) -> vec4f {{ {load_one} }}"),
        &format!(
            "fn load_four(slot: u32, corners: vec4i, weight: vec2f) -> vec4f {{ {load_four} }}"
        ),
        include_str!("../shaders/coverage.wgsl"),
        include_str!("../shaders/brushes.wgsl"),
        include_str!("../shaders/quad.wgsl"),
    ]
    .join("\n")
}

/// WGSL that bisects for `slot`, from `first` up to `end`, and returns that slot's `value`.
fn branches(first: usize, end: usize, value: &dyn Fn(usize) -> String) -> String {
    if end - first == 1 {
        return format!("return {};", value(first));
    }
    let middle = first.midpoint(end);
    let (below, above) = (branches(first, middle, value), branches(middle, end, value));
    format!("if (SLOTS <= {middle}u) | (slot < {middle}u) {{ {below} }} else {{ {above} }}")
}
