//! Why there is no answer.

use std::{fmt, io, path::PathBuf, time::Duration};

/// An exact answer, or the reason that there is none.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The reason that there is no answer. A position is given in its `Debug` form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A rule, position, expression or checkpoint was refused.
    #[error("{reason}")]
    #[non_exhaustive]
    Input {
        /// What is wrong with it, and where.
        reason: String,
    },

    /// Play can return to a position that it has been in.
    #[error(
        "play can return to {position}, so the game need not end\n  \
         hint: the `Retrograde` solver takes games with cycles"
    )]
    #[non_exhaustive]
    Cycle {
        /// A position on the cycle.
        position: String,
    },

    /// A game broke a promise of its traits, or is not of the kind that the solver takes.
    #[error("{reason}, at {position}")]
    #[non_exhaustive]
    Rules {
        /// The promise that was broken.
        reason: String,
        /// Where it was broken.
        position: String,
    },

    /// A number left the range in which it is exact.
    #[error("{what} is too large to hold exactly")]
    #[non_exhaustive]
    Overflow {
        /// Which number.
        what: String,
    },

    /// The work needs more memory than it may have.
    #[error("the memory limit of {} is too small: {reason}", Bytes(*.limit))]
    #[non_exhaustive]
    Memory {
        /// The limit, in bytes.
        limit: usize,
        /// What did not fit.
        reason: String,
    },

    /// The time limit passed.
    #[error("no answer within the time limit of {limit:?}")]
    #[non_exhaustive]
    Time {
        /// The limit.
        limit: Duration,
    },

    /// The work was stopped through a [`Cancel`](crate::Cancel).
    #[error("cancelled")]
    Cancelled,

    /// The operating system refused a file or a thread.
    #[error("{reason}")]
    #[non_exhaustive]
    System {
        /// The kind of failure.
        kind: io::ErrorKind,
        /// What failed, and how.
        reason: String,
    },
}

impl Error {
    /// An [`Error::Input`].
    pub fn input(reason: impl Into<String>) -> Self {
        Self::Input { reason: reason.into() }
    }
}

/// Constructors for the crates of this workspace.
#[doc(hidden)]
impl Error {
    #[cold]
    pub fn cycle(position: &dyn fmt::Debug) -> Self {
        Self::Cycle { position: format!("{position:?}") }
    }

    #[cold]
    pub fn rules(reason: impl Into<String>, position: &dyn fmt::Debug) -> Self {
        Self::Rules { reason: reason.into(), position: format!("{position:?}") }
    }

    #[cold]
    pub(crate) fn misnumbered(
        number: Option<usize>,
        count: usize,
        position: &dyn fmt::Debug,
    ) -> Self {
        let number = number.map_or("none".into(), |number| number.to_string());
        Self::rules(
            format!("`position_number` must be below {count}, but gives {number}"),
            position,
        )
    }

    #[cold]
    pub fn overflow(what: impl Into<String>) -> Self {
        Self::Overflow { what: what.into() }
    }

    #[cold]
    pub fn memory(limit: usize, reason: impl Into<String>) -> Self {
        Self::Memory { limit, reason: reason.into() }
    }

    #[cold]
    pub fn file(action: &str, path: impl Into<PathBuf>, error: &io::Error) -> Self {
        let reason = format!("cannot {action} {}: {error}", path.into().display());
        Self::System { kind: error.kind(), reason }
    }
}

/// A size in memory, displayed for people.
struct Bytes(usize);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.checked_ilog2().unwrap_or(0) as usize / 10 {
            0 => write!(f, "{} bytes", self.0),
            scale => {
                let unit = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][scale - 1];
                write!(f, "{:.1} {unit}", self.0 as f64 / (1_u64 << (10 * scale)) as f64)
            }
        }
    }
}
