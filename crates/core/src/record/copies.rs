//! Copies of a list, with something changed.

use super::summary::Summary;
use super::{Command, DrawList, Kind, Picture, Recording, ScopeKind, Siblings};
use crate::{Font, Image};

impl Recording<'_> {
    /// A copy that paints no surface, and has these handles in place of
    /// its tables' images, fonts and pictures.
    ///
    /// # Panics
    /// If there are not as many of each.
    pub fn with_assets(
        &self,
        images: Vec<Image>,
        fonts: Vec<Font>,
        pictures: Vec<Picture>,
    ) -> DrawList {
        let (mut list, from) = (DrawList::new(), self.tables);
        assert_eq!((images.len(), fonts.len()), (from.images().count(), from.fonts().count()));
        (list.background, list.commands) = (self.background, self.commands.to_vec());
        list.tables = from.clone();
        list.tables.images.clear();
        list.tables.fonts.clear();
        for (image, (_, size)) in images.into_iter().zip(&from.images.values) {
            list.tables.images.values.push((image, *size));
        }
        for (font, (old, revision)) in fonts.into_iter().zip(&from.fonts.values) {
            // Text recorded before its font changed must still be laid out anew.
            let seen = font.revision() + u64::from(*revision != old.revision());
            list.tables.fonts.values.push((font, seen));
        }
        assert_eq!(pictures.len(), from.pictures().count());
        list.tables.pictures.clear();
        for (picture, (old, seen)) in pictures.into_iter().zip(&from.pictures.values) {
            // One that was stale must stay so.
            let measured =
                if old.measured().id == seen.id { picture.measured() } else { seen.clone() };
            list.tables.pictures.values.push((picture, measured));
        }
        list.stood_for = self.stood_for;
        list
    }

    /// A list of the commands that `keep` accepts, less those inside a scope that it refuses. It
    /// paints no surface, and its tables have the same indices.
    pub fn filter(&self, keep: impl Fn(&Command) -> bool) -> DrawList {
        let mut list = DrawList::new();
        (list.background, list.tables) = (self.background, self.tables.clone());
        (list.tables.refusal, list.stood_for) = (self.refusal.cloned(), self.stood_for);
        list.commands.reserve(self.commands.len());
        append(&mut list, self.commands, &keep);
        list
    }
}

fn append(list: &mut DrawList, commands: &[Command], keep: &dyn Fn(&Command) -> bool) {
    for (command, descendants) in Siblings(commands).filter(|(command, _)| keep(command)) {
        let head = list.commands.len();
        list.commands.push(*command);
        if let Kind::Scope(mut scope) = command.kind {
            append(list, descendants, keep);
            let kept = &list.commands[head + 1..];
            scope.descendants = kept.len() as u32;
            scope.summary = match scope.kind {
                ScopeKind::Picture(index) => list.tables.pictures.values[index as usize].1.summary,
                _ => Summary::of(kept, &list.tables),
            };
            list.commands[head].kind = Kind::Scope(scope);
        }
    }
}
