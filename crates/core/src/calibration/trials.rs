//! The plans that are timed.

use std::hint::black_box;

use prebake_raster::{Canvas, Isa, Placement};

use super::{PROBE_SIDE, Probe};
use crate::backend::{
    BlendOp, Brush, Draw, Format, NewTexture, Op, Pass, PixelPoint, PixelRect, Plan, Recolor, Span,
    SpriteOp, Target, TextureId, Upload, Usage,
};
use crate::cost::{self, Workload};
use crate::{Color, CostProfile, Error, Point, Rect, Sampling, Transform};

const SMALL: u32 = CostProfile::SMALL_SIDE;
const LARGE: u32 = CostProfile::LARGE_SIDE;
pub const SMALL_PIXELS: f32 = (SMALL * SMALL) as f32;
pub const LARGE_PIXELS: f32 = (LARGE * LARGE) as f32;

const SMALL_IMAGE: TextureId = TextureId(0);
const LARGE_IMAGE: TextureId = TextureId(1);
const REWRITTEN: TextureId = TextureId(2);
const FIRST_BAKE: u32 = 3;

/// One kind of operation, at one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    Rotated,
    SmallCopy,
    LargeCopy,
    Circle,
    SoftwareCircle,
    Upload,
    Scaled,
    Bake,
    Mirrored,
    Rect,
}

impl Trial {
    pub const ALL: [Self; 10] = [
        Self::Rotated,
        Self::SmallCopy,
        Self::LargeCopy,
        Self::Circle,
        Self::SoftwareCircle,
        Self::Upload,
        Self::Scaled,
        Self::Bake,
        Self::Mirrored,
        Self::Rect,
    ];

    /// What `profile` expects one of them to take.
    pub fn price(self, profile: &CostProfile) -> f32 {
        let load = Workload::of(&operation(self, 0));
        match self {
            Self::SoftwareCircle => profile.software_circle.of(load.covered),
            Self::Upload => cost::upload_and_copy(profile, load.covered),
            // Its content is one copy.
            Self::Bake => cost::bake_and_copy(profile, load.covered) + load.price(profile),
            _ => load.price(profile),
        }
    }
}

#[derive(Debug, Default)]
pub struct Bench {
    plan: Plan,
    /// Translucent, and of changing colour, so that no target can take a short cut.
    pixels: Vec<u32>,
}

impl Bench {
    pub fn is_prepared(&self) -> bool {
        !self.pixels.is_empty()
    }

    /// Gives the probe the textures that trials use.
    pub fn prepare(&mut self, probe: &mut dyn Probe) -> Result<(), Error> {
        self.pixels.extend((0..LARGE * LARGE).map(|i| (0xc0 + i % 61) << 24 | 0x8040 | (i % 128)));
        self.plan.clear();
        for (id, side) in [(SMALL_IMAGE, SMALL), (LARGE_IMAGE, LARGE), (REWRITTEN, LARGE)] {
            self.create(id, side, Usage::Uploaded);
            self.upload(id, side);
        }
        probe.run(&self.plan)
    }

    /// Has `count` operations of one kind done.
    pub fn run(&mut self, probe: &mut dyn Probe, trial: Trial, count: u32) -> Result<(), Error> {
        self.plan.clear();
        match trial {
            Trial::SoftwareCircle => {
                probe.rasterize_circles(count);
                return Ok(());
            }
            // A plan's uploads all come before its copies, which costs what taking turns would.
            Trial::Upload => (0..count).for_each(|_| self.upload(REWRITTEN, LARGE)),
            Trial::Bake => (0..count).for_each(|index| self.bake(TextureId(FIRST_BAKE + index))),
            _ => {}
        }
        self.pass(Target::Main, (0..count).map(|index| operation(trial, index)));
        probe.run(&self.plan)
    }

    fn create(&mut self, id: TextureId, side: u32, usage: Usage) {
        let (format, written_once) = (Format::Rgba, id != REWRITTEN);
        let texture = NewTexture { id, width: side, height: side, format, usage, written_once };
        self.plan.new_textures.push(texture);
    }

    fn upload(&mut self, texture: TextureId, side: u32) {
        let data = self.plan.stage(bytemuck::cast_slice(&self.pixels[..(side * side) as usize]));
        self.plan.uploads.push(Upload { texture, area: PixelRect::sized(side, side), data });
    }

    fn bake(&mut self, id: TextureId) {
        self.create(id, SMALL, Usage::Rendered);
        self.pass(Target::Texture(id), [operation(Trial::SmallCopy, 0)].into_iter());
        self.plan.frees.push(id);
    }

    fn pass(&mut self, target: Target, ops: impl Iterator<Item = Op>) {
        let ops = Span::append(&mut self.plan.ops, ops);
        self.plan.passes.push(Pass { target, ops, stage: (target == Target::Main).into() });
    }
}

fn operation(trial: Trial, index: u32) -> Op {
    let copy = |texture| Draw::Copy { texture, from: PixelPoint::ZERO, recolor: Recolor::None };
    let side = LARGE as f32;
    let sprite = |shown: f32, transform| {
        Draw::Sprite(SpriteOp {
            texture: LARGE_IMAGE,
            texels: PixelRect::sized(LARGE, LARGE),
            source: Rect::new(0.0, 0.0, shown, shown),
            transform: Transform(transform),
            sampling: Sampling::Linear,
            recolor: Recolor::None,
        })
    };
    let color = Color::hex(0xff8000 + index % 64);
    let (extent, draw) = match trial {
        Trial::SmallCopy => (SMALL, copy(SMALL_IMAGE)),
        Trial::LargeCopy => (LARGE, copy(LARGE_IMAGE)),
        Trial::Upload => (LARGE, copy(REWRITTEN)),
        Trial::Bake => (SMALL, copy(TextureId(FIRST_BAKE + index))),
        Trial::Circle | Trial::SoftwareCircle => {
            (SMALL, Draw::Circle { center: Point::new(8.0, 8.0), radius: 8.0, color })
        }
        // Off the grid, as most programs' are.
        Trial::Rect => (SMALL, Draw::Rect(Rect::new(0.5, 0.5, 15.0, 15.0), Brush::Solid(color))),
        Trial::Scaled => (LARGE, sprite(side * 0.875, [side, 0.0, 0.0, side, 0.0, 0.0])),
        Trial::Mirrored => (LARGE, sprite(side * 0.875, [-side, 0.0, 0.0, side, side, 0.0])),
        Trial::Rotated => {
            let (cos, sin) = (side * 0.8, side * 0.6);
            (LARGE * 3 / 2, sprite(side, [cos, sin, -sin, cos, sin, 0.0]))
        }
    };
    let room = PROBE_SIDE - extent;
    let origin = PixelPoint::new((index * 37 % room) as i32, (index * 23 % room) as i32);
    let area = PixelRect::sized(extent, extent) + origin;
    Op { area, cut: false, origin, alpha: 1.0, blend: BlendOp::SourceOver, draw }
}

pub fn rasterize_circles(count: u32) {
    let area = PixelRect::sized(SMALL, SMALL);
    let mut pixels = [0; (SMALL * SMALL) as usize];
    let mut canvas = Canvas::new(&mut pixels, area, Isa::best());
    let place = Placement { area, origin: area.corner(), alpha: 0.7, blend: BlendOp::SourceOver };
    for _ in 0..count {
        canvas.circle(&place, [8.0, 8.0], black_box(8.0), [255, 128, 0, 255]);
    }
    black_box(pixels);
}
