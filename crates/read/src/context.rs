//! What a reader may spend, and where its notes go.

use std::cell::RefCell;

use grundy_core::{Error, Limits, Result, engine::Budget};

/// What the user should know about how a file was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// Something was skipped, or the like.
    Plain(String),
    /// Another reading was possible, and would give another answer.
    Doubt(String),
}

/// The limits of a reader, and who is told how it has read a file.
pub struct Context<'a> {
    budget: Budget,
    on_note: &'a dyn Fn(&Note),
    doubts: RefCell<Vec<String>>,
}

impl<'a> Context<'a> {
    /// Starts the clock. `on_note` hears of each title that is skipped, and the like.
    pub fn new(limits: &Limits, on_note: &'a dyn Fn(&Note)) -> Self {
        Self { budget: Budget::new(limits), on_note, doubts: RefCell::default() }
    }

    pub(crate) fn note(&self, note: &str) {
        (self.on_note)(&Note::Plain(note.into()));
    }

    pub(crate) fn doubt_once(&self, doubt: &str) {
        let mut doubts = self.doubts.borrow_mut();
        if !doubts.iter().any(|told| told == doubt) {
            doubts.push(doubt.into());
            (self.on_note)(&Note::Doubt(doubt.into()));
        }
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
