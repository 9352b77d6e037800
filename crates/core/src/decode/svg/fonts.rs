//! The user's fonts, as usvg asks for them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use prebake_vector::text::Face;
use resvg::usvg::{self, FontData, FontFamily, FontKey, FontStyle};

use crate::Font;
use crate::decode::Warnings;

/// The place of the built-in font, which stands in for any family that is not given.
const BUILTIN: usize = 0;

/// A key is an index of `faces`.
pub(super) struct Library<'a> {
    faces: Vec<(Arc<Face>, AtomicBool)>,
    warnings: &'a Warnings,
}

impl<'a> Library<'a> {
    pub fn new(fonts: &[Font], warnings: &'a Warnings) -> Self {
        let faces = Font::builtin().faces().into_iter().chain(fonts.iter().flat_map(Font::faces));
        Self { faces: faces.map(|face| (face, AtomicBool::new(false))).collect(), warnings }
    }

    /// Those that usvg has loaded.
    pub fn used(&self) -> Vec<Font> {
        let used = self.faces.iter().filter(|(_, is_used)| is_used.load(Ordering::Relaxed));
        used.map(|(face, _)| Font::from_faces(vec![face.clone()])).collect()
    }

    /// Among the faces that `fits`, the nearest in slant and then in weight. The user's win a tie.
    fn nearest(&self, font: &usvg::Font, fits: impl Fn(usize, &Face) -> bool) -> Option<FontKey> {
        let faces = self.faces.iter().enumerate().filter(|(index, (face, _))| fits(*index, face));
        let (is_slanted, weight) = (font.style() != FontStyle::Normal, font.weight());
        let nearest = faces.min_by_key(|(index, (face, _))| {
            (face.is_slanted() != is_slanted, face.weight_gap(weight), face.is_builtin(), *index)
        });
        nearest.map(|(index, _)| FontKey(index as u64))
    }
}

impl usvg::FontResolver for Library<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let given = font.families().iter().find_map(|family| match family {
            FontFamily::Named(name) => self.nearest(font, |_, face| face.is_of_family(name)),
            _ => None,
        });
        let is_sans_serif =
            |family: &&FontFamily| family.to_string().trim_matches('"') == "sans-serif";
        if given.is_none()
            && let Some(first) = font.families().first().filter(|first| !is_sans_serif(first))
        {
            let name = Warnings::quote(first.to_string().trim_matches('"'));
            self.warnings
                .add(format!("the SVG's font {name} was not given, so the built-in one is used"));
        }
        given.or(Some(FontKey(BUILTIN as u64)))
    }

    fn select_fallback(
        &self,
        character: char,
        font: &usvg::Font,
        tried: &[FontKey],
    ) -> Option<FontKey> {
        let fits =
            |index, face: &Face| !tried.contains(&FontKey(index as u64)) && face.has(character);
        let found = self.nearest(font, fits);
        if found.is_none() {
            self.warnings.add(format!("no font has the SVG's character {character:?}"));
        }
        found
    }

    fn load(&self, FontKey(index): FontKey) -> Option<FontData> {
        let (face, is_used) = self.faces.get(index as usize)?;
        is_used.store(true, Ordering::Relaxed);
        Some(FontData::new(face.tables.clone(), face.index))
    }
}
