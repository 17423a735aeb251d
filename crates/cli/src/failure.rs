//! The ways in which a command ends without its answer, and their exit codes.

use std::io;

use grundy::Error;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// Exit 1.
    System(String),
    /// Exit 2.
    Input(String),
    /// Exit 3.
    Limit(String),
    /// Exit 3. The limit that ran out may be a share of the run's, so only the reason is kept.
    Memory(String),
    /// By a signal or by the clock; the [`Run`](crate::run::Run) knows which.
    Stopped,
    /// The reader has gone, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub fn input(reason: impl Into<String>) -> Self {
        Self::Input(reason.into())
    }

    /// Says where bad input was found.
    pub fn on_line(self, number: usize) -> Self {
        match self {
            Self::Input(reason) => Self::Input(format!("line {number}: {reason}")),
            other => other,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Cancelled => Self::Stopped,
            Error::System { .. } => Self::System(error.to_string()),
            Error::Memory { reason, .. } => Self::Memory(reason),
            Error::Time { .. } | Error::Overflow { .. } => Self::Limit(error.to_string()),
            _ => Self::Input(error.to_string()),
        }
    }
}

/// Errors in reading are named where they happen, so a bare one comes from writing.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::System(format!("cannot write the output: {error}")),
        }
    }
}
