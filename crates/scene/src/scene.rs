//! Scene files: frames as JSON, which replay anywhere.

use std::fmt::Display;
use std::path::Path;

use prebake_core::inspect::Recording;
use prebake_core::limits::{self, MAX_FRAMES};
use prebake_core::{Background, DrawList, Error, Font, Image, Options, Snap, Surface};
use prebake_ops::file;

use crate::snapshots::Snapshots;
use crate::{decode, encode, json};

/// Frames to play in order through one renderer: read from a file, or captured from a program.
///
/// ```
/// # use prebake_core::{Color, DrawList};
/// # use prebake_scene::Scene;
/// let mut list = DrawList::new();
/// list.circle((80.0, 40.0), 9.5, Color::hex(0xff8000));
///
/// let mut scene = Scene::new(320.0, 200.0).pixel_ratio(2.0);
/// scene.push(&list)?;
/// let replay = Scene::from_bytes(scene.to_json()?.as_bytes())?;
/// assert_eq!(replay.frames()[0].pixel_size(), (640, 400));
/// # Ok::<(), prebake_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    /// The size and settings that a new frame starts with.
    pub(crate) blank: SceneFrame,
    pub(crate) frames: Vec<SceneFrame>,
    pub(crate) links: encode::Links,
    pub(crate) warnings: Vec<String>,
    snapshots: Snapshots,
}

/// One frame of a [`Scene`], and the target that it is meant for.
///
/// See the example on [`Scene`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SceneFrame {
    /// What is drawn.
    pub list: DrawList,
    /// The target's width, in the list's units.
    pub width: f32,
    /// The target's height, in the list's units.
    pub height: f32,
    /// Device pixels for each unit of the list.
    pub pixel_ratio: f32,
    /// The grid, where a group does not set its own.
    pub snap: Snap,
}

impl SceneFrame {
    /// The target's width and height in device pixels.
    pub fn pixel_size(&self) -> (u32, u32) {
        self.pixel_size_at(self.pixel_ratio)
    }

    /// The target's width and height in device pixels, to play the frame at another ratio.
    pub fn pixel_size_at(&self, pixel_ratio: f32) -> (u32, u32) {
        let pixels = |units: f32| (units * pixel_ratio).round() as u32;
        (pixels(self.width), pixels(self.height))
    }

    /// `options`, with this frame's pixel ratio and grid.
    pub fn options(&self, options: Options) -> Options {
        options.pixel_ratio(self.pixel_ratio).snap(self.snap)
    }

    pub(crate) fn background(&self) -> Background {
        Recording::from(&self.list).background
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.options(Options::new()).check()?;
        if !(self.width >= 0.0 && self.height >= 0.0) {
            let why = format!("a frame cannot be {} by {}", self.width, self.height);
            return Err(Error::Scene(why));
        }
        let (width, height) = self.pixel_size();
        limits::check_size(width, height)
    }
}

/// Reading.
impl Scene {
    /// Reads a scene file, and the images and fonts that it names, by paths relative to it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(Path::new(""));
        let load = |name: &str| file::read(&folder.join(name));
        file::open(path, |bytes| Self::from_bytes_with(&bytes, load))
    }

    /// Reads a scene whose images and fonts are all data URIs. It opens no file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_with(bytes, |_| Err("only data URIs can be read here"))
    }

    /// Reads a scene, and asks `load` for the bytes of each path in it.
    pub fn from_bytes_with<E: Display>(
        bytes: &[u8],
        mut load: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<Self, Error> {
        let load = &mut |path: &str| load(path).map_err(|why| why.to_string());
        json::read(bytes, |file| decode::scene(file, load))
    }

    /// The frames, in order. One may build on the target and the surfaces that those before left.
    pub fn frames(&self) -> &[SceneFrame] {
        &self.frames
    }

    /// The [warnings](Image::warnings) of the images in its file, each with the image's name.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// Capturing and writing.
impl Scene {
    /// A scene with no frames yet, of this size in the list's units.
    pub fn new(width: f32, height: f32) -> Self {
        let Options { pixel_ratio, snap, .. } = Options::new();
        let blank = SceneFrame { list: DrawList::new(), width, height, pixel_ratio, snap };
        let (frames, links, warnings, snapshots) = Default::default();
        Self { blank, frames, links, warnings, snapshots }
    }

    /// Sets the pixel ratio of the frames to come.
    pub fn pixel_ratio(mut self, pixel_ratio: f32) -> Self {
        self.blank.pixel_ratio = pixel_ratio;
        self
    }

    /// Sets the grid of the frames to come.
    pub fn snap(mut self, snap: Snap) -> Self {
        self.blank.snap = snap;
        self
    }

    /// Adds a copy of `list` as a frame, with what its images and fonts hold now. The frame that
    /// it returns can be given a size, ratio or grid of its own.
    ///
    /// Pixels from before the first frame are not captured: those of a target that the list keeps,
    /// and those of a surface (see [`Scene::needs_paint`]). It fails, adding nothing, if the list
    /// is past a limit or the platform will not give up an image's pixels.
    pub fn push(&mut self, list: &DrawList) -> Result<&mut SceneFrame, Error> {
        let index = self.frames.len();
        Error::check("the number of frames", index as u64 + 1, MAX_FRAMES.into())?;
        self.frames.push(SceneFrame { list: self.snapshots.list(list)?, ..self.blank });
        Ok(&mut self.frames[index])
    }

    /// Whether no frame pushed so far paints `surface`. If so, paint it afresh in the next one, or
    /// the replay will lack what it holds.
    pub fn needs_paint(&self, surface: &Surface) -> bool {
        !self.snapshots.has_painted(surface)
    }

    /// Writes what `image` holds now as `path`, relative to the scene file, in place of its pixels.
    /// Putting the file there is up to you.
    pub fn link_image(&mut self, image: &Image, path: &str) {
        self.links.images.insert(image.version().id, path.to_owned());
    }

    /// Writes `font`, without its fallbacks, as `path`; see [`Scene::link_image`].
    pub fn link_font(&mut self, font: &Font, path: &str) {
        self.links.fonts.extend(font.faces().first().map(|face| (face.clone(), path.to_owned())));
    }

    /// The scene as a file. Images and fonts that are not linked are embedded, each once.
    pub fn to_json(&self) -> Result<String, Error> {
        json::write(&encode::file(self)?)
    }

    /// Writes [`Scene::to_json`] to `path`, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        file::save(path.as_ref(), self.to_json()?.as_bytes())
    }
}
