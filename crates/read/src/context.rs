//! What a reader may spend, and where its notes go.

use grundy_core::{Error, Limits, Result, engine::Budget};

/// The limits of a reader, and who is told how it has read a file.
pub struct Context<'a> {
    budget: Budget,
    on_note: &'a dyn Fn(&str),
}

impl<'a> Context<'a> {
    /// Starts the clock. `on_note` hears of each title that is skipped, and the like.
    pub fn new(limits: &Limits, on_note: &'a dyn Fn(&str)) -> Self {
        Self { budget: Budget::new(limits), on_note }
    }

    pub(crate) fn note(&self, note: &str) {
        (self.on_note)(note);
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }
}

pub(crate) fn fault(line: usize, reason: impl std::fmt::Display) -> Error {
    Error::input(format!("line {line}: {reason}"))
}

/// Says on which line bad input was found.
pub(crate) fn on_line<T>(line: usize, result: Result<T>) -> Result<T> {
    result.map_err(|error| match error {
        Error::Input { reason, .. } => fault(line, reason),
        other => other,
    })
}
