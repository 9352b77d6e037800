//! Frames to play, with the changes to images and fonts that come between them.

use prebake_core::inspect::{Kind, Recording};
use prebake_core::{Background, DrawList, Error, Font, Image, Pixels, Snap};
use prebake_scene::Scene;

/// Frames that can be played any number of times.
#[derive(Clone, Debug)]
pub struct Script {
    /// The frames, in order.
    pub frames: Vec<Frame>,
}

/// One frame, and the target that it is meant for.
#[derive(Clone, Debug)]
pub struct Frame {
    /// What is drawn.
    pub list: DrawList,
    /// The target's size in device pixels.
    pub size: (u32, u32),
    /// Device pixels for each unit of the list.
    pub pixel_ratio: f32,
    /// The grid.
    pub snap: Snap,
    /// Images that get new pixels, or lose theirs, just before the frame.
    pub images: Vec<(Image, Option<Pixels>)>,
    /// Fonts that are replaced just before the frame.
    pub fonts: Vec<(Font, Font)>,
}

impl Frame {
    pub(crate) fn swap_assets(&self) {
        for (image, pixels) in &self.images {
            image.replace(&pixels.clone().map_or_else(Image::pending, Image::from));
        }
        self.fonts.iter().for_each(|(font, with)| font.replace(with));
    }
}

impl Script {
    /// `count` frames with no snapping, each filled in by `draw`, which is told its number.
    pub fn new(
        size: (u32, u32),
        count: usize,
        background: impl Into<Background>,
        mut draw: impl FnMut(usize, &mut Frame),
    ) -> Self {
        let mut list = DrawList::new();
        list.reset(background);
        let (images, fonts) = Default::default();
        let blank = Frame { list, size, pixel_ratio: 1.0, snap: Snap::Off, images, fonts };
        let mut frames = vec![blank; count];
        frames.iter_mut().enumerate().for_each(|(number, frame)| draw(number, frame));
        Self { frames }
    }

    /// The same frames on another grid.
    pub fn snap(mut self, snap: Snap) -> Self {
        self.frames.iter_mut().for_each(|frame| frame.snap = snap);
        self
    }

    /// Whether anything in it snaps, which the reference does not.
    pub fn snaps(&self) -> bool {
        fn overrides(list: &DrawList) -> bool {
            let Recording { commands, paints, tables, .. } = list.into();
            let on = |snap: Snap| snap != Snap::Off;
            commands.iter().any(|it| matches!(it.kind, Kind::Scope(it) if it.snap.is_some_and(on)))
                || tables.pictures().any(|picture| overrides(picture.measured().list()))
                || paints.iter().any(|(_, list)| overrides(list))
        }
        self.frames.iter().any(|frame| frame.snap != Snap::Off || overrides(&frame.list))
    }

    /// The script as a scene file.
    pub fn to_json(&self) -> Result<String, Error> {
        let mut scene = Scene::new(1.0, 1.0);
        for frame in &self.frames {
            frame.swap_assets();
            let copy = scene.push(&frame.list)?;
            (copy.pixel_ratio, copy.snap) = (frame.pixel_ratio, frame.snap);
            copy.width = frame.size.0 as f32 / frame.pixel_ratio;
            copy.height = frame.size.1 as f32 / frame.pixel_ratio;
        }
        scene.to_json()
    }

    /// The frames of a scene file whose images and fonts are embedded.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let scene = Scene::from_bytes(json.as_bytes())?;
        Ok(Self::new((0, 0), scene.frames().len(), Background::Keep, |number, frame| {
            let read = &scene.frames()[number];
            (frame.list, frame.size) = (read.list.clone(), read.pixel_size());
            (frame.pixel_ratio, frame.snap) = (read.pixel_ratio, read.snap);
        }))
    }
}
