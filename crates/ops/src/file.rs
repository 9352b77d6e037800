//! Reading files within the size limit, and writing them whole or not at all.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Error;
use crate::limits::MAX_FILE_BYTES;

/// Refuses a length past [`MAX_FILE_BYTES`].
pub fn check_length(length: u64) -> Result<(), Error> {
    Error::check("the size of a file in bytes", length, MAX_FILE_BYTES.into())
}

/// Reads the file at `path` and hands its bytes to `parse`. Any error names the file.
pub fn open<T>(path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<T, Error>) -> Result<T, Error> {
    parse(read(path).map_err(|why| blame(path, why))?).map_err(|why| blame(path, why))
}

/// The bytes of a file that is within the limit.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    check_length(length).map_err(io::Error::other)?;
    let mut bytes = Vec::with_capacity(length as usize);
    // A pipe states no length.
    file.take(u64::from(MAX_FILE_BYTES) + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64).map_err(io::Error::other)?;
    Ok(bytes)
}

/// Writes beside `path` and renames, so that a failure leaves what was there.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    use std::hash::{BuildHasher, RandomState};
    use std::io::Write;

    // A link is written through, and a pipe or a device is not replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let existing = target.metadata().ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return std::fs::write(&target, bytes).map_err(|why| blame(path, why));
    }
    let draft = target.with_file_name(format!(".prebake-{:x}", RandomState::new().hash_one(path)));
    let mut file = File::create_new(&draft).map_err(|why| blame(path, why))?;
    let written = file.write_all(bytes).and_then(|()| {
        existing.map_or(Ok(()), |metadata| file.set_permissions(metadata.permissions()))?;
        file.sync_data()
    });
    #[allow(clippy::drop_non_drop, reason = "a file has nothing to close on wasm")]
    drop(file);
    written.and_then(|()| std::fs::rename(&draft, &target)).map_err(|why| {
        _ = std::fs::remove_file(&draft);
        blame(path, why)
    })
}

fn blame(path: &Path, why: impl Display) -> Error {
    Error::File { path: path.display().to_string(), why: why.to_string() }
}

/// Text in UTF-8 or UTF-16, with or without a byte-order mark, that starts with ASCII. The error
/// is the text before the first bad byte.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (units, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, rest @ ..] | rest @ [1..=127, 0, ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=127, ..] => (rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            let valid = |length| String::from_utf8_lossy(&rest[..length]).into_owned();
            return str::from_utf8(rest).map(Cow::from).map_err(|why| valid(why.valid_up_to()));
        }
    };
    let (pairs, odd_byte) = units.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let Ok(character) = character else { return Err(text) };
        text.push(character);
    }
    if odd_byte.is_empty() { Ok(text.into()) } else { Err(text) }
}
