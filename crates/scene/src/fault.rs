//! What is wrong with a scene, and the way to the value at fault.

use std::fmt::{self, Display};

pub type Checked<T> = Result<T, Fault>;

#[derive(Debug)]
pub struct Fault {
    /// From the outermost value inwards.
    pub path: Vec<Step>,
    pub why: String,
}

#[derive(Clone, Debug)]
pub enum Step {
    Key(String),
    Index(usize),
}

impl Fault {
    pub fn new(why: impl Display) -> Self {
        Self { path: Vec::new(), why: why.to_string() }
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(why: E) -> Self {
        Self::new(why)
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, step) in self.path.iter().enumerate() {
            match step {
                Step::Key(key) if depth == 0 => write!(formatter, "at {}", key.escape_debug())?,
                Step::Key(key) => write!(formatter, ".{}", key.escape_debug())?,
                Step::Index(index) => write!(formatter, "[{index}]")?,
            }
        }
        write!(formatter, "{}{}", if self.path.is_empty() { "" } else { ": " }, self.why)
    }
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Builds a fault's path as it passes outwards.
pub trait Within<T> {
    fn within(self, step: impl Into<Step>) -> Checked<T>;
}

impl<T, E: Into<Fault>> Within<T> for Result<T, E> {
    #[inline]
    fn within(self, step: impl Into<Step>) -> Checked<T> {
        self.map_err(|fault| {
            let mut fault = fault.into();
            fault.path.insert(0, step.into());
            fault
        })
    }
}
