//! What stands for each of core's textures.

use std::cell::{Cell, OnceCell};

use prebake_core::Error;
use prebake_core::backend::{Format, NewTexture, PixelRect, Plan, Target, TextureId, Usage};
use wasm_bindgen::JsValue;

use crate::canvas::{self, Keyword, OwnedBitmap, Sheet, SheetPool, Snapshot, Snapshotter};
use crate::{host, js};

/// Firefox copies a bitmap 2 µs sooner than a canvas element that has left the processor's cache, and
/// takes 35 µs to make one.
const USES_TO_EARN_A_BITMAP: u32 = 16;

/// A bake is searched for a transparent margin once its copies come to this many times what that
/// costs, in pixels. A copied pixel takes a tenth as long as a searched one, and some are saved.
const COPIES_TO_EARN_A_TRIM: u64 = 10;
/// The pixels that may be searched in one frame, at about 5 ns each.
const TRIMMED_PER_FRAME: u64 = 80_000;
/// What a search costs beside its pixels.
const PIXELS_PER_TRIM: u64 = 8_000;

enum Store {
    /// Not yet written. Waiting for its upload lets one sheet serve them all in turn.
    Blank,
    Sheet(Box<Sheet>),
    /// Written for good. A bitmap is the quickest source, and sets its sheet free.
    OwnedBitmap(OwnedBitmap),
    Host(JsValue),
}

impl Store {
    /// For a sheet that will not be written again. If it cannot be frozen, it makes a good source too.
    fn finished(sheet: Box<Sheet>, pool: &mut SheetPool) -> Self {
        let Some(bitmap) = sheet.freeze() else { return Self::Sheet(sheet) };
        pool.give_back(sheet);
        Self::OwnedBitmap(bitmap)
    }

    fn release(self, pool: &mut SheetPool) {
        if let Self::Sheet(sheet) = self {
            pool.give_back(sheet);
        }
    }
}

pub struct Texture {
    pub bounds: PixelRect,
    /// The part that its image holds. The rest is transparent.
    pub ink: PixelRect,
    pub is_page: bool,
    /// Whether it may have a margin that has not been looked for.
    is_loose: bool,
    store: Store,
    /// For one that is written once: the uploads and passes still to come.
    writes_left: Option<u32>,
    /// A pattern is a snapshot, so it lasts until the next write.
    pattern: OnceCell<JsValue>,
    uses: Cell<u32>,
    /// The bitmap that is to replace a sheet which could not be frozen at once.
    snapshot: Option<Snapshot>,
}

impl Texture {
    /// What to pass to `drawImage`.
    #[inline]
    pub fn image(&self) -> &JsValue {
        self.uses.set(self.uses.get().saturating_add(1));
        match &self.store {
            Store::OwnedBitmap(OwnedBitmap(bitmap)) => bitmap,
            Store::Sheet(sheet) => &sheet.canvas,
            Store::Host(image) => image,
            Store::Blank => const { &JsValue::NULL },
        }
    }

    #[inline]
    pub fn is_own(&self) -> bool {
        matches!(self.store, Store::OwnedBitmap(_) | Store::Sheet(_))
    }

    /// Whether it may hold more than one picture: as a page does, or a texture that is used again.
    #[inline]
    pub fn is_shared(&self) -> bool {
        self.writes_left.is_none()
    }

    pub fn pattern(&self, context: &js::Context) -> Result<&JsValue, JsValue> {
        if let Some(pattern) = self.pattern.get() {
            return Ok(pattern);
        }
        let pattern = Keyword::Repeat.with(|repeat| context.pattern(self.image(), repeat))?;
        Ok(self.pattern.get_or_init(|| pattern))
    }
}

#[derive(Default)]
pub struct Textures {
    table: Vec<Option<Texture>>,
    snapshotter: Snapshotter,
}

impl Textures {
    #[inline]
    pub fn get(&self, id: TextureId) -> Result<&Texture, Error> {
        self.table.get(id.0 as usize).and_then(Option::as_ref).ok_or_else(unknown)
    }

    fn get_mut(&mut self, id: TextureId) -> Result<&mut Texture, Error> {
        self.table.get_mut(id.0 as usize).and_then(Option::as_mut).ok_or_else(unknown)
    }

    /// Makes a plan's textures and runs its uploads, so that no pass has to find memory for one.
    pub fn prepare(
        &mut self,
        plan: &Plan,
        pool: &mut SheetPool,
        buffer: &mut Vec<u8>,
    ) -> Result<(), Error> {
        plan.new_textures.iter().try_for_each(|new| self.create(new, pool))?;
        let rendered = plan.passes.iter().filter_map(|pass| match pass.target {
            Target::Texture(id) => Some(id),
            Target::Main => None,
        });
        for id in plan.uploads.iter().map(|upload| upload.texture).chain(rendered) {
            if let Some(writes) = &mut self.get_mut(id)?.writes_left {
                *writes += 1;
            }
        }
        for upload in &plan.uploads {
            let sheet = self.begin_write(upload.texture, pool)?;
            canvas::put(&sheet.painter.context, upload.area, plan.upload_bytes(upload), buffer)?;
            self.end_write(upload.texture, sheet, pool)?;
        }
        for new in &plan.new_textures {
            let texture = self.get_mut(new.id)?;
            if matches!(texture.store, Store::Blank) {
                texture.store = Store::Sheet(pool.take(new.width, new.height)?);
            }
        }
        Ok(())
    }

