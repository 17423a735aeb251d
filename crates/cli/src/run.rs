//! One run of the command: its limits, signals, clock, progress bar and exit code.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use grundy_catalogue::OPEN_ENDED;
use grundy_core::{Cancel, Limits, Progress};
use grundy_read::{Context, Note};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{
    args::{Format, Options},
    failure::{Failure, Result},
    signals::{INTERRUPTED, Signals},
};

/// Work that ends sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Run {
    options: Options,
    pub limits: Limits,
    cancel: Cancel,
    signals: Signals,
    time_limit: OnceLock<Duration>,
    state: Arc<State>,
}

struct State {
    started: Instant,
    bar: ProgressBar,
    /// The size of the whole job, where it spans several calls to the library.
    total: AtomicU64,
}

impl State {
    fn show(&self, Progress { done, total, .. }: Progress) {
        if self.started.elapsed() < PATIENCE || self.bar.is_hidden() {
            return;
        }
        let whole_job = Some(self.total.load(Relaxed)).filter(|&total| total > 0);
        let template = match whole_job.or(total).filter(|&total| total < 1 << 48) {
            Some(total) => {
                self.bar.set_length(total);
                "{wide_bar} {human_pos}/{human_len} in {elapsed}"
            }
            None => "{spinner} {human_pos} in {elapsed}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.bar.set_style(style);
        }
        self.bar.set_position(done);
    }
}

impl Run {
    pub fn start(options: &Options) -> Self {
        let bar = if options.quiet { ProgressBar::hidden() } else { ProgressBar::no_length() };
        let state = Arc::new(State {
            started: Instant::now(),
            bar: bar.with_finish(ProgressFinish::AndClear),
            total: 0.into(),
        });
        let watched = state.clone();
        let cancel = Cancel::new();
        let signals = Signals::catch(&cancel);
        let mut limits = Limits::new()
            .threads(options.threads.map_or(0, usize::from))
            .cancel(&cancel)
            .progress(move |progress| watched.show(progress));
        if let Some(bytes) = options.memory {
            limits = limits.memory(bytes);
        }
        let run = Self {
            options: options.clone(),
            limits,
            cancel,
            signals,
            time_limit: OnceLock::new(),
            state,
        };
        options.time_limit.inspect(|&limit| run.stop_after(limit));
        run
    }

    fn stop_after(&self, limit: Duration) {
        self.cancel.cancel_after(*self.time_limit.get_or_init(|| limit));
    }

    /// Sets the default time limit of a search that might never end.
    pub fn open_ended(&self) {
        self.stop_after(OPEN_ENDED);
    }

    /// Makes the first signal stop the work instead of the process.
    pub fn exit_tidily(&self) {
        self.signals.defer();
    }

    /// Fails after a signal or the time limit.
    pub fn check(&self) -> Result {
        if self.cancel.is_cancelled() { Err(Failure::Stopped) } else { Ok(()) }
    }

    pub fn out_of_time(&self) -> bool {
        self.cancel.is_cancelled() && !self.signals.received()
    }

    /// Runs a reader within the run's limits, and prints its notes.
    pub fn reading<T>(&self, read: impl FnOnce(&Context) -> grundy_core::Result<T>) -> Result<T> {
        Ok(read(&Context::new(&self.limits, &|note| self.tell(note)))?)
    }

    /// Prints a reader's note. One that another reading was possible is printed even with `--quiet`.
    pub fn tell(&self, note: &Note) {
        match note {
            Note::Plain(note) => self.note(note),
            Note::Doubt(doubt) => _ = self.printing(|| writeln!(io::stderr(), "note: {doubt}")),
        }
    }

    /// Sets what the progress bar counts up to.
    pub fn expect(&self, total: u64) {
        self.state.total.store(total, Relaxed);
    }

    /// Runs `print` with the progress bar out of the way.
    pub fn printing<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.state.bar.position() == 0 { print() } else { self.state.bar.suspend(print) }
    }

    /// The format that was asked for, if any.
    pub fn chosen_format(&self) -> Option<Format> {
        self.options.format
    }

    /// The format for anything but a table.
    pub fn format(&self) -> Result<Format> {
        match self.options.format {
            Some(Format::Bfile) => {
                Err(Failure::input("only the values of `table` can be a b-file"))
            }
            format => Ok(format.unwrap_or(Format::Text)),
        }
    }

    pub fn note(&self, note: impl Display) {
        if !self.options.quiet {
            let _ = self.printing(|| writeln!(io::stderr(), "note: {note}"));
        }
    }

    pub fn finish(self, result: Result) -> ExitCode {
        self.state.bar.finish_and_clear();
        let code = self.report(result);
        self.signals.pass_on_ctrl_c();
        code
    }

    fn report(&self, result: Result) -> ExitCode {
        let expired = self.time_limit.get().filter(|_| self.out_of_time());
        let (code, message) = match (result, expired) {
            (Ok(()) | Err(Failure::ClosedPipe), _) => return ExitCode::SUCCESS,
            (Err(Failure::System(message)), _) => (1, message),
            (Err(Failure::Input(message)), _) => (2, message),
            (Err(Failure::Limit(message)), _) => (3, message),
            (Err(Failure::Stopped), Some(limit)) => (
                3,
                format!(
                    "the time limit of {limit:?} was reached\n  hint: raise it with --time-limit"
                ),
            ),
            (Err(Failure::Stopped), None) => (INTERRUPTED, "interrupted".into()),
        };
        let _ = writeln!(io::stderr(), "error: {message}");
        code.into()
    }
}
