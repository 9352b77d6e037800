//! Messages for words that are not known.

/// What people write for a word from having used Canvas, SVG or CSS.
const SYNONYMS: &[(&str, &str)] = &[
    ("add", "lighter"),
    ("additive", "lighter"),
    ("children", "commands"),
    ("color", "fill"),
    ("colour", "fill"),
    ("fillstyle", "fill"),
    ("fontsize", "size"),
    ("h", "height"),
    ("image", "sprite"),
    ("normal", "source-over"),
    ("opacity", "alpha"),
    ("r", "radius"),
    ("rectangle", "rect"),
    ("rotation", "angle"),
    ("strokestyle", "stroke"),
    ("strokewidth", "line_width"),
    ("w", "width"),
];

/// Says that `word` is not a known `what`, with its likely spelling or else the choices.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut known: Vec<&str> = known.into_iter().collect();
    known.sort_unstable();
    let hint = match likely(word, &known) {
        Some(likely) => format!("did you mean {}?", quoted(likely)),
        None if known.is_empty() => "the file defines none".to_owned(),
        None => {
            let names: Vec<_> = known.iter().take(24).map(|name| quoted(name)).collect();
            let more = if known.len() > names.len() { ", ..." } else { "" };
            format!("expected one of {}{more}", names.join(", "))
        }
    };
    format!("unknown {what} {}; {hint}", quoted(word))
}

fn likely<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let bare = |word: &str| -> String {
        word.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).take(64).collect()
    };
    let word = bare(word);
    let synonym = known.iter().find(|name| SYNONYMS.contains(&(&word, name)));
    let distances = known.iter().map(|name| (strsim::osa_distance(&word, &bare(name)), name));
    let nearest = distances.min().filter(|(distance, _)| distance * 3 <= word.len());
    synonym.or(nearest.map(|(_, name)| name)).copied()
}

/// `text` in quotes, cut short and with control characters escaped, to be safe on a terminal.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