    fn create(&mut self, new: &NewTexture, pool: &mut SheetPool) -> Result<(), Error> {
        if new.format != Format::Rgba {
            return Err(Error::Backend("Canvas 2D has no alpha textures".into()));
        }
        let store = match &new.usage {
            Usage::Host(image) => {
                adopt(host::picture_of(image.as_ref())?.object.clone(), new, pool)?
            }
            Usage::Uploaded | Usage::Rendered | Usage::Page => Store::Blank,
        };
        let index = new.id.0 as usize;
        if self.table.len() <= index {
            self.table.resize_with(index + 1, || None);
        }
        self.table[index] = Some(Texture {
            bounds: PixelRect::sized(new.width, new.height),
            ink: PixelRect::sized(new.width, new.height),
            is_page: matches!(new.usage, Usage::Page),
            is_loose: new.written_once
                && matches!(new.usage, Usage::Rendered)
                && u64::from(new.width) * u64::from(new.height) <= TRIMMED_PER_FRAME,
            store,
            writes_left: new.written_once.then_some(0),
            pattern: OnceCell::new(),
            uses: Cell::new(0),
            snapshot: None,
        });
        Ok(())
    }

    /// Takes a texture's sheet out, so that it can be drawn to while the others are read.
    pub fn begin_write(
        &mut self,
        id: TextureId,
        pool: &mut SheetPool,
    ) -> Result<Box<Sheet>, Error> {
        let texture = self.get_mut(id)?;
        texture.pattern.take();
        match std::mem::replace(&mut texture.store, Store::Blank) {
            Store::Sheet(sheet) => Ok(sheet),
            Store::Blank => pool.take(texture.bounds.width(), texture.bounds.height()),
            _ => Err(Error::Backend("the plan writes to a texture that is only read".into())),
        }
    }

    /// Puts the sheet back, or freezes its pixels if that was the last write.
    pub fn end_write(
        &mut self,
        id: TextureId,
        sheet: Box<Sheet>,
        pool: &mut SheetPool,
    ) -> Result<(), Error> {
        let texture = self.get_mut(id)?;
        texture.writes_left = texture.writes_left.map(|writes| writes.saturating_sub(1));
        let last = texture.writes_left == Some(0);
        texture.store = if last { Store::finished(sheet, pool) } else { Store::Sheet(sheet) };
        Ok(())
    }

    /// Cuts the transparent margin off bakes that are much used. Only copies may read them after that.
    pub fn trim_the_busy(
        &mut self,
        pool: &mut SheetPool,
        ink_of: impl Fn(&JsValue, PixelRect) -> PixelRect,
    ) {
        let mut spent = 0;
        for texture in self.table.iter_mut().flatten() {
            let (area, uses) = (texture.bounds.area(), u64::from(texture.uses.get()));
            let cost = area + PIXELS_PER_TRIM;
            if !texture.is_loose || uses * area < cost * COPIES_TO_EARN_A_TRIM {
                continue;
            }
            texture.is_loose = false;
            let ink = ink_of(texture.image(), texture.bounds);
            if !ink.is_empty()
                && ink.area() * 10 <= texture.bounds.area() * 9
                && let Ok(sheet) = pool.take(ink.width(), ink.height())
            {
                sheet.painter.context.draw_own_image(texture.image(), -ink.x0, -ink.y0);
                std::mem::replace(&mut texture.store, Store::finished(sheet, pool)).release(pool);
                (texture.ink, texture.snapshot) = (ink, None);
            }
            spent += cost;
            if spent >= TRIMMED_PER_FRAME {
                break;
            }
        }
    }

    /// Swaps finished sheets that are much used for bitmaps, as those arrive.
    pub fn freeze_the_busy(&mut self, pool: &mut SheetPool) {
        for texture in self.table.iter_mut().flatten() {
            let Store::Sheet(sheet) = &texture.store else { continue };
            if let Some(snapshot) = &mut texture.snapshot {
                if let Some(bitmap) = snapshot.take() {
                    std::mem::replace(&mut texture.store, Store::OwnedBitmap(bitmap)).release(pool);
                }
            } else if texture.writes_left == Some(0) && texture.uses.get() >= USES_TO_EARN_A_BITMAP
            {
                texture.snapshot = self.snapshotter.snapshot(&sheet.canvas);
            }
        }
    }

    pub fn free(&mut self, id: TextureId, pool: &mut SheetPool) {
        if let Some(texture) = self.table.get_mut(id.0 as usize).and_then(Option::take) {
            texture.store.release(pool);
        }
    }
}

/// A video is copied to a sheet, since WebKit draws parts of one wrongly. That also converts its
/// colours once, however often it is drawn.
fn adopt(object: JsValue, new: &NewTexture, pool: &mut SheetPool) -> Result<Store, Error> {
    if host::is_video(&object) {
        let sheet = pool.take(new.width, new.height)?;
        // A closed frame is left to fail when it is drawn, which spares the rest of the picture.
        if sheet.painter.context.draw_image(&object, 0, 0).is_ok() {
            return Ok(Store::Sheet(sheet));
        }
    }
    Ok(Store::Host(object))
}

#[cold]
fn unknown() -> Error {
    Error::Backend("the plan names a texture that does not exist".into())
}
