use super::{Bulk, Command, Kind, Tables};
use crate::limits::MAX_COMMANDS;
use crate::{Blend, Color, Error, Surface, Transform};

const COMMANDS: &str = "the number of commands in a list";

/// What a frame starts from. Any call that takes one also takes a [`Color`].
///
/// See the example on [`DrawList::paint`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Background {
    /// This colour everywhere, as ordinary pixels that a draw can erase.
    Clear(Color),
    /// The pixels that the target already has.
    Keep,
}

impl Default for Background {
    fn default() -> Self {
        Self::Clear(Color::TRANSPARENT)
    }
}

impl From<Color> for Background {
    fn from(color: Color) -> Self {
        Self::Clear(color)
    }
}

/// One frame's drawing, in painter's order, for any backend.
///
/// Record every frame from scratch, the simple way: the renderer finds what repeats. Keep the list
/// and [`reset`](Self::reset) it, and a steady frame allocates nothing.
///
/// ```
/// # use prebake_core::{Color, DrawList, Transform};
/// let mut list = DrawList::new();
/// list.reset(Color::hex(0x204060));
/// list.group(Transform::translate(40.0, 20.0), |plate| {
///     plate.rect([0.0, 0.0, 120.0, 30.0], Color::BLACK).alpha(0.6);
///     plate.circle((15.0, 15.0), 9.5, Color::hex(0xff8000));
/// });
/// ```
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    pub(crate) background: Background,
    pub(crate) commands: Vec<Command>,
    pub(crate) tables: Tables,
    pub(crate) paints: Vec<(Surface, DrawList)>,
    pub(super) open: super::scopes::Open,
    /// The instances of its bulk draws and the commands of its pictures, which count towards its limit.
    pub(super) stood_for: usize,
    /// Counts resets, so that an open scope notices when its commands are gone.
    pub(super) generation: u32,
    /// Takes the modifiers of a command that was refused.
    pub(super) discarded: Option<Command>,
    spare_lists: Vec<DrawList>,
    pub(super) depth_buffers: super::depth::Buffers,
}

impl DrawList {
    /// An empty list, which clears its target to transparent.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties the list for a new frame, and keeps its memory.
    pub fn reset(&mut self, background: impl Into<Background>) {
        self.background = background.into();
        self.commands.clear();
        self.tables.clear();
        self.open.forget_pushes();
        self.stood_for = 0;
        self.generation = self.generation.wrapping_add(1);
        while let Some((_, mut list)) = self.paints.pop() {
            list.reset(Background::Keep);
            self.spare_lists.push(list);
        }
    }

    /// Draws to `surface`, starting from `background`.
    ///
    /// Paints happen in order, before the frame's other draws, and outside any group that is open.
    ///
    /// ```
    /// # use prebake_core::{Background, Color, DrawList, Surface};
    /// let ground = Surface::new(640, 360)?;
    /// let mut list = DrawList::new();
    /// list.paint(&ground, Color::hex(0x4a7a3a), |_| {});
    /// // In a later frame, a scorch mark joins what is there.
    /// list.paint(&ground, Background::Keep, |ground| {
    ///     ground.circle((200.0, 120.0), 30.0, Color::BLACK).alpha(0.4);
    /// });
    /// list.sprite(ground.image(), (0.0, 0.0));
    /// # Ok::<(), prebake_core::Error>(())
    /// ```
    pub fn paint(
        &mut self,
        surface: &Surface,
        background: impl Into<Background>,
        draw: impl FnOnce(&mut Self),
    ) {
        let mut list = self.spare_lists.pop().unwrap_or_default();
        list.background = background.into();
        list.open.closures = self.open.depth();
        list.nested(draw);
        self.paints.append(&mut list.paints);
        self.tables.refusal = self.tables.refusal.take().or(list.tables.refusal.take());
        self.paints.push((surface.clone(), list));
    }

    /// Adds a command, and returns it for its modifiers along with the tables that they need.
    #[inline]
    pub(crate) fn push(&mut self, kind: Kind) -> (&mut Command, &mut Tables) {
        let command = Command {
            kind,
            transform: Transform::IDENTITY,
            alpha: 1.0,
            blend: Blend::SourceOver,
            tag: None,
            bulk: Bulk::SINGLE,
        };
        let index = self.commands.len();
        if self.tables.within(COMMANDS, index + 1 + self.stood_for, MAX_COMMANDS) {
            self.commands.push(command);
            (&mut self.commands[index], &mut self.tables)
        } else {
            (self.discarded.insert(command), &mut self.tables)
        }
    }

    /// Counts so many more draws that have no command here, and says whether there is room for them.
    pub(super) fn stand_for(&mut self, more: usize) -> bool {
        let fits = self.tables.within(
            COMMANDS,
            (self.commands.len() + self.stood_for).saturating_add(more),
            MAX_COMMANDS,
        );
        self.stood_for += if fits { more } else { 0 };
        fits
    }

    fn refusal(&self) -> Option<&Error> {
        self.tables.refusal.as_ref().or(self.open.refusal())
    }

    /// Fails if the list cannot be drawn.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.refusal().cloned().map_or(Ok(()), Err)
    }
}

/// A list as recorded, for tools that save it or draw it their own way.
#[derive(Clone, Copy, Debug)]
pub struct Recording<'a> {
    /// What the frame starts from.
    pub background: Background,
    /// The commands, each scope before its descendants; see [`Siblings`](super::Siblings).
    pub commands: &'a [Command],
    /// What the commands refer to.
    pub tables: &'a Tables,
    /// What is drawn to surfaces first. These lists have no paints of their own.
    pub paints: &'a [(Surface, DrawList)],
    /// Why the list cannot be drawn: it has passed a limit, or is unbalanced.
    pub refusal: Option<&'a Error>,
    /// How many draws its bulk commands and its pictures stand for.
    pub stood_for: usize,
}

impl<'a> From<&'a DrawList> for Recording<'a> {
    fn from(list: &'a DrawList) -> Self {
        let DrawList { background, commands, tables, paints, stood_for, .. } = list;
        let (background, refusal, stood_for) = (*background, list.refusal(), *stood_for);
        Self { background, commands, tables, paints, refusal, stood_for }
    }
}
