//! JSON laid out for people and for diffs: a line for each command, frame and asset.

use std::io::{Result, Write};

use serde_json::ser::Formatter;

#[derive(Default)]
pub struct Layout {
    open: Vec<Container>,
    /// The latest key, and whether it is still being written.
    key: String,
    in_key: bool,
}

struct Container {
    /// Whether each of its values has a line of its own.
    is_tall: bool,
    holds_frames: bool,
    is_object: bool,
    is_empty: bool,
}

impl Layout {
    fn begin<W: Write + ?Sized>(&mut self, out: &mut W, is_object: bool) -> Result<()> {
        let key = std::mem::take(&mut self.key);
        let is_tall = match &self.open[..] {
            [] => true,
            [_] => key != "background",
            [.., parent] => !is_object && (parent.holds_frames || key == "commands"),
        };
        let holds_frames = self.open.len() == 1 && key == "frames";
        self.open.push(Container { is_tall, holds_frames, is_object, is_empty: true });
        out.write_all(if is_object { b"{" } else { b"[" })
    }

    fn before_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.key.clear();
        let Some(container) = self.open.last_mut() else { return Ok(()) };
        container.is_empty = false;
        let (is_tall, is_spaced) = (container.is_tall, container.is_object || !first);
        out.write_all(if first { b"" } else { b"," })?;
        self.gap(out, is_tall, is_spaced)
    }

    fn end<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        let Some(Container { is_tall, is_object, is_empty, .. }) = self.open.pop() else {
            return Ok(());
        };
        self.gap(out, is_tall && !is_empty, is_object && !is_empty)?;
        out.write_all(if is_object { b"}" } else { b"]" })
    }

    fn gap<W: Write + ?Sized>(&self, out: &mut W, is_break: bool, is_space: bool) -> Result<()> {
        let indent = 2 * self.open.iter().filter(|container| container.is_tall).count();
        match is_break {
            true => write!(out, "\n{:indent$}", ""),
            false => out.write_all(if is_space { b" " } else { b"" }),
        }
    }
}

impl Formatter for Layout {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.begin(out, false)
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.before_value(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.end(out)
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.begin(out, true)
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.in_key = true;
        self.before_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.in_key = false;
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.end(out)
    }

    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> Result<()> {
        if self.in_key {
            self.key.push_str(text);
        }
        out.write_all(text.as_bytes())
    }
}
