//! The meter in a draw list.

use prebake_core::{DrawList, Image, Point, Sampling};

use super::Meter;

impl Meter {
    /// Adds the panel to `list`, with its top left corner `at`. It is one sprite, and needs no font.
    ///
    /// ```
    /// # let (meter, mut list) = (prebake_frames::Meter::new(), prebake_core::DrawList::new());
    /// meter.draw(&mut list, (8.0, 8.0));
    /// ```
    pub fn draw(&self, list: &mut DrawList, at: impl Into<Point>) {
        let (width, height) = Self::SIZE;
        let paint = || Image::from_rgba(width, height, self.panel()).ok();
        if let Some(image) = self.image.get_or_init(paint) {
            list.sprite(image, at).sampling(Sampling::Nearest).tag("meter");
        }
    }
}
