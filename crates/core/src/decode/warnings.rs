//! What is wrong with a file that opens all the same.

use std::sync::{Mutex, PoisonError};

/// A reader gains nothing from more, and a file could hold millions.
const MOST: usize = 20;
/// The most characters of a file that a warning repeats.
const LONGEST_QUOTE: usize = 60;

/// Distinct messages, in the order found. usvg's callbacks add to it through a shared reference.
#[derive(Default)]
pub(super) struct Warnings(Mutex<Vec<String>>);

#[allow(dead_code, reason = "only some formats warn")]
impl Warnings {
    pub fn add(&self, message: impl Into<String>) {
        let (mut all, message) =
            (self.0.lock().unwrap_or_else(PoisonError::into_inner), message.into());
        if all.len() < MOST && !all.contains(&message) {
            all.push(message);
        }
    }

    /// A part of the file, shortened and with its control characters escaped.
    pub fn quote(text: &str) -> String {
        format!("{:?}", text.chars().take(LONGEST_QUOTE).collect::<String>())
    }

    pub fn into_messages(self) -> Vec<String> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
