//! What a solver may spend, and how it reports what it has spent.

use std::{
    fmt,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use rayon::ThreadPool;

use crate::overrides::Overrides;

type Observer = Arc<dyn Fn(Progress) + Send + Sync>;

/// The threads, memory and time that a solver or table may use, and who watches it.
///
/// By default it uses rayon's current pool, three quarters of the memory that the process may have, and as much
/// time as it takes. Solvers and tables have these same builder methods, so a `Limits` is needed
/// only to share one setting among several of them.
#[derive(Clone, Default)]
pub struct Limits {
    pub(crate) threads: Option<(usize, Arc<OnceLock<ThreadPool>>)>,
    pub(crate) memory: Option<usize>,
    pub(crate) time: Option<Duration>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) progress: Option<Observer>,
    pub(crate) overrides: Overrides,
}

impl Limits {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this many threads, started when they are first needed. 0 means rayon's current pool.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: (threads > 0).then(|| (threads, Arc::default())), ..self }
    }

    /// Keeps memos, tables and stacks within about this many bytes.
    ///
    /// A position counts for its `size_of` and its [`owned_bytes`](crate::Game::owned_bytes).
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Ends any one call with [`Error::Time`](crate::Error) after this long.
    #[must_use]
    pub fn time(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// Ends work with [`Error::Cancelled`](crate::Error) once `cancel` is triggered.
    #[must_use]
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Calls `observer` about ten times a second during long work, from any thread.
    #[must_use]
    pub fn progress(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(observer)), ..self }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("threads", &self.threads.as_ref().map(|(threads, _)| threads))
            .field("memory", &self.memory)
            .field("time", &self.time)
            .finish_non_exhaustive()
    }
}

/// A switch that stops work from another thread. Its clones share one state.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    deadline: Arc<OnceLock<Instant>>,
}

impl Cancel {
    /// A switch that has not been triggered.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the work of everything that was given this switch, now and later.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether the switch has been triggered.
    pub fn is_cancelled(&self) -> bool {
        let is_past = |deadline: &Instant| Instant::now() >= *deadline;
        self.flag.load(Ordering::Relaxed) || self.deadline.get().is_some_and(is_past)
    }
}

/// For the front ends of this workspace, which must not need a thread to trigger the switch.
#[doc(hidden)]
impl Cancel {
    /// Triggers it after this long, unless it already has such a time.
    pub fn cancel_after(&self, wait: Duration) {
        if let Some(deadline) = Instant::now().checked_add(wait) {
            self.deadline.get_or_init(|| deadline);
        }
    }

    /// The flag that triggers it, for a signal handler to set.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.flag.clone()
    }
}

/// How far one call has come, in positions for a search and in heaps for a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many are done.
    pub done: u64,
    /// How many there are at most, where that is known.
    pub total: Option<u64>,
}

/// The work that a solver has done since it was made. On one thread it is the same in every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// How many times the moves of a position were listed and searched.
    pub nodes: u64,
    /// How many positions the solver now remembers.
    pub stored: u64,
}

/// Gives a type with a `limits` field the builder methods of [`Limits`].
#[doc(hidden)]
#[macro_export]
macro_rules! limit_builders {
    () => {
        /// Replaces all of the limits.
        #[must_use]
        pub fn limits(mut self, limits: &$crate::Limits) -> Self {
            self.limits = limits.clone();
            self
        }

        $crate::limit_builders! {
            /// Uses this many threads. 0 means rayon's current pool, as by default.
            threads(threads: usize);
            /// Stays within about this many bytes.
            memory(bytes: usize);
            /// Ends any one call with an error after this long.
            time(limit: std::time::Duration);
            /// Ends work with an error once `cancel` is triggered.
            cancel(cancel: &$crate::Cancel);
            /// Calls `observer` about ten times a second during long work.
            progress(observer: impl Fn($crate::Progress) + Send + Sync + 'static);
        }
    };
    ($($(#[$doc:meta])* $name:ident($argument:ident: $type:ty);)+) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $argument: $type) -> Self {
            self.limits = std::mem::take(&mut self.limits).$name($argument);
            self
        }
    )+};
}

/// Implements `Debug` for a type with a `limits` field, asking nothing of its game.
#[doc(hidden)]
#[macro_export]
macro_rules! debug_limits {
    ($name:ident $(<$($parameter:tt),+>)? $(where $game:ident: $bound:path)?) => {
        impl$(<$game: $bound>)? std::fmt::Debug for $name$(<$($parameter),+>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).field("limits", &self.limits).finish_non_exhaustive()
            }
        }
    };
}
