//! The limits of a job, and how it shares the process with the interpreter.
//!
//! Python handles a signal only on its main thread, and only when that thread asks. So a job that
//! is all Rust runs [`apart`](Run::apart) on a thread of its own, while the caller waits without the
//! interpreter's lock and looks for signals. A job that calls Python runs [`here`](Run::here), on the
//! caller's thread alone, where signals and other threads get their turns as in any Python code.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use grundy_catalogue::OPEN_ENDED;
use grundy_core::{Cancel, Error, Limits, Progress, Result, engine::Budget};
use pyo3::{exceptions::PyTimeoutError, prelude::*};

use crate::errors::{catching, exception};

/// How often a waiting caller looks for signals, and shows progress.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// A job's thread gets the stack that the command's main thread has.
const STACK: usize = 8 << 20;

/// Locks a mutex that an exception may have unwound through. None is left half changed by that.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The limits of one job, or of each call on one solver.
#[pyclass(frozen, module = "grundy._native")]
pub struct Run {
    threads: usize,
    memory: usize,
    time: Option<Duration>,
    watch: Arc<Watch>,
}

/// What the work under way shares with whoever is waiting for it.
pub struct Watch {
    cancel: Cancel,
    /// The first exception, which ends the work and is raised in place of its result.
    raised: Mutex<Option<PyErr>>,
    /// An object with the methods `show(done, total)` and `finish()`.
    display: Option<Py<PyAny>>,
    is_shown: AtomicBool,
    started: Mutex<Instant>,
    latest: Mutex<Option<Progress>>,
    /// The size of the whole job, where it spans several calls to the library, or else 0.
    total: AtomicU64,
}

impl Watch {
    /// Stops the work in good order, so that it saves its checkpoint.
    pub fn fail(&self, raised: PyErr) {
        lock(&self.raised).get_or_insert(raised);
        self.cancel.cancel();
    }

    pub fn has_failed(&self) -> bool {
        lock(&self.raised).is_some()
    }

    /// Handles signals, and shows the latest progress.
    fn look(&self, py: Python) {
        if let Err(raised) = py.check_signals().and_then(|()| self.show(py)) {
            self.fail(raised);
        }
    }

    fn show(&self, py: Python) -> PyResult<()> {
        let Some(display) = &self.display else { return Ok(()) };
        if lock(&self.started).elapsed() < PATIENCE || self.has_failed() {
            return Ok(());
        }
        let latest = *lock(&self.latest);
        let whole_job = Some(self.total.load(Relaxed)).filter(|&total| total > 0);
        let total = whole_job.or(latest.and_then(|progress| progress.total));
        let done = latest.map_or(0, |progress| progress.done);
        self.is_shown.store(true, Relaxed);
        display.call_method1(py, "show", (done, total)).map(drop)
    }
}

#[pymethods]
impl Run {
    #[new]
    fn new(
        threads: Option<usize>,
        memory: Option<usize>,
        seconds: Option<f64>,
        display: Option<Py<PyAny>>,
    ) -> Self {
        let usual = Budget::new(&Limits::new());
        let watch = Watch {
            cancel: Cancel::new(),
            raised: Mutex::new(None),
            display,
            is_shown: false.into(),
            started: Instant::now().into(),
            latest: Mutex::new(None),
            total: 0.into(),
        };
        Self {
            // With a number, a job has threads of its own. Rayon's global pool would hang after a fork.
            threads: threads.unwrap_or_else(|| usual.threads()),
            memory: memory.unwrap_or_else(|| usual.memory()),
            time: seconds.map(|it| Duration::try_from_secs_f64(it).unwrap_or(Duration::MAX)),
            watch: watch.into(),
        }
    }
}

impl Run {
    pub fn watch(&self) -> Arc<Watch> {
        self.watch.clone()
    }

    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Sets what progress counts up to.
    pub fn expect(&self, total: u64) {
        self.watch.total.store(total, Relaxed);
    }

    /// Sets the default time limit of a job that might never end.
    pub fn open_ended(&self) {
        self.watch.cancel.cancel_after(self.time_limit());
    }

    pub fn time_limit(&self) -> Duration {
        self.time.unwrap_or(OPEN_ENDED)
    }

    /// Does a whole job, whose time limit spans all of its calls to the library.
    pub fn job<T: Send>(
        &self,
        py: Python,
        calls_python: bool,
        work: impl FnOnce(&Limits) -> Result<T> + Send,
    ) -> PyResult<T> {
        if let Some(limit) = self.time {
            self.watch.cancel.cancel_after(limit);
        }
        if calls_python {
            return self.here(py, || work(&self.limits_here()));
        }
        let watch = self.watch();
        let limits = self.limits().threads(self.threads);
        let limits = limits.progress(move |progress| *lock(&watch.latest) = Some(progress));
        self.apart(py, || work(&limits))
    }

    /// The limits for work that is done [`here`](Self::here).
    pub fn limits_here(&self) -> Limits {
        let watch = self.watch();
        let limits = self.limits().threads(1).progress(move |progress| {
            *lock(&watch.latest) = Some(progress);
            Python::attach(|py| {
                // A search may go on for long without calling Python, so other threads get a turn.
                py.detach(|| ());
                watch.look(py);
            });
        });
        self.time.into_iter().fold(limits, Limits::time)
    }

    fn limits(&self) -> Limits {
        Limits::new().memory(self.memory).cancel(&self.watch.cancel)
    }

    /// Does work that calls Python.
    pub fn here<T>(&self, py: Python, work: impl FnOnce() -> Result<T>) -> PyResult<T> {
        if self.watch.display.is_some() {
            *lock(&self.watch.started) = Instant::now();
        }
        self.finish(py, catching(work))
    }

    fn apart<T: Send>(&self, py: Python, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
        let result = thread::scope(|scope| {
            // Nothing is sent: the channel closes when the work ends, in whatever way.
            let (working, mut ended) = mpsc::channel::<()>();
            let worker =
                thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                    let _working = working;
                    work()
                })?;
            let mut wait = || {
                let ended = &mut ended;
                py.detach(move || ended.recv_timeout(LOOK_EVERY))
            };
            while wait() == Err(RecvTimeoutError::Timeout) {
                self.watch.look(py);
            }
            Ok(worker.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload)))
        });
        self.finish(py, result)
    }

    /// Ends a call, and makes ready for another.
    fn finish<T>(&self, py: Python, result: PyResult<Result<T>>) -> PyResult<T> {
        let Watch { cancel, raised, display, is_shown, .. } = &*self.watch;
        let raised = lock(raised).take();
        if raised.is_some() {
            cancel.flag().store(false, Relaxed);
        }
        if let Some(display) = display.as_ref().filter(|_| is_shown.swap(false, Relaxed)) {
            display.call_method0(py, "finish")?;
        }
        match (raised, result?) {
            // A checkpoint that could not be saved matters more than why the work was stopped.
            (Some(raised), Err(error @ Error::System { .. })) => {
                let failure = exception(error);
                failure.set_cause(py, Some(raised));
                Err(failure)
            }
            (Some(raised), _) => Err(raised),
            (None, Err(Error::Cancelled)) => Err(PyTimeoutError::new_err(self.out_of_time())),
            // A solver of a Python game knows only its own share of the limit.
            (None, Err(Error::Memory { reason, .. })) => {
                Err(exception(Error::memory(self.memory, reason)))
            }
            (None, result) => result.map_err(exception),
        }
    }

    pub fn out_of_time(&self) -> String {
        format!("the time limit of {:?} was reached", self.time_limit())
    }
}
