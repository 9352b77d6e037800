//! Copying a list so that nothing the program does later can change it.

use std::sync::Arc;

use crate::assets::{Content, HostImage};
use crate::digest::Map;
use crate::{DrawList, Error, Font, Image, Pixels, Surface};

/// The scene's own handles, one for each thing captured.
#[derive(Clone, Debug, Default)]
pub(super) struct Snapshots {
    /// By the id of the version.
    images: Map<u64, Image>,
    /// By the addresses of the faces, which the font keeps alive.
    fonts: Map<Vec<usize>, Font>,
    /// By the id of the storage, each with whether a captured frame paints it.
    surfaces: Map<u64, (Surface, bool)>,
}

impl Snapshots {
    pub fn list(&mut self, list: &DrawList) -> Result<DrawList, Error> {
        let mut copy = self.without_paints(list)?;
        for (surface, paint) in &list.paints {
            let (id, size) = storage(surface)?;
            copy.paints.push((self.surface(id, size)?, self.without_paints(paint)?));
        }
        for (id, _) in list.paints.iter().flat_map(|(surface, _)| storage(surface)) {
            self.surfaces.entry(id).and_modify(|(_, painted)| *painted = true);
        }
        Ok(copy)
    }

    pub fn has_painted(&self, surface: &Surface) -> bool {
        storage(surface).is_ok_and(|(id, _)| self.surfaces.get(&id).is_some_and(|known| known.1))
    }

    fn without_paints(&mut self, list: &DrawList) -> Result<DrawList, Error> {
        list.refusal.clone().map_or(Ok(()), Err)?;
        let mut copy = DrawList::new();
        copy.background = list.background;
        copy.commands = list.commands.clone();
        copy.tables = list.tables.clone();
        copy.tables.images.clear();
        copy.tables.fonts.clear();
        for (image, size) in &list.tables.images.values {
            copy.tables.images.values.push((self.image(image)?, *size));
        }
        for (font, revision) in &list.tables.fonts.values {
            let snapshot = self.font(font);
            // Text recorded before its font changed must still be laid out anew.
            let stale = u64::from(*revision != font.revision());
            copy.tables.fonts.values.push((snapshot.clone(), snapshot.revision() + stale));
        }
        Ok(copy)
    }

    fn image(&mut self, image: &Image) -> Result<Image, Error> {
        // Another thread may replace `image` meanwhile.
        let mut snapshot = Image::pending();
        snapshot.replace(image);
        let version = snapshot.version();
        if let Some(known) = self.images.get(&version.id) {
            return Ok(known.clone());
        }
        match &version.content {
            Content::Surface { storage, size } => {
                return Ok(self.surface(**storage, *size)?.image().clone());
            }
            Content::Host(host) => snapshot = host_pixels(&**host)?.into(),
            _ => {}
        }
        self.images.insert(version.id, snapshot.clone());
        Ok(snapshot)
    }

    fn font(&mut self, font: &Font) -> Font {
        let faces = font.faces();
        let key = faces.iter().map(|face| Arc::as_ptr(face) as usize).collect();
        self.fonts.entry(key).or_insert_with(|| Font::from_faces(faces)).clone()
    }

    fn surface(&mut self, id: u64, (width, height): (u32, u32)) -> Result<Surface, Error> {
        Ok(self.surfaces.entry(id).or_insert((Surface::new(width, height)?, false)).0.clone())
    }
}

pub(super) fn host_pixels(host: &dyn HostImage) -> Result<Pixels, Error> {
    host.read_pixels().ok_or_else(|| {
        let (width, height) = host.size();
        Error::Scene(format!(
            "a {width}x{height} image cannot be captured: the platform will not give up its pixels"
        ))
    })
}

/// The id of a surface's pixels, and their size.
fn storage(surface: &Surface) -> Result<(u64, (u32, u32)), Error> {
    match &surface.image().version().content {
        Content::Surface { storage, size } => Ok((**storage, *size)),
        _ => Err(Error::Scene("a surface whose image was replaced cannot be captured".to_owned())),
    }
}
