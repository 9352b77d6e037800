//! Copying a list so that nothing the program does later can change it.

use std::sync::Arc;

use prebake_core::backend::HostImage;
use prebake_core::inspect::{Content, Measured, Recording};
use prebake_core::{DrawList, Error, Font, Image, Picture, Pixels, Surface};
use prebake_ops::digest::{Digest, Map};

/// The scene's own handles, one for each thing captured.
#[derive(Clone, Debug, Default)]
pub struct Snapshots {
    /// By the id of the version.
    images: Map<u64, Image>,
    /// By the addresses of the faces, which the font keeps alive.
    fonts: Map<Vec<usize>, Font>,
    /// By their [`contents`], each with the original whose address is part of that.
    pictures: Map<Digest, (Picture, Arc<Measured>)>,
    /// By the id of the storage, each with whether a captured frame paints it.
    surfaces: Map<u64, (Surface, bool)>,
}

impl Snapshots {
    pub fn list(&mut self, list: &DrawList) -> Result<DrawList, Error> {
        let mut copy = self.without_paints(list)?;
        let paints = Recording::from(list).paints;
        for (surface, paint) in paints {
            let (id, size) = storage(surface)?;
            let (surface, paint) = (self.surface(*id, size)?, self.without_paints(paint)?);
            copy.paint(&surface, Recording::from(&paint).background, |list| *list = paint);
        }
        for (id, _) in paints.iter().flat_map(|(surface, _)| storage(surface)) {
            self.surfaces.entry(*id).and_modify(|(_, painted)| *painted = true);
        }
        Ok(copy)
    }

    pub fn has_painted(&self, surface: &Surface) -> bool {
        storage(surface).is_ok_and(|(id, _)| self.surfaces.get(&id).is_some_and(|known| known.1))
    }

    fn without_paints(&mut self, list: &DrawList) -> Result<DrawList, Error> {
        let recording = Recording::from(list);
        recording.refusal.cloned().map_or(Ok(()), Err)?;
        let images: Result<_, _> = recording.tables.images().map(|it| self.image(it)).collect();
        let fonts = recording.tables.fonts().map(|font| self.font(font)).collect();
        let pictures: Result<_, _> =
            recording.tables.pictures().map(|it| self.picture(it)).collect();
        Ok(recording.with_assets(images?, fonts, pictures?))
    }

    fn picture(&mut self, picture: &Picture) -> Result<Picture, Error> {
        let key = contents(picture);
        if let Some((snapshot, _)) = self.pictures.get(&key) {
            return Ok(snapshot.clone());
        }
        let copy = self.without_paints(picture.measured().list())?;
        let snapshot = Picture::record(|list| *list = copy)?;
        self.pictures.insert(key, (snapshot.clone(), picture.measured()));
        Ok(snapshot)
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

/// Differs once a picture shows anything else: another picture, or the same with another image in it.
pub fn contents(picture: &Picture) -> Digest {
    let measured = picture.measured();
    let Recording { tables, .. } = measured.list().into();
    let own = Digest::default().word(Arc::as_ptr(&measured) as u64);
    let own = tables.images().fold(own, |digest, image| match &image.version().content {
        Content::Surface { storage, .. } => digest.word(**storage),
        _ => digest.word(image.version().id),
    });
    tables.pictures().map(contents).fold(own, Digest::with)
}

pub fn host_pixels(host: &dyn HostImage) -> Result<Pixels, Error> {
    host.read_pixels().ok_or_else(|| {
        let (width, height) = host.size();
        Error::Scene(format!(
            "a {width}x{height} image cannot be captured: the platform will not give up its pixels"
        ))
    })
}

/// The id of a surface's pixels, which lives as long as they should, and their size.
pub fn storage(surface: &Surface) -> Result<(Arc<u64>, (u32, u32)), Error> {
    match &surface.image().version().content {
        Content::Surface { storage, size } => Ok((storage.clone(), *size)),
        _ => Err(Error::Scene("a surface whose image was replaced cannot be captured".to_owned())),
    }
}
