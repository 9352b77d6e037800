//! The textures that core names, and the few that the backend keeps for itself.

use prebake_core::Error;
use prebake_core::backend::{Format, NewTexture, Plan, Stop, Tap, TextureId, Usage};
use wgpu::{TextureFormat, TextureUsages};

use crate::device::Gpu;
use crate::texture::Texture;

/// The width of the texture of gradient stops.
pub(super) const STOPS_WIDTH: u32 = 512;

const UPLOADED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

#[derive(Debug)]
pub(super) struct Textures {
    by_id: Vec<Option<Texture>>,
    /// Fill the slots that a batch leaves empty: those for colour, and those for masks.
    pub blanks: [Texture; 2],
    /// The plan's gradient stops and then its taps, since WebGL2 has no storage buffers.
    pub stops: Texture,
    stop_texels: Vec<[f32; 4]>,
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let blank = |format| Texture::new(gpu, (1, 1), format, UPLOADED);
        Ok(Self {
            by_id: Vec::new(),
            blanks: [blank(TextureFormat::Rgba8Unorm)?, blank(TextureFormat::R8Unorm)?],
            stops: stops_texture(gpu, 1)?,
            stop_texels: Vec::new(),
        })
    }

    pub fn get(&self, id: TextureId) -> Option<&Texture> {
        self.by_id.get(id.0 as usize)?.as_ref()
    }

    pub fn format(&self, id: TextureId) -> Option<Format> {
        let is_mask = self.get(id)?.raw.format() == TextureFormat::R8Unorm;
        Some(if is_mask { Format::Alpha } else { Format::Rgba })
    }

    pub fn create(&mut self, gpu: &Gpu, new: &NewTexture) -> Result<(), Error> {
        let format = match new.format {
            Format::Rgba => TextureFormat::Rgba8Unorm,
            Format::Alpha => TextureFormat::R8Unorm,
        };
        let usage = match new.usage {
            Usage::Uploaded => UPLOADED,
            Usage::Rendered | Usage::Page => UPLOADED | TextureUsages::RENDER_ATTACHMENT,
            Usage::Host(_) => return Err(Error::Backend("wgpu cannot draw a host image".into())),
        };
        let index = new.id.0 as usize;
        self.by_id.resize_with(self.by_id.len().max(index + 1), || None);
        // A software driver compiles a shader anew whenever a side stops being a power of two.
        let padded = |side: u32| match gpu.is_software {
            true => side.next_power_of_two().min(gpu.max_side()).max(side),
            false => side,
        };
        self.by_id[index] =
            Some(Texture::new(gpu, (padded(new.width), padded(new.height)), format, usage)?);
        Ok(())
    }

    pub fn free(&mut self, id: TextureId) {
        if let Some(texture) = self.by_id.get_mut(id.0 as usize) {
            *texture = None;
        }
    }

    /// Sends the stops and the taps to the GPU, and says whether that took a new texture.
    pub fn write_stops(
        &mut self,
        gpu: &Gpu,
        Plan { stops, taps, .. }: &Plan,
    ) -> Result<bool, Error> {
        if stops.is_empty() && taps.is_empty() {
            return Ok(false);
        }
        self.stop_texels.clear();
        self.stop_texels.extend(stops.iter().flat_map(|&Stop { offset, color }| {
            [[offset; 4], [color.r, color.g, color.b, color.a]]
        }));
        let texel = |&Tap { at, weight }: &Tap| [at.x as f32, at.y as f32, weight.into(), 0.0];
        self.stop_texels.extend(taps.iter().map(texel));
        let rows = (self.stop_texels.len() as u32).div_ceil(STOPS_WIDTH);
        self.stop_texels.resize((rows * STOPS_WIDTH) as usize, [0.0; 4]);

        let grown = rows > self.stops.size().1;
        if grown {
            let most = u64::from(gpu.max_side());
            if u64::from(rows) > most {
                let what = "the number of gradient stops, with one for each two taps of a blur";
                let actual = (stops.len() + taps.len() / 2) as u64;
                return Err(Error::Limit {
                    what,
                    actual,
                    limit: most * u64::from(STOPS_WIDTH / 2),
                });
            }
            self.stops = stops_texture(gpu, rows.next_power_of_two().min(gpu.max_side()))?;
        }
        let area = prebake_core::backend::PixelRect::sized(STOPS_WIDTH, rows);
        self.stops.write(gpu, area, bytemuck::cast_slice(&self.stop_texels));
        Ok(grown)
    }
}

fn stops_texture(gpu: &Gpu, rows: u32) -> Result<Texture, Error> {
    Texture::new(gpu, (STOPS_WIDTH, rows), TextureFormat::Rgba32Float, UPLOADED)
}
