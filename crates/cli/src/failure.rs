//! The ways in which a command ends without its answer, and their exit codes.

use std::io;

use grundy_core::Error;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// Exit 1.
    System(String),
    /// Exit 2.
    Input(String),
    /// Exit 3.
    Limit(String),
    /// By a signal or by the clock; the run knows which.
    Stopped,
    /// The reader has gone, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub fn input(reason: impl Into<String>) -> Self {
        Self::Input(reason.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Cancelled => Self::Stopped,
            Error::System { .. } => Self::System(error.to_string()),
            Error::Memory { .. } | Error::Time { .. } | Error::Overflow { .. } => {
                Self::Limit(error.to_string())
            }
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
