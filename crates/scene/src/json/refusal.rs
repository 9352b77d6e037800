//! serde's complaints, in the words of someone who writes JSON.

use std::fmt::Display;

use serde::de::{self, Expected, Unexpected};

use crate::schema::{Frame, Group};
use crate::spelling::{quoted, unknown};

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl de::Error for Refusal {
    fn custom<T: Display>(why: T) -> Self {
        Self(why.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Str(text) => format!("the string {}", quoted(text)),
            Unexpected::Float(number) => format!("{number:?}").trim_end_matches(".0").to_owned(),
            Unexpected::Bool(truth) => truth.to_string(),
            Unexpected::Unit => "null".to_owned(),
            Unexpected::Seq => "an array".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            other => other.to_string(),
        };
        let expected = match &*expected.to_string() {
            "a sequence" | "a tuple of size 2" => "an array".to_owned(),
            "a map" => "an object".to_owned(),
            "a boolean" => "true or false".to_owned(),
            other => other.to_owned(),
        };
        Self::custom(format!("expected {expected}, not {found}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    /// A stop is the schema's only tuple.
    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        Self::custom("a stop is an offset and a colour, as in [0.5, \"red\"]")
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        Self(match field {
            "alpha" | "blend" if known == Group::FIELDS => format!(
                "a group takes no {field:?}: use \"op\": \"layer\" to composite its commands as one"
            ),
            "op" if known == Frame::FIELDS => {
                "a frame is an array of commands: write [[{...}]]".to_owned()
            }
            _ => unknown("field", field, known.iter().copied()),
        })
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format!("the field {field:?} is missing"))
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self(cause(&error))
    }
}

/// The error without its place, which serde_json counts from the start of what it was given.
pub fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}

/// Names what JavaScript allows and JSON does not, if that is at this line and byte of it.
pub fn common_slip(text: &str, line: usize, column: usize) -> Option<&'static str> {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let (before, rest) = text.split_at_checked(start + column - 1)?;
    if rest.starts_with([']', '}']) && before.trim_end().ends_with(',') {
        Some("there is a comma after the last item")
    } else if rest.starts_with("//") || rest.starts_with("/*") {
        Some("comments are not allowed")
    } else if rest.starts_with("NaN") || rest.starts_with("Infinity") {
        Some("NaN and Infinity must be in quotes")
    } else {
        None
    }
}
