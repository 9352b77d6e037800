//! Scene files as text. serde_json does the reading and writing; this adds places to its errors,
//! and a layout to its output.

mod layout;
mod node;
mod refusal;

use node::Node;
use prebake_core::Error;
use prebake_ops::file;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_path_to_error::Segment;

use crate::fault::{Checked, Fault, Step};
use crate::schema::File;

/// Reads a file and hands it to `decode`. A fault of either step is given its line and column.
pub fn read<T>(bytes: &[u8], decode: impl FnOnce(File) -> Checked<T>) -> Result<T, Error> {
    file::check_length(bytes.len() as u64)?;
    let text = file::text(bytes).map_err(|before| {
        let place = place_after(&before);
        Error::Scene(format!("{place}: a scene is JSON in UTF-8 or UTF-16, and this is neither"))
    })?;
    if text.trim().is_empty() {
        return Err(Error::Scene("the file is empty".to_owned()));
    }
    let json = serde_json::from_str::<&RawValue>(&text).map_err(|error| {
        let (line, column) = (error.line(), error.column().max(1));
        let why = refusal::common_slip(&text, line, column)
            .map_or_else(|| refusal::cause(&error), str::to_owned);
        Error::Scene(format!("line {line}, column {column}: malformed JSON: {why}"))
    })?;
    let root = Node { json, depth: 0 };
    let parsed = serde_path_to_error::deserialize(root).map_err(|error| {
        let step = |segment: &Segment| match segment {
            Segment::Seq { index } => Some(Step::Index(*index)),
            Segment::Map { key } => Some(Step::Key(key.clone())),
            _ => None,
        };
        Fault {
            path: error.path().iter().filter_map(step).collect(),
            why: error.inner().to_string(),
        }
    });
    parsed.and_then(decode).map_err(|fault| Error::Scene(describe(fault, root, &text)))
}

pub fn write(scene: &File) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let mut json = serde_json::Serializer::with_formatter(&mut bytes, layout::Layout::default());
    Serialize::serialize(scene, &mut json).map_err(|why| Error::Scene(why.to_string()))?;
    bytes.push(b'\n');
    // Better to fail now than to leave a file that cannot be read.
    file::check_length(bytes.len() as u64)?;
    String::from_utf8(bytes).map_err(|why| Error::Scene(why.to_string()))
}

/// Follows a fault's path from `root`. A step that a short form leaves out, such as a frame's
/// `commands`, is passed over.
fn describe(mut fault: Fault, root: Node<'_>, text: &str) -> String {
    let mut node = root;
    fault.path.retain(|step| node.child(step).map(|child| node = child).is_some());
    let place = place_after(&text[..node.json.get().as_ptr() as usize - text.as_ptr() as usize]);
    format!("{place}{} {fault}", if fault.path.is_empty() { ':' } else { ',' })
}

/// The line and column that follow `before`.
fn place_after(before: &str) -> String {
    let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
    format!("line {}, column {column}", before.matches('\n').count() + 1)
}
