//! Drawing that is recorded once and kept.

use std::sync::{Arc, Mutex, PoisonError};

use super::index::Indices;
use super::summary::Summary;
use super::{DrawList, GroupRef, Kind, Recording, Scope, ScopeKind};
use crate::digest::fresh_id;
use crate::limits::MAX_NESTING;
use crate::{Error, Transform};

/// Drawing that is recorded once, and then drawn under any transform. It costs by what is in view, however
/// large it is, and while it is only panned it is cached in tiles.
///
/// It is a handle: cheap to clone, and tied to no renderer. It follows its images and fonts when those
/// are replaced.
///
/// ```
/// # use prebake_core::{Color, DrawList, Picture, Transform};
/// let map = Picture::record(|map| {
///     for cell in 0..50_000 {
///         map.rect([(cell % 250 * 32) as f32, (cell / 250 * 32) as f32, 30.0, 30.0], Color::hex(cell));
///     }
/// })?;
/// # let mut list = DrawList::new();
/// list.picture(&map, Transform::translate(-1200.0, -800.0));
/// # Ok::<(), prebake_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture(Arc<Mutex<Arc<Measured>>>);

/// A picture, with all that is worked out from the sizes that its images and texts had.
#[derive(Debug)]
pub struct Measured {
    /// Another picture never has the same.
    pub(crate) id: u64,
    pub(crate) list: DrawList,
    pub(crate) summary: Summary,
    pub(crate) indices: Indices,
}

impl Picture {
    /// Records what `content` draws. Its background is not used, and its tags only for picking.
    ///
    /// It fails if that is past one of the [`limits`](crate::limits), is unbalanced, or paints a surface.
    pub fn record(content: impl FnOnce(&mut DrawList)) -> Result<Self, Error> {
        let mut list = DrawList::new();
        content(&mut list);
        list.check()?;
        if !list.paints.is_empty() {
            return Err(Error::Option(
                "a picture cannot paint a surface: do that in the frame".into(),
            ));
        }
        Ok(Self(Arc::new(Mutex::new(Measured::of(list)))))
    }

    /// It as it stands, measured again if an image or a font has changed in a way that moves its ink.
    #[doc(hidden)]
    pub fn measured(&self) -> Arc<Measured> {
        let mut measured = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if measured.list.tables.is_stale() {
            let mut list = measured.list.clone();
            list.tables.measure_again();
            *measured = Measured::of(Recording::from(&list).filter(|_| true));
        }
        measured.clone()
    }

    /// The same for all clones of it, for as long as there is one.
    #[doc(hidden)]
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }
}

impl Measured {
    fn of(list: DrawList) -> Arc<Self> {
        let (summary, indices) = (Summary::of(&list.commands, &list.tables), Indices::of(&list));
        Arc::new(Self { id: fresh_id(), list, summary, indices })
    }

    /// Its commands.
    pub fn list(&self) -> &DrawList {
        &self.list
    }
}

impl DrawList {
    /// Draws `picture` under `transform`, as a [`group`](Self::group) of its draws would be.
    pub fn picture(&mut self, picture: &Picture, transform: Transform) -> GroupRef<'_> {
        let index = self
            .tables
            .pictures
            .intern(picture.address(), || (picture.clone(), picture.measured()));
        let Measured { list, summary, .. } = &*self.tables.pictures.values[index as usize].1;
        let (summary, commands) = (*summary, list.commands.len() + list.stood_for);
        let depth = self.open.depth() + 1 + usize::from(summary.height);
        let fits = self.tables.within("the depth of nesting", depth, MAX_NESTING)
            && self.stand_for(commands);
        let (kind, summary) = if fits {
            (ScopeKind::Picture(index), summary)
        } else {
            (ScopeKind::Group, Summary::EMPTY)
        };
        let (command, tables) =
            self.push(Kind::Scope(Scope { kind, snap: None, descendants: 0, summary }));
        command.transform = transform;
        GroupRef::new((command, tables))
    }
}
