//! The textures that one draw call can read, and the bind groups kept for them.

use prebake_core::backend::{Format, Target, TextureId};

use super::instance::Slots;
use super::textures::Textures;

/// How many textures a batch binds. WebGL2 promises 16, and gradients take one.
pub(super) const SLOTS: usize = 12;
/// Each slot always holds one format, because a software driver compiles a shader anew for every
/// arrangement of formats that it meets.
const MASK_SLOTS: &[usize] = &[1, 5, 9];
const COLOR_SLOTS: &[usize] = &[0, 2, 3, 4, 6, 7, 8, 10, 11];
/// Past this many bind groups, those not used lately are dropped.
const MAX_GROUPS: usize = 256;
/// How many plans back counts as lately.
const LATELY: u64 = 8;

/// The textures of one operation: its image or mask, then its pattern.
pub(super) type Reads = [Option<(TextureId, Format)>; 2];

/// The slots that can hold a texture. It starts from the one that its id names, so that a bind
/// group still fits when the order of drawing changes.
#[inline]
fn preferences(id: TextureId, format: Format) -> impl Iterator<Item = usize> {
    let slots = if format == Format::Alpha { MASK_SLOTS } else { COLOR_SLOTS };
    let first = id.0 as usize % slots.len();
    slots[first..].iter().chain(&slots[..first]).copied()
}

/// The texture in each slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextureSet([Option<TextureId>; SLOTS]);

impl TextureSet {
    pub const EMPTY: Self = Self([None; SLOTS]);

    /// Gives each texture a slot, if there is room.
    #[inline]
    pub fn admit(&mut self, textures: Reads) -> Option<Slots> {
        let mut slot = |read: Option<_>| read.map_or(Some(0), |(id, format)| self.slot(id, format));
        Some([slot(textures[0])?, slot(textures[1])?])
    }

    #[inline]
    fn slot(&mut self, id: TextureId, format: Format) -> Option<u32> {
        let mut slots = preferences(id, format);
        let slot = slots.find(|&slot| self.0[slot].is_none_or(|held| held == id))?;
        self.0[slot] = Some(id);
        Some(slot as u32)
    }

    /// How many slots, from the first, hold every texture. It is rounded up to one of a few counts.
    pub fn reach(&self) -> usize {
        let used = self.0.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        used.next_power_of_two().min(SLOTS)
    }

    fn holds(&self, id: TextureId) -> bool {
        self.0.contains(&Some(id))
    }

    /// Whether a batch that reads `wanted` and draws to `target` can be bound to this.
    fn serves(&self, wanted: &Self, target: Target) -> bool {
        let agrees = self.0.iter().zip(&wanted.0).all(|(held, id)| id.is_none() || id == held);
        agrees && !matches!(target, Target::Texture(id) if self.holds(id))
    }
}

#[derive(Debug)]
struct Group {
    textures: TextureSet,
    bind_group: wgpu::BindGroup,
    last_used: u64,
}

#[derive(Debug)]
pub(super) struct Bindings {
    pub layout: wgpu::BindGroupLayout,
    groups: Vec<Group>,
    plans: u64,
}

impl Bindings {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { layout: texture_layout(device, SLOTS as u32 + 1), groups: Vec::new(), plans: 0 }
    }

    /// A bind group that holds `wanted`, and not `target`.
    pub fn get(
        &mut self,
        device: &wgpu::Device,
        textures: &Textures,
        wanted: &TextureSet,
        target: Target,
    ) -> &wgpu::BindGroup {
        let known = self.groups.iter().position(|group| group.textures.serves(wanted, target));
        let index = known.unwrap_or_else(|| {
            self.groups.push(self.make(device, textures, *wanted, target));
            self.groups.len() - 1
        });
        let group = &mut self.groups[index];
        group.last_used = self.plans;
        &group.bind_group
    }

    fn make(
        &self,
        device: &wgpu::Device,
        textures: &Textures,
        mut set: TextureSet,
        target: Target,
    ) -> Group {
        // Spare slots get the textures that prefer them, so that this serves later batches too.
        for id in (0..SLOTS as u32).map(TextureId).filter(|&id| target != Target::Texture(id)) {
            if let Some(slot) = textures.format(id).and_then(|it| preferences(id, it).next()) {
                set.0[slot].get_or_insert(id);
            }
        }
        let entries: [_; SLOTS + 1] = std::array::from_fn(|binding| {
            let texture = match binding.checked_sub(1) {
                None => &textures.stops,
                Some(slot) => {
                    let blank = &textures.blanks[usize::from(MASK_SLOTS.contains(&slot))];
                    set.0[slot].and_then(|id| textures.get(id)).unwrap_or(blank)
                }
            };
            let resource = wgpu::BindingResource::TextureView(&texture.view);
            wgpu::BindGroupEntry { binding: binding as u32, resource }
        });
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: crate::LABEL,
            layout: &self.layout,
            entries: &entries,
        });
        Group { textures: set, bind_group, last_used: self.plans }
    }

    /// Drops the groups that hold a texture which is going away.
    pub fn forget(&mut self, id: TextureId) {
        self.groups.retain(|group| !group.textures.holds(id));
    }

    pub fn clear(&mut self) {
        self.groups.clear();
    }

    pub fn end_plan(&mut self) {
        self.plans += 1;
        if self.groups.len() > MAX_GROUPS {
            self.groups.retain(|group| group.last_used + LATELY >= self.plans);
        }
    }
}

/// The layout of `count` textures that a fragment shader reads with no sampler.
pub(crate) fn texture_layout(device: &wgpu::Device, count: u32) -> wgpu::BindGroupLayout {
    let entry = |binding| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::FRAGMENT,
        ty: wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        },
        count: None,
    };
    let entries: Vec<_> = (0..count).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: crate::LABEL,
        entries: &entries,
    })
}
