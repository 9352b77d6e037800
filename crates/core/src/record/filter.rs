//! Part of a list, as a list.

use super::summary::Summary;
use super::{Command, DrawList, Kind, Recording, Siblings};

impl Recording<'_> {
    /// A list of the commands that `keep` accepts, less those inside a scope that it refuses. It
    /// paints no surface, and its tables have the same indices.
    pub fn filter(&self, keep: impl Fn(&Command) -> bool) -> DrawList {
        let mut list = DrawList::new();
        (list.background, list.tables) = (self.background, self.tables.clone());
        list.refusal = self.refusal.cloned();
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
            (scope.descendants, scope.summary) =
                (kept.len() as u32, Summary::of(kept, &list.tables));
            list.commands[head].kind = Kind::Scope(scope);
        }
    }
}
